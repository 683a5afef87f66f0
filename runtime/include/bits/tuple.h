// The class tuple, and `get`.
#pragma once
#include <bits/tuple_storage.h>

namespace std {

template <class... Types> struct tuple_size<tuple<Types...>> : integral_constant<size_t, sizeof...(Types)> {};
template <size_t I, class... Types>
struct tuple_element<I, tuple<Types...>> {
    using type = __type_pack_element<I, Types...>;
};
template <class... Types, class Allocator> struct uses_allocator<tuple<Types...>, Allocator> : true_type {};

template <size_t I, class... Types>
constexpr __type_pack_element<I, Types...>& get(tuple<Types...>& t) noexcept {
    return static_cast<detail::tuple_leaf<I, __type_pack_element<I, Types...>>&>(t).value;
}
template <size_t I, class... Types>
constexpr const __type_pack_element<I, Types...>& get(const tuple<Types...>& t) noexcept {
    return static_cast<const detail::tuple_leaf<I, __type_pack_element<I, Types...>>&>(t).value;
}
template <size_t I, class... Types>
constexpr __type_pack_element<I, Types...>&& get(tuple<Types...>&& t) noexcept {
    using T = __type_pack_element<I, Types...>;
    return static_cast<T&&>(static_cast<detail::tuple_leaf<I, T>&>(t).value);
}
template <size_t I, class... Types>
constexpr const __type_pack_element<I, Types...>&& get(const tuple<Types...>&& t) noexcept {
    return static_cast<const __type_pack_element<I, Types...>&&>(std::get<I>(t));
}

template <class T, class... Types>
constexpr T& get(tuple<Types...>& t) noexcept {
    return std::get<detail::unique_position_of<T, Types...>()>(t);
}
template <class T, class... Types>
constexpr const T& get(const tuple<Types...>& t) noexcept {
    return std::get<detail::unique_position_of<T, Types...>()>(t);
}
template <class T, class... Types>
constexpr T&& get(tuple<Types...>&& t) noexcept {
    return static_cast<T&&>(std::get<T>(t));
}
template <class T, class... Types>
constexpr const T&& get(const tuple<Types...>&& t) noexcept {
    return static_cast<const T&&>(std::get<T>(t));
}

namespace detail {

// What can be done to each type of the first list with its counterpart in the second.
template <class Targets, class Sources, class = void>
struct pairwise {
    static constexpr bool converts = false, builds = false, builds_explicitly = false;
    static constexpr bool assigns = false, assigns_const = false;
};
template <class... Targets, class... Sources>
struct pairwise<type_list<Targets...>, type_list<Sources...>, enable_if_t<sizeof...(Targets) == sizeof...(Sources)>> {
    static constexpr bool converts = (__is_convertible(Sources, Targets) && ...);
    static constexpr bool builds = (__is_constructible(Targets, Sources) && ...);
    static constexpr bool builds_explicitly = !converts && builds;
    static constexpr bool builds_safely = (__is_nothrow_constructible(Targets, Sources) && ...);
    static constexpr bool assigns = (__is_assignable(Targets&, Sources) && ...);
    static constexpr bool assigns_const = (__is_assignable(const Targets&, Sources) && ...);
    static constexpr bool assigns_safely = (__is_nothrow_assignable(Targets&, Sources) && ...);
};

// The types that `get` yields for a tuple, a pair, or a class derived from one.
template <class... Types> type_list<Types&...> list_elements(tuple<Types...>&);
template <class... Types> type_list<const Types&...> list_elements(const tuple<Types...>&);
template <class... Types> type_list<Types&&...> list_elements(tuple<Types...>&&);
template <class... Types> type_list<const Types&&...> list_elements(const tuple<Types...>&&);
template <class A, class B> type_list<A&, B&> list_elements(pair<A, B>&);
template <class A, class B> type_list<const A&, const B&> list_elements(const pair<A, B>&);
template <class A, class B> type_list<A&&, B&&> list_elements(pair<A, B>&&);
template <class A, class B> type_list<const A&&, const B&&> list_elements(const pair<A, B>&&);
template <class Source> using elements_of = decltype(detail::list_elements(std::declval<Source>()));

// Whether the only element of a tuple would take Source whole, rather than the element of Source.
template <class Source, class... Types> inline constexpr bool takes_whole = false;
template <class Source, class T> inline constexpr bool takes_whole<Source, T> = __is_constructible(T, Source);

}  // namespace detail

inline namespace __minicpp {

template <>
class tuple<> {
public:
    tuple() = default;
    template <class Allocator> constexpr tuple(allocator_arg_t, const Allocator&) noexcept {}
    template <class Allocator> constexpr tuple(allocator_arg_t, const Allocator&, const tuple&) noexcept {}
    constexpr void swap(const tuple&) const noexcept {}
};

template <class... Types>
class tuple : public detail::tuple_storage<Types...> {
    using indices = make_index_sequence<sizeof...(Types)>;
    using leaves = detail::tuple_storage<Types...>;

    // A lone argument of this very type is for the copy and move constructors and assignments.
    template <class... Args>
    using unless_own = enable_if_t<!(sizeof...(Args) == 1 && (__is_same(__remove_cvref(Args), tuple) && ...)), int>;
    template <class Source> using unless_derived = enable_if_t<!__is_base_of(tuple, __remove_cvref(Source)), int>;
    template <class Source> using unless_whole = enable_if_t<!detail::takes_whole<Source, Types...>, int>;

    template <class... Args> using from = detail::pairwise<detail::type_list<Types...>, detail::type_list<Args...>>;
    template <class Source> using from_parts =
        detail::pairwise<detail::type_list<Types...>, detail::elements_of<Source>>;
    template <class Later> using from_copies = from<const detail::postponed<Types, Later>&...>;

    template <class Later> static constexpr bool has_default =
        (__is_constructible(detail::postponed<Types, Later>) && ...);
    template <class Later>
    static constexpr bool has_implicit_default = (detail::has_implicit_default<detail::postponed<Types, Later>> && ...);

    // `start` is what the storage takes before the elements.
    template <size_t... I, class Source, class... Start>
    constexpr tuple(index_sequence<I...>, detail::type_list<>, Source&& source, const Start&... start)
        : leaves(start..., std::get<I>(static_cast<Source&&>(source))...) {}

    template <class Self, size_t... I, class Source>
    static constexpr void assign(Self& self, index_sequence<I...>, Source&& source) {
        ((void)(std::get<I>(self) = std::get<I>(static_cast<Source&&>(source))), ...);
    }

    template <class Self, size_t... I>
    static constexpr void swap_each(Self& self, index_sequence<I...>, Self& other) {
        using std::swap;
        ((void)swap(std::get<I>(self), std::get<I>(other)), ...);
    }

public:
    // Each constructor is explicit if building any element that way is.
    template <class Later = void, enable_if_t<has_default<Later> && has_implicit_default<Later>, int> = 0>
    constexpr tuple() noexcept((__is_nothrow_constructible(Types) && ...)) {}
    template <class Later = void, enable_if_t<has_default<Later> && !has_implicit_default<Later>, long> = 0>
    constexpr explicit tuple() {}

    template <class Later = void, enable_if_t<from_copies<Later>::converts, int> = 0>
    constexpr tuple(const Types&... values) noexcept(from_copies<Later>::builds_safely) : leaves(in_place, values...) {}

    template <class... Args, unless_own<Args...> = 0, enable_if_t<from<Args&&...>::converts, int> = 0>
    constexpr tuple(Args&&... args) noexcept(from<Args&&...>::builds_safely)
        : leaves(in_place, static_cast<Args&&>(args)...) {}
    template <class... Args, unless_own<Args...> = 0, enable_if_t<from<Args&&...>::builds_explicitly, long> = 0>
    constexpr explicit tuple(Args&&... args) : leaves(in_place, static_cast<Args&&>(args)...) {}

    // From the elements of another tuple, or of a pair.
    template <class Source, unless_derived<Source> = 0, enable_if_t<from_parts<Source>::converts, int> = 0,
              unless_whole<Source> = 0>
    constexpr tuple(Source&& other) : tuple(indices(), detail::type_list<>(), static_cast<Source&&>(other), in_place) {}
    template <class Source, unless_derived<Source> = 0, enable_if_t<from_parts<Source>::builds_explicitly, long> = 0,
              unless_whole<Source> = 0>
    constexpr explicit tuple(Source&& other)
        : tuple(indices(), detail::type_list<>(), static_cast<Source&&>(other), in_place) {}

    // The same again, with an allocator for the elements that take one.
    template <class Allocator, enable_if_t<has_default<Allocator>, int> = 0>
    constexpr tuple(allocator_arg_t tag, const Allocator& source) : leaves(tag, source) {}
    template <class Allocator, enable_if_t<from_copies<Allocator>::converts, int> = 0>
    constexpr tuple(allocator_arg_t tag, const Allocator& source, const Types&... values)
        : leaves(tag, source, values...) {}
    template <class Allocator, class... Args, unless_own<Args...> = 0, enable_if_t<from<Args&&...>::converts, int> = 0>
    constexpr tuple(allocator_arg_t tag, const Allocator& source, Args&&... args)
        : leaves(tag, source, static_cast<Args&&>(args)...) {}
    template <class Allocator, class... Args, unless_own<Args...> = 0,
              enable_if_t<from<Args&&...>::builds_explicitly, long> = 0>
    constexpr explicit tuple(allocator_arg_t tag, const Allocator& source, Args&&... args)
        : leaves(tag, source, static_cast<Args&&>(args)...) {}
    template <class Allocator, enable_if_t<from_copies<Allocator>::builds, int> = 0>
    constexpr tuple(allocator_arg_t tag, const Allocator& source, const tuple& other)
        : tuple(indices(), detail::type_list<>(), other, tag, source) {}
    template <class Allocator>
    constexpr tuple(allocator_arg_t tag, const Allocator& source, tuple&& other)
        : tuple(indices(), detail::type_list<>(), std::move(other), tag, source) {}
    template <class Allocator, class Source, unless_derived<Source> = 0,
              enable_if_t<from_parts<Source>::converts, int> = 0, unless_whole<Source> = 0>
    constexpr tuple(allocator_arg_t tag, const Allocator& source, Source&& other)
        : tuple(indices(), detail::type_list<>(), static_cast<Source&&>(other), tag, source) {}
    template <class Allocator, class Source, unless_derived<Source> = 0,
              enable_if_t<from_parts<Source>::builds_explicitly, long> = 0, unless_whole<Source> = 0>
    constexpr explicit tuple(allocator_arg_t tag, const Allocator& source, Source&& other)
        : tuple(indices(), detail::type_list<>(), static_cast<Source&&>(other), tag, source) {}

    template <class Source, unless_derived<Source> = 0, enable_if_t<from_parts<Source>::assigns, int> = 0>
    constexpr tuple& operator=(Source&& other) noexcept(from_parts<Source>::assigns_safely) {
        assign(*this, indices(), static_cast<Source&&>(other));
        return *this;
    }

    // A const tuple of references, or of what acts as one, still changes their targets.
    template <class Self, class Source> requires(__is_const(__remove_reference_t(Self)) && from_parts<Source>::assigns_const)
    constexpr const tuple& operator=(this Self&& self, Source&& other) {
        assign<const tuple>(self, indices(), static_cast<Source&&>(other));
        return self;
    }

    constexpr void swap(tuple& other) noexcept((is_nothrow_swappable_v<Types> && ...)) {
        swap_each(*this, indices(), other);
    }
    constexpr void swap(const tuple& other) const noexcept((is_nothrow_swappable_v<const Types> && ...))
        requires(is_swappable_v<const Types> && ...) {
        swap_each(*this, indices(), other);
    }
};

template <class... Types> tuple(Types...) -> tuple<Types...>;
template <class A, class B> tuple(pair<A, B>) -> tuple<A, B>;
template <class Allocator, class... Types> tuple(allocator_arg_t, Allocator, Types...) -> tuple<Types...>;
template <class Allocator, class A, class B> tuple(allocator_arg_t, Allocator, pair<A, B>) -> tuple<A, B>;
template <class Allocator, class... Types> tuple(allocator_arg_t, Allocator, tuple<Types...>) -> tuple<Types...>;

}  // namespace __minicpp
}  // namespace std
