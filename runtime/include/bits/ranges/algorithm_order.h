// The algorithms of `ranges` that sort, or that rely on an order.
// Each is an object, so that it can be passed on, and takes either an iterator and a sentinel, or a range.
#pragma once
#include <bits/algorithm_modify.h>
#include <bits/algorithm_sort.h>
#include <bits/algorithm_sorted.h>
#include <bits/ranges/algorithm_results.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

struct min_element_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_strict_weak_order<projected<I,
              P>> F = ranges::less>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const {
        return std::min_element(first, ranges::next(first, last), detail::through(less, projection));
    }
    template <ranges::forward_range R, class P = identity, indirect_strict_weak_order<projected<ranges::iterator_t<R>,
              P>> F = ranges::less>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct max_element_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_strict_weak_order<projected<I,
              P>> F = ranges::less>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const {
        return std::max_element(first, ranges::next(first, last), detail::through(less, projection));
    }
    template <ranges::forward_range R, class P = identity, indirect_strict_weak_order<projected<ranges::iterator_t<R>,
              P>> F = ranges::less>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct is_sorted_until_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_strict_weak_order<projected<I,
              P>> F = ranges::less>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const {
        return std::is_sorted_until(first, ranges::next(first, last), detail::through(less, projection));
    }
    template <ranges::forward_range R, class P = identity, indirect_strict_weak_order<projected<ranges::iterator_t<R>,
              P>> F = ranges::less>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct minmax_element_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_strict_weak_order<projected<I,
              P>> F = ranges::less>
    constexpr ranges::min_max_result<I> operator()(I first, S last, F less = {}, P projection = {}) const {
        auto found = std::minmax_element(first, ranges::next(first, last), detail::through(less, projection));
        return {found.first, found.second};
    }
    template <ranges::forward_range R, class P = identity, indirect_strict_weak_order<projected<ranges::iterator_t<R>,
              P>> F = ranges::less>
    constexpr ranges::min_max_result<ranges::borrowed_iterator_t<R>> operator()(R&& elements, F less = {},
        P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct is_sorted_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_strict_weak_order<projected<I,
              P>> F = ranges::less>
    constexpr bool operator()(I first, S last, F less = {}, P projection = {}) const {
        return std::is_sorted(first, ranges::next(first, last), detail::through(less, projection));
    }
    template <ranges::forward_range R, class P = identity, indirect_strict_weak_order<projected<ranges::iterator_t<R>,
              P>> F = ranges::less>
    constexpr bool operator()(R&& elements, F less = {}, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct is_heap_until_function {
    template <random_access_iterator I, sentinel_for<I> S, class P = identity, indirect_strict_weak_order<projected<I,
              P>> F = ranges::less>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const {
        return std::is_heap_until(first, ranges::next(first, last), detail::through(less, projection));
    }
    template <ranges::random_access_range R, class P = identity,
              indirect_strict_weak_order<projected<ranges::iterator_t<R>, P>> F = ranges::less>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct is_heap_function {
    template <random_access_iterator I, sentinel_for<I> S, class P = identity, indirect_strict_weak_order<projected<I,
              P>> F = ranges::less>
    constexpr bool operator()(I first, S last, F less = {}, P projection = {}) const {
        return std::is_heap(first, ranges::next(first, last), detail::through(less, projection));
    }
    template <ranges::random_access_range R, class P = identity,
              indirect_strict_weak_order<projected<ranges::iterator_t<R>, P>> F = ranges::less>
    constexpr bool operator()(R&& elements, F less = {}, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct min_function {
    template <class T, class P = identity, indirect_strict_weak_order<projected<const T*, P>> F = ranges::less>
    constexpr const T& operator()(const T& a, const T& b, F less = {}, P projection = {}) const {
        return std::min(a, b, detail::through(less, projection));
    }
    template <copyable T, class P = identity, indirect_strict_weak_order<projected<const T*, P>> F = ranges::less>
    constexpr T operator()(initializer_list<T> values, F less = {}, P projection = {}) const {
        return (*this)(ranges::subrange(values.begin(), values.end()), std::move(less), std::move(projection));
    }
    template <ranges::input_range R, class P = identity,
              indirect_strict_weak_order<projected<ranges::iterator_t<R>, P>> F = ranges::less>
    constexpr ranges::range_value_t<R> operator()(R&& elements, F less = {}, P projection = {}) const {
        auto first = ranges::begin(elements);
        ranges::range_value_t<R> best(*first);
        while (++first != ranges::end(elements)) {
            if (auto&& element = *first; detail::through(less, projection)(element, best))
                best = static_cast<decltype(element)>(element);
        }
        return best;
    }
};

struct max_function {
    template <class T, class P = identity, indirect_strict_weak_order<projected<const T*, P>> F = ranges::less>
    constexpr const T& operator()(const T& a, const T& b, F less = {}, P projection = {}) const {
        return std::max(a, b, detail::through(less, projection));
    }
    template <copyable T, class P = identity, indirect_strict_weak_order<projected<const T*, P>> F = ranges::less>
    constexpr T operator()(initializer_list<T> values, F less = {}, P projection = {}) const {
        return (*this)(ranges::subrange(values.begin(), values.end()), std::move(less), std::move(projection));
    }
    template <ranges::input_range R, class P = identity,
              indirect_strict_weak_order<projected<ranges::iterator_t<R>, P>> F = ranges::less>
    constexpr ranges::range_value_t<R> operator()(R&& elements, F less = {}, P projection = {}) const {
        auto first = ranges::begin(elements);
        ranges::range_value_t<R> best(*first);
        while (++first != ranges::end(elements)) {
            if (auto&& element = *first; detail::through(less, projection)(best, element))
                best = static_cast<decltype(element)>(element);
        }
        return best;
    }
};

struct minmax_function {
    template <class T, class P = identity, indirect_strict_weak_order<projected<const T*, P>> F = ranges::less>
    constexpr ranges::min_max_result<const T&> operator()(const T& a, const T& b, F less = {},
                                                          P projection = {}) const {
        auto both = std::minmax(a, b, detail::through(less, projection));
        return {both.first, both.second};
    }
    template <copyable T, class P = identity, indirect_strict_weak_order<projected<const T*, P>> F = ranges::less>
    constexpr ranges::min_max_result<T> operator()(initializer_list<T> values, F less = {}, P projection = {}) const {
        return (*this)(ranges::subrange(values.begin(), values.end()), std::move(less), std::move(projection));
    }
    template <ranges::input_range R, class P = identity,
              indirect_strict_weak_order<projected<ranges::iterator_t<R>, P>> F = ranges::less>
    constexpr ranges::min_max_result<ranges::range_value_t<R>> operator()(R&& elements, F less = {},
                                                                          P projection = {}) const {
        auto first = ranges::begin(elements);
        auto last = ranges::end(elements);
        auto precedes = detail::through(less, projection);
        ranges::range_value_t<R> least(*first), greatest(least);
        auto consider = [&](auto&& low, auto&& high) {
            if (precedes(low, least)) least = low;
            if (!precedes(high, greatest)) greatest = high;
        };
        // Taking the elements in pairs needs three comparisons for each two.
        while (++first != last) {
            ranges::range_value_t<R> one(*first);
            if (++first == last) {
                consider(one, one);
                break;
            }
            if (auto&& other = *first; precedes(other, one)) consider(other, one);
            else consider(one, other);
        }
        return {std::move(least), std::move(greatest)};
    }
};

struct clamp_function {
    template <class T, class P = identity, indirect_strict_weak_order<projected<const T*, P>> F = ranges::less>
    constexpr const T& operator()(const T& value, const T& low, const T& high, F less = {}, P projection = {}) const {
        return std::clamp(value, low, high, detail::through(less, projection));
    }
};

struct partition_point_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr I operator()(I first, S last, F test, P projection = {}) const {
        return std::partition_point(first, ranges::next(first, last), detail::through(test, projection));
    }
    template <ranges::forward_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct lower_bound_function {
    template <forward_iterator I, sentinel_for<I> S, class T, class P = identity, indirect_strict_weak_order<const T*,
              projected<I, P>> F = ranges::less>
    constexpr I operator()(I first, S last, const T& value, F less = {}, P projection = {}) const {
        if constexpr (checked) detail::check_partitioned<false>(first, last, value, detail::through(less, projection));
        return partition_point_function()(first, last, [&](auto&& key) -> bool { return detail::invoke(less, key,
            value); }, projection);
    }
    template <ranges::forward_range R, class T, class P = identity, indirect_strict_weak_order<const T*,
              projected<ranges::iterator_t<R>, P>> F = ranges::less>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, const T& value, F less = {},
        P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, std::move(less), std::move(projection));
    }
};

struct upper_bound_function {
    template <forward_iterator I, sentinel_for<I> S, class T, class P = identity, indirect_strict_weak_order<const T*,
              projected<I, P>> F = ranges::less>
    constexpr I operator()(I first, S last, const T& value, F less = {}, P projection = {}) const {
        if constexpr (checked) detail::check_partitioned<true>(first, last, value, detail::through(less, projection));
        return partition_point_function()(first, last, [&](auto&& key) { return !detail::invoke(less, value,
            key); }, projection);
    }
    template <ranges::forward_range R, class T, class P = identity, indirect_strict_weak_order<const T*,
              projected<ranges::iterator_t<R>, P>> F = ranges::less>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, const T& value, F less = {},
        P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, std::move(less), std::move(projection));
    }
};

struct equal_range_function {
    template <forward_iterator I, sentinel_for<I> S, class T, class P = identity, indirect_strict_weak_order<const T*,
              projected<I, P>> F = ranges::less>
    constexpr ranges::subrange<I> operator()(I first, S last, const T& value, F less = {}, P projection = {}) const {
        return {lower_bound_function()(first, last, value, less, projection), upper_bound_function()(first, last,
            value, less, projection)};
    }
    template <ranges::forward_range R, class T, class P = identity, indirect_strict_weak_order<const T*,
              projected<ranges::iterator_t<R>, P>> F = ranges::less>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, const T& value, F less = {},
        P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, std::move(less), std::move(projection));
    }
};

