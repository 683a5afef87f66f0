// The facets that write and read dates and times, in the manner of strftime and strptime.
#pragma once
#include <bits/ctype.h>
#include <ctime>

namespace std {
namespace detail {

string format_classic_time(const tm* time, char conversion, char modifier) asm("__minicpp_format_classic_time");

// What one conversion reads: a number, one of some names, or several other conversions.
struct time_field {
    int digits, least, most;
    const char* const* names;
    const char* parts;

    static const time_field* of(char conversion) noexcept asm("__minicpp_time_field");
    static void store(tm* time, char conversion, int value) noexcept asm("__minicpp_store_time_field");
    // Works out the day of the week and of the year, once a whole date has been read.
    static void complete(tm* time) noexcept asm("__minicpp_complete_time");
};

}  // namespace detail

inline namespace __minicpp {

template <class Char, class Output = ostreambuf_iterator<Char>>
class time_put : public locale::facet {
public:
    using char_type = Char;
    using iter_type = Output;
    static inline locale::id id{locale::time, detail::classic_facet<time_put>};

    explicit time_put(size_t references = 0) : locale::facet(references) {}

    Output put(Output out, ios_base& stream, Char fill, const tm* time, const Char* format,
               const Char* format_end) const {
        for (; format != format_end; ++format) {
            if (*format == '%' && format + 1 != format_end) {
                char modifier = (format[1] == 'E' || format[1] == 'O') && format + 2 != format_end ? *++format : 0;
                out = do_put(out, stream, fill, time, char(*++format), modifier);
            } else {
                *out = *format, (void)++out;
            }
        }
        return out;
    }
    Output put(Output out, ios_base& stream, Char fill, const tm* time, char conversion, char modifier = 0) const {
        return do_put(out, stream, fill, time, conversion, modifier);
    }

protected:
    virtual Output do_put(Output out, ios_base&, Char, const tm* time, char conversion, char modifier) const {
        for (char character : detail::format_classic_time(time, conversion, modifier))
            *out = Char(character), (void)++out;
        return out;
    }
};

template <class Char, class Output = ostreambuf_iterator<Char>>
class time_put_byname : public detail::named_facet<time_put<Char, Output>> {
public:
    using detail::named_facet<time_put<Char, Output>>::named_facet;
};

struct time_base {
    enum dateorder { no_order, dmy, mdy, ymd, ydm };
};

template <class Char, class Input = istreambuf_iterator<Char>>
class time_get : public locale::facet, public time_base {
    using state = ios_base::iostate;

public:
    using char_type = Char;
    using iter_type = Input;
    static inline locale::id id{locale::time, detail::classic_facet<time_get>};

    explicit time_get(size_t references = 0) : locale::facet(references) {}

    dateorder date_order() const { return do_date_order(); }
    Input get_time(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get_time(in, end, stream, error, time);
    }
    Input get_date(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get_date(in, end, stream, error, time);
    }
    Input get_weekday(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get_weekday(in, end, stream, error, time);
    }
    Input get_monthname(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get_monthname(in, end, stream, error, time);
    }
    Input get_year(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get_year(in, end, stream, error, time);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, tm* time, char conversion, char modifier = 0) const {
        return do_get(in, end, stream, error, time, conversion, modifier);
    }
    Input get(Input in, Input end, ios_base& stream, state& error, tm* time, const Char* format,
              const Char* format_end) const {
        error = ios_base::goodbit;
        const tm before = *time;
        in = get_by_format(in, end, stream, error, time, format, format_end);
        if (time->tm_year != before.tm_year && time->tm_mday != before.tm_mday) detail::time_field::complete(time);
        return in;
    }

protected:
    virtual dateorder do_date_order() const { return mdy; }
    virtual Input do_get_time(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get(in, end, stream, error, time, 'T', 0);
    }
    virtual Input do_get_date(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get(in, end, stream, error, time, 'D', 0);
    }
    virtual Input do_get_weekday(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get(in, end, stream, error, time, 'a', 0);
    }
    virtual Input do_get_monthname(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get(in, end, stream, error, time, 'b', 0);
    }
    virtual Input do_get_year(Input in, Input end, ios_base& stream, state& error, tm* time) const {
        return do_get(in, end, stream, error, time, 'Y', 0);
    }
    virtual Input do_get(Input in, Input end, ios_base& stream, state& error, tm* time, char conversion, char) const {
        const detail::time_field* field = detail::time_field::of(conversion);
        if (field && field->parts) {
            const char* parts = field->parts;
            return get_by_format(in, end, stream, error, time, parts, parts + char_traits<char>::length(parts));
        }
        int value = !field ? -1 : field->names ? read_name(in, end, *field) : read_number(in, end, *field);
        if (value < 0) error |= ios_base::failbit;
        else detail::time_field::store(time, conversion, value);
        if (in == end) error |= ios_base::eofbit;
        return in;
    }

private:
    static bool is_space(unsigned character) { return character == ' ' || character - '\t' < 5; }
    static unsigned folded(unsigned character) { return character - 'A' < 26 ? character | 0x20 : character; }

    template <class FormatChar>
    Input get_by_format(Input in, Input end, ios_base& stream, state& error, tm* time, const FormatChar* format,
                        const FormatChar* format_end) const {
        for (; format != format_end && !(error & ios_base::failbit); ++format) {
            if (is_space(*format)) {
                while (in != end && is_space(*in)) ++in;
            } else if (*format == '%' && format + 1 != format_end && *++format != '%') {
                char modifier = (*format == 'E' || *format == 'O') && format + 1 != format_end ? *format++ : 0;
                in = do_get(in, end, stream, error, time, char(*format), modifier);
            } else if (in != end && folded(*in) == folded(*format)) {
                ++in;
            } else {
                error |= ios_base::failbit;
            }
        }
        if (in == end) error |= ios_base::eofbit;
        return in;
    }

    // These yield -1 on failure.
    static int read_number(Input& in, Input end, const detail::time_field& field) {
        while (in != end && *in == ' ') ++in;
        int value = 0, count = 0;
        for (; count < field.digits && in != end && *in >= '0' && *in <= '9'; (void)++in, ++count)
            value = value * 10 + (*in - '0');
        return count > 0 && value >= field.least && value <= field.most ? value : -1;
    }
    static int read_name(Input& in, Input end, const detail::time_field& field) {
        // Each name may be whole, or cut to three letters.
        string_view names[24];
        int count = field.most + 1;
        for (int index = 0; index < 2 * count; ++index) {
            names[index] = string_view(field.names[index % count]).substr(0, index < count ? 9 : 3);
        }
        int index =
            detail::read_keyword(in, end, names, 2 * count, [](char a, Char b) { return folded(a) == folded(b); });
        return index < 0 ? -1 : index % count;
    }
};

template <class Char, class Input = istreambuf_iterator<Char>>
class time_get_byname : public detail::named_facet<time_get<Char, Input>> {
public:
    using detail::named_facet<time_get<Char, Input>>::named_facet;
};

}  // namespace __minicpp
}  // namespace std
