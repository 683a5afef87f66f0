// The algorithms of `ranges` that copy, replace, remove or rearrange elements.
// Each is an object, so that it can be passed on, and takes either an iterator and a sentinel, or a range.
#pragma once
#include <bits/algorithm_modify.h>
#include <bits/algorithm_shuffle.h>
#include <bits/ranges/algorithm_results.h>
#include <bits/ranges/algorithm_search.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

struct copy_function {
    template <input_iterator I, sentinel_for<I> S, weakly_incrementable O>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out) const
        requires indirectly_copyable<I, O> {
        if constexpr (same_as<I, S> && copies_as_bytes<I, O>) return {last, std::copy(first, last, out)};
        for (; first != last; ++first, (void)++out) *out = *first;
        return {std::move(first), std::move(out)};
    }
    template <ranges::input_range R, weakly_incrementable O>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out) const
        requires indirectly_copyable<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out));
    }
};

struct move_function {
    template <input_iterator I, sentinel_for<I> S, weakly_incrementable O>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out) const
        requires indirectly_movable<I, O> {
        for (; first != last; ++first, (void)++out) *out = ranges::iter_move(first);
        return {std::move(first), std::move(out)};
    }
    template <ranges::input_range R, weakly_incrementable O>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out) const
        requires indirectly_movable<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out));
    }
};

struct copy_n_function {
    template <input_iterator I, weakly_incrementable O>
    constexpr ranges::in_out_result<I, O> operator()(I first, iter_difference_t<I> count, O out) const
        requires indirectly_copyable<I, O> {
        for (; count > 0; --count, (void)++first, (void)++out) *out = *first;
        return {std::move(first), std::move(out)};
    }
};

struct copy_if_function {
    template <input_iterator I, sentinel_for<I> S, weakly_incrementable O, class P = identity,
              indirect_unary_predicate<projected<I, P>> F>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out, F test, P projection = {}) const
        requires indirectly_copyable<I, O> {
        for (; first != last; ++first) {
            if (detail::through(test, projection)(*first)) *out = *first, (void)++out;
        }
        return {std::move(first), std::move(out)};
    }
    template <ranges::input_range R, weakly_incrementable O, class P = identity,
              indirect_unary_predicate<projected<ranges::iterator_t<R>, P>> F>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out, F test,
        P projection = {}) const
        requires indirectly_copyable<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out), std::move(test),
            std::move(projection));
    }
};

struct remove_copy_if_function {
    template <input_iterator I, sentinel_for<I> S, weakly_incrementable O, class P = identity,
              indirect_unary_predicate<projected<I, P>> F>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out, F test, P projection = {}) const
        requires indirectly_copyable<I, O> {
        return copy_if_function()(std::move(first), last, std::move(out),
            [&](auto&& element) { return !detail::through(test, projection)(element); });
    }
    template <ranges::input_range R, weakly_incrementable O, class P = identity,
              indirect_unary_predicate<projected<ranges::iterator_t<R>, P>> F>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out, F test,
        P projection = {}) const
        requires indirectly_copyable<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out), std::move(test),
            std::move(projection));
    }
};

struct remove_copy_function {
    template <input_iterator I, sentinel_for<I> S, weakly_incrementable O, class T, class P = identity>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out, const T& value, P projection = {}) const
        requires (indirectly_copyable<I, O> && indirect_binary_predicate<ranges::equal_to, projected<I, P>, const T*>) {
        return remove_copy_if_function()(std::move(first), last, std::move(out), detail::equals_value(value,
            projection));
    }
    template <ranges::input_range R, weakly_incrementable O, class T, class P = identity>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out, const T& value,
        P projection = {}) const
        requires (indirectly_copyable<ranges::iterator_t<R>, O> && indirect_binary_predicate<ranges::equal_to,
            projected<ranges::iterator_t<R>, P>, const T*>) {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out), value, std::move(projection));
    }
};

struct copy_backward_function {
    template <bidirectional_iterator I, sentinel_for<I> S, bidirectional_iterator O>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out) const
        requires indirectly_copyable<I, O> {
        I end = ranges::next(first, last);
        return {end, std::copy_backward(first, end, out)};
    }
    template <ranges::bidirectional_range R, bidirectional_iterator O>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out) const
        requires indirectly_copyable<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out));
    }
};

