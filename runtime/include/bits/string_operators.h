// Concatenation, comparison and streaming of strings. These are templates, not friends, so that `text + 1` is
// refused and a program's own operator is preferred, both as the standard has it.
#pragma once
#include <bits/basic_string.h>

namespace std {

template <class C, class T, class A>
constexpr basic_string<C, T, A> operator+(const basic_string<C, T, A>& left, const basic_string<C, T, A>& right) {
    return basic_string<C, T, A>(detail::joining(), left, left.data(), left.size(), right.data(), right.size());
}
template <class C, class T, class A>
constexpr basic_string<C, T, A> operator+(const basic_string<C, T, A>& left, const C* right) {
    return basic_string<C, T, A>(detail::joining(), left, left.data(), left.size(), right, -1);
}
template <class C, class T, class A>
constexpr basic_string<C, T, A> operator+(const C* left, const basic_string<C, T, A>& right) {
    return basic_string<C, T, A>(detail::joining(), right, left, -1, right.data(), right.size());
}
template <class C, class T, class A>
constexpr basic_string<C, T, A> operator+(const basic_string<C, T, A>& left, C right) {
    return basic_string<C, T, A>(detail::joining(), left, left.data(), left.size(), &right, 1);
}
template <class C, class T, class A>
constexpr basic_string<C, T, A> operator+(C left, const basic_string<C, T, A>& right) {
    return basic_string<C, T, A>(detail::joining(), right, &left, 1, right.data(), right.size());
}

// A temporary on the left grows in place, which keeps a chain of additions linear.
template <class C, class T, class A>
constexpr basic_string<C, T, A> operator+(basic_string<C, T, A>&& left, const basic_string<C, T, A>& right) {
    return static_cast<basic_string<C, T, A>&&>(left += right);
}
template <class C, class T, class A>
constexpr basic_string<C, T, A> operator+(basic_string<C, T, A>&& left, const C* right) {
    return static_cast<basic_string<C, T, A>&&>(left += right);
}
template <class C, class T, class A>
constexpr basic_string<C, T, A> operator+(basic_string<C, T, A>&& left, C right) {
    return static_cast<basic_string<C, T, A>&&>(left += right);
}

// Only a program's own allocator shows that a temporary on the right is reused too.
template <class Left, class C, class T, class A>
    requires(detail::is_custom<A> && (__is_same(__decay(Left), basic_string<C, T, A>) || __is_same(__decay(Left), C) ||
                                      __is_same(__decay(Left), const C*) || __is_same(__decay(Left), C*)))
constexpr basic_string<C, T, A> operator+(const Left& left, basic_string<C, T, A>&& right) {
    if constexpr (__is_same(Left, C)) right.insert(right.begin(), left);
    else right.insert(0, left);
    return static_cast<basic_string<C, T, A>&&>(right);
}
template <class C, class T, class A> requires detail::is_custom<A>
constexpr basic_string<C, T, A> operator+(basic_string<C, T, A>&& left, basic_string<C, T, A>&& right) {
    return static_cast<basic_string<C, T, A>&&>(left += right);
}

template <class C, class T, class A>
constexpr bool operator==(const basic_string<C, T, A>& left, const basic_string<C, T, A>& right) noexcept {
    return left.size() == right.size() && T::compare(left.data(), right.data(), left.size()) == 0;
}
template <class C, class T, class A>
constexpr bool operator==(const basic_string<C, T, A>& left, const C* right) noexcept {
    return left.compare(right) == 0;
}
template <class C, class T, class A>
constexpr bool operator==(const C* left, const basic_string<C, T, A>& right) noexcept {
    return 0 == right.compare(left);
}

template <class C, class T, class A>
constexpr bool operator!=(const basic_string<C, T, A>& left, const basic_string<C, T, A>& right) noexcept {
    return !(left == right);
}
template <class C, class T, class A>
constexpr bool operator!=(const basic_string<C, T, A>& left, const C* right) noexcept {
    return left.compare(right) != 0;
}
template <class C, class T, class A>
constexpr bool operator!=(const C* left, const basic_string<C, T, A>& right) noexcept {
    return 0 != right.compare(left);
}

template <class C, class T, class A>
constexpr bool operator<(const basic_string<C, T, A>& left, const basic_string<C, T, A>& right) noexcept {
    return left.compare(right) < 0;
}
template <class C, class T, class A>
constexpr bool operator<(const basic_string<C, T, A>& left, const C* right) noexcept { return left.compare(right) < 0; }
template <class C, class T, class A>
constexpr bool operator<(const C* left, const basic_string<C, T, A>& right) noexcept { return 0 < right.compare(left); }

template <class C, class T, class A>
constexpr bool operator>(const basic_string<C, T, A>& left, const basic_string<C, T, A>& right) noexcept {
    return left.compare(right) > 0;
}
template <class C, class T, class A>
constexpr bool operator>(const basic_string<C, T, A>& left, const C* right) noexcept { return left.compare(right) > 0; }
template <class C, class T, class A>
constexpr bool operator>(const C* left, const basic_string<C, T, A>& right) noexcept { return 0 > right.compare(left); }

template <class C, class T, class A>
constexpr bool operator<=(const basic_string<C, T, A>& left, const basic_string<C, T, A>& right) noexcept {
    return left.compare(right) <= 0;
}
template <class C, class T, class A>
constexpr bool operator<=(const basic_string<C, T, A>& left, const C* right) noexcept {
    return left.compare(right) <= 0;
}
template <class C, class T, class A>
constexpr bool operator<=(const C* left, const basic_string<C, T, A>& right) noexcept {
    return 0 <= right.compare(left);
}

template <class C, class T, class A>
constexpr bool operator>=(const basic_string<C, T, A>& left, const basic_string<C, T, A>& right) noexcept {
    return left.compare(right) >= 0;
}
template <class C, class T, class A>
constexpr bool operator>=(const basic_string<C, T, A>& left, const C* right) noexcept {
    return left.compare(right) >= 0;
}
template <class C, class T, class A>
constexpr bool operator>=(const C* left, const basic_string<C, T, A>& right) noexcept {
    return 0 >= right.compare(left);
}

namespace detail {
// `in` is a basic_istream and `text` a basic_string.
void read_string(void* in, void* text) asm("__minicpp_read_string");
void read_line(void* in, void* text, int delimiter) asm("__minicpp_getline");

// The runtime cannot grow a string with a program's own allocator, so it reads into a plain copy.
template <class C, class T, class A, class Read>
void read_through_copy(basic_string<C, T, A>& text, Read read) {
    basic_string<C, T> copy(text.data(), text.size());
    read(&copy);
    text.assign(copy.data(), copy.size());
}
}  // namespace detail

template <class C, class T, class A>
basic_ostream<C, T>& operator<<(basic_ostream<C, T>& out, const basic_string<C, T, A>& text) {
    detail::put_characters(&out, text.data(), text.size(), sizeof(C));
    return out;
}

template <class C, class T, class A>
basic_istream<C, T>& operator>>(basic_istream<C, T>& in, basic_string<C, T, A>& text) {
    if constexpr (detail::is_custom<A>)
        detail::read_through_copy(text, [&](void* copy) { detail::read_string(&in, copy); });
    else detail::read_string(&in, &text);
    return in;
}

template <class C, class T, class A>
basic_istream<C, T>& getline(basic_istream<C, T>& in, basic_string<C, T, A>& text, C delimiter = '\n') {
    if constexpr (detail::is_custom<A>) {
        detail::read_through_copy(text, [&](void* copy) { detail::read_line(&in, copy, delimiter); });
    } else {
        detail::read_line(&in, &text, delimiter);
    }
    return in;
}
template <class C, class T, class A>
basic_istream<C, T>& getline(basic_istream<C, T>&& in, basic_string<C, T, A>& text, C delimiter = '\n') {
    return std::getline(in, text, delimiter);
}

#if __cplusplus >= 202002L
template <class C, class T, class A>
constexpr detail::text_order<T> operator<=>(const basic_string<C, T, A>& left,
                                            const basic_string<C, T, A>& right) noexcept {
    return left.compare(right) <=> 0;
}
template <class C, class T, class A>
constexpr detail::text_order<T> operator<=>(const basic_string<C, T, A>& left, const C* right) noexcept {
    return left.compare(right) <=> 0;
}

using u8string = basic_string<char8_t>;
#endif

}  // namespace std
