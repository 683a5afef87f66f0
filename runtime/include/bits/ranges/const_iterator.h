// Reading a range without being able to change it: `ranges::cbegin` and its kin.
#pragma once
#include <bits/ranges/iterator_facade.h>

#if __cplusplus >= 202302L
namespace std {

template <indirectly_readable I> using iter_const_reference_t =
    common_reference_t<const iter_value_t<I>&&, iter_reference_t<I>>;

template <input_iterator I> class basic_const_iterator;

namespace detail {
template <class I> concept constant_iterator = input_iterator<I> && same_as<iter_const_reference_t<I>, iter_reference_t<I>>;
template <class T> inline constexpr bool is_const_wrapper = false;
template <class I> inline constexpr bool is_const_wrapper<basic_const_iterator<I>> = true;
template <class T> concept unwrapped_position = !is_const_wrapper<T>;
}  // namespace detail

template <input_iterator I>
class basic_const_iterator : public detail::iterator_adaptor<basic_const_iterator<I>, I, detail::at_random,
                                                             iter_const_reference_t<I>, iter_value_t<I>> {
public:
    using iterator_concept =
        conditional_t<contiguous_iterator<I>, contiguous_iterator_tag, detail::tag_for<detail::traversal_of<I>>>;

    basic_const_iterator() = default;
    template <detail::unwrapped_position Start> requires convertible_to<Start, I>
    constexpr basic_const_iterator(Start position) : basic_const_iterator::iterator_adaptor(I(std::move(position))) {}
    template <convertible_to<I> Other>
    constexpr basic_const_iterator(basic_const_iterator<Other> other)
        : basic_const_iterator::iterator_adaptor(std::move(other.current)) {}

    // It converts to the `const_iterator` of a container, as the iterator itself does.
    template <detail::unwrapped_position Constant>
        requires(convertible_to<const I&, Constant> && detail::constant_iterator<Constant>)
    constexpr operator Constant() const {
        return this->current;
    }

    constexpr iter_const_reference_t<I> operator*() const {
        return static_cast<iter_const_reference_t<I>>(*this->current);
    }
    constexpr const auto* operator->() const requires __is_lvalue_reference(iter_reference_t<I>) {
        if constexpr (contiguous_iterator<I>) return std::to_address(this->current);
        else return __builtin_addressof(*this->current);
    }

    template <detail::unwrapped_position S> requires sentinel_for<S, I>
    constexpr bool operator==(const S& end) const {
        return this->current == end;
    }
    template <detail::unwrapped_position S> requires sized_sentinel_for<S, I>
    friend constexpr iter_difference_t<I> operator-(const S& end, const same_as<basic_const_iterator> auto& position) {
        return end - position.current;
    }
    template <detail::unwrapped_position S> requires sized_sentinel_for<S, I>
    friend constexpr iter_difference_t<I> operator-(const same_as<basic_const_iterator> auto& position, const S& end) {
        return position.current - end;
    }
};

template <class I> basic_const_iterator(I) -> basic_const_iterator<I>;

template <input_iterator I>
using const_iterator = conditional_t<detail::constant_iterator<I>, I, basic_const_iterator<I>>;
template <semiregular S> using const_sentinel = detail::member_or<const_iterator, S, S>;

template <input_iterator I> constexpr const_iterator<I> make_const_iterator(I position) { return position; }
template <semiregular S> constexpr const_sentinel<S> make_const_sentinel(S end) { return end; }

namespace ranges {
template <class R> concept constant_range = input_range<R> && detail::constant_iterator<iterator_t<R>>;
template <range R> using range_const_reference_t = iter_const_reference_t<iterator_t<R>>;
}  // namespace ranges

namespace detail::range_access {

template <class R>
using possibly_const = conditional_t<ranges::input_range<const_lvalue<R>>, const_lvalue<R>, R&>;

template <class T> constexpr const T* to_const_pointer(const T* pointer) noexcept { return pointer; }

// The same question, with an answer through which nothing can be changed.
template <class Function>
struct read_only {
    template <borrowable R> requires(ranges::input_range<R> && invocable<Function, possibly_const<R>>)
    constexpr auto operator()(R&& range) const noexcept(is_nothrow_call<Function, possibly_const<R>>) {
        auto answer = Function()(static_cast<possibly_const<R>>(range));
        if constexpr (__is_same(Function, data_function)) return range_access::to_const_pointer(answer);
        else return detail::member_or<const_iterator, decltype(answer), decltype(answer)>(std::move(answer));
    }
};

}  // namespace detail::range_access

}  // namespace std
#endif

#if __cplusplus >= 202002L
namespace std {

namespace detail::range_access {

// Before C++23 the question is simply asked of the range as const.
template <class Function>
struct on_const {
    template <borrowable R>
    constexpr call_result<Function, const_lvalue<R>> operator()(R&& range) const
        noexcept(is_nothrow_call<Function, const_lvalue<R>>) {
        return Function()(static_cast<const_lvalue<R>>(range));
    }
};

#if __cplusplus < 202302L
template <class Function> using for_reading = on_const<Function>;
#else
template <class Function> using for_reading = read_only<Function>;
#endif

}  // namespace detail::range_access

namespace ranges {

inline namespace objects {
inline constexpr detail::range_access::for_reading<detail::range_access::begin_function> cbegin = {};
inline constexpr detail::range_access::for_reading<detail::range_access::end_function> cend = {};
inline constexpr detail::range_access::for_reading<detail::range_access::rbegin_function> crbegin = {};
inline constexpr detail::range_access::for_reading<detail::range_access::rend_function> crend = {};
inline constexpr detail::range_access::for_reading<detail::range_access::data_function> cdata = {};
}  // namespace objects

#if __cplusplus >= 202302L
template <input_range R> using const_iterator_t = const_iterator<iterator_t<detail::range_access::possibly_const<R>>>;
template <input_range R> using const_sentinel_t = const_sentinel<sentinel_t<detail::range_access::possibly_const<R>>>;
#endif

}  // namespace ranges

}  // namespace std
#endif
