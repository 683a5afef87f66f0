// How a range is asked for its ends, its size and its data, and the concepts that follow from the answers.
#pragma once
#include <bits/iterator_concepts.h>
#include <bits/reverse_iterator.h>
#include <initializer_list>

namespace std::detail {
// Containers name it in a constructor under every standard.
struct from_range_tag {
    explicit from_range_tag() = default;
};
}  // namespace std::detail

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

struct view_base {};
template <class Derived> requires(__is_class(Derived) && __is_same(Derived, __remove_cv(Derived)))
class view_interface;

template <class R> inline constexpr bool enable_borrowed_range = false;
template <class R> inline constexpr bool disable_sized_range = false;

}  // namespace ranges

namespace detail::range_access {

// An iterator into a temporary would dangle, unless the range only borrows its elements.
template <class R> concept borrowable = __is_lvalue_reference(R) || ranges::enable_borrowed_range<__remove_cvref(R)>;
template <class T> concept iterator_value = input_or_output_iterator<__decay(T)>;
template <class T> concept integer_value = __is_integral(__remove_cvref(T)) && !__is_same(__remove_cvref(T), bool);

// Each question has an overload for each way of answering it, and the first way that works is taken.

void begin() = delete;
template <class R> concept has_member_begin = requires(R& range) { { range.begin() } -> iterator_value; };
template <class R> concept has_free_begin = !has_member_begin<R> && class_or_enum<R> && requires(R& range) {
    { begin(range) } -> iterator_value;
};

struct begin_function {
    template <class T, size_t N> constexpr T* operator()(T (&array)[N]) const noexcept { return array; }
    template <class T> constexpr T* operator()(T (&array)[]) const noexcept requires(sizeof(T) > 0) { return array; }
    template <has_member_begin R> requires borrowable<R>
    constexpr auto operator()(R&& range) const noexcept(noexcept(auto(range.begin()))) {
        return range.begin();
    }
    template <has_free_begin R> requires borrowable<R>
    constexpr auto operator()(R&& range) const noexcept(noexcept(auto(begin(range)))) {
        return begin(range);
    }
};

template <class R> using iterator_of = decltype(begin_function()(std::declval<R&>()));
template <class S, class R> concept sentinel_value = sentinel_for<__decay(S), iterator_of<R>>;

void end() = delete;
template <class R> concept has_member_end = requires(R& range) { { range.end() } -> sentinel_value<R>; };
template <class R> concept has_free_end = !has_member_end<R> && class_or_enum<R> && requires(R& range) {
    { end(range) } -> sentinel_value<R>;
};

struct end_function {
    template <class T, size_t N> constexpr T* operator()(T (&array)[N]) const noexcept { return array + N; }
    template <has_member_end R> requires borrowable<R>
    constexpr auto operator()(R&& range) const noexcept(noexcept(auto(range.end()))) {
        return range.end();
    }
    template <has_free_end R> requires borrowable<R>
    constexpr auto operator()(R&& range) const noexcept(noexcept(auto(end(range)))) {
        return end(range);
    }
};

template <class R> using sentinel_of = decltype(end_function()(std::declval<R&>()));
template <class R> concept walks_back =
    same_as<iterator_of<R>, sentinel_of<R>> && bidirectional_iterator<iterator_of<R>>;
template <class R> concept subtracts =
    forward_iterator<iterator_of<R>> && sized_sentinel_for<sentinel_of<R>, iterator_of<R>>;

void rbegin() = delete;
template <class R> concept has_member_rbegin = requires(R& range) { { range.rbegin() } -> iterator_value; };
template <class R> concept has_free_rbegin = !has_member_rbegin<R> && class_or_enum<R> && requires(R& range) {
    { rbegin(range) } -> iterator_value;
};

struct rbegin_function {
    template <borrowable R> requires has_member_rbegin<R>
    constexpr auto operator()(R&& range) const noexcept(noexcept(auto(range.rbegin()))) {
        return range.rbegin();
    }
    template <borrowable R> requires has_free_rbegin<R>
    constexpr auto operator()(R&& range) const noexcept(noexcept(auto(rbegin(range)))) {
        return rbegin(range);
    }
    template <borrowable R> requires(!has_member_rbegin<R> && !has_free_rbegin<R> && walks_back<R>)
    constexpr auto operator()(R&& range) const noexcept(noexcept(end_function()(range))) {
        return std::make_reverse_iterator(end_function()(range));
    }
};

template <class S, class R>
concept reverse_sentinel_value = sentinel_for<__decay(S), decltype(rbegin_function()(std::declval<R&>()))>;

void rend() = delete;
template <class R> concept has_member_rend = requires(R& range) { { range.rend() } -> reverse_sentinel_value<R>; };
template <class R> concept has_free_rend = !has_member_rend<R> && class_or_enum<R> && requires(R& range) {
    { rend(range) } -> reverse_sentinel_value<R>;
};

struct rend_function {
    template <borrowable R> requires has_member_rend<R>
    constexpr auto operator()(R&& range) const noexcept(noexcept(auto(range.rend()))) {
        return range.rend();
    }
    template <borrowable R> requires has_free_rend<R>
    constexpr auto operator()(R&& range) const noexcept(noexcept(auto(rend(range)))) {
        return rend(range);
    }
    template <borrowable R> requires(!has_member_rend<R> && !has_free_rend<R> && walks_back<R>)
    constexpr auto operator()(R&& range) const noexcept(noexcept(begin_function()(range))) {
        return std::make_reverse_iterator(begin_function()(range));
    }
};

void size() = delete;
template <class R> concept tells_size = class_or_enum<R> && !ranges::disable_sized_range<__remove_cvref(R)>;
template <class R> concept has_member_size = tells_size<R> && requires(R& range) { { range.size() } -> integer_value; };
template <class R> concept has_free_size = !has_member_size<R> && tells_size<R> && requires(R& range) {
    { size(range) } -> integer_value;
};

struct size_function {
    template <class T, size_t N> constexpr size_t operator()(const T (&)[N]) const noexcept { return N; }
    template <has_member_size R> constexpr auto operator()(R&& range) const noexcept(noexcept(range.size())) {
        return range.size();
    }
    template <has_free_size R> constexpr auto operator()(R&& range) const noexcept(noexcept(size(range))) {
        return size(range);
    }
    template <class R> requires(class_or_enum<R> && !has_member_size<R> && !has_free_size<R> && subtracts<R>)
    constexpr auto operator()(R&& range) const noexcept(noexcept(end_function()(range) - begin_function()(range))) {
        return make_unsigned_t<iter_difference_t<iterator_of<R>>>(end_function()(range) - begin_function()(range));
    }
};

struct ssize_function {
    template <class R> requires invocable<size_function, R&>
    constexpr auto operator()(R&& range) const noexcept(noexcept(size_function()(range))) {
        using signed_size = make_signed_t<decltype(size_function()(range))>;
        return conditional_t<(sizeof(signed_size) < sizeof(ptrdiff_t)), ptrdiff_t, signed_size>(size_function()(range));
    }
};

template <class T> concept object_pointer = __is_pointer(__decay(T)) && __is_object(remove_pointer_t<__decay(T)>);
template <class R> concept has_member_data = requires(R& range) { { range.data() } -> object_pointer; };

struct data_function {
    template <borrowable R> requires has_member_data<R>
    constexpr auto operator()(R&& range) const noexcept(noexcept(range.data())) {
        return range.data();
    }
    template <borrowable R> requires(!has_member_data<R> && contiguous_iterator<iterator_of<R>>)
    constexpr auto operator()(R&& range) const noexcept(noexcept(begin_function()(range))) {
        return detail::raw_address(begin_function()(range));
    }
};

template <class R> concept has_member_empty = requires(R& range) { bool(range.empty()); };

struct empty_function {
    template <has_member_empty R> constexpr bool operator()(R&& range) const noexcept(noexcept(bool(range.empty()))) {
        return bool(range.empty());
    }
    template <class R> requires(!has_member_empty<R> && invocable<size_function, R&>)
    constexpr bool operator()(R&& range) const noexcept(noexcept(size_function()(range))) {
        return size_function()(range) == 0;
    }
    template <class R>
        requires(!has_member_empty<R> && !invocable<size_function, R&> && forward_iterator<iterator_of<R>> &&
                 invocable<end_function, R&>)
    constexpr bool operator()(R&& range) const
        noexcept(noexcept(bool(begin_function()(range) == end_function()(range)))) {
        return begin_function()(range) == end_function()(range);
    }
};

}  // namespace detail::range_access

