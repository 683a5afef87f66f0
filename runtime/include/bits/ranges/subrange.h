// The view that is just an iterator and its end.
#pragma once
#include <bits/pair.h>
#include <bits/ranges/view_interface.h>

#if __cplusplus >= 202002L
namespace std::detail {

// A pointer to a derived class must not become one to its base, which would step by the wrong size.
template <class From, class To>
concept converts_without_slicing =
    convertible_to<From, To> && (!__is_pointer(__decay(From)) || !__is_pointer(To) ||
                                 __is_convertible(__decay(From)*, const To*));

template <class Pair, class First, class Second>
concept holds_both = !ranges::range<Pair> && tuple_size<Pair>::value == 2 && constructible_from<Pair, First, Second> &&
                     converts_without_slicing<First, tuple_element_t<0, Pair>> &&
                     convertible_to<Second, tuple_element_t<1, Pair>>;

}  // namespace std::detail

namespace std::ranges {

enum class subrange_kind : bool { unsized, sized };

template <input_or_output_iterator I, sentinel_for<I> S = I,
          subrange_kind Kind = sized_sentinel_for<S, I> ? subrange_kind::sized : subrange_kind::unsized>
    requires(Kind == subrange_kind::sized || !sized_sentinel_for<S, I>)
class subrange : public view_interface<subrange<I, S, Kind>> {
    static constexpr bool stores_size = Kind == subrange_kind::sized && !sized_sentinel_for<S, I>;
    using size_type = make_unsigned_t<iter_difference_t<I>>;
    struct no_size {
        constexpr no_size(size_type) noexcept {}
    };

    I first = I();
    [[no_unique_address]] S last = S();
    [[no_unique_address]] conditional_t<stores_size, size_type, no_size> length = 0;

public:
    subrange() requires default_initializable<I> = default;
    template <detail::converts_without_slicing<I> Start>
    constexpr subrange(Start start, S end) requires(!stores_size) : first(std::move(start)), last(std::move(end)) {}
    template <detail::converts_without_slicing<I> Start>
    constexpr subrange(Start start, S end, size_type count) requires(Kind == subrange_kind::sized)
        : first(std::move(start)), last(std::move(end)), length(count) {}
    template <class R>
    constexpr subrange(R&& elements)
        requires(!same_as<__remove_cvref(R), subrange> && borrowed_range<R> &&
                 detail::converts_without_slicing<iterator_t<R>, I> && convertible_to<sentinel_t<R>, S> &&
                 (!stores_size || sized_range<R>))
        : first(ranges::begin(elements)), last(ranges::end(elements)) {
        if constexpr (stores_size) length = ranges::size(elements);
    }
    template <borrowed_range R>
        requires(Kind == subrange_kind::sized && detail::converts_without_slicing<iterator_t<R>, I> &&
                 convertible_to<sentinel_t<R>, S>)
    constexpr subrange(R&& elements, size_type count)
        : subrange(ranges::begin(elements), ranges::end(elements), count) {}

    template <detail::holds_both<const I&, const S&> Pair> constexpr operator Pair() const { return Pair(first, last); }

    constexpr I begin() const requires copyable<I> { return first; }
    constexpr I begin() requires(!copyable<I>) { return std::move(first); }
    constexpr S end() const { return last; }
    constexpr bool empty() const { return first == last; }
    constexpr size_type size() const requires(Kind == subrange_kind::sized) {
        if constexpr (stores_size) return length;
        else return last - first;
    }

    constexpr subrange& advance(iter_difference_t<I> steps) {
        if (steps < 0) ranges::advance(first, steps);
        else steps -= ranges::advance(first, steps, last);
        if constexpr (stores_size) length -= steps;
        return *this;
    }
    constexpr subrange next(iter_difference_t<I> steps = 1) const& requires forward_iterator<I> {
        return subrange(*this).advance(steps);
    }
    constexpr subrange next(iter_difference_t<I> steps = 1) && { return std::move(advance(steps)); }
    constexpr subrange prev(iter_difference_t<I> steps = 1) const requires bidirectional_iterator<I> {
        return next(-steps);
    }
};

template <input_or_output_iterator I, sentinel_for<I> S> subrange(I, S) -> subrange<I, S>;
template <input_or_output_iterator I, sentinel_for<I> S>
subrange(I, S, make_unsigned_t<iter_difference_t<I>>) -> subrange<I, S, subrange_kind::sized>;
template <borrowed_range R>
subrange(R&&) -> subrange<iterator_t<R>, sentinel_t<R>,
                          subrange_kind(sized_range<R> || sized_sentinel_for<sentinel_t<R>, iterator_t<R>>)>;
template <borrowed_range R> subrange(R&&, make_unsigned_t<range_difference_t<R>>)
    -> subrange<iterator_t<R>, sentinel_t<R>, subrange_kind::sized>;

template <class I, class S, subrange_kind Kind> inline constexpr bool enable_borrowed_range<subrange<I, S, Kind>> =
    true;
template <range R> using borrowed_subrange_t = conditional_t<borrowed_range<R>, subrange<iterator_t<R>>, dangling>;

template <size_t Index, class I, class S, subrange_kind Kind>
constexpr auto get(const subrange<I, S, Kind>& both) requires((Index == 0 && copyable<I>) || Index == 1) {
    if constexpr (Index == 0) return both.begin();
    else return both.end();
}
template <size_t Index, class I, class S, subrange_kind Kind>
constexpr auto get(subrange<I, S, Kind>&& both) requires(Index < 2) {
    if constexpr (Index == 0) return both.begin();
    else return both.end();
}

}  // namespace std::ranges

namespace std {

using ranges::get;

template <class I, class S, ranges::subrange_kind Kind> struct tuple_size<ranges::subrange<I, S, Kind>>
    : integral_constant<size_t, 2> {};
template <size_t Index, class I, class S, ranges::subrange_kind Kind>
struct tuple_element<Index, ranges::subrange<I, S, Kind>> : detail::just<__type_pack_element<Index, I, S>> {};
template <size_t Index, class I, class S, ranges::subrange_kind Kind>
struct tuple_element<Index, const ranges::subrange<I, S, Kind>> : detail::just<__type_pack_element<Index, I, S>> {};

}  // namespace std
#endif
