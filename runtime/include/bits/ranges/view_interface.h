// The members of a container that a view gets from its `begin` and `end`, and the view that is just those two.
#pragma once
#include <bits/pair.h>
#include <bits/ranges/iterator_facade.h>

#if __cplusplus >= 202002L
namespace std::ranges {

template <class Derived>
class view_interface {
    constexpr Derived& self() noexcept { return static_cast<Derived&>(*this); }
    constexpr const Derived& self() const noexcept { return static_cast<const Derived&>(*this); }

public:
    constexpr bool empty() requires(sized_range<Derived> || forward_range<Derived>) {
        if constexpr (sized_range<Derived>) return ranges::size(self()) == 0;
        else return ranges::begin(self()) == ranges::end(self());
    }
    constexpr explicit operator bool()
        requires(sized_range<Derived> || forward_range<Derived>) {
        return !ranges::empty(self());
    }
    constexpr auto size() requires detail::range_access::subtracts<Derived> {
        return make_unsigned_t<range_difference_t<Derived>>(ranges::end(self()) - ranges::begin(self()));
    }
    constexpr auto data()
        requires contiguous_iterator<iterator_t<Derived>> {
        return detail::raw_address(ranges::begin(self()));
    }
    constexpr decltype(auto) front() requires forward_range<Derived> { return *ranges::begin(self()); }
    constexpr decltype(auto) back()
        requires detail::range_access::walks_back<Derived> {
        return *ranges::prev(ranges::end(self()));
    }
    template <random_access_range R = Derived>
    constexpr decltype(auto) operator[](range_difference_t<R> index) {
        return ranges::begin(self())[index];
    }

    constexpr bool empty() const requires(sized_range<const Derived> || forward_range<const Derived>) {
        if constexpr (sized_range<const Derived>) return ranges::size(self()) == 0;
        else return ranges::begin(self()) == ranges::end(self());
    }
    constexpr explicit operator bool() const
        requires(sized_range<const Derived> || forward_range<const Derived>) {
        return !ranges::empty(self());
    }
    constexpr auto size() const requires detail::range_access::subtracts<const Derived> {
        return make_unsigned_t<range_difference_t<const Derived>>(ranges::end(self()) - ranges::begin(self()));
    }
    constexpr auto data() const
        requires contiguous_iterator<iterator_t<const Derived>> {
        return detail::raw_address(ranges::begin(self()));
    }
    constexpr decltype(auto) front() const requires forward_range<const Derived> { return *ranges::begin(self()); }
    constexpr decltype(auto) back() const
        requires detail::range_access::walks_back<const Derived> {
        return *ranges::prev(ranges::end(self()));
    }
    template <random_access_range R = const Derived>
    constexpr decltype(auto) operator[](range_difference_t<R> index) const {
        return ranges::begin(self())[index];
    }
};

enum class subrange_kind : bool { unsized, sized };

template <input_or_output_iterator I, sentinel_for<I> S = I,
          subrange_kind Kind = sized_sentinel_for<S, I> ? subrange_kind::sized : subrange_kind::unsized>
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
    template <convertible_to<I> Start>
    constexpr subrange(Start start, S end) requires(!stores_size) : first(std::move(start)), last(std::move(end)) {}
    template <convertible_to<I> Start>
    constexpr subrange(Start start, S end, size_type count)
        : first(std::move(start)), last(std::move(end)), length(count) {}
    template <class R>
    constexpr subrange(R&& elements)
        requires(!same_as<__remove_cvref(R), subrange> && borrowed_range<R> && convertible_to<iterator_t<R>, I> &&
                 convertible_to<sentinel_t<R>, S> && (!stores_size || sized_range<R>))
        : first(ranges::begin(elements)), last(ranges::end(elements)) {
        if constexpr (stores_size) length = ranges::size(elements);
    }
    template <borrowed_range R> constexpr subrange(R&& elements, size_type count)
        : subrange(ranges::begin(elements), ranges::end(elements), count) {}

    constexpr operator pair<I, S>() const { return {first, last}; }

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
    constexpr subrange next(iter_difference_t<I> steps = 1) const { return subrange(*this).advance(steps); }
    constexpr subrange prev(iter_difference_t<I> steps = 1) const { return next(-steps); }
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
constexpr auto get(subrange<I, S, Kind> both) requires(Index < 2) {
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