namespace ranges {

inline namespace objects {
inline constexpr detail::range_access::begin_function begin = {};
inline constexpr detail::range_access::end_function end = {};
inline constexpr detail::range_access::rbegin_function rbegin = {};
inline constexpr detail::range_access::rend_function rend = {};
inline constexpr detail::range_access::size_function size = {};
inline constexpr detail::range_access::ssize_function ssize = {};
inline constexpr detail::range_access::empty_function empty = {};
inline constexpr detail::range_access::data_function data = {};
}  // namespace objects

template <class R>
concept range = requires(R& elements) {
    ranges::begin(elements);
    ranges::end(elements);
};
template <class R> concept borrowed_range = range<R> && detail::range_access::borrowable<R>;
template <class R> concept sized_range = range<R> && requires(R& elements) { ranges::size(elements); };

template <class R> using iterator_t = detail::range_access::iterator_of<R>;
template <range R> using sentinel_t = detail::range_access::sentinel_of<R>;
template <sized_range R> using range_size_t = decltype(ranges::size(std::declval<R&>()));
template <range R> using range_difference_t = iter_difference_t<iterator_t<R>>;
template <range R> using range_value_t = iter_value_t<iterator_t<R>>;
template <range R> using range_reference_t = iter_reference_t<iterator_t<R>>;
template <range R> using range_rvalue_reference_t = iter_rvalue_reference_t<iterator_t<R>>;
template <range R> using range_common_reference_t = iter_common_reference_t<iterator_t<R>>;

template <class R, class T> concept output_range = range<R> && output_iterator<iterator_t<R>, T>;
template <class R> concept input_range = range<R> && input_iterator<iterator_t<R>>;
template <class R> concept forward_range = input_range<R> && forward_iterator<iterator_t<R>>;
template <class R> concept bidirectional_range = forward_range<R> && bidirectional_iterator<iterator_t<R>>;
template <class R> concept random_access_range = bidirectional_range<R> && random_access_iterator<iterator_t<R>>;
template <class R>
concept contiguous_range = random_access_range<R> && contiguous_iterator<iterator_t<R>> && requires(R& elements) {
    { ranges::data(elements) } -> same_as<add_pointer_t<range_reference_t<R>>>;
};
template <class R> concept common_range = range<R> && same_as<iterator_t<R>, sentinel_t<R>>;

}  // namespace ranges

