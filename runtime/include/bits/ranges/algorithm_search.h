// The algorithms of `ranges` that look at a range without changing it.
// Each is an object, so that it can be passed on, and takes either an iterator and a sentinel, or a range.
#pragma once
#include <bits/algorithm_search.h>
#include <bits/ranges/algorithm_results.h>
#include <optional>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

struct find_if_function {
    template <input_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr I operator()(I first, S last, F test, P projection = {}) const {
        while (first != last && !detail::through(test, projection)(*first)) ++first;
        return first;
    }
    template <ranges::input_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct find_if_not_function {
    template <input_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr I operator()(I first, S last, F test, P projection = {}) const {
        while (first != last && detail::through(test, projection)(*first)) ++first;
        return first;
    }
    template <ranges::input_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct find_function {
    template <input_iterator I, sentinel_for<I> S, class T, class P = identity>
    constexpr I operator()(I first, S last, const T& value, P projection = {}) const
        requires indirect_binary_predicate<ranges::equal_to, projected<I, P>, const T*> {
        while (first != last && !detail::equals_value(value, projection)(*first)) ++first;
        return first;
    }
    template <ranges::input_range R, class T, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, const T& value, P projection = {}) const
        requires indirect_binary_predicate<ranges::equal_to, projected<ranges::iterator_t<R>, P>, const T*> {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, std::move(projection));
    }
};

struct all_of_function {
    template <input_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr bool operator()(I first, S last, F test, P projection = {}) const {
        return find_if_not_function()(std::move(first), last, std::move(test), projection) == last;
    }
    template <ranges::input_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr bool operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct any_of_function {
    template <input_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr bool operator()(I first, S last, F test, P projection = {}) const {
        return find_if_function()(std::move(first), last, std::move(test), projection) != last;
    }
    template <ranges::input_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr bool operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct none_of_function {
    template <input_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr bool operator()(I first, S last, F test, P projection = {}) const {
        return find_if_function()(std::move(first), last, std::move(test), projection) == last;
    }
    template <ranges::input_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr bool operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct contains_function {
    template <input_iterator I, sentinel_for<I> S, class T, class P = identity>
    constexpr bool operator()(I first, S last, const T& value, P projection = {}) const
        requires indirect_binary_predicate<ranges::equal_to, projected<I, P>, const T*> {
        return find_function()(std::move(first), last, value, projection) != last;
    }
    template <ranges::input_range R, class T, class P = identity>
    constexpr bool operator()(R&& elements, const T& value, P projection = {}) const
        requires indirect_binary_predicate<ranges::equal_to, projected<ranges::iterator_t<R>, P>, const T*> {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, std::move(projection));
    }
};

struct count_if_function {
    template <input_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr iter_difference_t<I> operator()(I first, S last, F test, P projection = {}) const {
        iter_difference_t<I> total = 0;
        for (; first != last; ++first) total += bool(detail::through(test, projection)(*first));
        return total;
    }
    template <ranges::input_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr iter_difference_t<ranges::iterator_t<R>> operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct count_function {
    template <input_iterator I, sentinel_for<I> S, class T, class P = identity>
    constexpr iter_difference_t<I> operator()(I first, S last, const T& value, P projection = {}) const
        requires indirect_binary_predicate<ranges::equal_to, projected<I, P>, const T*> {
        return count_if_function()(std::move(first), last, detail::equals_value(value, projection));
    }
    template <ranges::input_range R, class T, class P = identity>
    constexpr iter_difference_t<ranges::iterator_t<R>> operator()(R&& elements, const T& value, P projection = {}) const
        requires indirect_binary_predicate<ranges::equal_to, projected<ranges::iterator_t<R>, P>, const T*> {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, std::move(projection));
    }
};

struct for_each_function {
    template <input_iterator I, sentinel_for<I> S, class P = identity, indirectly_unary_invocable<projected<I, P>> F>
    constexpr ranges::in_fun_result<I, F> operator()(I first, S last, F visit, P projection = {}) const {
        for (; first != last; ++first) detail::through(visit, projection)(*first);
        return {std::move(first), std::move(visit)};
    }
    template <ranges::input_range R, class P = identity, indirectly_unary_invocable<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr ranges::in_fun_result<ranges::borrowed_iterator_t<R>, F> operator()(R&& elements, F visit,
        P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(visit), std::move(projection));
    }
};

struct for_each_n_function {
    template <input_iterator I, class P = identity, indirectly_unary_invocable<projected<I, P>> F>
    constexpr ranges::in_fun_result<I, F> operator()(I first, iter_difference_t<I> count, F visit,
                                                     P projection = {}) const {
        for (; count > 0; --count, (void)++first) detail::through(visit, projection)(*first);
        return {std::move(first), std::move(visit)};
    }
};

struct find_last_if_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr ranges::subrange<I> operator()(I first, S last, F test, P projection = {}) const {
        I end = ranges::next(first, last);
        I found = end;
        for (; first != end; ++first) {
            if (detail::through(test, projection)(*first)) found = first;
        }
        return {found, end};
    }
    template <ranges::forward_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct find_last_if_not_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr ranges::subrange<I> operator()(I first, S last, F test, P projection = {}) const {
        return find_last_if_function()(first, last, [&](auto&& element) { return !detail::through(test,
            projection)(element); });
    }
    template <ranges::forward_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct find_last_function {
    template <forward_iterator I, sentinel_for<I> S, class T, class P = identity>
    constexpr ranges::subrange<I> operator()(I first, S last, const T& value, P projection = {}) const
        requires indirect_binary_predicate<ranges::equal_to, projected<I, P>, const T*> {
        return find_last_if_function()(first, last, detail::equals_value(value, projection));
    }
    template <ranges::forward_range R, class T, class P = identity>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, const T& value, P projection = {}) const
        requires indirect_binary_predicate<ranges::equal_to, projected<ranges::iterator_t<R>, P>, const T*> {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, std::move(projection));
    }
};

