// The views of one element, of none, and of a counted run of them.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <move_constructible T> requires __is_object(T)
class single_view : public view_interface<single_view<T>> {
    detail::assignable<T> value;

public:
    single_view() = default;
    constexpr explicit single_view(const T& element) requires copy_constructible<T> : value(in_place, element) {}
    constexpr explicit single_view(T&& element) : value(in_place, std::move(element)) {}
    template <class... Args> requires constructible_from<T, Args...>
    constexpr explicit single_view(in_place_t, Args&&... args) : value(in_place, static_cast<Args&&>(args)...) {}

    constexpr T* begin() noexcept { return __builtin_addressof(*value); }
    constexpr const T* begin() const noexcept { return __builtin_addressof(*value); }
    constexpr T* end() noexcept { return begin() + 1; }
    constexpr const T* end() const noexcept { return begin() + 1; }
    constexpr T* data() noexcept { return begin(); }
    constexpr const T* data() const noexcept { return begin(); }
    static constexpr size_t size() noexcept { return 1; }
    static constexpr bool empty() noexcept { return false; }
};

template <class T> single_view(T) -> single_view<T>;

template <class T> requires __is_object(T)
class empty_view : public view_interface<empty_view<T>> {
public:
    static constexpr T* begin() noexcept { return nullptr; }
    static constexpr T* end() noexcept { return nullptr; }
    static constexpr T* data() noexcept { return nullptr; }
    static constexpr size_t size() noexcept { return 0; }
    static constexpr bool empty() noexcept { return true; }
};

template <class T> inline constexpr bool enable_borrowed_range<empty_view<T>> = true;

}  // namespace ranges

namespace detail {
template <class T> inline constexpr bool is_empty_view<ranges::empty_view<T>> = true;

struct single_adaptor {
    template <class T>
    constexpr auto operator()(T&& element) const -> decltype(ranges::single_view<__decay(T)>(static_cast<T&&>(element))) {
        return ranges::single_view<__decay(T)>(static_cast<T&&>(element));
    }
};

struct counted_adaptor {
    template <input_or_output_iterator I, convertible_to<iter_difference_t<I>> Count>
    constexpr auto operator()(I first, Count&& given) const {
        iter_difference_t<I> count = static_cast<Count&&>(given);
        if constexpr (contiguous_iterator<I>) return span(detail::raw_address(first), size_t(count));
        else if constexpr (random_access_iterator<I>) return ranges::subrange(first, first + count);
        else return ranges::subrange(counted_iterator<I>(std::move(first), count), default_sentinel);
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::single_adaptor single = {};
inline constexpr detail::counted_adaptor counted = {};
template <class T> inline constexpr empty_view<T> empty = {};
}

}  // namespace std
#endif
