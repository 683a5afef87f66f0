// Stepping an iterator by a count, up to a bound, or both.
#pragma once
#include <bits/ranges/access.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

struct advance_function {
    template <input_or_output_iterator I>
    constexpr void operator()(I& position, iter_difference_t<I> steps) const {
        if constexpr (random_access_iterator<I>) {
            position += steps;
        } else {
            for (; steps > 0; --steps) ++position;
            if constexpr (bidirectional_iterator<I>) {
                for (; steps < 0; ++steps) --position;
            }
        }
    }
    template <input_or_output_iterator I, sentinel_for<I> S>
    constexpr void operator()(I& position, S bound) const {
        if constexpr (assignable_from<I&, S>) position = std::move(bound);
        else if constexpr (sized_sentinel_for<S, I>) (*this)(position, bound - position);
        else while (position != bound) ++position;
    }
    // Yields the steps that were not taken.
    template <input_or_output_iterator I, sentinel_for<I> S>
    constexpr iter_difference_t<I> operator()(I& position, iter_difference_t<I> steps, S bound) const {
        if constexpr (sized_sentinel_for<S, I>) {
            iter_difference_t<I> room = bound - position,
                                 taken = (steps < 0 ? steps < room : steps > room) ? room : steps;
            if (steps != 0) (*this)(position, taken);
            return steps == 0 ? 0 : steps - taken;
        } else {
            for (; steps > 0 && position != bound; --steps) ++position;
            if constexpr (bidirectional_iterator<I> && same_as<I, S>) {
                for (; steps < 0 && position != bound; ++steps) --position;
            }
            return steps;
        }
    }
};

struct next_function {
    template <input_or_output_iterator I>
    constexpr I operator()(I position, iter_difference_t<I> steps = 1) const {
        return advance_function()(position, steps), std::move(position);
    }
    template <input_or_output_iterator I, sentinel_for<I> S>
    constexpr I operator()(I position, S bound) const {
        return advance_function()(position, std::move(bound)), std::move(position);
    }
    template <input_or_output_iterator I, sentinel_for<I> S>
    constexpr I operator()(I position, iter_difference_t<I> steps, S bound) const {
        return advance_function()(position, steps, std::move(bound)), std::move(position);
    }
};

struct prev_function {
    template <bidirectional_iterator I>
    constexpr I operator()(I position, iter_difference_t<I> steps = 1) const {
        return next_function()(position, -steps);
    }
    template <bidirectional_iterator I>
    constexpr I operator()(I position, iter_difference_t<I> steps, I bound) const {
        return next_function()(position, -steps, bound);
    }
};

struct distance_function {
    template <input_or_output_iterator I, sentinel_for<I> S>
    constexpr iter_difference_t<I> operator()(I first, S last) const {
        if constexpr (sized_sentinel_for<S, I>) {
            return last - first;
        } else {
            iter_difference_t<I> steps = 0;
            for (; first != last; ++first) ++steps;
            return steps;
        }
    }
    template <ranges::range R>
    constexpr ranges::range_difference_t<R> operator()(R&& elements) const {
        if constexpr (ranges::sized_range<R>) return ranges::size(elements);
        else return (*this)(ranges::begin(elements), ranges::end(elements));
    }
};

}  // namespace detail

namespace ranges {
inline constexpr detail::advance_function advance = {};
inline constexpr detail::next_function next = {};
inline constexpr detail::prev_function prev = {};
inline constexpr detail::distance_function distance = {};
}  // namespace ranges

}  // namespace std
#endif