struct binary_search_function {
    template <forward_iterator I, sentinel_for<I> S, class T, class P = identity, indirect_strict_weak_order<const T*,
              projected<I, P>> F = ranges::less>
    constexpr bool operator()(I first, S last, const T& value, F less = {}, P projection = {}) const {
        if constexpr (checked) detail::check_partitioned<true>(first, last, value, detail::through(less, projection));
        first = lower_bound_function()(first, last, value, less, projection);
        return first != last && !detail::invoke(less, value, detail::invoke(projection, *first));
    }
    template <ranges::forward_range R, class T, class P = identity, indirect_strict_weak_order<const T*,
              projected<ranges::iterator_t<R>, P>> F = ranges::less>
    constexpr bool operator()(R&& elements, const T& value, F less = {}, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, std::move(less), std::move(projection));
    }
};

struct includes_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, class P = identity,
              class Q = identity, indirect_strict_weak_order<projected<I, P>, projected<J, Q>> F = ranges::less>
    constexpr bool operator()(I first, S last, J other, E other_last, F less = {}, P projection = {},
        Q other_projection = {}) const {
        if constexpr (checked) {
            detail::check_sorted(first, last, detail::through(less, projection));
            detail::check_sorted(other, other_last, detail::through(less, other_projection));
        }
        for (; other != other_last; ++first) {
            if (first == last || detail::through(less, other_projection, projection)(*other, *first)) return false;
            if (!detail::through(less, projection, other_projection)(*first, *other)) ++other;
        }
        return true;
    }
    template <ranges::input_range R, ranges::input_range R2, class P = identity, class Q = identity,
              indirect_strict_weak_order<projected<ranges::iterator_t<R>, P>, projected<ranges::iterator_t<R2>, Q>> F =
                  ranges::less>
    constexpr bool operator()(R&& elements, R2&& others, F less = {}, P projection = {},
                              Q other_projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(less), std::move(projection), std::move(other_projection));
    }
};