struct move_backward_function {
    template <bidirectional_iterator I, sentinel_for<I> S, bidirectional_iterator O>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out) const
        requires indirectly_movable<I, O> {
        I end = ranges::next(first, last);
        for (I source = end; source != first;) *--out = ranges::iter_move(--source);
        return {end, out};
    }
    template <ranges::bidirectional_range R, bidirectional_iterator O>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out) const
        requires indirectly_movable<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out));
    }
};

struct reverse_copy_function {
    template <bidirectional_iterator I, sentinel_for<I> S, weakly_incrementable O>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out) const
        requires indirectly_copyable<I, O> {
        I end = ranges::next(first, last);
        return {end, std::reverse_copy(first, end, std::move(out))};
    }
    template <ranges::bidirectional_range R, weakly_incrementable O>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out) const
        requires indirectly_copyable<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out));
    }
};

struct rotate_copy_function {
    template <forward_iterator I, sentinel_for<I> S, weakly_incrementable O>
    constexpr ranges::in_out_result<I, O> operator()(I first, I middle, S last, O out) const
        requires indirectly_copyable<I, O> {
        auto tail = copy_function()(middle, last, std::move(out));
        return {tail.in, copy_function()(first, middle, std::move(tail.out)).out};
    }
    template <ranges::forward_range R, weakly_incrementable O>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements,
        ranges::iterator_t<R> middle, O out) const
        requires indirectly_copyable<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), std::move(middle), ranges::end(elements), std::move(out));
    }
};

// `unique_copy` must see the latest element again: in its source, in its output, or in a copy.
template <class I, class O> concept rereads_output = input_iterator<O> && same_as<iter_value_t<I>, iter_value_t<O>>;
template <class I, class O>
concept copies_uniquely = indirectly_copyable<I, O> &&
                          (forward_iterator<I> || rereads_output<I, O> || indirectly_copyable_storable<I, O>);

struct unique_copy_function {
    template <input_iterator I, sentinel_for<I> S, weakly_incrementable O, class P = identity,
              indirect_equivalence_relation<projected<I, P>> F = ranges::equal_to>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out, F same = {}, P projection = {}) const
        requires copies_uniquely<I, O> {
        auto skip_copies_of = [&](auto&& kept) {
            while (++first != last && detail::through(same, projection)(kept, *first)) continue;
        };
        for (; first != last; ++out) {
            if constexpr (forward_iterator<I>) {
                *out = *first;
                skip_copies_of(*I(first));
            } else if constexpr (rereads_output<I, O>) {
                *out = *first;
                skip_copies_of(*out);
            } else {
                iter_value_t<I> kept(*first);
                *out = kept;
                skip_copies_of(kept);
            }
        }
        return {std::move(first), std::move(out)};
    }
    template <ranges::input_range R, weakly_incrementable O, class P = identity,
              indirect_equivalence_relation<projected<ranges::iterator_t<R>, P>> F = ranges::equal_to>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out, F same = {},
        P projection = {}) const
        requires copies_uniquely<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out), std::move(same),
            std::move(projection));
    }
};

struct transform_function {
    template <input_iterator I, sentinel_for<I> S, weakly_incrementable O, copy_constructible F, class P = identity>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out, F convert, P projection = {}) const
        requires indirectly_writable<O, indirect_result_t<F&, projected<I, P>>> {
        for (; first != last; ++first, (void)++out) *out = detail::through(convert, projection)(*first);
        return {std::move(first), std::move(out)};
    }
    template <ranges::input_range R, weakly_incrementable O, copy_constructible F, class P = identity>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out, F convert,
        P projection = {}) const
        requires indirectly_writable<O, indirect_result_t<F&, projected<ranges::iterator_t<R>, P>>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out), std::move(convert),
            std::move(projection));
    }
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, weakly_incrementable O,
              copy_constructible F, class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<I, J, O> operator()(I first, S last, J other, E other_last, O out, F combine,
        P projection = {}, Q other_projection = {}) const
        requires indirectly_writable<O, indirect_result_t<F&, projected<I, P>, projected<J, Q>>> {
        for (; first != last && other != other_last; ++first, (void)++other, (void)++out) {
            *out = detail::through(combine, projection, other_projection)(*first, *other);
        }
        return {std::move(first), std::move(other), std::move(out)};
    }
    template <ranges::input_range R, ranges::input_range R2, weakly_incrementable O, copy_constructible F,
              class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<ranges::borrowed_iterator_t<R>, ranges::borrowed_iterator_t<R2>,
        O> operator()(R&& elements, R2&& others, O out, F combine, P projection = {}, Q other_projection = {}) const
        requires indirectly_writable<O, indirect_result_t<F&, projected<ranges::iterator_t<R>, P>,
            projected<ranges::iterator_t<R2>, Q>>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(out), std::move(combine), std::move(projection), std::move(other_projection));
    }
};

