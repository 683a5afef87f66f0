// Iterators that read from and write to streams.
#pragma once
#include <bits/iterator_concepts.h>
#include <bits/iterator_traits.h>
#include <iosfwd>
#include <streambuf>

namespace std {

namespace detail {
#if __cplusplus >= 202002L
using end_of_input = default_sentinel_t;
#else
enum class end_of_input {};
#endif
}  // namespace detail

inline namespace __minicpp {

template <class T, class Char = char, class Traits = char_traits<Char>, class Distance = ptrdiff_t>
class istream_iterator : public iterator<input_iterator_tag, T, Distance, const T*, const T&> {
    basic_istream<Char, Traits>* stream;  // Null after a failed read, as in the end iterator.
    T value;

public:
    using char_type = Char;
    using traits_type = Traits;
    using istream_type = basic_istream<Char, Traits>;

    constexpr istream_iterator() : stream(nullptr), value() {}
    constexpr istream_iterator(detail::end_of_input) : istream_iterator() {}
    istream_iterator(istream_type& source) : stream(__builtin_addressof(source)), value() { ++*this; }

    const T& operator*() const { return value; }
    const T* operator->() const { return __builtin_addressof(value); }
    istream_iterator& operator++() {
        if (stream && !(*stream >> value)) stream = nullptr;
        return *this;
    }
    istream_iterator operator++(int) {
        istream_iterator old = *this;
        ++*this;
        return old;
    }

    // This is for `==`.
    bool reads_as(const istream_iterator& other) const { return stream == other.stream; }
};

template <class T, class Char, class Traits, class Distance>
bool operator==(const istream_iterator<T, Char, Traits, Distance>& a,
                const istream_iterator<T, Char, Traits, Distance>& b) {
    return a.reads_as(b);
}
template <class T, class Char, class Traits, class Distance>
bool operator!=(const istream_iterator<T, Char, Traits, Distance>& a,
                const istream_iterator<T, Char, Traits, Distance>& b) {
    return !a.reads_as(b);
}

template <class T, class Char = char, class Traits = char_traits<Char>>
class ostream_iterator : public iterator<output_iterator_tag, void, void, void, void> {
    basic_ostream<Char, Traits>* stream;
    const Char* delimiter;

public:
    using char_type = Char;
    using traits_type = Traits;
    using ostream_type = basic_ostream<Char, Traits>;
    using difference_type = detail::output_difference;

    ostream_iterator(ostream_type& target, const Char* separator = nullptr) : stream(__builtin_addressof(target)), delimiter(separator) {}

    ostream_iterator& operator=(const T& value) {
        *stream << value;
        if (delimiter) *stream << delimiter;
        return *this;
    }
    ostream_iterator& operator*() { return *this; }
    ostream_iterator& operator++() { return *this; }
    ostream_iterator& operator++(int) { return *this; }
};

template <class Char, class Traits>
class istreambuf_iterator : public iterator<input_iterator_tag, Char, ptrdiff_t, Char*, Char> {
    mutable basic_streambuf<Char, Traits>* buffer;  // Null once its end has been seen.
    // The character that `it++` has already taken out of the buffer, or end of file.
    typename Traits::int_type taken = Traits::eof();

    typename Traits::int_type peek() const {
        if (!buffer || taken != Traits::eof()) return taken;
        typename Traits::int_type next = buffer->sgetc();
        if (next == Traits::eof()) buffer = nullptr;
        return next;
    }

public:
    using char_type = Char;
    using traits_type = Traits;
    using int_type = typename Traits::int_type;
    using streambuf_type = basic_streambuf<Char, Traits>;
    using istream_type = basic_istream<Char, Traits>;

    constexpr istreambuf_iterator() noexcept : buffer(nullptr) {}
    constexpr istreambuf_iterator(detail::end_of_input) noexcept : buffer(nullptr) {}
    istreambuf_iterator(istream_type& source) noexcept : buffer(source.rdbuf()) {}
    istreambuf_iterator(streambuf_type* source) noexcept : buffer(source) {}

    Char operator*() const { return Char(peek()); }
    istreambuf_iterator& operator++() {
        buffer->sbumpc();
        taken = Traits::eof();
        return *this;
    }
    istreambuf_iterator operator++(int) {
        istreambuf_iterator old = *this;
        old.taken = buffer->sbumpc();
        taken = Traits::eof();
        return old;
    }

    bool equal(const istreambuf_iterator& other) const {
        return (peek() == Traits::eof()) == (other.peek() == Traits::eof());
    }
};

template <class Char, class Traits>
bool operator==(const istreambuf_iterator<Char, Traits>& a, const istreambuf_iterator<Char, Traits>& b) {
    return a.equal(b);
}
template <class Char, class Traits>
bool operator!=(const istreambuf_iterator<Char, Traits>& a, const istreambuf_iterator<Char, Traits>& b) {
    return !a.equal(b);
}

template <class Char, class Traits>
class ostreambuf_iterator : public iterator<output_iterator_tag, void, void, void, void> {
    basic_streambuf<Char, Traits>* buffer;  // Null after a failed write.

public:
    using char_type = Char;
    using traits_type = Traits;
    using streambuf_type = basic_streambuf<Char, Traits>;
    using ostream_type = basic_ostream<Char, Traits>;
    using difference_type = detail::output_difference;

    ostreambuf_iterator(ostream_type& target) noexcept : buffer(target.rdbuf()) {}
    ostreambuf_iterator(streambuf_type* target) noexcept : buffer(target) {}

    ostreambuf_iterator& operator=(Char character) {
        if (buffer && buffer->sputc(character) == Traits::eof()) buffer = nullptr;
        return *this;
    }
    ostreambuf_iterator& operator*() { return *this; }
    ostreambuf_iterator& operator++() { return *this; }
    ostreambuf_iterator& operator++(int) { return *this; }
    bool failed() const noexcept { return buffer == nullptr; }
};

}  // namespace __minicpp

#if __cplusplus >= 202002L
template <class T, class Char, class Traits, class Distance>
bool operator==(const istream_iterator<T, Char, Traits, Distance>& position, default_sentinel_t) {
    return position == istream_iterator<T, Char, Traits, Distance>();
}
template <class Char, class Traits>
bool operator==(const istreambuf_iterator<Char, Traits>& position, default_sentinel_t) {
    return position.equal({});
}
#endif

}  // namespace std