struct sort_function {
    template <random_access_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        std::sort(first, end, detail::through(less, projection));
        return end;
    }
    template <ranges::random_access_range R, class F = ranges::less, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct stable_sort_function {
    template <random_access_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        std::stable_sort(first, end, detail::through(less, projection));
        return end;
    }
    template <ranges::random_access_range R, class F = ranges::less, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct make_heap_function {
    template <random_access_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        std::make_heap(first, end, detail::through(less, projection));
        return end;
    }
    template <ranges::random_access_range R, class F = ranges::less, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct push_heap_function {
    template <random_access_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        std::push_heap(first, end, detail::through(less, projection));
        return end;
    }
    template <ranges::random_access_range R, class F = ranges::less, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct pop_heap_function {
    template <random_access_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        std::pop_heap(first, end, detail::through(less, projection));
        return end;
    }
    template <ranges::random_access_range R, class F = ranges::less, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct sort_heap_function {
    template <random_access_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr I operator()(I first, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        std::sort_heap(first, end, detail::through(less, projection));
        return end;
    }
    template <ranges::random_access_range R, class F = ranges::less, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F less = {}, P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct partial_sort_function {
    template <random_access_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr I operator()(I first, I middle, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        std::partial_sort(first, middle, end, detail::through(less, projection));
        return end;
    }
    template <ranges::random_access_range R, class F = ranges::less, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, ranges::iterator_t<R> middle, F less = {},
        P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), std::move(middle), ranges::end(elements), std::move(less),
            std::move(projection));
    }
};

struct nth_element_function {
    template <random_access_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr I operator()(I first, I middle, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        std::nth_element(first, middle, end, detail::through(less, projection));
        return end;
    }
    template <ranges::random_access_range R, class F = ranges::less, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, ranges::iterator_t<R> middle, F less = {},
        P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), std::move(middle), ranges::end(elements), std::move(less),
            std::move(projection));
    }
};

struct inplace_merge_function {
    template <bidirectional_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr I operator()(I first, I middle, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        std::inplace_merge(first, middle, end, detail::through(less, projection));
        return end;
    }
    template <ranges::bidirectional_range R, class F = ranges::less, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, ranges::iterator_t<R> middle, F less = {},
        P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), std::move(middle), ranges::end(elements), std::move(less),
            std::move(projection));
    }
};

