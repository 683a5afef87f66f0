// How strings and streams compare, copy and measure characters.
#pragma once
#include <bits/fpos.h>
#include <bits/orderings.h>
#include <type_traits>

namespace std {
namespace detail {

// The C functions, under names that leave `strlen` and the rest free for programs that define their own.
size_t c_length(const void* text) noexcept asm("strlen");
int c_compare(const void* left, const void* right, size_t size) noexcept asm("memcmp");
void* c_find(const void* text, int byte, size_t size) noexcept asm("memchr");
void* c_move(void* to, const void* from, size_t size) noexcept asm("memmove");

// The same as plain loops, for wide characters and for constant expressions.
template <class Char>
constexpr size_t loop_length(const Char* text) noexcept {
    size_t count = 0;
    while (text[count] != Char()) ++count;
    return count;
}

template <class Char>
constexpr int loop_compare(const Char* left, const Char* right, size_t count) noexcept {
    for (size_t i = 0; i < count; ++i) {
        if (left[i] != right[i]) return char_traits<Char>::lt(left[i], right[i]) ? -1 : 1;
    }
    return 0;
}

template <class Char>
constexpr const Char* loop_find(const Char* text, size_t count, Char wanted) noexcept {
    for (size_t i = 0; i < count; ++i) {
        if (text[i] == wanted) return text + i;
    }
    return nullptr;
}

// A constant expression can tell whether two texts overlap only by comparing pointers for equality.
template <class Char>
constexpr Char* loop_move(Char* to, const Char* from, size_t count) noexcept {
    bool goes_back = false;
    for (size_t i = 0; i < count; ++i) goes_back |= from + i == to;
    for (size_t i = 0; i < count; ++i) {
        size_t index = goes_back ? count - 1 - i : i;
        to[index] = from[index];
    }
    return to;
}

#if __cplusplus >= 202002L
using text_ordering = strong_ordering;
#else
using text_ordering = void;
#endif

template <class Char>
struct plain_char_traits {
    using char_type = Char;
    using int_type = conditional_t<sizeof(Char) == 1 && !__is_same(Char, char8_t), int,
                                   conditional_t<sizeof(Char) == 2, unsigned short, unsigned>>;
    using comparison_category = text_ordering;
    using state_type = mbstate_t;
    using off_type = streamoff;
    using pos_type = streampos;

    static constexpr bool eq(Char left, Char right) noexcept { return left == right; }
    static constexpr bool lt(Char left, Char right) noexcept {
        if constexpr (__is_same(Char, char)) return to_int_type(left) < to_int_type(right);
        else return left < right;
    }

    static constexpr size_t length(const Char* text) noexcept {
        if (sizeof(Char) > 1 || __builtin_is_constant_evaluated()) return detail::loop_length(text);
        return detail::c_length(text);
    }
    static constexpr int compare(const Char* left, const Char* right, size_t count) noexcept {
        if (sizeof(Char) > 1 || __builtin_is_constant_evaluated()) return detail::loop_compare(left, right, count);
        return detail::c_compare(left, right, count);
    }
    static constexpr const Char* find(const Char* text, size_t count, const Char& wanted) noexcept {
        if (sizeof(Char) > 1 || __builtin_is_constant_evaluated()) return detail::loop_find(text, count, wanted);
        return static_cast<const Char*>(detail::c_find(text, wanted, count));
    }

    static constexpr Char* move(Char* to, const Char* from, size_t count) noexcept {
        if (__builtin_is_constant_evaluated()) return detail::loop_move(to, from, count);
        return static_cast<Char*>(detail::c_move(to, from, count * sizeof(Char)));
    }
    static constexpr Char* copy(Char* to, const Char* from, size_t count) noexcept { return move(to, from, count); }
    static constexpr void assign(Char& to, const Char& from) noexcept { to = from; }
    static constexpr Char* assign(Char* to, size_t count, Char value) noexcept {
        for (size_t i = 0; i < count; ++i) to[i] = value;
        return to;
    }

    static constexpr int_type eof() noexcept { return int_type(-1); }
    static constexpr int_type not_eof(int_type value) noexcept { return value == eof() ? 0 : value; }
    static constexpr Char to_char_type(int_type value) noexcept { return Char(value); }
    static constexpr int_type to_int_type(Char value) noexcept {
        return sizeof(Char) == 1 ? int_type(value) & 0xff : int_type(value);
    }
    static constexpr bool eq_int_type(int_type left, int_type right) noexcept { return left == right; }
};

}  // namespace detail

template <class Char> struct char_traits : detail::plain_char_traits<Char> {};
// Some programs declare this specialisation themselves, to avoid including a header.
template <> struct char_traits<char> : detail::plain_char_traits<char> {};

}  // namespace std
