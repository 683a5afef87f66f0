// The searches and comparisons that string and string_view share. A search gives an index, or npos.
#pragma once
#include <bits/char_traits.h>
#include <bits/throw.h>

namespace std::detail {

// How many characters of a text of `size` the range (position, count) covers.
constexpr size_t clamp_count(size_t size, size_t position, size_t count, const char* message) {
    if (position > size) detail::throw_out_of_range(message, position, size);
    return count < size - position ? count : size - position;
}

template <class Traits, class Char>
constexpr int compare_texts(const Char* left, size_t left_size, const Char* right, size_t right_size) noexcept {
    if constexpr (__is_same(Traits, char_traits<char>)) {
        // The first bytes mostly decide, which spares a call.
        int first = left_size && right_size ? (unsigned char)*left - (unsigned char)*right : 0;
        if (first != 0) return first;
    }
    int order = Traits::compare(left, right, left_size < right_size ? left_size : right_size);
    if (order != 0) return order;
    ptrdiff_t difference = left_size - right_size;
    return difference == int(difference) ? int(difference) : difference < 0 ? -1 : 1;
}

template <class Traits, class Char>
constexpr size_t find_character(const Char* text, size_t size, Char wanted, size_t from) noexcept {
    const Char* found = from < size ? Traits::find(text + from, size - from, wanted) : nullptr;
    return found ? found - text : -1;
}

template <class Traits, class Char>
constexpr size_t find_text(const Char* text, size_t size, const Char* part, size_t from, size_t count) noexcept {
    if (count > size || from > size - count) return -1;
    if (count == 0) return from;
    for (;; ++from) {
        from = detail::find_character<Traits>(text, size - count + 1, part[0], from);
        if (from == size_t(-1) || Traits::compare(text + from, part, count) == 0) return from;
    }
}

template <class Traits, class Char>
constexpr size_t find_last_text(const Char* text, size_t size, const Char* part, size_t from, size_t count) noexcept {
    if (count > size) return -1;
    if (from > size - count) from = size - count;
    while (from != size_t(-1) && Traits::compare(text + from, part, count) != 0) --from;
    return from;
}

enum set_search { first_in_set = 0, first_not_in_set = 1, last_in_set = 2, last_not_in_set = 3 };

template <class Traits, class Char>
constexpr size_t find_by_set(const Char* text, size_t size, const Char* set, size_t from, size_t count,
                             set_search search) noexcept {
    bool goes_back = search >= last_in_set, wants_member = search % 2 == 0;
    if (goes_back && from >= size) from = size - 1;
    for (; from < size; from += goes_back ? -1 : 1) {
        if ((Traits::find(set, count, text[from]) != nullptr) == wants_member) return from;
    }
    return -1;
}

}  // namespace std::detail