struct fill_function {
    template <input_or_output_iterator I, sentinel_for<I> S, class T>
    constexpr I operator()(I first, S last, const T& value) const
        requires output_iterator<I, const T&> {
        for (; first != last; ++first) *first = value;
        return first;
    }
    template <ranges::range R, class T>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, const T& value) const
        requires output_iterator<ranges::iterator_t<R>, const T&> {
        return (*this)(ranges::begin(elements), ranges::end(elements), value);
    }
};

struct generate_function {
    template <input_or_output_iterator I, sentinel_for<I> S, invocable F>
    constexpr I operator()(I first, S last, F produce) const
        requires indirectly_writable<I, invoke_result_t<F&>> {
        for (; first != last; ++first) *first = produce();
        return first;
    }
    template <ranges::range R, invocable F>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F produce) const
        requires indirectly_writable<ranges::iterator_t<R>, invoke_result_t<F&>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(produce));
    }
};

struct iota_function {
    template <input_or_output_iterator I, sentinel_for<I> S, weakly_incrementable T>
    constexpr ranges::out_value_result<I, T> operator()(I first, S last, T value) const
        requires indirectly_writable<I, const T&> {
        for (; first != last; ++first, (void)++value) *first = static_cast<const T&>(value);
        return {std::move(first), std::move(value)};
    }
    template <ranges::range R, weakly_incrementable T>
    constexpr ranges::out_value_result<ranges::borrowed_iterator_t<R>, T> operator()(R&& elements, T value) const
        requires indirectly_writable<ranges::iterator_t<R>, const T&> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(value));
    }
};

struct fill_n_function {
    template <class T, output_iterator<const T&> O>
    constexpr O operator()(O out, iter_difference_t<O> count, const T& value) const {
        return std::fill_n(std::move(out), count, value);
    }
};

struct generate_n_function {
    template <input_or_output_iterator O, copy_constructible F>
    constexpr O operator()(O out, iter_difference_t<O> count, F produce) const
        requires(invocable<F&> && indirectly_writable<O, invoke_result_t<F&>>) {
        return std::generate_n(std::move(out), count, std::move(produce));
    }
};

struct replace_if_function {
    template <input_iterator I, sentinel_for<I> S, class U, class P = identity, indirect_unary_predicate<projected<I,
              P>> F>
    constexpr I operator()(I first, S last, F test, const U& replacement, P projection = {}) const
        requires indirectly_writable<I, const U&> {
        for (; first != last; ++first) {
            if (detail::through(test, projection)(*first)) *first = replacement;
        }
        return first;
    }
    template <ranges::input_range R, class U, class P = identity,
              indirect_unary_predicate<projected<ranges::iterator_t<R>, P>> F>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, F test, const U& replacement,
        P projection = {}) const
        requires indirectly_writable<ranges::iterator_t<R>, const U&> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), replacement,
            std::move(projection));
    }
};

struct replace_function {
    template <input_iterator I, sentinel_for<I> S, class T, class U, class P = identity>
    constexpr I operator()(I first, S last, const T& value, const U& replacement, P projection = {}) const
        requires (indirectly_writable<I, const U&> && indirect_binary_predicate<ranges::equal_to, projected<I, P>,
            const T*>) {
        return replace_if_function()(std::move(first), last, detail::equals_value(value, projection), replacement);
    }
    template <ranges::input_range R, class T, class U, class P = identity>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, const T& value, const U& replacement,
        P projection = {}) const
        requires (indirectly_writable<ranges::iterator_t<R>, const U&> && indirect_binary_predicate<ranges::equal_to,
            projected<ranges::iterator_t<R>, P>, const T*>) {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, replacement, std::move(projection));
    }
};