struct adjacent_find_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_binary_predicate<projected<I, P>,
              projected<I, P>> F = ranges::equal_to>
    constexpr I operator()(I first, S last, F same = {}, P projection = {}) const {
        return std::adjacent_find(first, ranges::next(first, last), detail::through(same, projection));
    }
    template <ranges::forward_range R, class P = identity, indirect_binary_predicate<projected<ranges::iterator_t<R>,
              P>, projected<ranges::iterator_t<R>, P>> F = ranges::equal_to>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F same = {}, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(same), std::move(projection));
    }
};

struct mismatch_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, class F = ranges::equal_to,
              class P = identity, class Q = identity>
    constexpr ranges::in_in_result<I, J> operator()(I first, S last, J other, E other_last, F same = {},
        P projection = {}, Q other_projection = {}) const
        requires indirectly_comparable<I, J, F, P, Q> {
        while (first != last && other != other_last && detail::through(same, projection, other_projection)(*first,
            *other)) ++first, (void)++other;
        return {std::move(first), std::move(other)};
    }
    template <ranges::input_range R, ranges::input_range R2, class F = ranges::equal_to, class P = identity,
              class Q = identity>
    constexpr ranges::in_in_result<ranges::borrowed_iterator_t<R>,
        ranges::borrowed_iterator_t<R2>> operator()(R&& elements, R2&& others, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, ranges::iterator_t<R2>, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(same), std::move(projection), std::move(other_projection));
    }
};

