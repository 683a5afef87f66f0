// Iterators that count their steps, that unite an iterator with its sentinel, and that only read.
#pragma once
#include <bits/move_iterator.h>
#include <bits/ranges/iterator_facade.h>
#include <bits/uninitialized.h>

#if __cplusplus >= 202002L
namespace std {

template <input_or_output_iterator I>
class counted_iterator
    : public detail::iterator_adaptor<counted_iterator<I>, I, detail::traversal_of<I>, iter_reference_t<I>,
                                      detail::member_or<iter_value_t, I, void>> {
    iter_difference_t<I> length = 0;

public:
    using iterator_type = I;

    counted_iterator() = default;
    constexpr counted_iterator(I first, iter_difference_t<I> count)
        : counted_iterator::iterator_adaptor(std::move(first)), length(count) {}

    constexpr iter_difference_t<I> count() const noexcept { return length; }
    constexpr decltype(auto) operator*() const { return *const_cast<I&>(this->current); }

    constexpr void next() { ++this->current, --length; }
    constexpr void previous() { --this->current, ++length; }
    constexpr void advance(iter_difference_t<I> steps) { this->current += steps, length -= steps; }
    constexpr bool equals(const counted_iterator& other) const { return length == other.length; }

    friend constexpr bool operator==(const counted_iterator& position, default_sentinel_t) noexcept {
        return position.length == 0;
    }
    friend constexpr iter_difference_t<I> operator-(const counted_iterator& position, default_sentinel_t) noexcept {
        return -position.length;
    }
    friend constexpr iter_difference_t<I> operator-(default_sentinel_t, const counted_iterator& position) noexcept {
        return position.length;
    }
    friend constexpr decltype(auto) iter_move(const counted_iterator& position)
        requires input_iterator<I> {
        return ranges::iter_move(position.current);
    }
};

template <input_or_output_iterator I, sentinel_for<I> S>
class common_iterator {
    union {
        I current;
        S end;
    };
    bool is_end;

public:
    using iterator_concept = conditional_t<forward_iterator<I>, forward_iterator_tag, input_iterator_tag>;
    using iterator_category = conditional_t<__is_reference(iter_reference_t<I>), iterator_concept, input_iterator_tag>;
    using value_type = detail::member_or<iter_value_t, I, void>;
    using difference_type = iter_difference_t<I>;
    using reference = iter_reference_t<I>;
    using pointer = void;

    constexpr common_iterator() requires default_initializable<I> : current(), is_end(false) {}
    constexpr common_iterator(I position) : current(std::move(position)), is_end(false) {}
    constexpr common_iterator(S last) : end(std::move(last)), is_end(true) {}
    constexpr common_iterator(const common_iterator& other) : is_end(other.is_end) {
        if (is_end) std::construct_at(&end, other.end);
        else std::construct_at(&current, other.current);
    }
    constexpr common_iterator& operator=(common_iterator other) {
        this->~common_iterator();
        return *std::construct_at(this, other);
    }
    constexpr ~common_iterator() { is_end ? end.~S() : current.~I(); }

    constexpr decltype(auto) operator*() const { return *const_cast<I&>(current); }
    constexpr const I& operator->() const { return current; }
    constexpr common_iterator& operator++() { return ++current, *this; }
    constexpr auto operator++(int) {
        if constexpr (forward_iterator<I>) return common_iterator(current++);
        else return current++;
    }

    friend constexpr bool operator==(const common_iterator& a, const common_iterator& b) {
        if (a.is_end != b.is_end) return a.is_end ? b.current == a.end : a.current == b.end;
        if constexpr (equality_comparable<I>) return a.is_end || a.current == b.current;
        else return true;
    }
    friend constexpr difference_type operator-(const common_iterator& a, const common_iterator& b)
        requires(sized_sentinel_for<I, I> && sized_sentinel_for<S, I>) {
        return a.is_end ? (b.is_end ? 0 : a.end - b.current) : b.is_end ? a.current - b.end : a.current - b.current;
    }
};

template <semiregular S>
class move_sentinel {
    S last = S();

public:
    move_sentinel() = default;
    constexpr explicit move_sentinel(S end) : last(std::move(end)) {}
    constexpr S base() const { return last; }

    template <class I> friend constexpr bool operator==(const move_iterator<I>& position, const move_sentinel& end) {
        return position.base() == end.last;
    }
};

template <indirectly_readable I> using iter_const_reference_t =
    common_reference_t<const iter_value_t<I>&&, iter_reference_t<I>>;

template <input_iterator I>
class basic_const_iterator : public detail::iterator_adaptor<basic_const_iterator<I>, I, detail::traversal_of<I>,
                                                             iter_const_reference_t<I>, iter_value_t<I>> {
public:
    basic_const_iterator() = default;
    constexpr basic_const_iterator(I position) : basic_const_iterator::iterator_adaptor(std::move(position)) {}

    constexpr iter_const_reference_t<I> operator*() const {
        return static_cast<iter_const_reference_t<I>>(*this->current);
    }
    constexpr const auto* operator->() const { return __builtin_addressof(*this->current); }
};

}  // namespace std
#endif
