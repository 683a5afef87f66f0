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
            iter_difference_t<I> room = bound - position;
            if (steps == 0) return 0;
            if (steps < 0 ? steps > room : steps < room) return (*this)(position, steps), 0;
            (*this)(position, std::move(bound));
            return steps - room;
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
    constexpr I operator()(I position) const {
        ++position;
        return position;
    }
    template <input_or_output_iterator I>
    constexpr I operator()(I position, iter_difference_t<I> steps) const {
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
    constexpr I operator()(I position) const {
        --position;
        return position;
    }
    template <bidirectional_iterator I>
    constexpr I operator()(I position, iter_difference_t<I> steps) const {
        return next_function()(position, -steps);
    }
    template <bidirectional_iterator I>
    constexpr I operator()(I position, iter_difference_t<I> steps, I bound) const {
        return next_function()(position, -steps, bound);
    }
};

struct distance_function {
    template <class I, sentinel_for<I> S> requires(!sized_sentinel_for<S, I>)
    constexpr iter_difference_t<I> operator()(I first, S last) const {
        iter_difference_t<I> steps = 0;
        for (; first != last; ++first) ++steps;
        return steps;
    }
    template <class I, sized_sentinel_for<__decay(I)> S>
    constexpr iter_difference_t<__decay(I)> operator()(I&& first, S last) const {
        if constexpr (__is_array(__remove_cvref(I))) return last - +first;
        else return last - first;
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