struct replace_copy_if_function {
    template <input_iterator I, sentinel_for<I> S, class U, output_iterator<const U&> O, class P = identity,
              indirect_unary_predicate<projected<I, P>> F>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out, F test, const U& replacement,
        P projection = {}) const
        requires indirectly_copyable<I, O> {
        for (; first != last; ++first, (void)++out) {
            if (detail::through(test, projection)(*first)) *out = replacement;
            else *out = *first;
        }
        return {std::move(first), std::move(out)};
    }
    template <ranges::input_range R, class U, output_iterator<const U&> O, class P = identity,
              indirect_unary_predicate<projected<ranges::iterator_t<R>, P>> F>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out, F test,
        const U& replacement, P projection = {}) const
        requires indirectly_copyable<ranges::iterator_t<R>, O> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out), std::move(test), replacement,
            std::move(projection));
    }
};

struct replace_copy_function {
    template <input_iterator I, sentinel_for<I> S, class T, class U, output_iterator<const U&> O, class P = identity>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, O out, const T& value, const U& replacement,
        P projection = {}) const
        requires (indirectly_copyable<I, O> && indirect_binary_predicate<ranges::equal_to, projected<I, P>, const T*>) {
        return replace_copy_if_function()(std::move(first), last, std::move(out), detail::equals_value(value,
            projection), replacement);
    }
    template <ranges::input_range R, class T, class U, output_iterator<const U&> O, class P = identity>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, O out, const T& value,
        const U& replacement, P projection = {}) const
        requires (indirectly_copyable<ranges::iterator_t<R>, O> && indirect_binary_predicate<ranges::equal_to,
            projected<ranges::iterator_t<R>, P>, const T*>) {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out), value, replacement,
            std::move(projection));
    }
};

struct remove_if_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr ranges::subrange<I> operator()(I first, S last, F test, P projection = {}) const
        requires permutable<I> {
        I end = ranges::next(first, last);
        return {std::remove_if(first, end, detail::through(test, projection)), end};
    }
    template <ranges::forward_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, F test, P projection = {}) const
        requires permutable<ranges::iterator_t<R>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct partition_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr ranges::subrange<I> operator()(I first, S last, F test, P projection = {}) const
        requires permutable<I> {
        I end = ranges::next(first, last);
        return {std::partition(first, end, detail::through(test, projection)), end};
    }
    template <ranges::forward_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, F test, P projection = {}) const
        requires permutable<ranges::iterator_t<R>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct stable_partition_function {
    template <bidirectional_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I,
              P>> F>
    constexpr ranges::subrange<I> operator()(I first, S last, F test, P projection = {}) const
        requires permutable<I> {
        I end = ranges::next(first, last);
        return {std::stable_partition(first, end, detail::through(test, projection)), end};
    }
    template <ranges::bidirectional_range R, class P = identity,
              indirect_unary_predicate<projected<ranges::iterator_t<R>, P>> F>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, F test, P projection = {}) const
        requires permutable<ranges::iterator_t<R>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct remove_function {
    template <forward_iterator I, sentinel_for<I> S, class T, class P = identity>
    constexpr ranges::subrange<I> operator()(I first, S last, const T& value, P projection = {}) const
        requires (permutable<I> && indirect_binary_predicate<ranges::equal_to, projected<I, P>, const T*>) {
        return remove_if_function()(first, last, detail::equals_value(value, projection));
    }
    template <ranges::forward_range R, class T, class P = identity>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, const T& value, P projection = {}) const
        requires (permutable<ranges::iterator_t<R>> && indirect_binary_predicate<ranges::equal_to,
            projected<ranges::iterator_t<R>, P>, const T*>) {
        return (*this)(ranges::begin(elements), ranges::end(elements), value, std::move(projection));
    }
};

