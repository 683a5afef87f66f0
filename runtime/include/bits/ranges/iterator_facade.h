// All the operators of an iterator, from the few steps that make it what it is.
#pragma once
#include <bits/algorithm_concepts.h>
#include <bits/ranges/stepping.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

enum traversal { single_pass, forwards, both_ways, at_random };

template <class I>
inline constexpr traversal traversal_of = random_access_iterator<I>   ? at_random
                                          : bidirectional_iterator<I> ? both_ways
                                          : forward_iterator<I>       ? forwards
                                                                      : single_pass;

// The least that some ranges allow, and no more than `Most`.
template <traversal Most, class... Ranges>
inline constexpr traversal traversal_over = [] {
    traversal least = Most;
    ((least = traversal_of<ranges::iterator_t<Ranges>> < least ? traversal_of<ranges::iterator_t<Ranges>> : least),
     ...);
    return least;
}();

template <traversal Kind>
using tag_for = __type_pack_element<Kind, input_iterator_tag, forward_iterator_tag, bidirectional_iterator_tag,
                                    random_access_iterator_tag>;

// Self derives from this. Besides `operator*` it has those of these that its traversal needs:
//   next()                   forwards:    equals(other)
//   both_ways: previous()    at_random:   advance(steps), distance_from(other)
template <class Self, traversal Kind, class Reference, class Difference, class Value = __remove_cvref(Reference)>
class iterator_facade {
    constexpr Self& self() noexcept { return static_cast<Self&>(*this); }
    constexpr const Self& self() const noexcept { return static_cast<const Self&>(*this); }

public:
    using iterator_concept = tag_for<Kind>;
    using iterator_category = tag_for<__is_reference(Reference) ? Kind : single_pass>;
    using value_type = Value;
    using difference_type = Difference;
    using reference = Reference;
    using pointer = void;

    constexpr Self& operator++() { return self().next(), self(); }
    constexpr auto operator++(int) {
        if constexpr (Kind == single_pass) {
            self().next();
        } else {
            Self old = self();
            self().next();
            return old;
        }
    }
    constexpr Self& operator--() requires(Kind >= both_ways) { return self().previous(), self(); }
    constexpr Self operator--(int) requires(Kind >= both_ways) {
        Self old = self();
        self().previous();
        return old;
    }

    constexpr Self& operator+=(Difference steps) requires(Kind == at_random) { return self().advance(steps), self(); }
    constexpr Self& operator-=(Difference steps) requires(Kind == at_random) { return *this += -steps; }
    constexpr Self operator+(Difference steps) const requires(Kind == at_random) { return Self(self()) += steps; }
    constexpr Self operator-(Difference steps) const requires(Kind == at_random) { return *this + -steps; }
    constexpr Reference operator[](Difference steps) const requires(Kind == at_random) { return *(*this + steps); }

    friend constexpr Self operator+(Difference steps, const Self& position)
        requires(Kind == at_random) {
        return position + steps;
    }
    friend constexpr Difference operator-(const Self& a, const Self& b)
        requires(Kind == at_random) {
        return a.distance_from(b);
    }
    friend constexpr bool operator==(const Self& a, const Self& b) requires(Kind >= forwards) { return a.equals(b); }
    friend constexpr strong_ordering operator<=>(const Self& a, const Self& b)
        requires(Kind == at_random) {
        return a.distance_from(b) <=> 0;
    }
};

// An iterator that moves as another does, unless Self hides one of these steps with its own.
template <class Self, class Base, traversal Kind, class Reference, class Value = __remove_cvref(Reference)>
class iterator_adaptor : public iterator_facade<Self, Kind, Reference, iter_difference_t<Base>, Value> {
public:
    Base current = Base();

    iterator_adaptor() requires default_initializable<Base> = default;
    constexpr explicit iterator_adaptor(Base start) : current(std::move(start)) {}

    constexpr const Base& base() const& noexcept { return current; }
    constexpr Base base() && { return std::move(current); }

    constexpr void next() { ++current; }
    constexpr void previous() { --current; }
    constexpr void advance(iter_difference_t<Base> steps) { current += steps; }
    constexpr bool equals(const Self& other) const { return current == other.current; }
    constexpr iter_difference_t<Base> distance_from(const Self& other) const { return current - other.current; }
};

// The end for such an iterator, where the other one's end is of a different type. If the two move in step, they
// subtract.
template <class End, bool MovesInStep>
struct adapted_end {
    End end = End();

    constexpr End base() const { return end; }

    template <class I>
    friend constexpr auto operator==(const I& position, const adapted_end& last)
        -> decltype(bool(position.current == std::declval<const End&>())) {
        return position.current == last.end;
    }
    template <class I>
    friend constexpr auto operator-(const I& position, const adapted_end& last)
        -> decltype(position.current - std::declval<const End&>())
        requires MovesInStep {
        return position.current - last.end;
    }
    template <class I>
    friend constexpr auto operator-(const adapted_end& last, const I& position)
        -> decltype(std::declval<const End&>() - position.current)
        requires MovesInStep {
        return last.end - position.current;
    }
};

// The end of a view of `base`: an Iterator made with `more` if the base's end is an iterator, and otherwise a sentinel.
template <class Iterator, bool MovesInStep, class R, class... More>
constexpr auto adapt_end(R& base, More... more) {
    if constexpr (ranges::common_range<R> && forward_iterator<Iterator>) return Iterator(ranges::end(base), more...);
    else return adapted_end<ranges::sentinel_t<R>, MovesInStep>{ranges::end(base)};
}

}  // namespace detail

}  // namespace std
#endif