struct next_permutation_function {
    template <bidirectional_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr ranges::in_found_result<I> operator()(I first, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        return {end, std::next_permutation(first, end, detail::through(less, projection))};
    }
    template <ranges::bidirectional_range R, class F = ranges::less, class P = identity>
    constexpr ranges::in_found_result<ranges::borrowed_iterator_t<R>> operator()(R&& elements, F less = {},
        P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct prev_permutation_function {
    template <bidirectional_iterator I, sentinel_for<I> S, class F = ranges::less, class P = identity>
    constexpr ranges::in_found_result<I> operator()(I first, S last, F less = {}, P projection = {}) const
        requires sortable<I, F, P> {
        I end = ranges::next(first, last);
        return {end, std::prev_permutation(first, end, detail::through(less, projection))};
    }
    template <ranges::bidirectional_range R, class F = ranges::less, class P = identity>
    constexpr ranges::in_found_result<ranges::borrowed_iterator_t<R>> operator()(R&& elements, F less = {},
        P projection = {}) const
        requires sortable<ranges::iterator_t<R>, F, P> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(less), std::move(projection));
    }
};

struct partial_sort_copy_function {
    template <input_iterator I, sentinel_for<I> S, random_access_iterator J, sentinel_for<J> E, class P = identity,
              class Q = identity, indirect_strict_weak_order<projected<I, P>, projected<J, Q>> F = ranges::less>
    constexpr ranges::in_out_result<I, J> operator()(I first, S last, J other, E other_last, F less = {},
        P projection = {}, Q other_projection = {}) const
        requires(indirectly_copyable<I, J> && sortable<J, F, Q>) {
        J end = other;
        for (; first != last && end != other_last; ++first) *end++ = *first;
        std::make_heap(other, end, detail::through(less, other_projection));
        for (; first != last; ++first) {
            if (other == end || !detail::through(less, projection, other_projection)(*first, *other)) continue;
            std::pop_heap(other, end, detail::through(less, other_projection));
            end[-1] = *first;
            std::push_heap(other, end, detail::through(less, other_projection));
        }
        std::sort_heap(other, end, detail::through(less, other_projection));
        return {std::move(first), end};
    }
    template <ranges::input_range R, ranges::random_access_range R2, class P = identity, class Q = identity,
              indirect_strict_weak_order<projected<ranges::iterator_t<R>, P>, projected<ranges::iterator_t<R2>,
              Q>> F = ranges::less>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>,
        ranges::borrowed_iterator_t<R2>> operator()(R&& elements, R2&& others, F less = {}, P projection = {},
        Q other_projection = {}) const
        requires(indirectly_copyable<ranges::iterator_t<R>, ranges::iterator_t<R2>> &&
                 sortable<ranges::iterator_t<R2>, F, Q>) {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(less), std::move(projection), std::move(other_projection));
    }
};

}  // namespace detail

namespace ranges {
inline constexpr detail::min_element_function min_element = {};
inline constexpr detail::max_element_function max_element = {};
inline constexpr detail::is_sorted_until_function is_sorted_until = {};
inline constexpr detail::minmax_element_function minmax_element = {};
inline constexpr detail::is_sorted_function is_sorted = {};
inline constexpr detail::is_heap_until_function is_heap_until = {};
inline constexpr detail::is_heap_function is_heap = {};
inline constexpr detail::min_function min = {};
inline constexpr detail::max_function max = {};
inline constexpr detail::minmax_function minmax = {};
inline constexpr detail::clamp_function clamp = {};
inline constexpr detail::partition_point_function partition_point = {};
inline constexpr detail::lower_bound_function lower_bound = {};
inline constexpr detail::upper_bound_function upper_bound = {};
inline constexpr detail::equal_range_function equal_range = {};
inline constexpr detail::binary_search_function binary_search = {};
inline constexpr detail::includes_function includes = {};
inline constexpr detail::sort_function sort = {};
inline constexpr detail::stable_sort_function stable_sort = {};
inline constexpr detail::make_heap_function make_heap = {};
inline constexpr detail::push_heap_function push_heap = {};
inline constexpr detail::pop_heap_function pop_heap = {};
inline constexpr detail::sort_heap_function sort_heap = {};
inline constexpr detail::partial_sort_function partial_sort = {};
inline constexpr detail::nth_element_function nth_element = {};
inline constexpr detail::inplace_merge_function inplace_merge = {};
inline constexpr detail::next_permutation_function next_permutation = {};
inline constexpr detail::prev_permutation_function prev_permutation = {};
inline constexpr detail::partial_sort_copy_function partial_sort_copy = {};
}  // namespace ranges

}  // namespace std
#endif