struct unique_function {
    template <forward_iterator I, sentinel_for<I> S, class P = identity, indirect_equivalence_relation<projected<I,
              P>> F = ranges::equal_to>
    constexpr ranges::subrange<I> operator()(I first, S last, F same = {}, P projection = {}) const
        requires permutable<I> {
        I end = ranges::next(first, last);
        return {std::unique(first, end, detail::through(same, projection)), end};
    }
    template <ranges::forward_range R, class P = identity,
              indirect_equivalence_relation<projected<ranges::iterator_t<R>, P>> F = ranges::equal_to>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, F same = {}, P projection = {}) const
        requires permutable<ranges::iterator_t<R>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(same), std::move(projection));
    }
};

struct is_partitioned_function {
    template <input_iterator I, sentinel_for<I> S, class P = identity, indirect_unary_predicate<projected<I, P>> F>
    constexpr bool operator()(I first, S last, F test, P projection = {}) const {
        first = find_if_not_function()(std::move(first), last, test, projection);
        return first == last || none_of_function()(std::move(++first), last, test, projection);
    }
    template <ranges::input_range R, class P = identity, indirect_unary_predicate<projected<ranges::iterator_t<R>,
              P>> F>
    constexpr bool operator()(R&& elements, F test, P projection = {}) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(test), std::move(projection));
    }
};

struct partition_copy_function {
    template <input_iterator I, sentinel_for<I> S, weakly_incrementable A, weakly_incrementable B, class P = identity,
              indirect_unary_predicate<projected<I, P>> F>
    constexpr ranges::in_out_out_result<I, A, B> operator()(I first, S last, A accepted, B rejected, F test,
        P projection = {}) const
        requires (indirectly_copyable<I, A> && indirectly_copyable<I, B>) {
        for (; first != last; ++first) {
            if (detail::through(test, projection)(*first)) *accepted = *first, (void)++accepted;
            else *rejected = *first, (void)++rejected;
        }
        return {std::move(first), std::move(accepted), std::move(rejected)};
    }
    template <ranges::input_range R, weakly_incrementable A, weakly_incrementable B, class P = identity,
              indirect_unary_predicate<projected<ranges::iterator_t<R>, P>> F>
    constexpr ranges::in_out_out_result<ranges::borrowed_iterator_t<R>, A, B> operator()(R&& elements, A accepted,
        B rejected, F test, P projection = {}) const
        requires (indirectly_copyable<ranges::iterator_t<R>, A> && indirectly_copyable<ranges::iterator_t<R>, B>) {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(accepted), std::move(rejected),
            std::move(test), std::move(projection));
    }
};

struct reverse_function {
    template <bidirectional_iterator I, sentinel_for<I> S>
    constexpr I operator()(I first, S last) const
        requires permutable<I> {
        I end = ranges::next(first, last);
        for (I back = end; first != back && first != --back; ++first) ranges::iter_swap(first, back);
        return end;
    }
    template <ranges::bidirectional_range R>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements) const
        requires permutable<ranges::iterator_t<R>> {
        return (*this)(ranges::begin(elements), ranges::end(elements));
    }
};

struct rotate_function {
    template <forward_iterator I, sentinel_for<I> S>
    constexpr ranges::subrange<I> operator()(I first, I middle, S last) const
        requires permutable<I> {
        I end = ranges::next(first, last);
        return {std::rotate(first, middle, end), end};
    }
    template <ranges::forward_range R>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements, ranges::iterator_t<R> middle) const
        requires permutable<ranges::iterator_t<R>> {
        return (*this)(ranges::begin(elements), std::move(middle), ranges::end(elements));
    }
};

struct swap_ranges_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E>
    constexpr ranges::in_in_result<I, J> operator()(I first, S last, J other, E other_last) const
        requires indirectly_swappable<I, J> {
        for (; first != last && other != other_last; ++first, (void)++other) ranges::iter_swap(first, other);
        return {std::move(first), std::move(other)};
    }
    template <ranges::input_range R, ranges::input_range R2>
    constexpr ranges::in_in_result<ranges::borrowed_iterator_t<R>,
        ranges::borrowed_iterator_t<R2>> operator()(R&& elements, R2&& others) const
        requires indirectly_swappable<ranges::iterator_t<R>, ranges::iterator_t<R2>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others));
    }
};

