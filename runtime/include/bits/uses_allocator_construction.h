// Building an object with an allocator, if it takes one. A pair passes it on to both its members.
#pragma once
#include <bits/uninitialized.h>
#include <tuple>

namespace std {
namespace detail {

// `of` yields the arguments for T's constructor, as a tuple.
template <class T>
struct allocator_arguments {
    template <class Allocator, class... Args>
    static constexpr auto of(const Allocator& source, Args&&... args) noexcept {
        constexpr allocator_position position = detail::position_of_allocator<T, Allocator, Args...>();
        if constexpr (position == allocator_first) {
            return tuple<allocator_arg_t, const Allocator&, Args&&...>(allocator_arg, source,
                                                                       static_cast<Args&&>(args)...);
        } else if constexpr (position == allocator_last) {
            return std::forward_as_tuple(static_cast<Args&&>(args)..., source);
        } else {
            return std::forward_as_tuple(static_cast<Args&&>(args)...);
        }
    }
};

template <class First, class Second>
struct allocator_arguments<pair<First, Second>> {
    template <class T, class Allocator, class Tuple>
    static constexpr auto for_member(const Allocator& source, Tuple&& arguments) noexcept {
        auto extend = [&](auto&&... args) {
            return allocator_arguments<__remove_cv(T)>::of(source, static_cast<decltype(args)>(args)...);
        };
        return std::apply(extend, static_cast<Tuple&&>(arguments));
    }

    template <class Allocator, class A, class B>
    static constexpr auto of(const Allocator& source, piecewise_construct_t tag, A&& a, B&& b) noexcept {
        return std::make_tuple(tag, for_member<First>(source, static_cast<A&&>(a)),
                               for_member<Second>(source, static_cast<B&&>(b)));
    }
    template <class Allocator>
    static constexpr auto of(const Allocator& source) noexcept {
        return of(source, piecewise_construct, tuple<>(), tuple<>());
    }
    template <class Allocator, class A, class B>
    static constexpr auto of(const Allocator& source, A&& a, B&& b) noexcept {
        return of(source, piecewise_construct, std::forward_as_tuple(static_cast<A&&>(a)),
                  std::forward_as_tuple(static_cast<B&&>(b)));
    }
    template <class Allocator, class Pair>
    static constexpr auto of(const Allocator& source, Pair&& other) noexcept {
        if constexpr (requires { get<1>(other); }) {
            return of(source, get<0>(static_cast<Pair&&>(other)), get<1>(static_cast<Pair&&>(other)));
        } else {
            return std::make_tuple(converted<Allocator, Pair>{source, other});
        }
    }

    // Something that only converts to the pair does so when the pair is made.
    template <class Allocator, class Source>
    struct converted {
        const Allocator& source;
        Source& value;

        constexpr pair<First, Second> take(const pair<First, Second>& made) const {
            return std::make_from_tuple<pair<First, Second>>(of(source, made));
        }
        constexpr pair<First, Second> take(pair<First, Second>&& made) const {
            return std::make_from_tuple<pair<First, Second>>(of(source, std::move(made)));
        }
        constexpr operator pair<First, Second>() const { return take(static_cast<Source&&>(value)); }
    };
};

// Calls `build` with the arguments for a T that is made from `args` and uses `source`.
template <class T, class Build, class Allocator, class... Args>
constexpr decltype(auto) with_allocator_arguments(Build build, const Allocator& source, Args&&... args) {
    return std::apply(build, allocator_arguments<__remove_cv(T)>::of(source, static_cast<Args&&>(args)...));
}

template <class T, class Allocator, class... Args>
constexpr T* construct_using_allocator(T* place, const Allocator& source, Args&&... args) {
    auto build = [place](auto&&... all) { return ::new ((void*)place) T(static_cast<decltype(all)>(all)...); };
    return detail::with_allocator_arguments<T>(build, source, static_cast<Args&&>(args)...);
}

}  // namespace detail

#if __cplusplus >= 202002L
template <class T, class Allocator, class... Args>
constexpr auto uses_allocator_construction_args(const Allocator& source, Args&&... args) noexcept {
    return detail::allocator_arguments<__remove_cv(T)>::of(source, static_cast<Args&&>(args)...);
}

template <class T, class Allocator, class... Args>
constexpr T make_obj_using_allocator(const Allocator& source, Args&&... args) {
    return std::make_from_tuple<T>(std::uses_allocator_construction_args<T>(source, static_cast<Args&&>(args)...));
}

template <class T, class Allocator, class... Args>
constexpr T* uninitialized_construct_using_allocator(T* place, const Allocator& source, Args&&... args) {
    return detail::construct_using_allocator(place, source, static_cast<Args&&>(args)...);
}
#endif

}  // namespace std
