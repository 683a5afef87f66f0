// The values that can be read from a stream.
#pragma once
#include <bits/ranges/adaptor.h>
#include <iosfwd>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <movable T, class Char, class Traits = char_traits<Char>>
    requires(default_initializable<T> && requires(basic_istream<Char, Traits>& stream, T& value) { stream >> value; })
class basic_istream_view : public view_interface<basic_istream_view<T, Char, Traits>> {
    basic_istream<Char, Traits>* stream;
    T value = T();

    struct iterator : detail::iterator_facade<iterator, detail::single_pass, T&, ptrdiff_t> {
        basic_istream_view* parent;

        constexpr explicit iterator(basic_istream_view& view) noexcept : parent(&view) {}
        iterator(iterator&&) = default;
        iterator& operator=(iterator&&) = default;

        T& operator*() const { return parent->value; }
        void next() { *parent->stream >> parent->value; }
        bool operator==(default_sentinel_t) const { return !*parent->stream; }
    };

public:
    constexpr explicit basic_istream_view(basic_istream<Char, Traits>& source) : stream(__builtin_addressof(source)) {}

    iterator begin() {
        *stream >> value;
        return iterator(*this);
    }
    constexpr default_sentinel_t end() const noexcept { return default_sentinel; }
};

template <class T> using istream_view = basic_istream_view<T, char>;
template <class T> using wistream_view = basic_istream_view<T, wchar_t>;

}  // namespace ranges

namespace detail {
template <class T>
struct istream_adaptor {
    template <class Char, class Traits>
    constexpr auto operator()(basic_istream<Char, Traits>& source) const
        -> decltype(ranges::basic_istream_view<T, Char, Traits>(source)) {
        return ranges::basic_istream_view<T, Char, Traits>(source);
    }
};
}  // namespace detail

namespace ranges::views {
template <class T> inline constexpr detail::istream_adaptor<T> istream = {};
}

}  // namespace std
#endif