struct shift_left_function {
    template <forward_iterator I, sentinel_for<I> S>
    constexpr ranges::subrange<I> operator()(I first, S last, iter_difference_t<I> steps) const
        requires permutable<I> {
        return {first, std::shift_left(first, ranges::next(first, last), steps)};
    }
    template <ranges::forward_range R>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements,
        iter_difference_t<ranges::iterator_t<R>> steps) const
        requires permutable<ranges::iterator_t<R>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(steps));
    }
};

struct shift_right_function {
    template <forward_iterator I, sentinel_for<I> S>
    constexpr ranges::subrange<I> operator()(I first, S last, iter_difference_t<I> steps) const
        requires permutable<I> {
        I end = ranges::next(first, last);
        return {std::shift_right(first, end, steps), end};
    }
    template <ranges::forward_range R>
    constexpr ranges::borrowed_subrange_t<R> operator()(R&& elements,
        iter_difference_t<ranges::iterator_t<R>> steps) const
        requires permutable<ranges::iterator_t<R>> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(steps));
    }
};

struct shuffle_function {
    template <random_access_iterator I, sentinel_for<I> S, class Engine>
    constexpr I operator()(I first, S last, Engine&& engine) const
        requires(permutable<I> && uniform_random_bit_generator<__remove_reference_t(Engine)>) {
        I end = ranges::next(first, last);
        std::shuffle(first, end, engine);
        return end;
    }
    template <ranges::random_access_range R, class Engine>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& elements, Engine&& engine) const
        requires(permutable<ranges::iterator_t<R>> && uniform_random_bit_generator<__remove_reference_t(Engine)>) {
        return (*this)(ranges::begin(elements), ranges::end(elements), engine);
    }
};

template <class I, class O, class Engine>
concept samples = (forward_iterator<I> || random_access_iterator<O>) && indirectly_copyable<I, O> &&
                  uniform_random_bit_generator<__remove_reference_t(Engine)>;

struct sample_function {
    template <input_iterator I, sentinel_for<I> S, weakly_incrementable O, class Engine>
    constexpr O operator()(I first, S last, O out, iter_difference_t<I> count, Engine&& engine) const
        requires samples<I, O, Engine> {
        if constexpr (forward_iterator<I>)
            return detail::sample_in_order(first, ranges::distance(first, last), std::move(out), count, engine);
        else return detail::sample_by_reservoir(std::move(first), last, out, count, engine);
    }
    template <ranges::input_range R, weakly_incrementable O, class Engine>
    constexpr O operator()(R&& elements, O out, iter_difference_t<ranges::iterator_t<R>> count, Engine&& engine) const
        requires samples<ranges::iterator_t<R>, O, Engine> {
        return (*this)(ranges::begin(elements), ranges::end(elements), std::move(out), std::move(count), engine);
    }
};

struct merge_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, weakly_incrementable O,
              class F = ranges::less, class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<I, J, O> operator()(I first, S last, J other, E other_last, O out, F less = {},
        P projection = {}, Q other_projection = {}) const
        requires mergeable<I, J, O, F, P, Q> {
        if constexpr (checked) {
            detail::check_sorted(first, last, detail::through(less, projection));
            detail::check_sorted(other, other_last, detail::through(less, other_projection));
        }
        for (; first != last && other != other_last; ++out) {
            if (detail::through(less, other_projection, projection)(*other, *first)) *out = *other, (void)++other;
            else *out = *first, (void)++first;
        }
        auto rest = copy_function()(std::move(first), last, std::move(out));
        auto other_rest = copy_function()(std::move(other), other_last, std::move(rest.out));
        return {std::move(rest.in), std::move(other_rest.in), std::move(other_rest.out)};
    }
    template <ranges::input_range R, ranges::input_range R2, weakly_incrementable O, class F = ranges::less,
              class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<ranges::borrowed_iterator_t<R>, ranges::borrowed_iterator_t<R2>,
        O> operator()(R&& elements, R2&& others, O out, F less = {}, P projection = {}, Q other_projection = {}) const
        requires mergeable<ranges::iterator_t<R>, ranges::iterator_t<R2>, O, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(out), std::move(less), std::move(projection), std::move(other_projection));
    }
};

