// What C++20 asks of each kind of iterator, and of the functions that algorithms call on their elements.
#pragma once
#include <bits/function_objects.h>
#include <bits/iterator_traits.h>
#include <bits/pointer_traits.h>
#include <compare>

#if __cplusplus >= 202002L
namespace std {

// Associated types

namespace detail {
template <class I> concept has_own_traits = !__is_base_of(member_iterator_traits<I>, iterator_traits<I>);
template <class T> concept referenceable = requires { typename just<T&>; };
template <class T> concept has_value_type = requires { typename T::value_type; };
template <class T> concept has_element_type = requires { typename T::element_type; };
template <class T> concept has_difference_type = requires { typename T::difference_type; };
template <class T> concept subtracts_to_integer = requires(const T& a) { { a - a } -> integral; };
template <class T> struct object_value {};
template <class T> requires is_object_v<T> struct object_value<T> { using value_type = __remove_cv(T); };
}  // namespace detail

template <class I> struct incrementable_traits {};
template <class I> struct incrementable_traits<const I> : incrementable_traits<I> {};
template <detail::has_difference_type I> requires(!__is_const(I))
struct incrementable_traits<I> {
    using difference_type = typename I::difference_type;
};
template <class T> requires is_object_v<T> struct incrementable_traits<T*> { using difference_type = ptrdiff_t; };
template <detail::subtracts_to_integer I>
    requires(!__is_const(I) && (!__is_pointer(I) || __is_volatile(I)) && !detail::has_difference_type<I>)
struct incrementable_traits<I> {
    using difference_type = make_signed_t<decltype(std::declval<I>() - std::declval<I>())>;
};

template <class I> struct indirectly_readable_traits {};
template <class I> struct indirectly_readable_traits<const I> : indirectly_readable_traits<I> {};
template <class T> struct indirectly_readable_traits<T*> : detail::object_value<T> {};
template <class I> requires(__is_array(I) && !__is_const(I))
struct indirectly_readable_traits<I> : detail::object_value<remove_extent_t<I>> {};
template <detail::has_value_type I>
    requires(!__is_const(I) && (!detail::has_element_type<I> ||
                                __is_same(__remove_cv(typename I::element_type), __remove_cv(typename I::value_type))))
struct indirectly_readable_traits<I> : detail::object_value<typename I::value_type> {};
template <detail::has_element_type I> requires(!__is_const(I) && !detail::has_value_type<I>)
struct indirectly_readable_traits<I> : detail::object_value<typename I::element_type> {};

namespace detail {
template <class I, template <class> class Default> using traits_or =
    conditional_t<has_own_traits<I>, iterator_traits<I>, Default<I>>;
}

template <class I> using iter_difference_t =
    typename detail::traits_or<__remove_cvref(I), incrementable_traits>::difference_type;
template <class I> using iter_value_t =
    typename detail::traits_or<__remove_cvref(I), indirectly_readable_traits>::value_type;
template <class I> using iter_reference_t = decltype(*std::declval<I&>());

// The traits of an iterator that lacks some of the five members. It is judged by its operators alone, since the concepts
// below ask for these traits.
namespace detail {

template <class I>
concept legacy_iterator = requires(I i) {
    { *i } -> referenceable;
    { ++i } -> same_as<I&>;
    { *i++ } -> referenceable;
} && copyable<I>;
template <class I>
concept legacy_input_iterator = legacy_iterator<I> && equality_comparable<I> && requires(I i) {
    requires signed_integral<typename incrementable_traits<I>::difference_type>;
    typename common_reference_t<iter_reference_t<I>&&, typename indirectly_readable_traits<I>::value_type&>;
    typename common_reference_t<decltype(*i++)&&, typename indirectly_readable_traits<I>::value_type&>;
};
template <class I>
concept legacy_forward_iterator =
    constructible_from<I> && __is_reference(iter_reference_t<I>) &&
    __is_same(__remove_cvref(iter_reference_t<I>), typename indirectly_readable_traits<I>::value_type) &&
    requires(I i) {
        { i++ } -> convertible_to<const I&>;
        { *i++ } -> same_as<iter_reference_t<I>>;
    };
template <class I>
concept legacy_bidirectional_iterator = legacy_forward_iterator<I> && requires(I i) {
    { --i } -> same_as<I&>;
    { i-- } -> convertible_to<const I&>;
    { *i-- } -> same_as<iter_reference_t<I>>;
};
template <class I>
concept legacy_random_access_iterator = legacy_bidirectional_iterator<I> && totally_ordered<I> &&
                                        requires(I i, typename incrementable_traits<I>::difference_type n) {
                                            { i += n } -> same_as<I&>;
                                            { i -= n } -> same_as<I&>;
                                            { i + n } -> same_as<I>;
                                            { n + i } -> same_as<I>;
                                            { i - n } -> same_as<I>;
                                            { i - i } -> same_as<decltype(n)>;
                                            { i[n] } -> convertible_to<iter_reference_t<I>>;
                                        };

template <class I>
using legacy_category =
    __type_pack_element<legacy_forward_iterator<I> + legacy_bidirectional_iterator<I> + legacy_random_access_iterator<I>,
                        input_iterator_tag, forward_iterator_tag, bidirectional_iterator_tag,
                        random_access_iterator_tag>;
template <class I> struct judged_category : just<legacy_category<I>> {};

template <class I> using iterator_category_in = typename I::iterator_category;
template <class I> using iterator_pointer_in = typename I::pointer;
template <class I> using iterator_reference_in = typename I::reference;
template <class I> using arrow_of = decltype(std::declval<I&>().operator->());

template <class I>
concept lacks_only_pointer = requires {
    typename I::iterator_category;
    typename I::value_type;
    typename I::difference_type;
    typename I::reference;
};

template <lacks_only_pointer I>
struct deduced_iterator_traits<I> {
    using iterator_category = typename I::iterator_category;
    using value_type = typename I::value_type;
    using difference_type = typename I::difference_type;
    using pointer = void;
    using reference = typename I::reference;
};
template <class I> requires(!lacks_only_pointer<I> && legacy_iterator<I> && !legacy_input_iterator<I>)
struct deduced_iterator_traits<I> {
    using iterator_category = output_iterator_tag;
    using value_type = void;
    using difference_type = member_or<difference_type_in, incrementable_traits<I>, void>;
    using pointer = void;
    using reference = void;
};
template <class I> requires(!lacks_only_pointer<I> && legacy_input_iterator<I>)
struct deduced_iterator_traits<I> {
    using iterator_category = typename member_type_or<iterator_category_in, I, judged_category<I>>::type;
    using value_type = typename indirectly_readable_traits<I>::value_type;
    using difference_type = typename incrementable_traits<I>::difference_type;
    using pointer = member_or<iterator_pointer_in, I, member_or<arrow_of, I, void>>;
    using reference = member_or<iterator_reference_in, I, iter_reference_t<I>>;
};

}  // namespace detail

// Moving an element out

namespace detail::move_access {

void iter_move() = delete;
template <class I> concept has_own =
    class_or_enum<I> && requires(I&& position) { iter_move(static_cast<I&&>(position)); };
template <class T> using moved = conditional_t<__is_lvalue_reference(T), __remove_reference_t(T)&&, T>;

struct dispatcher {
    template <has_own I>
    constexpr decltype(auto) operator()(I&& position) const noexcept(noexcept(iter_move(static_cast<I&&>(position)))) {
        return iter_move(static_cast<I&&>(position));
    }
    template <class I>
    constexpr moved<decltype(*std::declval<I>())> operator()(I&& position) const
        noexcept(noexcept(*static_cast<I&&>(position)))
        requires(!has_own<I>) {
        return static_cast<moved<decltype(*std::declval<I>())>>(*static_cast<I&&>(position));
    }
};

}  // namespace detail::move_access

namespace ranges {
inline namespace objects {
inline constexpr detail::move_access::dispatcher iter_move = {};
}
}  // namespace ranges

template <class I> using iter_rvalue_reference_t = decltype(ranges::iter_move(std::declval<I&>()));

// Reading and writing

namespace detail {
// A plain reference to the value type needs no common reference worked out.
template <class I>
concept reads_plainly = __is_same(__remove_cvref(iter_reference_t<I>), iter_value_t<I>) &&
                        (__is_pointer(I) || !move_access::has_own<I&> ||
                         __is_same(__remove_cvref(iter_rvalue_reference_t<I>), iter_value_t<I>));
template <class I>
concept readable = requires(const I position) {
    typename iter_value_t<I>;
    { *position } -> same_as<iter_reference_t<I>>;
} && (reads_plainly<I> || (common_reference_with<iter_reference_t<I>&&, iter_value_t<I>&> &&
                           common_reference_with<iter_reference_t<I>&&, iter_rvalue_reference_t<I>&&> &&
                           common_reference_with<iter_rvalue_reference_t<I>&&, const iter_value_t<I>&>));
}  // namespace detail

template <class I> concept indirectly_readable = detail::readable<__remove_cvref(I)>;
template <indirectly_readable I> using iter_common_reference_t =
    common_reference_t<iter_reference_t<I>, iter_value_t<I>&>;

template <class Out, class T>
concept indirectly_writable = requires(Out&& out, T&& value) {
    *out = static_cast<T&&>(value);
    *static_cast<Out&&>(out) = static_cast<T&&>(value);
    const_cast<const iter_reference_t<Out>&&>(*out) = static_cast<T&&>(value);
};

// The kinds of iterator

template <class I>
concept weakly_incrementable = movable<I> && requires(I position) {
    requires __is_signed(iter_difference_t<I>) && __is_integral(iter_difference_t<I>);
    { ++position } -> same_as<I&>;
    position++;
};
template <class I>
concept incrementable = regular<I> && weakly_incrementable<I> && requires(I position) { { position++ } -> same_as<I>; };
template <class I>
concept input_or_output_iterator = requires(I position) {
    { *position } -> detail::referenceable;
} && weakly_incrementable<I>;

template <class S, class I> concept sentinel_for =
    semiregular<S> && input_or_output_iterator<I> && detail::has_mutual_equality<S, I>;
template <class S, class I> inline constexpr bool disable_sized_sentinel_for = false;
template <class S, class I>
concept sized_sentinel_for = sentinel_for<S, I> && !disable_sized_sentinel_for<__remove_cv(S), __remove_cv(I)> &&
                             requires(const I& position, const S& end) {
                                 { end - position } -> same_as<iter_difference_t<I>>;
                                 { position - end } -> same_as<iter_difference_t<I>>;
                             };

namespace detail {
template <class I> using described_by = conditional_t<has_own_traits<I>, iterator_traits<I>, I>;
// An iterator that makes no claim is judged by its operators.
template <class I>
using claimed_concept =
    member_or<iterator_concept_in, described_by<I>,
              member_or<iterator_category_in, described_by<I>,
                        conditional_t<has_own_traits<I>, void, random_access_iterator_tag>>>;
template <class I, class Tag> concept claims = __is_base_of(Tag, claimed_concept<I>);
}  // namespace detail

template <class I> concept input_iterator =
    input_or_output_iterator<I> && indirectly_readable<I> && detail::claims<I, input_iterator_tag>;
template <class I, class T>
concept output_iterator = input_or_output_iterator<I> && indirectly_writable<I, T> &&
                          requires(I position, T&& value) { *position++ = static_cast<T&&>(value); };
template <class I>
concept forward_iterator =
    input_iterator<I> && detail::claims<I, forward_iterator_tag> && incrementable<I> && sentinel_for<I, I>;
template <class I>
concept bidirectional_iterator =
    forward_iterator<I> && detail::claims<I, bidirectional_iterator_tag> && requires(I position) {
        { --position } -> same_as<I&>;
        { position-- } -> same_as<I>;
    };
template <class I>
concept random_access_iterator =
    bidirectional_iterator<I> && detail::claims<I, random_access_iterator_tag> && totally_ordered<I> &&
    sized_sentinel_for<I, I> && requires(I position, const I fixed, const iter_difference_t<I> n) {
        { position += n } -> same_as<I&>;
        { position -= n } -> same_as<I&>;
        { fixed + n } -> same_as<I>;
        { n + fixed } -> same_as<I>;
        { fixed - n } -> same_as<I>;
        { fixed[n] } -> same_as<iter_reference_t<I>>;
    };
template <class I>
concept contiguous_iterator = random_access_iterator<I> && detail::claims<I, contiguous_iterator_tag> &&
                              __is_lvalue_reference(iter_reference_t<I>) &&
                              same_as<iter_value_t<I>, __remove_cvref(iter_reference_t<I>)> &&
                              requires(const I& position) {
                                  { std::to_address(position) } -> same_as<add_pointer_t<iter_reference_t<I>>>;
                              };

struct default_sentinel_t {};
inline constexpr default_sentinel_t default_sentinel = {};

struct unreachable_sentinel_t {
    template <weakly_incrementable I> friend constexpr bool operator==(unreachable_sentinel_t, const I&) noexcept {
        return false;
    }
};
inline constexpr unreachable_sentinel_t unreachable_sentinel = {};

}  // namespace std
#endif
