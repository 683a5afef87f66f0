// to_chars in every notation, and from_chars on what it wrote and on damaged copies.
#include <charconv>
#include <cmath>
#include <cstdio>

#include "random_choices.h"

template <class T, class Option>
void read_back(char* text, char* end, T original, Option option) {
    if (below(3) == 0 && end > text) {
        char damage = one_of({'-', '+', 'e', '.', 'x', '9'});
        text[below(end - text)] = damage;
    }
    T value = 1;
    auto [stop, error] = std::from_chars(text, end, value, option);
    std::printf(" read %d, error %d, same %d\n", int(stop - text), int(error), value == original);
}

template <class T>
void convert_integer() {
    long bits = next_bits();
    T value = bits >> below(64);
    int base = one_of({2, 8, 10, 10, 16, 36});
    char text[24];
    auto [end, error] = std::to_chars(text, text + sizeof text, value, base);
    if (error != std::errc()) end = text;
    std::printf("%.*s", int(end - text), text);
    read_back(text, end, value, base);
}

template <class T>
void convert_float() {
    using std::chars_format;
    long bits = next_bits();
    T value = T(bits >> below(64));
    value /= T(std::pow(10, below(24)));
    chars_format format =
        one_of({chars_format::general, chars_format::fixed, chars_format::scientific, chars_format::hex});
    char text[80], *limit = text + sizeof text;
    unsigned form = below(3);
    char* end = form == 0   ? std::to_chars(text, limit, value).ptr
                : form == 1 ? std::to_chars(text, limit, value, format).ptr
                            : std::to_chars(text, limit, value, format, below(12)).ptr;
    std::printf("%.*s", int(end - text), text);
    read_back(text, end, value, form == 0 ? chars_format::general : format);
}

int main() {
    for (int step = 0; step < STEPS / 6; ++step) {
        convert_integer<signed char>();
        convert_integer<int>();
        convert_integer<unsigned long>();
        convert_float<float>();
        convert_float<double>();
    }
}
