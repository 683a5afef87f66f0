// What the views share: the pipe, making any range a view, and holding a function or a remembered value.
#pragma once
#include <bits/call_wrappers.h>
#include <bits/move_iterator.h>
#include <bits/ranges/common_iterator.h>
#include <bits/ranges/const_iterator.h>
#include <bits/ranges/counted_iterator.h>
#include <bits/ranges/subrange.h>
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
    constexpr auto operator()(R&& range) const& -> decltype(second(first(static_cast<R&&>(range)))) {
        return second(first(static_cast<R&&>(range)));
    }
    template <class R>
    constexpr auto operator()(R&& range) && -> decltype(std::move(second)(std::move(first)(static_cast<R&&>(range)))) {
        return std::move(second)(std::move(first)(static_cast<R&&>(range)));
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
    template <class Argument> requires __is_constructible(__decay(Argument), Argument)
    constexpr awaiting_range<Adaptor, __decay(Argument)> operator()(Argument&& argument) const
        noexcept(__is_nothrow_constructible(__decay(Argument), Argument)) {
        return {{}, static_cast<Argument&&>(argument)};
    }
};

// Makes a lambda assignable, as a view must be.
template <class T>
class assignable {
    T value = T();

    constexpr void rebuild(T&& source) noexcept {
        std::destroy_at(__builtin_addressof(value));
        std::construct_at(__builtin_addressof(value), std::move(source));
    }

public:
    assignable() requires default_initializable<T> = default;
    template <class... Args>
    constexpr explicit assignable(in_place_t, Args&&... args) : value(static_cast<Args&&>(args)...) {}
    assignable(const assignable&) = default;
    assignable(assignable&&) = default;
    constexpr assignable& operator=(const assignable& other) requires copy_constructible<T> {
        if constexpr (copyable<T>) value = other.value;
        else if (this != &other) rebuild(T(other.value));
        return *this;
    }
    constexpr assignable& operator=(assignable&& other) noexcept(!movable<T> || __is_nothrow_assignable(T&, T)) {
        if constexpr (movable<T>) value = std::move(other.value);
        else if (this != &other) rebuild(std::move(other.value));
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
    constexpr remembered(remembered&& other) noexcept : optional<T>() { other.reset(); }
    constexpr remembered& operator=(const remembered& other) noexcept {
        if (this != &other) this->reset();
        return *this;
    }
    constexpr remembered& operator=(remembered&& other) noexcept { return this->reset(), other.reset(), *this; }
};

// What an iterator made when it was read. It is built in place, since it may be unable to move.
template <class T>
struct made_element {
    T value;
    template <class I> constexpr made_element(in_place_t, const I& position) : value(*position) {}
};

// A view that is the same whether or not it is const needs only its const `begin` and `end`.
template <class V>
concept simple_view = ranges::range<const V> && __is_same(ranges::iterator_t<V>, ranges::iterator_t<const V>) &&
                      __is_same(ranges::sentinel_t<V>, ranges::sentinel_t<const V>);
template <class V> concept input_view = ranges::view<V> && ranges::input_range<V>;
template <class V> concept forward_view = ranges::view<V> && ranges::forward_range<V>;
template <class V> concept indexed_range = ranges::random_access_range<V> && ranges::sized_range<V>;

// The base of a view of one other view.
template <class Derived, class V>
class view_over : public ranges::view_interface<Derived> {
protected:
    V source = V();

public:
    view_over() requires default_initializable<V> = default;
    constexpr explicit view_over(V&& base) : source(std::move(base)) {}

    constexpr V base() const& requires copy_constructible<V> { return source; }
    constexpr V base() && { return std::move(source); }
};

// A part of one of these views is a view of the same kind.
template <class View> struct slice_of {};
template <class T, size_t N> struct slice_of<span<T, N>> : just<span<T>> {};
template <class C, class T> struct slice_of<basic_string_view<C, T>> : just<basic_string_view<C, T>> {};
template <random_access_iterator I, class S>
struct slice_of<ranges::subrange<I, S, ranges::subrange_kind::sized>> : just<ranges::subrange<I>> {};
template <class R> concept sliceable = requires { typename slice_of<__remove_cvref(R)>::type; } && indexed_range<R>;

template <class View, class I>
constexpr auto slice(I first, I last) {
    using part = typename slice_of<View>::type;
    if constexpr (__is_constructible(part, I, I)) return part(first, last);
    else return part(*first, *last);
}

// Taking from or dropping these makes another of their kind. Their own headers say which they are.
template <class View> inline constexpr bool is_empty_view = false;
template <class View> inline constexpr bool is_repeat_view = false;

template <class R> void bind_lvalue(R&);
template <class R> void bind_lvalue(R&&) = delete;
template <class T, class R> concept names_lvalue = requires { detail::bind_lvalue<R>(std::declval<T>()); };

template <class T> constexpr T& as_lvalue_of(T&& value) noexcept { return static_cast<T&>(value); }
template <class Count> constexpr Count divided_up(Count total, Count each) {
    return total / each + (total % each != 0);
}

}  // namespace detail

