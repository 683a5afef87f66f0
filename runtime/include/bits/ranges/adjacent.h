// Tuples of each few neighbouring elements, or what a function makes of them.
#pragma once
#include <bits/ranges/slide.h>
#include <bits/ranges/zip.h>

#if __cplusplus >= 202302L
namespace std {

namespace detail {

template <class Indices> struct run_as_tuple;
template <size_t... I>
struct run_as_tuple<index_sequence<I...>> {
    template <class Run>
    constexpr auto operator()(Run run) const {
        return tuple<postponed<ranges::range_reference_t<Run>, index_sequence<I>>...>(*ranges::next(run.begin(), I)...);
    }
};

template <size_t N>
struct adjacent_adaptor : ranges::range_adaptor_closure<adjacent_adaptor<N>> {
    template <ranges::forward_range R>
    constexpr auto operator()(R&& elements) const {
        return ranges::transform_view(ranges::slide_view(static_cast<R&&>(elements), N),
                                      run_as_tuple<make_index_sequence<N>>());
    }
};

template <size_t N>
struct adjacent_transform_adaptor : takes_argument<adjacent_transform_adaptor<N>> {
    using takes_argument<adjacent_transform_adaptor>::operator();
    template <ranges::forward_range R, class F>
    constexpr auto operator()(R&& elements, F function) const {
        return ranges::transform_view(adjacent_adaptor<N>()(static_cast<R&&>(elements)),
                                      spread<F>{std::move(function)});
    }
};

}  // namespace detail

namespace ranges::views {
template <size_t N> inline constexpr detail::adjacent_adaptor<N> adjacent = {};
template <size_t N> inline constexpr detail::adjacent_transform_adaptor<N> adjacent_transform = {};
inline constexpr detail::adjacent_adaptor<2> pairwise = {};
inline constexpr detail::adjacent_transform_adaptor<2> pairwise_transform = {};
}  // namespace ranges::views

}  // namespace std
#endif
