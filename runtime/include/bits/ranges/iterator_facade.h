// All the operators of an iterator, from the few steps that make it what it is.
#pragma once
#include <bits/adapted_iterator.h>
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

template <traversal Most, class I> inline constexpr traversal traversal_up_to = traversal_of<I> < Most ? traversal_of<I> : Most;

// The least that some ranges allow, and no more than `Most`.
template <traversal Most, class... Ranges>
inline constexpr traversal traversal_over =
    traversal(at_random - detail::largest_of(size_t(at_random - Most),
                                             size_t(at_random - traversal_of<ranges::iterator_t<Ranges>>)...));

template <traversal Kind>
using tag_for = __type_pack_element<Kind, input_iterator_tag, forward_iterator_tag, bidirectional_iterator_tag,
                                    random_access_iterator_tag>;

// What the algorithms from before C++20 are told. To them an iterator that yields values can pass only once.
template <traversal Kind, class Reference>
using category_for = conditional_t<Kind == single_pass, void, tag_for<__is_reference(Reference) ? Kind : single_pass>>;
// The same, but no better than what they are told of Base.
template <traversal Kind, class Reference, class Base, class Own = member_or<category_of, Base, input_iterator_tag>>
using category_over = conditional_t<Kind == single_pass || __is_base_of(category_for<Kind, Reference>, Own),
                                    category_for<Kind, Reference>, Own>;

// Self derives from this. Besides `operator*` it has those of these that its traversal needs:
//   next()                   forwards:    equals(other)
//   both_ways: previous()    at_random:   advance(steps), distance_from(other), and a field `current` to order by
template <class Self, traversal Kind, class Reference, class Difference, class Value = __remove_cvref(Reference),
          class Category = category_for<Kind, Reference>>
class iterator_facade : public category_member<Category> {
    constexpr Self& self() noexcept { return static_cast<Self&>(*this); }
    constexpr const Self& self() const noexcept { return static_cast<const Self&>(*this); }

public:
    using iterator_concept = tag_for<Kind>;
    using value_type = Value;
    using difference_type = Difference;
    using reference = Reference;
    using pointer = void;

    constexpr Self& operator++() { return self().next(), self(); }
    constexpr conditional_t<Kind == single_pass, void, Self> operator++(int) {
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
    friend constexpr Difference operator-(const Self& a, const Self& b) requires requires { a.distance_from(b); } {
        return a.distance_from(b);
    }
    friend constexpr bool operator==(const Self& a, const Self& b) requires requires { a.equals(b); } {
        return a.equals(b);
    }
    friend constexpr bool operator<(const Self& a, const Self& b) requires(Kind == at_random) {
        return a.current < b.current;
    }
    friend constexpr bool operator>(const Self& a, const Self& b) requires(Kind == at_random) { return b < a; }
    friend constexpr bool operator<=(const Self& a, const Self& b) requires(Kind == at_random) { return !(b < a); }
    friend constexpr bool operator>=(const Self& a, const Self& b) requires(Kind == at_random) { return !(a < b); }
    friend constexpr auto operator<=>(const Self& a, const Self& b)
        requires(Kind == at_random && three_way_comparable<decltype(a.current)>) {
        return a.current <=> b.current;
    }
};

// An iterator that moves as another does, unless Self hides one of these steps with its own. One that could move at
// random keeps step with the other, so it subtracts whenever the other does.
template <class Self, class Base, traversal Most, class Reference, class Value = __remove_cvref(Reference),
          traversal Kind = traversal_up_to<Most, Base>>
class iterator_adaptor : public iterator_facade<Self, Kind, Reference, iter_difference_t<Base>, Value,
                                                category_over<Kind, Reference, Base>> {
public:
    Base current = Base();

    iterator_adaptor() requires default_initializable<Base> = default;
    constexpr explicit iterator_adaptor(Base&& start) : current(std::move(start)) {}

    constexpr const Base& base() const& noexcept { return current; }
    constexpr Base base() && { return std::move(current); }

    constexpr void next() { ++current; }
    constexpr void previous() { --current; }
    constexpr void advance(iter_difference_t<Base> steps) { current += steps; }
    constexpr bool equals(const Self& other) const requires equality_comparable<Base> {
        return current == other.current;
    }
    constexpr iter_difference_t<Base> distance_from(const Self& other) const
        requires(Most == at_random && sized_sentinel_for<Base, Base>) {
        return current - other.current;
    }
};

// An iterator or sentinel of a view converts to that of the const view, if the one of its base does.
template <class From, class To> concept mutable_form_of = __is_same(const From, To) && !__is_const(From);
template <class From, class To>
concept iterates_as_const = mutable_form_of<From, To> && convertible_to<ranges::iterator_t<From>, ranges::iterator_t<To>>;
template <class From, class To>
concept ends_as_const = mutable_form_of<From, To> && convertible_to<ranges::sentinel_t<From>, ranges::sentinel_t<To>>;

// The end for such an iterator over the range Base, where that range's end is of a different type. If the two move in
// step, they subtract.
template <class Base, bool MovesInStep>
struct adapted_end {
    using end_type = ranges::sentinel_t<Base>;

    end_type end = end_type();

    adapted_end() = default;
    constexpr explicit adapted_end(end_type last) : end(std::move(last)) {}
    template <ends_as_const<Base> Other>
    constexpr adapted_end(adapted_end<Other, MovesInStep> other) : end(std::move(other.end)) {}

    constexpr end_type base() const { return end; }

    template <class I> requires sentinel_for<end_type, decltype(I::current)>
    friend constexpr bool operator==(const I& position, const adapted_end& last) {
        return position.current == last.end;
    }
    template <class I> requires(MovesInStep && sized_sentinel_for<end_type, decltype(I::current)>)
    friend constexpr auto operator-(const I& position, const adapted_end& last) {
        return position.current - last.end;
    }
    template <class I> requires(MovesInStep && sized_sentinel_for<end_type, decltype(I::current)>)
    friend constexpr auto operator-(const adapted_end& last, const I& position) {
        return last.end - position.current;
    }
};

// The end of a view of `base`: an Iterator made with `more` if the base's end is an iterator, and otherwise a sentinel.
template <class Iterator, bool MovesInStep, class R, class... More>
constexpr auto adapt_end(R& base, More... more) {
    if constexpr (ranges::common_range<R> && requires(const Iterator& end) { end.equals(end); }) {
        return Iterator(ranges::end(base), more...);
    } else {
        return adapted_end<R, MovesInStep>(ranges::end(base));
    }
}

}  // namespace detail

}  // namespace std
#endif