struct equal_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, class F = ranges::equal_to,
              class P = identity, class Q = identity>
    constexpr bool operator()(I first, S last, J other, E other_last, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<I, J, F, P, Q> {
        if constexpr (sized_sentinel_for<S, I> && sized_sentinel_for<E, J>) {
            if (last - first != other_last - other) return false;
        }
        auto stop = mismatch_function()(std::move(first), last, std::move(other), other_last, same, projection,
            other_projection);
        return stop.in1 == last && stop.in2 == other_last;
    }
    template <ranges::input_range R, ranges::input_range R2, class F = ranges::equal_to, class P = identity,
              class Q = identity>
    constexpr bool operator()(R&& elements, R2&& others, F same = {}, P projection = {}, Q other_projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, ranges::iterator_t<R2>, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(same), std::move(projection), std::move(other_projection));
    }
};

struct starts_with_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, class F = ranges::equal_to,
              class P = identity, class Q = identity>
    constexpr bool operator()(I first, S last, J other, E other_last, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<I, J, F, P, Q> {
        auto stop = mismatch_function()(std::move(first), last, std::move(other), other_last, same, projection,
            other_projection);
        return stop.in2 == other_last;
    }
    template <ranges::input_range R, ranges::input_range R2, class F = ranges::equal_to, class P = identity,
              class Q = identity>
    constexpr bool operator()(R&& elements, R2&& others, F same = {}, P projection = {}, Q other_projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, ranges::iterator_t<R2>, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(same), std::move(projection), std::move(other_projection));
    }
};

struct ends_with_function {
    template <forward_iterator I, sentinel_for<I> S, forward_iterator J, sentinel_for<J> E,
              class F = ranges::equal_to, class P = identity, class Q = identity>
    constexpr bool operator()(I first, S last, J other, E other_last, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<I, J, F, P, Q> {
        auto spare = ranges::distance(first, last) - ranges::distance(other, other_last);
        return spare >= 0 && equal_function()(ranges::next(first, spare), last, other, other_last, same, projection,
            other_projection);
    }
    template <ranges::forward_range R, ranges::forward_range R2, class F = ranges::equal_to, class P = identity,
              class Q = identity>
    constexpr bool operator()(R&& elements, R2&& others, F same = {}, P projection = {}, Q other_projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, ranges::iterator_t<R2>, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(same), std::move(projection), std::move(other_projection));
    }
};

struct search_function {
    template <forward_iterator I, sentinel_for<I> S, forward_iterator J, sentinel_for<J> E,
              class F = ranges::equal_to, class P = identity, class Q = identity>
    constexpr ranges::subrange<I> operator()(I first, S last, J other, E other_last, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<I, J, F, P, Q> {
        for (;; ++first) {
            auto stop = mismatch_function()(first, last, other, other_last, same, projection, other_projection);
            if (stop.in2 == other_last) return {first, stop.in1};
            if (stop.in1 == last) return {stop.in1, stop.in1};
        }
    }
    template <ranges::forward_range R, ranges::forward_range R2, class F = ranges::equal_to, class P = identity,
              class Q = identity>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, R2&& others, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, ranges::iterator_t<R2>, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(same), std::move(projection), std::move(other_projection));
    }
};

struct contains_subrange_function {
    template <forward_iterator I, sentinel_for<I> S, forward_iterator J, sentinel_for<J> E,
              class F = ranges::equal_to, class P = identity, class Q = identity>
    constexpr bool operator()(I first, S last, J other, E other_last, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<I, J, F, P, Q> {
        return other == other_last || !search_function()(first, last, other, other_last, same, projection,
            other_projection).empty();
    }
    template <ranges::forward_range R, ranges::forward_range R2, class F = ranges::equal_to, class P = identity,
              class Q = identity>
    constexpr bool operator()(R&& elements, R2&& others, F same = {}, P projection = {}, Q other_projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, ranges::iterator_t<R2>, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(same), std::move(projection), std::move(other_projection));
    }
};