namespace ranges {

template <class Derived> class range_adaptor_closure {};

template <range R, detail::closure Closure>
constexpr auto operator|(R&& elements, Closure&& adapt) noexcept(detail::is_nothrow_call<Closure, R>)
    -> decltype(static_cast<Closure&&>(adapt)(static_cast<R&&>(elements))) {
    return static_cast<Closure&&>(adapt)(static_cast<R&&>(elements));
}
template <detail::closure First, detail::closure Second>
constexpr detail::pipeline<__decay(First), __decay(Second)> operator|(First&& first, Second&& second) {
    return {{}, static_cast<First&&>(first), static_cast<Second&&>(second)};
}

template <range R> requires __is_object(R)
class ref_view : public view_interface<ref_view<R>> {
    R* target;

public:
    template <class T> requires(!__is_same(__remove_cvref(T), ref_view) && detail::names_lvalue<T, R>)
    constexpr ref_view(T&& elements) noexcept(detail::converts_without_throwing<T, R&>)
        : target(__builtin_addressof(static_cast<R&>(static_cast<T&&>(elements)))) {}

    constexpr R& base() const { return *target; }
    constexpr iterator_t<R> begin() const { return ranges::begin(*target); }
    constexpr sentinel_t<R> end() const { return ranges::end(*target); }
    constexpr bool empty() const requires requires(R& elements) { ranges::empty(elements); } {
        return ranges::empty(*target);
    }
    constexpr auto size() const requires sized_range<R> { return ranges::size(*target); }
    constexpr auto data() const requires contiguous_range<R> { return ranges::data(*target); }
};

template <class R> ref_view(R&) -> ref_view<R>;
template <class R> inline constexpr bool enable_borrowed_range<ref_view<R>> = true;

template <range R> requires(movable<R> && !detail::is_initializer_list<R>)
class owning_view : public view_interface<owning_view<R>> {
    R owned = R();

public:
    owning_view() requires default_initializable<R> = default;
    constexpr owning_view(R&& elements) : owned(std::move(elements)) {}
    owning_view(owning_view&&) = default;
    owning_view& operator=(owning_view&&) = default;

    constexpr R& base() & noexcept { return owned; }
    constexpr const R& base() const& noexcept { return owned; }
    constexpr R&& base() && noexcept { return std::move(owned); }
    constexpr const R&& base() const&& noexcept { return std::move(owned); }

    constexpr auto begin() requires range<R> { return ranges::begin(owned); }
    constexpr auto begin() const requires range<const R> { return ranges::begin(owned); }
    constexpr auto end() requires range<R> { return ranges::end(owned); }
    constexpr auto end() const requires range<const R> { return ranges::end(owned); }
    constexpr auto size() requires sized_range<R> { return ranges::size(owned); }
    constexpr auto size() const requires sized_range<const R> { return ranges::size(owned); }
    constexpr bool empty() requires requires(R& elements) { ranges::empty(elements); } { return ranges::empty(owned); }
    constexpr bool empty() const requires requires(const R& elements) { ranges::empty(elements); } {
        return ranges::empty(owned);
    }
    constexpr auto data() requires contiguous_range<R> { return ranges::data(owned); }
    constexpr auto data() const requires contiguous_range<const R> { return ranges::data(owned); }
};

template <class R> inline constexpr bool enable_borrowed_range<owning_view<R>> = enable_borrowed_range<R>;

}  // namespace ranges

namespace detail {
struct all_adaptor : ranges::range_adaptor_closure<all_adaptor> {
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements) const
        noexcept(ranges::view<__remove_cvref(R)> ? __is_nothrow_constructible(__remove_cvref(R), R)
                                                 : __is_lvalue_reference(R)) {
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
