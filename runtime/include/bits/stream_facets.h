// How the runtime's streams call a program's own facets. Only a program that puts one in a locale compiles this.
#pragma once
#include <bits/number_facets.h>
#include <istream>
#include <limits>

namespace std {
namespace detail {

// A formatted operation on a stream, around `operate`, which yields the bits to set.
template <class Stream, class Operation>
Stream& guarded_operation(Stream& stream, Operation operate) {
    typename Stream::sentry is_ready(stream);
    if (!is_ready) return stream;
    ios_base::iostate state = ios_base::goodbit;
    try {
        state = operate();
    } catch (...) {
        try {
            stream.setstate(ios_base::badbit);
        } catch (...) {
            // The first exception is the one to pass on.
        }
        if (stream.exceptions() & ios_base::badbit) throw;
    }
    stream.setstate(state);
    return stream;
}

// The runtime has the same struct.
struct stream_facets {
    size_t character_width;
    void* (*put_number)(void* out, number_kind, const void* value);
    void* (*get_number)(void* in, number_kind, void* value);
    bool (*is_space)(const ios_base* stream, int character);
    void (*punctuate)(const locale& chosen, const char* classic, size_t size, wstring& localized);
};

template <class Char>
void* put_through_facet(void* target, number_kind kind, const void* value) {
    basic_ostream<Char>& out = *static_cast<basic_ostream<Char>*>(target);
    return &detail::guarded_operation(out, [&] {
        const auto& facet = std::use_facet<num_put<Char>>(out.getloc());
        ostreambuf_iterator<Char> end(out);
        Char fill = out.fill();
        switch (kind) {
        case number_kind::as_bool: end = facet.put(end, out, fill, *(const bool*)value); break;
        case number_kind::as_long: end = facet.put(end, out, fill, *(const long*)value); break;
        case number_kind::as_unsigned_long: end = facet.put(end, out, fill, *(const unsigned long*)value); break;
        case number_kind::as_double: end = facet.put(end, out, fill, *(const double*)value); break;
        case number_kind::as_long_double: end = facet.put(end, out, fill, *(const long double*)value); break;
        default: end = facet.put(end, out, fill, *(const void* const*)value);
        }
        return end.failed() ? ios_base::badbit : ios_base::goodbit;
    });
}

// The facet has no overloads for `short` and `int`, so they are read as `long`.
template <class T>
void store_clamped(void* value, long number, ios_base::iostate& state) {
    long clamped = std::min<long>(std::max<long>(number, numeric_limits<T>::min()), numeric_limits<T>::max());
    if (clamped != number) state |= ios_base::failbit;
    *static_cast<T*>(value) = T(clamped);
}

template <class Char>
void* get_through_facet(void* source, number_kind kind, void* value) {
    basic_istream<Char>& in = *static_cast<basic_istream<Char>*>(source);
    return &detail::guarded_operation(in, [&] {
        const auto& facet = std::use_facet<num_get<Char>>(in.getloc());
        istreambuf_iterator<Char> first(in), last;
        ios_base::iostate state = ios_base::goodbit;
        long number = 0;
        switch (kind) {
        case number_kind::as_bool: facet.get(first, last, in, state, *(bool*)value); break;
        case number_kind::as_unsigned_short: facet.get(first, last, in, state, *(unsigned short*)value); break;
        case number_kind::as_unsigned_int: facet.get(first, last, in, state, *(unsigned*)value); break;
        case number_kind::as_long: facet.get(first, last, in, state, *(long*)value); break;
        case number_kind::as_unsigned_long: facet.get(first, last, in, state, *(unsigned long*)value); break;
        case number_kind::as_float: facet.get(first, last, in, state, *(float*)value); break;
        case number_kind::as_double: facet.get(first, last, in, state, *(double*)value); break;
        case number_kind::as_long_double: facet.get(first, last, in, state, *(long double*)value); break;
        case number_kind::as_pointer: facet.get(first, last, in, state, *(void**)value); break;
        default:
            facet.get(first, last, in, state, number);
            if (kind == number_kind::as_short) detail::store_clamped<short>(value, number, state);
            else detail::store_clamped<int>(value, number, state);
        }
        return state;
    });
}

template <class Char>
bool is_space_in_locale(const ios_base* stream, int character) {
    return std::isspace(Char(character), stream->getloc());
}

// For `format`: rewrites "true", "false" or the digits of a number. Each Char becomes one wchar_t.
template <class Char>
void punctuate(const locale& chosen, const char* classic, size_t size, wstring& localized) {
    const numpunct<Char>& marks = std::use_facet<numpunct<Char>>(chosen);
    string_view text(classic, size);
    if (text == "true" || text == "false") {
        for (Char character : text == "true" ? marks.truename() : marks.falsename()) localized.push_back(character);
        return;
    }
    // An exponent always has a sign, just after its letter.
    size_t whole = std::min(std::min(text.find('.'), text.find_first_of("+-") - 1), size);
    for (char character : text) localized.push_back(character == '.' ? marks.decimal_point() : Char(character));
    string groups = marks.grouping();
    for (size_t index = 0; index < groups.size(); index += index + 1 < groups.size()) {
        char group = groups[index];
        if (group <= 0 || group == numeric_limits<char>::max() || size_t(group) >= whole) break;
        localized.insert(whole -= group, 1, marks.thousands_sep());
    }
}

template <class Char>
const stream_facets* facets_for_streams() {
    static const stream_facets facets = {sizeof(Char), put_through_facet<Char>, get_through_facet<Char>,
                                         is_space_in_locale<Char>, punctuate<Char>};
    return &facets;
}

}  // namespace detail
}  // namespace std
