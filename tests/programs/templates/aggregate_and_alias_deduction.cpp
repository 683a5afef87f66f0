// An aggregate needs no deduction guide, and an alias template deduces through the template that it names.
#include <cstdio>

template <class First, class Second> struct Pair {
    First first;
    Second second;
};
template <class T, int Size> struct Row { T cells[Size]; };
template <class... Parts> struct Overloaded : Parts... { using Parts::operator()...; };

template <class T> struct Box {
    T value;
    Box(T value) : value(value) {}
};
template <class T> using Pointing = Box<T*>;
template <class T> using Numbered = Pair<int, T>;

int main() {
    Pair braced{1, 2.5};
    Pair parenthesised('a', 2L);
    Pair designated{.first = 1.0f, .second = "text"};
    Row row{{1, 2, 3}};
    Pointing pointing(&braced.first);
    Numbered numbered{7, 'x'};
    Pair<int, double>& a = braced;
    Pair<char, long>& b = parenthesised;
    Pair<float, const char*>& c = designated;
    Row<int, 3>& d = row;
    Box<int*>& e = pointing;
    Pair<int, char>& f = numbered;
    std::printf("%g %c %s %d %d %c\n", a.second, b.first, c.second, d.cells[2], *e.value, f.second);

    Overloaded describe{[](int) { return "whole"; }, [](double) { return "real"; }};
    std::printf("%s %s\n", describe(1), describe(1.0));
}