struct set_union_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, weakly_incrementable O,
              class F = ranges::less, class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<I, J, O> operator()(I first, S last, J other, E other_last, O out, F less = {},
        P projection = {}, Q other_projection = {}) const
        requires mergeable<I, J, O, F, P, Q> {
        if constexpr (checked) {
            detail::check_sorted(first, last, detail::through(less, projection));
            detail::check_sorted(other, other_last, detail::through(less, other_projection));
        }
        while (first != last && other != other_last) {
            if (detail::through(less, projection, other_projection)(*first, *other)) *out = *first, (void)++out,
            (void)++first;
            else if (detail::through(less, other_projection, projection)(*other, *first)) *out = *other, (void)++out,
            (void)++other;
            else *out = *first, (void)++out, (void)++first, (void)++other;
        }
        auto rest = copy_function()(std::move(first), last, std::move(out));
        auto other_rest = copy_function()(std::move(other), other_last, std::move(rest.out));
        return {std::move(rest.in), std::move(other_rest.in), std::move(other_rest.out)};
    }
    template <ranges::input_range R, ranges::input_range R2, weakly_incrementable O, class F = ranges::less,
              class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<ranges::borrowed_iterator_t<R>, ranges::borrowed_iterator_t<R2>,
        O> operator()(R&& elements, R2&& others, O out, F less = {}, P projection = {}, Q other_projection = {}) const
        requires mergeable<ranges::iterator_t<R>, ranges::iterator_t<R2>, O, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(out), std::move(less), std::move(projection), std::move(other_projection));
    }
};

struct set_symmetric_difference_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, weakly_incrementable O,
              class F = ranges::less, class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<I, J, O> operator()(I first, S last, J other, E other_last, O out, F less = {},
        P projection = {}, Q other_projection = {}) const
        requires mergeable<I, J, O, F, P, Q> {
        if constexpr (checked) {
            detail::check_sorted(first, last, detail::through(less, projection));
            detail::check_sorted(other, other_last, detail::through(less, other_projection));
        }
        while (first != last && other != other_last) {
            if (detail::through(less, projection, other_projection)(*first, *other)) *out = *first, (void)++out,
            (void)++first;
            else if (detail::through(less, other_projection, projection)(*other, *first)) *out = *other, (void)++out,
            (void)++other;
            else ++first, (void)++other;
        }
        auto rest = copy_function()(std::move(first), last, std::move(out));
        auto other_rest = copy_function()(std::move(other), other_last, std::move(rest.out));
        return {std::move(rest.in), std::move(other_rest.in), std::move(other_rest.out)};
    }
    template <ranges::input_range R, ranges::input_range R2, weakly_incrementable O, class F = ranges::less,
              class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<ranges::borrowed_iterator_t<R>, ranges::borrowed_iterator_t<R2>,
        O> operator()(R&& elements, R2&& others, O out, F less = {}, P projection = {}, Q other_projection = {}) const
        requires mergeable<ranges::iterator_t<R>, ranges::iterator_t<R2>, O, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(out), std::move(less), std::move(projection), std::move(other_projection));
    }
};

struct set_difference_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, weakly_incrementable O,
              class F = ranges::less, class P = identity, class Q = identity>
    constexpr ranges::in_out_result<I, O> operator()(I first, S last, J other, E other_last, O out, F less = {},
        P projection = {}, Q other_projection = {}) const
        requires mergeable<I, J, O, F, P, Q> {
        if constexpr (checked) {
            detail::check_sorted(first, last, detail::through(less, projection));
            detail::check_sorted(other, other_last, detail::through(less, other_projection));
        }
        while (first != last && other != other_last) {
            if (detail::through(less, projection, other_projection)(*first, *other)) *out = *first, (void)++out,
            (void)++first;
            else if (detail::through(less, other_projection, projection)(*other, *first)) ++other;
            else ++first, (void)++other;
        }
        return copy_function()(std::move(first), last, std::move(out));
    }
    template <ranges::input_range R, ranges::input_range R2, weakly_incrementable O, class F = ranges::less,
              class P = identity, class Q = identity>
    constexpr ranges::in_out_result<ranges::borrowed_iterator_t<R>, O> operator()(R&& elements, R2&& others, O out,
        F less = {}, P projection = {}, Q other_projection = {}) const
        requires mergeable<ranges::iterator_t<R>, ranges::iterator_t<R2>, O, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(out), std::move(less), std::move(projection), std::move(other_projection));
    }
};