namespace detail {
template <class R, class Derived> requires(!__is_same(R, ranges::view_interface<Derived>))
void as_view_interface(const R*, const ranges::view_interface<Derived>*);
template <class R> concept has_view_interface = requires(R* range) { detail::as_view_interface(range, range); };
template <class R> inline constexpr bool is_initializer_list = false;
template <class T> inline constexpr bool is_initializer_list<initializer_list<T>> = true;
}  // namespace detail

namespace ranges {

template <class R> inline constexpr bool enable_view = derived_from<R, view_base> || detail::has_view_interface<R>;
template <class R> concept view = range<R> && enable_view<R> && movable<R>;
template <class R>
concept viewable_range =
    range<R> && ((view<__remove_cvref(R)> && constructible_from<__remove_cvref(R), R>) ||
                 (!view<__remove_cvref(R)> &&
                  (__is_lvalue_reference(R) ||
                   (movable<__remove_reference_t(R)> && !detail::is_initializer_list<__remove_cvref(R)>))));

// What an algorithm yields in place of an iterator into a temporary.
struct dangling {
    constexpr dangling() noexcept = default;
    template <class... Args> constexpr dangling(Args&&...) noexcept {}
};
template <range R> using borrowed_iterator_t = conditional_t<borrowed_range<R>, iterator_t<R>, dangling>;

}  // namespace ranges

#if __cplusplus >= 202302L
using from_range_t = detail::from_range_tag;
inline constexpr from_range_t from_range{};
#endif

}  // namespace std
#endif