struct find_end_function {
    template <forward_iterator I, sentinel_for<I> S, forward_iterator J, sentinel_for<J> E,
              class F = ranges::equal_to, class P = identity, class Q = identity>
    constexpr ranges::subrange<I> operator()(I first, S last, J other, E other_last, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<I, J, F, P, Q> {
        I end = ranges::next(first, last);
        I found = std::find_end(first, end, other, ranges::next(other, other_last), detail::through(same, projection,
            other_projection));
        return {found, ranges::next(found, ranges::distance(other, other_last), end)};
    }
    template <ranges::forward_range R, ranges::forward_range R2, class F = ranges::equal_to, class P = identity,
              class Q = identity>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, R2&& others, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, ranges::iterator_t<R2>, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(same), std::move(projection), std::move(other_projection));
    }
};

struct find_first_of_function {
    template <input_iterator I, sentinel_for<I> S, forward_iterator J, sentinel_for<J> E, class F = ranges::equal_to,
              class P = identity, class Q = identity>
    constexpr I operator()(I first, S last, J other, E other_last, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<I, J, F, P, Q> {
        for (; first != last; ++first) {
            for (J choice = other; choice != other_last; ++choice) {
                if (detail::through(same, projection, other_projection)(*first, *choice)) return first;
            }
        }
        return first;
    }
    template <ranges::input_range R, ranges::forward_range R2, class F = ranges::equal_to, class P = identity,
              class Q = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, R2&& others, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, ranges::iterator_t<R2>, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(same), std::move(projection), std::move(other_projection));
    }
};

struct search_n_function {
    template <forward_iterator I, sentinel_for<I> S, class T, class F = ranges::equal_to, class P = identity>
    constexpr ranges::subrange<I> operator()(I first, S last, iter_difference_t<I> count, const T& value, F same = {},
        P projection = {}) const
        requires indirectly_comparable<I, const T*, F, P> {
        I end = ranges::next(first, last);
        identity as_it_is;
        I found = std::search_n(first, end, count, value, detail::through(same, projection, as_it_is));
        return {found, ranges::next(found, count > 0 ? count : 0, end)};
    }
    template <ranges::forward_range R, class T, class F = ranges::equal_to, class P = identity>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, iter_difference_t<ranges::iterator_t<R>> count,
        const T& value, F same = {}, P projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, const T*, F, P> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(count), value, std::move(same),
            std::move(projection));
    }
};

struct is_permutation_function {
    template <forward_iterator I, sentinel_for<I> S, forward_iterator J, sentinel_for<J> E,
              class F = ranges::equal_to, class P = identity, class Q = identity>
    constexpr bool operator()(I first, S last, J other, E other_last, F same = {}, P projection = {},
        Q other_projection = {}) const
        requires indirectly_comparable<I, J, F, P, Q> {
        if (ranges::distance(first, last) != ranges::distance(other, other_last)) return false;
        for (I sample = first; sample != last; ++sample) {
            auto is_like = [&](auto&& element) { return detail::invoke(same, detail::invoke(projection,
            *sample), element); };
            if (count_if_function()(first, last, is_like, projection) != count_if_function()(other, other_last,
            is_like, other_projection)) return false;
        }
        return true;
    }
    template <ranges::forward_range R, ranges::forward_range R2, class F = ranges::equal_to, class P = identity,
              class Q = identity>
    constexpr bool operator()(R&& elements, R2&& others, F same = {}, P projection = {}, Q other_projection = {}) const
        requires indirectly_comparable<ranges::iterator_t<R>, ranges::iterator_t<R2>, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(same), std::move(projection), std::move(other_projection));
    }
};

