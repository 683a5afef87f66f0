// The facets that write and read numbers. The runtime converts as in the classic locale, and they add the punctuation.
#pragma once
#include <bits/ctype.h>

namespace std {
namespace detail {

enum class number_kind {
    as_bool, as_short, as_unsigned_short, as_int, as_unsigned_int, as_long, as_unsigned_long, as_float, as_double,
    as_long_double, as_pointer
};

string write_classic_number(const ios_base& format, number_kind,
                            const void* value) asm("__minicpp_write_classic_number");
// Yields false unless all of the text is a number that fits.
bool read_classic_number(const string& text, int base_flags, number_kind, void* value) noexcept
    asm("__minicpp_read_classic_number");
// Whether `text` and then `next` could be the start of a number.
bool continues_number(const string& text, char next, int base_flags, number_kind) noexcept
    asm("__minicpp_continues_number");

}  // namespace detail

inline namespace __minicpp {

template <class Char>
class numpunct : public locale::facet {
public:
    using char_type = Char;
    using string_type = basic_string<Char>;
    using stream_character = Char;
    static inline locale::id id{locale::numeric, detail::classic_facet<numpunct>};

    explicit numpunct(size_t references = 0) : locale::facet(references) {}

    Char decimal_point() const { return do_decimal_point(); }
    Char thousands_sep() const { return do_thousands_sep(); }
    string grouping() const { return do_grouping(); }
    string_type truename() const { return do_truename(); }
    string_type falsename() const { return do_falsename(); }

protected:
    virtual Char do_decimal_point() const { return '.'; }
    virtual Char do_thousands_sep() const { return ','; }
    virtual string do_grouping() const { return string(); }
    virtual string_type do_truename() const { return detail::widened<Char>("true"); }
    virtual string_type do_falsename() const { return detail::widened<Char>("false"); }
};

template <class Char>
class numpunct_byname : public detail::named_facet<numpunct<Char>> {
public:
    using detail::named_facet<numpunct<Char>>::named_facet;
};

template <class Char, class Output = ostreambuf_iterator<Char>>
class num_put : public locale::facet {
    using kind = detail::number_kind;

    Output put_number(Output out, ios_base& stream, Char fill, kind type, const void* value) const {
        const string plain = detail::write_classic_number(stream, type, value);
        const locale loc = stream.getloc();
        const auto& punctuation = std::use_facet<numpunct<Char>>(loc);
        const string grouping = type == kind::as_pointer ? string() : punctuation.grouping();

        size_t prefix = plain[0] == '-' || plain[0] == '+';
        bool is_hex = plain[prefix] == '0' && (plain[prefix + 1] | 0x20) == 'x';
        size_t digits = prefix + 2 * is_hex, digits_end = digits;
        int base = type <= kind::as_unsigned_long ? 16 : 10;
        while (detail::digit_value(plain[digits_end]) < base) ++digits_end;

        basic_string<Char> text;
        for (size_t index = 0; index < plain.size(); ++index) {
            bool is_inside = index > digits && index < digits_end;
            if (is_inside && detail::starts_group(grouping, digits_end - index)) text += punctuation.thousands_sep();
            text += plain[index] == '.' ? punctuation.decimal_point()
                                        : std::use_facet<ctype<Char>>(loc).widen(plain[index]);
        }
        return detail::put_padded(out, stream, fill, text, prefix ? prefix : digits);
    }

public:
    using char_type = Char;
    using iter_type = Output;
    using stream_character = Char;
    static inline locale::id id{locale::numeric, detail::classic_facet<num_put>};

    explicit num_put(size_t references = 0) : locale::facet(references) {}

    Output put(Output out, ios_base& stream, Char fill, bool value) const { return do_put(out, stream, fill, value); }
    Output put(Output out, ios_base& stream, Char fill, long value) const { return do_put(out, stream, fill, value); }
    Output put(Output out, ios_base& stream, Char fill, long long value) const {
        return do_put(out, stream, fill, value);
    }
    Output put(Output out, ios_base& stream, Char fill, unsigned long value) const {
        return do_put(out, stream, fill, value);
    }
    Output put(Output out, ios_base& stream, Char fill, unsigned long long value) const {
        return do_put(out, stream, fill, value);
    }
    Output put(Output out, ios_base& stream, Char fill, double value) const { return do_put(out, stream, fill, value); }
    Output put(Output out, ios_base& stream, Char fill, long double value) const {
        return do_put(out, stream, fill, value);
    }
    Output put(Output out, ios_base& stream, Char fill, const void* value) const {
        return do_put(out, stream, fill, value);
    }

protected:
    virtual Output do_put(Output out, ios_base& stream, Char fill, bool value) const {
        if (!(int(stream.flags()) & ios_base::boolalpha)) return do_put(out, stream, fill, long(value));
        const auto& punctuation = std::use_facet<numpunct<Char>>(stream.getloc());
        return detail::put_padded(out, stream, fill, value ? punctuation.truename() : punctuation.falsename(), 0);
    }
    virtual Output do_put(Output out, ios_base& stream, Char fill, long value) const {
        return put_number(out, stream, fill, kind::as_long, &value);
    }
    virtual Output do_put(Output out, ios_base& stream, Char fill, long long value) const {
        return put_number(out, stream, fill, kind::as_long, &value);
    }
    virtual Output do_put(Output out, ios_base& stream, Char fill, unsigned long value) const {
        return put_number(out, stream, fill, kind::as_unsigned_long, &value);
    }
    virtual Output do_put(Output out, ios_base& stream, Char fill, unsigned long long value) const {
        return put_number(out, stream, fill, kind::as_unsigned_long, &value);
    }
    virtual Output do_put(Output out, ios_base& stream, Char fill, double value) const {
        return put_number(out, stream, fill, kind::as_double, &value);
    }
    virtual Output do_put(Output out, ios_base& stream, Char fill, long double value) const {
        return put_number(out, stream, fill, kind::as_long_double, &value);
    }
    virtual Output do_put(Output out, ios_base& stream, Char fill, const void* value) const {
        return put_number(out, stream, fill, kind::as_pointer, &value);
    }
};

template <class Char, class Input = istreambuf_iterator<Char>>
class num_get : public locale::facet {
    using kind = detail::number_kind;
    using state = ios_base::iostate;

    Input get_number(Input in, Input end, ios_base& stream, state& error, kind type, void* value) const {
        const locale loc = stream.getloc();
        const auto& punctuation = std::use_facet<numpunct<Char>>(loc);
        const string grouping = punctuation.grouping();
        int base_flags = int(stream.flags()) & ios_base::basefield;

        // `sizes` counts the digits of each group, up to the point.
        string plain, sizes(1, 0);
        for (bool is_whole_part = true; in != end; ++in) {
            Char character = *in;
            bool is_point = character == punctuation.decimal_point();
            if (!is_point && is_whole_part && !grouping.empty() && character == punctuation.thousands_sep()) {
                sizes += char(0);
                continue;
            }
            char next = is_point           ? '.'
                        : character == '.' ? '?'
                                           : std::use_facet<ctype<Char>>(loc).narrow(character, '?');
            if (!detail::continues_number(plain, next, base_flags, type)) break;
            plain += next;
            is_whole_part &= !is_point && !(type >= kind::as_float && (next | 0x20) == 'e');
            if (is_whole_part && detail::digit_value(next) < 16) ++sizes.back();
            else if (is_whole_part) sizes.back() = 0;
        }
        bool is_number = detail::read_classic_number(plain, base_flags, type, value);
        if (!is_number || !detail::fits_grouping(grouping, sizes)) error = ios_base::failbit;
        if (in == end) error |= ios_base::eofbit;
        return in;
    }

public:
    using char_type = Char;
    using iter_type = Input;
    using stream_character = Char;
    static inline locale::id id{locale::numeric, detail::classic_facet<num_get>};

    explicit num_get(size_t references = 0) : locale::facet(references) {}

    Input get(Input in, Input end, ios_base& stream, state& error, bool& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, unsigned short& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, unsigned& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, long& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, long long& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, unsigned long& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, unsigned long long& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, float& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, double& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, long double& value) const {
        return do_get(in, end, stream, error, value);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, void*& value) const {
        return do_get(in, end, stream, error, value);
    }

protected:
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, bool& value) const {
        long number = 0;
        if (int(stream.flags()) & ios_base::boolalpha) {
            const auto& punctuation = std::use_facet<numpunct<Char>>(stream.getloc());
            const basic_string<Char> names[] = {punctuation.falsename(), punctuation.truename()};
            number = detail::read_keyword(in, end, names, 2, detail::by_equality());
            error = in == end ? ios_base::eofbit : ios_base::goodbit;
            value = number == 1;
        } else {
            in = do_get(in, end, stream, error, number);
            value = number != 0;
        }
        if (number != 0 && number != 1) error |= ios_base::failbit;
        return in;
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, unsigned short& value) const {
        return get_number(in, end, stream, error, kind::as_unsigned_short, &value);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, unsigned& value) const {
        return get_number(in, end, stream, error, kind::as_unsigned_int, &value);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, long& value) const {
        return get_number(in, end, stream, error, kind::as_long, &value);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, long long& value) const {
        return get_number(in, end, stream, error, kind::as_long, &value);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, unsigned long& value) const {
        return get_number(in, end, stream, error, kind::as_unsigned_long, &value);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, unsigned long long& value) const {
        return get_number(in, end, stream, error, kind::as_unsigned_long, &value);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, float& value) const {
        return get_number(in, end, stream, error, kind::as_float, &value);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, double& value) const {
        return get_number(in, end, stream, error, kind::as_double, &value);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, long double& value) const {
        return get_number(in, end, stream, error, kind::as_long_double, &value);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, void*& value) const {
        return get_number(in, end, stream, error, kind::as_pointer, &value);
    }
};

}  // namespace __minicpp
}  // namespace std