struct set_intersection_function {
    template <input_iterator I, sentinel_for<I> S, input_iterator J, sentinel_for<J> E, weakly_incrementable O,
              class F = ranges::less, class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<I, J, O> operator()(I first, S last, J other, E other_last, O out, F less = {},
        P projection = {}, Q other_projection = {}) const
        requires mergeable<I, J, O, F, P, Q> {
        if constexpr (checked) {
            detail::check_sorted(first, last, detail::through(less, projection));
            detail::check_sorted(other, other_last, detail::through(less, other_projection));
        }
        while (first != last && other != other_last) {
            if (detail::through(less, projection, other_projection)(*first, *other)) ++first;
            else if (detail::through(less, other_projection, projection)(*other, *first)) ++other;
            else *out = *first, (void)++out, (void)++first, (void)++other;
        }
        return {ranges::next(std::move(first), last), ranges::next(std::move(other), other_last), std::move(out)};
    }
    template <ranges::input_range R, ranges::input_range R2, weakly_incrementable O, class F = ranges::less,
              class P = identity, class Q = identity>
    constexpr ranges::in_in_out_result<ranges::borrowed_iterator_t<R>, ranges::borrowed_iterator_t<R2>,
        O> operator()(R&& elements, R2&& others, O out, F less = {}, P projection = {}, Q other_projection = {}) const
        requires mergeable<ranges::iterator_t<R>, ranges::iterator_t<R2>, O, F, P, Q> {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(others), ranges::end(others),
            std::move(out), std::move(less), std::move(projection), std::move(other_projection));
    }
};

}  // namespace detail

namespace ranges {
inline constexpr detail::copy_function copy = {};
inline constexpr detail::move_function move = {};
inline constexpr detail::copy_n_function copy_n = {};
inline constexpr detail::copy_if_function copy_if = {};
inline constexpr detail::remove_copy_if_function remove_copy_if = {};
inline constexpr detail::remove_copy_function remove_copy = {};
inline constexpr detail::copy_backward_function copy_backward = {};
inline constexpr detail::move_backward_function move_backward = {};
inline constexpr detail::reverse_copy_function reverse_copy = {};
inline constexpr detail::rotate_copy_function rotate_copy = {};
inline constexpr detail::unique_copy_function unique_copy = {};
inline constexpr detail::transform_function transform = {};
inline constexpr detail::fill_function fill = {};
inline constexpr detail::generate_function generate = {};
inline constexpr detail::fill_n_function fill_n = {};
inline constexpr detail::generate_n_function generate_n = {};
inline constexpr detail::replace_if_function replace_if = {};
inline constexpr detail::replace_function replace = {};
inline constexpr detail::replace_copy_if_function replace_copy_if = {};
inline constexpr detail::replace_copy_function replace_copy = {};
inline constexpr detail::remove_if_function remove_if = {};
inline constexpr detail::partition_function partition = {};
inline constexpr detail::stable_partition_function stable_partition = {};
inline constexpr detail::remove_function remove = {};
inline constexpr detail::unique_function unique = {};
inline constexpr detail::is_partitioned_function is_partitioned = {};
inline constexpr detail::partition_copy_function partition_copy = {};
inline constexpr detail::reverse_function reverse = {};
inline constexpr detail::rotate_function rotate = {};
inline constexpr detail::swap_ranges_function swap_ranges = {};
inline constexpr detail::shuffle_function shuffle = {};
inline constexpr detail::sample_function sample = {};
inline constexpr detail::merge_function merge = {};
inline constexpr detail::set_union_function set_union = {};
inline constexpr detail::set_symmetric_difference_function set_symmetric_difference = {};
inline constexpr detail::set_difference_function set_difference = {};
inline constexpr detail::set_intersection_function set_intersection = {};
#if __cplusplus >= 202302L
inline constexpr detail::iota_function iota = {};
inline constexpr detail::shift_left_function shift_left = {};
inline constexpr detail::shift_right_function shift_right = {};
#endif
}  // namespace ranges

}  // namespace std
#endif
