// Gathering the elements of a range into a container.
#pragma once
#include <bits/ranges/transform.h>

#if __cplusplus >= 202302L
namespace std {

namespace detail {

// Stands for a range's iterator where a deduction guide wants the older kind.
template <class R>
struct guide_iterator {
    using iterator_category = input_iterator_tag;
    using value_type = ranges::range_value_t<R>;
    using difference_type = ptrdiff_t;
    using reference = ranges::range_reference_t<R>;
    using pointer = void;
};

template <class Container>
concept reservable = ranges::sized_range<Container> && requires(Container& target, ranges::range_size_t<Container> size) {
    target.reserve(size);
    { target.capacity() } -> same_as<decltype(size)>;
    { target.max_size() } -> same_as<decltype(size)>;
};

template <class Container, class R>
constexpr void append_each(Container& target, R& elements) {
    if constexpr (ranges::sized_range<R> && reservable<Container>) target.reserve(ranges::size(elements));
    for (auto&& element : elements) {
        using passed = decltype(element);
        if constexpr (requires { target.emplace_back(static_cast<passed>(element)); })
            target.emplace_back(static_cast<passed>(element));
        else if constexpr (requires { target.push_back(static_cast<passed>(element)); })
            target.push_back(static_cast<passed>(element));
        else target.insert(target.end(), static_cast<passed>(element));
    }
}

template <class F>
struct gathering : ranges::range_adaptor_closure<gathering<F>> {
    F gather;
    template <ranges::input_range R> constexpr auto operator()(R&& elements) const {
        return gather(static_cast<R&&>(elements));
    }
};

}  // namespace detail

namespace ranges {

template <class Container, input_range R, class... Args> requires(!view<Container>)
constexpr Container to(R&& elements, Args&&... args) {
    if constexpr (input_range<Container> &&
                  !requires { requires convertible_to<range_reference_t<R>, range_value_t<Container>>; }) {
        // The elements are ranges, which become containers in their turn.
        auto gather = [](auto&& inner) {
            return ranges::to<range_value_t<Container>>(static_cast<decltype(inner)>(inner));
        };
        return ranges::to<Container>(transform_view(ref_view(elements), gather), static_cast<Args&&>(args)...);
    } else if constexpr (constructible_from<Container, R, Args...>) {
        return Container(static_cast<R&&>(elements), static_cast<Args&&>(args)...);
    } else if constexpr (constructible_from<Container, from_range_t, R, Args...>) {
        return Container(from_range, static_cast<R&&>(elements), static_cast<Args&&>(args)...);
    } else if constexpr (common_range<R> && requires { typename detail::if_iterator<iterator_t<R>>; } &&
                         constructible_from<Container, iterator_t<R>, iterator_t<R>, Args...>) {
        return Container(ranges::begin(elements), ranges::end(elements), static_cast<Args&&>(args)...);
    } else {
        Container result(static_cast<Args&&>(args)...);
        detail::append_each(result, elements);
        return result;
    }
}

template <template <class...> class Container, input_range R, class... Args>
constexpr auto to(R&& elements, Args&&... args) {
    using position = detail::guide_iterator<R>;
    if constexpr (requires { Container(static_cast<R&&>(elements), static_cast<Args&&>(args)...); }) {
        return Container(static_cast<R&&>(elements), static_cast<Args&&>(args)...);
    } else if constexpr (requires { Container(from_range, static_cast<R&&>(elements), static_cast<Args&&>(args)...); }) {
        return Container(from_range, static_cast<R&&>(elements), static_cast<Args&&>(args)...);
    } else {
        using deduced = decltype(Container(position(), position(), static_cast<Args&&>(args)...));
        return ranges::to<deduced>(static_cast<R&&>(elements), static_cast<Args&&>(args)...);
    }
}

template <class Container, class... Args>
constexpr auto to(Args... args) requires(sizeof...(Args) == 0 || !(input_range<Args> || ...)) {
    auto gather = [=](auto&& elements) {
        return ranges::to<Container>(static_cast<decltype(elements)>(elements), args...);
    };
    return detail::gathering<decltype(gather)>{{}, gather};
}

template <template <class...> class Container, class... Args>
constexpr auto to(Args... args) requires(sizeof...(Args) == 0 || !(input_range<Args> || ...)) {
    auto gather = [=](auto&& elements) {
        return ranges::to<Container>(static_cast<decltype(elements)>(elements), args...);
    };
    return detail::gathering<decltype(gather)>{{}, gather};
}

}  // namespace ranges

}  // namespace std
#endif
