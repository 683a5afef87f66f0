// Valid programs that each need one rule that everyday code seldom does.
#include <cstdio>

template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;

void captured_constants() {
    const int limit = 3;
    std::printf("%d %zu\n", [&] { return &limit; }() == &limit, [limit] { int row[limit]; return sizeof row; }());
}

void bound_bit_fields() {
    struct Flags { int low : 4, whole; } flags{1, 2};
    auto& [low, whole] = flags;
    low = 5;
    flags.low++;
    int&& copy = static_cast<int&&>(flags.low);
    flags.low = 0;
    std::printf("%d %d\n", low, copy);
}

template <class T> struct Box { T value; };
template <class T> T unbox(T first, Box<decltype(first)> box) { return box.value; }

static_assert(same<void() noexcept(sizeof(int) == 4), void() noexcept>);
static_assert(same<void (*)() noexcept(1 == 2), void (*)()>);

// Until the closing brace, an enumerator has the type of its initialiser.
enum Masks { letter = 'a', width = sizeof(letter), bit = 1u, others = ~bit };
static_assert(width == 1 && others > 0);

template <class... T> struct alignas(T...) Storage { char first; };
static_assert(alignof(Storage<short, double>) == 8);

struct Tagged { int tag; union { int whole; float part; }; };

struct Noisy {
    Noisy() = default;
    Noisy(const Noisy&) { std::puts("copy"); }
    ~Noisy() { std::puts("destroy"); }
};
const Noisy fixed();
static_assert(same<decltype(Noisy(fixed())), Noisy> && same<decltype(true ? Noisy() : fixed()), const Noisy>);

struct Pair { Noisy items[2]; };
struct Maker { operator Noisy() { return {}; } };

int length(const int (&)[2]) { return 2; }
int length(const int (&)[3]) { return 3; }

struct Counter {
    int count = 0;
    operator int&() { return count; }
};

int from_int(int) { return 1; }
int from_double(double) { return 2; }
struct Callable {
    using FromInt = int (*)(int);
    using FromDouble = int (&)(double);
    operator FromInt() { return from_int; }
    operator FromDouble() { return from_double; }
    int operator()(const char*) { return 3; }
};

template <class T> constexpr bool points_to_const(const T*) { return true; }
template <class T> constexpr bool points_to_const(T) { return false; }
static_assert(points_to_const("text") && !points_to_const(from_int));

template <class T> struct Outer {
    template <class U> struct Inner { static const int kind = 1; };
};
template <> template <class U> struct Outer<char>::Inner { static const int kind = 2; };
static_assert(Outer<int>::Inner<int>::kind == 1 && Outer<char>::Inner<int>::kind == 2);

int main() {
    std::printf("%d %d %d\n", Callable()(0), Callable()(0.5), Callable()("text"));
    captured_constants();
    bound_bit_fields();
    Counter counter;
    counter += 2;
    Tagged tagged = {.tag = 1, .part = 0.5f};
    std::printf("%d %g %d %d\n", unbox(1, {7}), tagged.part, length({1, 2}), ++counter);
    auto&& item = Pair{}.items[1];
    Noisy made{Maker()};
    std::puts("end");
}
