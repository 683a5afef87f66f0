// An iterator or its sentinel, as one type.
#pragma once
#include <bits/adapted_iterator.h>
#include <bits/uninitialized.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {
// Keeps a value that an iterator made, for `->` or for `*i++`.
template <class T>
struct kept_value {
    T value;

    constexpr const T* operator->() const noexcept { return __builtin_addressof(value); }
    constexpr const T& operator*() const noexcept { return value; }
};
template <class I>
concept can_keep_value = indirectly_readable<I> && constructible_from<iter_value_t<I>, iter_reference_t<I>>;
}  // namespace detail

template <input_or_output_iterator I, sentinel_for<I> S> requires(!same_as<I, S> && copyable<I>)
class common_iterator {
    template <input_or_output_iterator J, sentinel_for<J> T> requires(!same_as<J, T> && copyable<J>)
    friend class common_iterator;

    union {
        I current;
        S end;
    };
    bool is_end;

    template <class Other>
    constexpr void construct_from(const Other& other) {
        is_end = other.is_end;
        if (is_end) std::construct_at(__builtin_addressof(end), other.end);
        else std::construct_at(__builtin_addressof(current), other.current);
    }
    template <class Other>
    constexpr common_iterator& assign(const Other& other) {
        if (is_end != other.is_end) destroy(), construct_from(other);
        else if (is_end) end = other.end;
        else current = other.current;
        return *this;
    }
    constexpr void destroy() noexcept { is_end ? end.~S() : current.~I(); }

    template <class Other>
    constexpr bool equals(const Other& other) const {
        if (is_end != other.is_end) return is_end ? other.current == end : current == other.end;
        if constexpr (equality_comparable_with<I, decltype(other.current)>) return is_end || current == other.current;
        else return true;
    }
    template <class Other>
    constexpr auto distance_from(const Other& other) const -> iter_difference_t<decltype(other.current)> {
        if (is_end) return other.is_end ? 0 : end - other.current;
        return other.is_end ? current - other.end : current - other.current;
    }
    template <class Other> constexpr void swap_element(const Other& other) const {
        ranges::iter_swap(current, other.current);
    }

public:
    constexpr common_iterator() requires default_initializable<I> : current(), is_end(false) {}
    constexpr common_iterator(I position) : current(std::move(position)), is_end(false) {}
    constexpr common_iterator(S last) : end(std::move(last)), is_end(true) {}
    constexpr common_iterator(const common_iterator& other) { construct_from(other); }
    template <class J, class T> requires(convertible_to<const J&, I> && convertible_to<const T&, S>)
    constexpr common_iterator(const common_iterator<J, T>& other) {
        construct_from(other);
    }
    constexpr common_iterator& operator=(const common_iterator& other) { return assign(other); }
    template <class J, class T>
        requires(convertible_to<const J&, I> && convertible_to<const T&, S> && assignable_from<I&, const J&> &&
                 assignable_from<S&, const T&>)
    constexpr common_iterator& operator=(const common_iterator<J, T>& other) {
        return assign(other);
    }
    constexpr ~common_iterator() { destroy(); }

    constexpr decltype(auto) operator*() { return *current; }
    constexpr decltype(auto) operator*() const requires requires(const I& position) { *position; } { return *current; }
    constexpr auto operator->() const
        requires(indirectly_readable<const I> &&
                 (detail::has_arrow<const I> || __is_reference(iter_reference_t<I>) || detail::can_keep_value<I>)) {
        if constexpr (detail::has_arrow<const I>) {
            return current;
        } else if constexpr (__is_reference(iter_reference_t<I>)) {
            auto&& element = *current;
            return __builtin_addressof(element);
        } else {
            return detail::kept_value<iter_value_t<I>>{iter_value_t<I>(*current)};
        }
    }

    constexpr common_iterator& operator++() {
        ++current;
        return *this;
    }
    constexpr decltype(auto) operator++(int) {
        if constexpr (forward_iterator<I>) {
            return common_iterator(current++);
        } else if constexpr (requires(I& position) { *position++; } || !detail::can_keep_value<I> ||
                             !requires { requires move_constructible<iter_value_t<I>>; }) {
            return current++;
        } else {
            detail::kept_value<iter_value_t<I>> old{iter_value_t<I>(*current)};
            ++current;
            return old;
        }
    }

    template <class J, sentinel_for<I> T> requires sentinel_for<S, J>
    friend constexpr bool operator==(const common_iterator& a, const common_iterator<J, T>& b) {
        return a.equals(b);
    }
    template <sized_sentinel_for<I> J, sized_sentinel_for<I> T> requires sized_sentinel_for<S, J>
    friend constexpr iter_difference_t<J> operator-(const common_iterator& a, const common_iterator<J, T>& b) {
        return a.distance_from(b);
    }

    friend constexpr decltype(auto) iter_move(const common_iterator& position) noexcept(
        noexcept(ranges::iter_move(std::declval<const I&>())))
        requires input_iterator<I> {
        return ranges::iter_move(position.current);
    }
    template <indirectly_swappable<I> J, class T>
    friend constexpr void iter_swap(const common_iterator& a, const common_iterator<J, T>& b) noexcept(
        noexcept(ranges::iter_swap(std::declval<const I&>(), std::declval<const J&>()))) {
        a.swap_element(b);
    }
};

template <class I, class S>
struct incrementable_traits<common_iterator<I, S>> {
    using difference_type = iter_difference_t<I>;
};

template <input_iterator I, class S>
struct iterator_traits<common_iterator<I, S>> {
    using iterator_concept = conditional_t<forward_iterator<I>, forward_iterator_tag, input_iterator_tag>;
    using iterator_category =
        conditional_t<__is_base_of(forward_iterator_tag, detail::member_or<detail::category_of, I, void>),
                      forward_iterator_tag, input_iterator_tag>;
    using value_type = iter_value_t<I>;
    using difference_type = iter_difference_t<I>;
    using pointer = detail::member_or<detail::arrow_of, const common_iterator<I, S>, void>;
    using reference = iter_reference_t<I>;
};

}  // namespace std
#endif
