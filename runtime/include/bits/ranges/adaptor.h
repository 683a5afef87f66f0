// What the views share: the pipe, making any range a view, and holding a function or a remembered value.
#pragma once
#include <bits/call_wrappers.h>
#include <bits/ranges/iterator_adaptors.h>
#include <bits/ranges/view_interface.h>
#include <optional>
#include <span>
#include <string_view>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {
template <class Derived> class range_adaptor_closure;
}

namespace detail {

template <class T> concept closure =
    __is_base_of(ranges::range_adaptor_closure<__remove_cvref(T)>, __remove_cvref(T)) && !ranges::range<T>;

template <class First, class Second>
struct pipeline : ranges::range_adaptor_closure<pipeline<First, Second>> {
    First first;
    Second second;

    template <class R>
    constexpr auto operator()(R&& range) const -> decltype(second(first(static_cast<R&&>(range)))) {
        return second(first(static_cast<R&&>(range)));
    }
};

// An adaptor that has all its arguments but the range.
template <class Adaptor, class Argument>
struct awaiting_range : ranges::range_adaptor_closure<awaiting_range<Adaptor, Argument>> {
    Argument argument;

    template <class R>
    constexpr auto operator()(R&& range) const& -> decltype(Adaptor()(static_cast<R&&>(range), argument)) {
        return Adaptor()(static_cast<R&&>(range), argument);
    }
    template <class R>
    constexpr auto operator()(R&& range) && -> decltype(Adaptor()(static_cast<R&&>(range), std::move(argument))) {
        return Adaptor()(static_cast<R&&>(range), std::move(argument));
    }
};

// The base of an adaptor that takes a range and one more argument, which may come first.
template <class Adaptor>
struct takes_argument {
    template <class Argument>
    constexpr awaiting_range<Adaptor, __decay(Argument)> operator()(Argument&& argument) const {
        return {{}, static_cast<Argument&&>(argument)};
    }
};

// Makes a lambda assignable, as a view must be.
template <class T>
class assignable {
    T value = T();

public:
    assignable() requires default_initializable<T> = default;
    constexpr explicit assignable(T initial) : value(std::move(initial)) {}
    assignable(const assignable&) = default;
    assignable(assignable&&) = default;
    constexpr assignable& operator=(assignable other) noexcept {
        std::destroy_at(__builtin_addressof(value));
        std::construct_at(__builtin_addressof(value), std::move(other.value));
        return *this;
    }

    constexpr T& operator*() noexcept { return value; }
    constexpr const T& operator*() const noexcept { return value; }
};

// Something that a view has worked out about its base. A copy of the view must work it out afresh.
template <class T>
struct remembered : optional<T> {
    remembered() = default;
    constexpr remembered(const remembered&) noexcept : optional<T>() {}
    constexpr remembered& operator=(const remembered&) noexcept { return this->reset(), *this; }
};

// The base of a view of one other view.
template <class Derived, class V>
class view_over : public ranges::view_interface<Derived> {
protected:
    V source = V();

public:
    view_over() requires default_initializable<V> = default;
    constexpr explicit view_over(V base) : source(std::move(base)) {}

    constexpr V base() const& requires copy_constructible<V> { return source; }
    constexpr V base() && { return std::move(source); }
};

// A part of one of these views is a view of the same kind.
template <class View> struct slice_of {};
template <class T, size_t N> struct slice_of<span<T, N>> : just<span<T>> {};
template <class C, class T> struct slice_of<basic_string_view<C, T>> : just<basic_string_view<C, T>> {};
template <random_access_iterator I, class S>
struct slice_of<ranges::subrange<I, S, ranges::subrange_kind::sized>> : just<ranges::subrange<I>> {};
template <class R> concept sliceable = requires { typename slice_of<__remove_cvref(R)>::type; };

template <class T> constexpr T& as_lvalue_of(T&& value) noexcept { return static_cast<T&>(value); }
template <class Count> constexpr Count divided_up(Count total, Count each) {
    return total / each + (total % each != 0);
}

}  // namespace detail

namespace ranges {

template <class Derived> class range_adaptor_closure {};

template <range R, detail::closure Closure>
constexpr auto operator|(R&& elements, Closure&& adapt)
    -> decltype(static_cast<Closure&&>(adapt)(static_cast<R&&>(elements))) {
    return static_cast<Closure&&>(adapt)(static_cast<R&&>(elements));
}
template <detail::closure First, detail::closure Second>
constexpr detail::pipeline<__decay(First), __decay(Second)> operator|(First&& first, Second&& second) {
    return {{}, static_cast<First&&>(first), static_cast<Second&&>(second)};
}

template <range R>
class ref_view : public view_interface<ref_view<R>> {
    R* target;

public:
    constexpr ref_view(R& elements) noexcept : target(__builtin_addressof(elements)) {}
    ref_view(R&&) = delete;

    constexpr R& base() const { return *target; }
    constexpr iterator_t<R> begin() const { return ranges::begin(*target); }
    constexpr sentinel_t<R> end() const { return ranges::end(*target); }
    constexpr auto size() const requires sized_range<R> { return ranges::size(*target); }
};

template <class R> ref_view(R&) -> ref_view<R>;
template <class R> inline constexpr bool enable_borrowed_range<ref_view<R>> = true;

template <range R>
class owning_view : public view_interface<owning_view<R>> {
    R owned = R();

public:
    owning_view() requires default_initializable<R> = default;
    constexpr owning_view(R&& elements) : owned(std::move(elements)) {}
    owning_view(owning_view&&) = default;
    owning_view& operator=(owning_view&&) = default;

    constexpr R& base() noexcept { return owned; }
    constexpr const R& base() const noexcept { return owned; }
    constexpr auto begin() requires range<R> { return ranges::begin(owned); }
    constexpr auto begin() const requires range<const R> { return ranges::begin(owned); }
    constexpr auto end() requires range<R> { return ranges::end(owned); }
    constexpr auto end() const requires range<const R> { return ranges::end(owned); }
    constexpr auto size() requires sized_range<R> { return ranges::size(owned); }
    constexpr auto size() const requires sized_range<const R> { return ranges::size(owned); }
};

template <class R> inline constexpr bool enable_borrowed_range<owning_view<R>> = enable_borrowed_range<R>;

}  // namespace ranges

namespace detail {
struct all_adaptor : ranges::range_adaptor_closure<all_adaptor> {
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements) const {
        if constexpr (ranges::view<__remove_cvref(R)>) return static_cast<R&&>(elements);
        else if constexpr (__is_lvalue_reference(R)) return ranges::ref_view<__remove_reference_t(R)>(elements);
        else return ranges::owning_view<R>(std::move(elements));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::all_adaptor all = {};
template <viewable_range R> using all_t = decltype(all(std::declval<R>()));
}  // namespace ranges::views

namespace views = ranges::views;

}  // namespace std
#endif
