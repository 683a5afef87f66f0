// begin, end, size and their relatives, for containers and arrays alike.
#pragma once
#include <bits/reverse_iterator.h>
#include <initializer_list>

namespace std {

template <class C> constexpr auto begin(C& c) -> decltype(c.begin()) { return c.begin(); }
template <class C> constexpr auto begin(const C& c) -> decltype(c.begin()) { return c.begin(); }
template <class T, size_t N> constexpr T* begin(T (&array)[N]) noexcept { return array; }

template <class C> constexpr auto end(C& c) -> decltype(c.end()) { return c.end(); }
template <class C> constexpr auto end(const C& c) -> decltype(c.end()) { return c.end(); }
template <class T, size_t N> constexpr T* end(T (&array)[N]) noexcept { return array + N; }

template <class C>
constexpr auto cbegin(const C& c) noexcept(noexcept(std::begin(c))) -> decltype(std::begin(c)) {
    return std::begin(c);
}
template <class C>
constexpr auto cend(const C& c) noexcept(noexcept(std::end(c))) -> decltype(std::end(c)) {
    return std::end(c);
}

template <class C> constexpr auto rbegin(C& c) -> decltype(c.rbegin()) { return c.rbegin(); }
template <class C> constexpr auto rbegin(const C& c) -> decltype(c.rbegin()) { return c.rbegin(); }
template <class T, size_t N>
constexpr reverse_iterator<T*> rbegin(T (&array)[N]) {
    return reverse_iterator<T*>(array + N);
}
template <class T>
constexpr reverse_iterator<const T*> rbegin(initializer_list<T> list) {
    return reverse_iterator<const T*>(list.end());
}

template <class C> constexpr auto rend(C& c) -> decltype(c.rend()) { return c.rend(); }
template <class C> constexpr auto rend(const C& c) -> decltype(c.rend()) { return c.rend(); }
template <class T, size_t N>
constexpr reverse_iterator<T*> rend(T (&array)[N]) {
    return reverse_iterator<T*>(array);
}
template <class T>
constexpr reverse_iterator<const T*> rend(initializer_list<T> list) {
    return reverse_iterator<const T*>(list.begin());
}

template <class C>
constexpr auto crbegin(const C& c) -> decltype(std::rbegin(c)) {
    return std::rbegin(c);
}
template <class C>
constexpr auto crend(const C& c) -> decltype(std::rend(c)) {
    return std::rend(c);
}

#if __cplusplus >= 201703L
template <class C> constexpr auto size(const C& c) -> decltype(c.size()) { return c.size(); }
template <class T, size_t N> constexpr size_t size(const T (&)[N]) noexcept { return N; }

template <class C> constexpr auto empty(const C& c) -> decltype(c.empty()) { return c.empty(); }
template <class T, size_t N> constexpr bool empty(const T (&)[N]) noexcept { return false; }
template <class T>
constexpr bool empty(initializer_list<T> list) noexcept {
    return list.size() == 0;
}

template <class C> constexpr auto data(C& c) -> decltype(c.data()) { return c.data(); }
template <class C> constexpr auto data(const C& c) -> decltype(c.data()) { return c.data(); }
template <class T, size_t N> constexpr T* data(T (&array)[N]) noexcept { return array; }
template <class T>
constexpr const T* data(initializer_list<T> list) noexcept {
    return list.begin();
}
#endif

#if __cplusplus >= 202002L
template <class C>
constexpr auto ssize(const C& c) -> common_type_t<ptrdiff_t, make_signed_t<decltype(c.size())>> {
    return c.size();
}
template <class T, ptrdiff_t N> constexpr ptrdiff_t ssize(const T (&)[N]) noexcept { return N; }
#endif

}  // namespace std
