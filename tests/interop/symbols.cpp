// Every symbol that g++ exports for this file, minicpp must export under the same name.
#include <cstdarg>
#include <initializer_list>
#include <typeinfo>

int plain;
extern "C" int in_c(int value) { return value; }
void builtins(bool, char, signed char, unsigned char, wchar_t, char16_t, char32_t, short, unsigned short, int, unsigned) {}
void builtins(long, unsigned long, long long, unsigned long long, __int128, float, double, long double, ...) {}
void compounds(const char*, const char* const*, volatile int&, int&&, int (*)[3], const int (&)[2][4], decltype(nullptr)) {}
void functions(void (*)(), void (*)() noexcept, int (&)(void (*)(), ...), va_list) {}
void library(const std::type_info&, std::initializer_list<int>, std::initializer_list<char>) {}

namespace outer {
int counter;
inline namespace version {
enum Colour { red, green };
struct Widget {
    Widget();
    virtual ~Widget();
    struct Part { void fit(Part*, Widget*, Colour) const volatile&; };
    int size() const;
    Widget& operator=(const Widget&);
    Widget& operator-();
    Widget& operator-(int);
    operator const char*() const;
    static void* operator new[](unsigned long);
    static int count;
    int field;
};
Widget::Widget() {}
Widget::~Widget() {}
void Widget::Part::fit(Part*, Widget*, Colour) const volatile& {}
int Widget::size() const { return 0; }
Widget& Widget::operator=(const Widget&) { return *this; }
Widget& Widget::operator-() { return *this; }
Widget& Widget::operator-(int) { return *this; }
Widget::operator const char*() const { return ""; }
void* Widget::operator new[](unsigned long) { return &counter; }
int Widget::count;
}  // namespace version
bool operator<<(Widget&, Colour) { return true; }
int operator""_km(unsigned long long) { return 0; }
void members(int Widget::*, int (Widget::*)() const, int (Widget::*)() const, int (*)(), Widget*) {}
}  // namespace outer

template <class T, int N = 2> struct Box {
    using Item = T;
    template <class U> static void convert(U, T, Box<U>) {}
    static int made;
};
template <class T, int N> int Box<T, N>::made = N;
template <class T> T same(T value, const T&) { return value; }
template <class... Ts> void pack(Ts&&...) {}
template <class T> typename T::Item nested(T, typename T::Item*) { return {}; }
template <class T, int N> void array(T (&)[N], Box<T, N>) {}
template <template <class, int> class C> void applied(C<int, -1>, C<char, 0>) {}
template <bool B, char C, outer::Colour E, int* P, int& R, int outer::Widget::*M, int (*F)(int)> void values() {}
template <class T> auto deduced(T value) { return value; }
template <class T> int variable = sizeof(T);

int seed();
inline int locals() {
    static int first = seed();
    struct Local { static int get() { static int inner; return inner; } };
    {
        static int first;
        ++first;
    }
    auto closure = [](int step) { static int total; return total += step; };
    return first + Local::get() + closure(1) + same(Local(), Local()).get();
}

struct Counter { Counter() { static int made; ++made; } };
template <auto V> void any_value() {}

struct Left { virtual Left* clone(); long left; };
struct Right { virtual Right* clone(); virtual void run(); long right; };
struct Shared { virtual void run(); };
struct Both : Left, Right, virtual Shared { Both* clone() override; void run() override; };
Both* Both::clone() { return this; }
void Both::run() {}

int use() {
    int numbers[3] = {};
    Box<char>::convert(1.0, 'c', {});
    same(numbers + 1, numbers + 2);
    any_value<nullptr>();
    Counter counter;
    pack();
    pack(1, numbers, plain);
    nested(Box<long>(), nullptr);
    array(numbers, {});
    applied<Box>({}, {});
    values<true, 'x', outer::green, &plain, outer::counter, &outer::Widget::field, in_c>();
    return Box<Box<int>, 3>::made + deduced(1) + variable<Box<int>> + locals();
}
