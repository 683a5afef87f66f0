// The algorithms of `ranges` that build and destroy objects in raw storage.
#pragma once
#include <bits/ranges/algorithm_results.h>
#include <bits/ranges/common_iterator.h>
#include <bits/ranges/const_iterator.h>
#include <bits/ranges/counted_iterator.h>
#include <bits/uninitialized.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

template <class I>
concept raw_iterator = forward_iterator<I> && __is_lvalue_reference(iter_reference_t<I>) &&
                       same_as<__remove_cvref(iter_reference_t<I>), iter_value_t<I>>;
template <class R> concept raw_range = raw_iterator<ranges::iterator_t<R>>;

// Builds each object from the same arguments, or leaves it as `new T` does.
template <bool ByDefault>
struct construct_n_function {
    template <raw_iterator I, class... Value>
        requires(sizeof...(Value) <= 1 && constructible_from<iter_value_t<I>, const Value&...>)
    I operator()(I first, iter_difference_t<I> count, const Value&... value) const {
        return detail::build_each(first, count, [&](void* place) {
            if constexpr (ByDefault) ::new (place) iter_value_t<I>;
            else ::new (place) iter_value_t<I>(value...);
        });
    }
};

template <bool ByDefault>
struct construct_function {
    template <raw_iterator I, sentinel_for<I> S, class... Value>
        requires constructible_from<iter_value_t<I>, const Value&...>
    I operator()(I first, S last, const Value&... value) const {
        return construct_n_function<ByDefault>()(first, ranges::distance(first, last), value...);
    }
    template <raw_range R, class... Value> requires constructible_from<ranges::range_value_t<R>, const Value&...>
    ranges::borrowed_iterator_t<R> operator()(R&& storage, const Value&... value) const {
        return (*this)(ranges::begin(storage), ranges::end(storage), value...);
    }
};

template <class I, bool Moves> using passed_from =
    conditional_t<Moves, iter_rvalue_reference_t<I>, iter_reference_t<I>>;

template <bool Moves>
struct construct_from_function {
    template <input_iterator I, sentinel_for<I> S, raw_iterator O, sentinel_for<O> End>
        requires constructible_from<iter_value_t<O>, passed_from<I, Moves>>
    ranges::in_out_result<I, O> operator()(I first, S last, O out, End out_last) const {
        O place = out;
        try {
            for (; first != last && place != out_last; ++place, (void)++first) {
                void* address = (void*)__builtin_addressof(*place);
                if constexpr (Moves) ::new (address) iter_value_t<O>(ranges::iter_move(first));
                else ::new (address) iter_value_t<O>(*first);
            }
        } catch (...) {
            std::destroy(out, place);
            throw;
        }
        return {std::move(first), place};
    }
    template <ranges::input_range R, raw_range Storage>
        requires constructible_from<ranges::range_value_t<Storage>, passed_from<ranges::iterator_t<R>, Moves>>
    ranges::in_out_result<ranges::borrowed_iterator_t<R>, ranges::borrowed_iterator_t<Storage>>
    operator()(R&& elements, Storage&& storage) const {
        return (*this)(ranges::begin(elements), ranges::end(elements), ranges::begin(storage), ranges::end(storage));
    }
};

template <bool Moves>
struct construct_from_n_function {
    template <input_iterator I, raw_iterator O, sentinel_for<O> End>
        requires constructible_from<iter_value_t<O>, passed_from<I, Moves>>
    ranges::in_out_result<I, O> operator()(I first, iter_difference_t<I> count, O out, End out_last) const {
        counted_iterator<I> counted(std::move(first), count > 0 ? count : 0);
        auto [read, built] = construct_from_function<Moves>()(std::move(counted), default_sentinel, out, out_last);
        return {std::move(read).base(), built};
    }
};

struct construct_at_function {
    template <class T, class... Args>
    constexpr auto operator()(T* place, Args&&... args) const
        -> decltype(std::construct_at(place, static_cast<Args&&>(args)...)) {
        return std::construct_at(place, static_cast<Args&&>(args)...);
    }
};

struct destroy_at_function {
    template <destructible T> constexpr void operator()(T* object) const noexcept { std::destroy_at(object); }
};

struct destroy_function {
    template <raw_iterator I, sentinel_for<I> S> requires destructible<iter_value_t<I>>
    constexpr I operator()(I first, S last) const noexcept {
        for (; first != last; ++first) std::destroy_at(__builtin_addressof(*first));
        return first;
    }
    template <raw_range R> requires destructible<ranges::range_value_t<R>>
    constexpr ranges::borrowed_iterator_t<R> operator()(R&& objects) const noexcept {
        return (*this)(ranges::begin(objects), ranges::end(objects));
    }
};

struct destroy_n_function {
    template <raw_iterator I> requires destructible<iter_value_t<I>>
    constexpr I operator()(I first, iter_difference_t<I> count) const noexcept {
        for (; count > 0; --count, (void)++first) std::destroy_at(__builtin_addressof(*first));
        return first;
    }
};

}  // namespace detail

namespace ranges {

template <class I, class O> using uninitialized_copy_result = in_out_result<I, O>;
template <class I, class O> using uninitialized_copy_n_result = in_out_result<I, O>;
template <class I, class O> using uninitialized_move_result = in_out_result<I, O>;
template <class I, class O> using uninitialized_move_n_result = in_out_result<I, O>;

inline constexpr detail::construct_function<true> uninitialized_default_construct = {};
inline constexpr detail::construct_n_function<true> uninitialized_default_construct_n = {};
inline constexpr detail::construct_function<false> uninitialized_value_construct = {};
inline constexpr detail::construct_n_function<false> uninitialized_value_construct_n = {};
inline constexpr detail::construct_function<false> uninitialized_fill = {};
inline constexpr detail::construct_n_function<false> uninitialized_fill_n = {};
inline constexpr detail::construct_from_function<false> uninitialized_copy = {};
inline constexpr detail::construct_from_n_function<false> uninitialized_copy_n = {};
inline constexpr detail::construct_from_function<true> uninitialized_move = {};
inline constexpr detail::construct_from_n_function<true> uninitialized_move_n = {};
inline constexpr detail::construct_at_function construct_at = {};
inline constexpr detail::destroy_at_function destroy_at = {};
inline constexpr detail::destroy_function destroy = {};
inline constexpr detail::destroy_n_function destroy_n = {};

}  // namespace ranges

}  // namespace std
#endif