struct lexicographical_compare_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, class P = identity,
              class Q = identity, indirect_strict_weak_order<projected<I, P>, projected<J, Q>> F = ranges::less>
    constexpr bool operator()(I first, S last, J other, E other_last, F less = {}, P projection = {},
        Q other_projection = {}) const {
        for (; other != other_last; ++first, (void)++other) {
            if (first == last || detail::through(less, projection, other_projection)(*first, *other)) return true;
            if (detail::through(less, other_projection, projection)(*other, *first)) return false;
        }
        return false;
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

struct fold_left_function {
    template <input_iterator I, sentinel_for<I> S, class T, invocable<T, iter_reference_t<I>> F>
    constexpr auto operator()(I first, S last, T start, F combine) const {
        __decay(invoke_result_t<F&, T, iter_reference_t<I>>) total(std::move(start));
        for (; first != last; ++first) total = detail::invoke(combine, std::move(total), *first);
        return total;
    }
    template <ranges::input_range R, class T, invocable<T, iter_reference_t<ranges::iterator_t<R>>> F>
    constexpr auto operator()(R&& elements, T start, F combine) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(start), std::move(combine));
    }
};

struct fold_left_first_function {
    template <input_iterator I, sentinel_for<I> S, invocable<iter_value_t<I>, iter_reference_t<I>> F>
    constexpr auto operator()(I first, S last, F combine) const {
        using total = optional<__decay(invoke_result_t<F&, iter_value_t<I>, iter_reference_t<I>>)>;
        if (first == last) return total();
        iter_value_t<I> start(*first);
        return total(fold_left_function()(std::move(++first), last, std::move(start), std::move(combine)));
    }
    template <ranges::input_range R, invocable<iter_value_t<ranges::iterator_t<R>>,
              iter_reference_t<ranges::iterator_t<R>>> F>
    constexpr auto operator()(R&& elements, F combine) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(combine));
    }
};

struct fold_right_function {
    template <bidirectional_iterator I, sentinel_for<I> S, class T, invocable<iter_reference_t<I>, T> F>
    constexpr auto operator()(I first, S last, T start, F combine) const {
        __decay(invoke_result_t<F&, iter_reference_t<I>, T>) total(std::move(start));
        for (I position = ranges::next(first, last); position != first;) total = detail::invoke(combine,
            *--position, std::move(total));
        return total;
    }
    template <ranges::bidirectional_range R, class T, invocable<iter_reference_t<ranges::iterator_t<R>>, T> F>
    constexpr auto operator()(R&& elements, T start, F combine) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(start), std::move(combine));
    }
};

}  // namespace detail

namespace ranges {
inline constexpr detail::find_if_function find_if = {};
inline constexpr detail::find_if_not_function find_if_not = {};
inline constexpr detail::find_function find = {};
inline constexpr detail::all_of_function all_of = {};
inline constexpr detail::any_of_function any_of = {};
inline constexpr detail::none_of_function none_of = {};
inline constexpr detail::count_if_function count_if = {};
inline constexpr detail::count_function count = {};
inline constexpr detail::for_each_function for_each = {};
inline constexpr detail::for_each_n_function for_each_n = {};
inline constexpr detail::adjacent_find_function adjacent_find = {};
inline constexpr detail::mismatch_function mismatch = {};
inline constexpr detail::equal_function equal = {};
inline constexpr detail::search_function search = {};
inline constexpr detail::find_end_function find_end = {};
inline constexpr detail::find_first_of_function find_first_of = {};
inline constexpr detail::search_n_function search_n = {};
inline constexpr detail::is_permutation_function is_permutation = {};
inline constexpr detail::lexicographical_compare_function lexicographical_compare = {};
#if __cplusplus >= 202302L
inline constexpr detail::contains_function contains = {};
inline constexpr detail::find_last_if_function find_last_if = {};
inline constexpr detail::find_last_if_not_function find_last_if_not = {};
inline constexpr detail::find_last_function find_last = {};
inline constexpr detail::starts_with_function starts_with = {};
inline constexpr detail::ends_with_function ends_with = {};
inline constexpr detail::contains_subrange_function contains_subrange = {};
inline constexpr detail::fold_left_function fold_left = {};
inline constexpr detail::fold_left_first_function fold_left_first = {};
inline constexpr detail::fold_right_function fold_right = {};
#endif
}  // namespace ranges

}  // namespace std
#endif
