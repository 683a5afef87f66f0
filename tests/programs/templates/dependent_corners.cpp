// Out-of-line members, friends, SFINAE, template template parameters, packs and deduction guides.
#include <cstdio>
#include <initializer_list>
#include <type_traits>
#include <utility>

template <class T> class List;
template <class T> bool operator==(const List<T>&, const List<T>&);

template <class T> class List {
public:
    struct Node;
    using size_type = unsigned;
    List(std::initializer_list<T> values);
    List(size_type count, const T& value) { while (count--) add(value); }
    ~List();
    template <class F> auto fold(F f) const -> decltype(f(T(), T()));
    Node* add(const T& value);
    static int made;
    friend bool operator==<>(const List&, const List&);
    template <class U> friend void show(const List<U>&);

private:
    Node* head = nullptr;
};

template <class T> struct List<T>::Node { T value; Node* next; };
template <class T> int List<T>::made = 100;
template <> int List<char>::made = 7;
template <class T> List<T>::List(std::initializer_list<T> values) { for (const T& value : values) add(value); }
template <class T> List<T>::~List() { while (head) delete std::exchange(head, head->next); }
template <class E> typename List<E>::Node* List<E>::add(const E& value) { ++made; return head = new Node{value, head}; }
template <class T> template <class F> auto List<T>::fold(F f) const -> decltype(f(T(), T())) {
    T total{};
    for (Node* node = head; node; node = node->next) total = f(total, node->value);
    return total;
}
template <class T> bool operator==(const List<T>& a, const List<T>& b) { return a.head->value == b.head->value; }
template <class U> void show(const List<U>& list) { std::printf("head %d\n", int(list.head->value)); }

template <class T, class = void> struct HasSize : std::false_type {};
template <class T> struct HasSize<T, std::void_t<decltype(std::declval<T>().size())>> : std::true_type {};
template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0> const char* kind(T) { return "integer"; }
template <class T, std::enable_if_t<!std::is_integral<T>::value, int> = 0> const char* kind(T) { return "other"; }
template <class T> char probe(typename T::size_type*);
template <class T> long probe(...);

template <template <class> class C, class T> C<long> widen(const C<T>&) { return {1L, 2L}; }
template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... F> Overloaded(F...) -> Overloaded<F...>;
template <auto Value> struct Constant { static constexpr auto value = Value; };
template <int (*F)(int)> int twice(int x) { return F(F(x)); }
int increment(int x) { return x + 1; }
template <class T, int T::*Member> int read(const T& object) { return object.*Member; }
struct Point { int x, y; };
template <unsigned N> struct Factorial { enum { value = N * Factorial<N - 1>::value }; };
template <> struct Factorial<0> { enum { value = 1 }; };
template <class T> struct Outer { template <class U> struct Inner { static int size(); }; };
template <class T> template <class U> int Outer<T>::Inner<U>::size() { return sizeof(T) + sizeof(U); }
struct Anything { template <class T> operator T() const { return T(42); } };

void pick(double) { std::puts("seen at the definition"); }
template <class T> void call() { pick(1); }
void pick(int) { std::puts("declared too late"); }

int main() {
    List list{1, 2, 3};
    List letters(2u, 'x');
    show(list);
    std::printf("%d %d %d %d\n", list.fold([](int a, int b) { return a + b; }), List<int>::made, List<char>::made, list == list);
    std::printf("%d %d %s %s\n", HasSize<int>::value, HasSize<std::initializer_list<int>>::value, kind(1), kind(1.5));
    std::printf("%zu %zu\n", sizeof probe<List<int>>(0), sizeof probe<int>(0));
    show(widen(list));
    Overloaded visitor{[](int) { return "int"; }, [](double) { return "double"; }, [](auto) { return "any"; }};
    std::printf("%s %s %s\n", visitor(1), visitor(1.0), visitor('c'));
    std::printf("%c %d %d %d\n", Constant<'k'>::value, twice<increment>(1), read<Point, &Point::y>({3, 4}), Factorial<5>::value);
    double converted = Anything();
    std::printf("%d %g\n", Outer<char>::Inner<long>::size(), converted);
    call<int>();
}
