// Writing dates, times and durations, by `format` and to streams.
#pragma once
#include <bits/calendar.h>
#include <format>
#include <sstream>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

// The runtime's format/time.c has the same struct, and turns it into text.
struct time_parts {
    int year = 0, month = 0, day = 0, weekday = 0, day_of_year = 0;
    long seconds = 0, fraction = 0;
    int fraction_digits = 0;
    bool is_negative = false, is_duration = false;
    const char *count = "", *unit = "";
};
// `context` is narrow or wide, and so is the pattern.
void format_time(void* context, const format_specification&, const void* pattern, size_t size,
                 const time_parts&) asm("__minicpp_format_time");

template <class T> inline constexpr bool is_duration = false;
template <class Rep, class Period> inline constexpr bool is_duration<chrono::duration<Rep, Period>> = true;
template <class T> inline constexpr bool is_moment = false;
template <class Clock, class Duration>
inline constexpr bool is_moment<chrono::time_point<Clock, Duration>> =
    __is_same(Clock, chrono::system_clock) || __is_same(Clock, chrono::local_t) || __is_same(Clock, file_clock);
template <class T> inline constexpr bool is_time_of_day = false;
template <class Duration> inline constexpr bool is_time_of_day<chrono::hh_mm_ss<Duration>> = true;

template <class T, class... Choices> concept one_of = (__is_same(T, Choices) || ...);
template <class T>
concept time_value = is_duration<T> || is_moment<T> || is_time_of_day<T> ||
                     one_of<T, chrono::day, chrono::month, chrono::year, chrono::weekday, chrono::weekday_indexed,
                            chrono::weekday_last, chrono::month_day, chrono::month_day_last, chrono::month_weekday,
                            chrono::month_weekday_last, chrono::year_month, chrono::year_month_day,
                            chrono::year_month_day_last, chrono::year_month_weekday, chrono::year_month_weekday_last>;

template <class T> concept has_year = is_moment<T> || __is_same(T, chrono::year) || requires(T value) { value.year(); };
template <class T> concept has_month =
    is_moment<T> || __is_same(T, chrono::month) || requires(T value) { value.month(); };
template <class T> concept is_whole_date = is_moment<T> || __is_convertible(T, chrono::sys_days);
template <class T> concept has_day = is_whole_date<T> || one_of<T, chrono::day, chrono::month_day>;
template <class T> concept has_weekday =
    is_whole_date<T> || __is_same(T, chrono::weekday) || requires(T value) { value.weekday(); };

// Whether a T knows what a conversion shows.
template <class T>
constexpr bool has_conversion(char conversion) {
    auto is = [conversion](const char* choices) { return detail::is_among(conversion, choices); };
    return is("nt%") || (has_year<T> && is("CyY")) || (has_month<T> && is("bBhm")) || (has_day<T> && is("de")) ||
           (has_weekday<T> && is("aAuw")) || (is_whole_date<T> && is("DFgGjUVWx")) || (is_moment<T> && is("czZ")) ||
           ((is_moment<T> || is_duration<T> || is_time_of_day<T>) && is("HIMpRrSTX")) || (is_duration<T> && is("jqQ"));
}

template <class Number>
auto magnitude_of(Number count) {
    using magnitude = typename conditional_t<__is_integral(Number), make_unsigned<Number>, remove_cv<Number>>::type;
    return count < 0 ? magnitude(-magnitude(count)) : magnitude(count);
}

// Any other duration can only be shown as a count. The least one has no absolute value.
template <class Rep, class Period>
bool fits_hh_mm_ss(chrono::duration<Rep, Period> value) {
    double seconds = chrono::duration<double>(value).count();
    bool is_least = value.count() < 0 && value == value.min();
    return !is_least && -0x1p63 < seconds && seconds < 0x1p63;
}

template <class T>
void add_parts(time_parts& parts, const T& value) {
    if constexpr (is_moment<T>) {
        // The midnight before the earliest moment is out of its range, so the time is taken from the one after.
        chrono::days date = chrono::duration_cast<chrono::days>(value.time_since_epoch());
        auto time = value.time_since_epoch() - date;
        if (time.count() < 0) --date, time += chrono::days(1);
        detail::add_parts(parts, chrono::year_month_day(chrono::sys_days(date)));
        detail::add_parts(parts, time);
        parts.is_duration = false;
    } else if constexpr (is_duration<T>) {
        if (detail::fits_hh_mm_ss(value)) detail::add_parts(parts, chrono::hh_mm_ss<T>(value));
        parts.is_negative = value.count() < 0;
        parts.is_duration = true;
    } else if constexpr (is_time_of_day<T>) {
        parts.seconds = (value.hours() + value.minutes() + value.seconds()).count();
        parts.fraction = long(value.subseconds().count());
        parts.fraction_digits = T::fractional_width;
        parts.is_negative = value.is_negative();
    } else if constexpr (is_whole_date<T>) {
        chrono::year_month_day date = conditional_t<__is_same(T, chrono::year_month_day), T, chrono::sys_days>(value);
        parts.year = int(date.year()), parts.month = unsigned(date.month()), parts.day = unsigned(date.day());
        parts.weekday = chrono::weekday(date).c_encoding();
        parts.day_of_year = (chrono::sys_days(date) - detail::date_of(date.year(), chrono::January, 1)).count();
    } else {
        if constexpr (__is_same(T, chrono::year)) parts.year = int(value);
        if constexpr (__is_same(T, chrono::month)) parts.month = unsigned(value);
        if constexpr (__is_same(T, chrono::day)) parts.day = unsigned(value);
        if constexpr (__is_same(T, chrono::weekday)) parts.weekday = value.c_encoding();
        if constexpr (requires { value.year(); }) detail::add_parts(parts, value.year());
        if constexpr (requires { value.month(); }) detail::add_parts(parts, value.month());
        if constexpr (requires { value.day(); }) detail::add_parts(parts, value.day());
        if constexpr (requires { value.weekday(); }) detail::add_parts(parts, value.weekday());
    }
}

template <class Period>
string unit_of() {
    if (__is_same(Period, atto)) return "as";
    if (__is_same(Period, femto)) return "fs";
    if (__is_same(Period, pico)) return "ps";
    if (__is_same(Period, nano)) return "ns";
    if (__is_same(Period, micro)) return "us";
    if (__is_same(Period, milli)) return "ms";
    if (__is_same(Period, centi)) return "cs";
    if (__is_same(Period, deci)) return "ds";
    if (__is_same(Period, ratio<1>)) return "s";
    if (__is_same(Period, deca)) return "das";
    if (__is_same(Period, hecto)) return "hs";
    if (__is_same(Period, kilo)) return "ks";
    if (__is_same(Period, mega)) return "Ms";
    if (__is_same(Period, giga)) return "Gs";
    if (__is_same(Period, tera)) return "Ts";
    if (__is_same(Period, peta)) return "Ps";
    if (__is_same(Period, exa)) return "Es";
    if (__is_same(Period, ratio<60>)) return "min";
    if (__is_same(Period, ratio<3600>)) return "h";
    if (__is_same(Period, ratio<86400>)) return "d";
    return "[" + std::to_string(Period::num) + (Period::den == 1 ? "" : "/" + std::to_string(Period::den)) + "]s";
}

// What each type shows when no conversion is asked for.
struct plain_time {
    template <class T>
    static string by_pattern(const char* pattern, const T& value) {
        return std::vformat(string("{:") + pattern + "}", std::make_format_args(value));
    }
    template <class T>
    static string checked(const T& value, const char* kind, string text) {
        return value.ok() ? text : text + " is not a valid " + kind;
    }

    template <class T>
    static string of(const T& value) {
        if constexpr (is_moment<T>)
            return by_pattern(ratio_less_v<typename T::period, chrono::days::period> ? "%F %T" : "%F", value);
        else if constexpr (is_time_of_day<T>) return by_pattern("%T", value);
        else if constexpr (__is_same(T, chrono::day))
            return checked(value, "day", std::format("{:02}", unsigned(value)));
        else if constexpr (__is_same(T, chrono::month))
            return value.ok() ? by_pattern("%b", value) : checked(value, "month", std::to_string(unsigned(value)));
        else if constexpr (__is_same(T, chrono::year)) return checked(value, "year", by_pattern("%Y", value));
        else if constexpr (__is_same(T, chrono::weekday))
            return value.ok() ? by_pattern("%a", value) : checked(value, "weekday", std::to_string(value.c_encoding()));
        else if constexpr (__is_same(T, chrono::weekday_indexed))
            return of(value.weekday()) + "[" +
                   checked(chrono::Sunday[value.index()], "index", std::to_string(value.index())) + "]";
        else if constexpr (__is_same(T, chrono::weekday_last)) return of(value.weekday()) + "[last]";
        else if constexpr (__is_same(T, chrono::month_day)) return of(value.month()) + "/" + of(value.day());
        else if constexpr (__is_same(T, chrono::month_day_last)) return of(value.month()) + "/last";
        else if constexpr (__is_same(T, chrono::month_weekday))
            return of(value.month()) + "/" + of(value.weekday_indexed());
        else if constexpr (__is_same(T, chrono::month_weekday_last))
            return of(value.month()) + "/" + of(value.weekday_last());
        else if constexpr (__is_same(T, chrono::year_month)) return of(value.year()) + "/" + of(value.month());
        else if constexpr (__is_same(T, chrono::year_month_day)) return checked(value, "date", by_pattern("%F", value));
        else if constexpr (__is_same(T, chrono::year_month_day_last))
            return of(value.year()) + "/" + of(value.month_day_last());
        else if constexpr (__is_same(T, chrono::year_month_weekday))
            return of(value.year()) + "/" + of(value.month()) + "/" + of(value.weekday_indexed());
        else if constexpr (__is_same(T, chrono::year_month_weekday_last))
            return of(value.year()) + "/" + of(value.month()) + "/" + of(value.weekday_last());
    }
};

}  // namespace detail

template <detail::time_value T, detail::format_character Char>
struct formatter<T, Char> {
    // [[fill]align][width][.precision][L][conversions]
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        detail::format_reader<Char> reader{context};
        reader.padding(padding);
        if (detail::is_duration<T> && reader.accept(".")) count.precision = reader.amount();
        reader.accept("L");
        const Char* start = context.begin();
        if (!reader.is_at_end() && reader.peek() != '%')
            detail::bad_format_string("the conversions of a time must start with '%'");
        for (; !reader.is_at_end(); context.advance_to(context.begin() + 1)) {
            if (!reader.accept("%")) continue;
            reader.accept("EO");
            if (!detail::has_conversion<T>(reader.peek()))
                detail::bad_format_string("the argument has no such conversion");
        }
        pattern = basic_string_view<Char>(start, context.begin() - start);
        return context.begin();
    }

    back_insert_iterator<basic_string<Char>> format(const T& value, detail::context_for<Char>& context) const {
        size_t start = context.text().size();
        if constexpr (!detail::is_duration<T>) {
            if (pattern.empty()) {
                for (char character : detail::plain_time::of(value)) context.text().push_back(character);
                context.pad(padding, start);
                return context.out();
            }
        }
        detail::time_parts parts;
        detail::add_parts(parts, value);
        string ticks, unit;
        if constexpr (detail::is_duration<T>) {
            // The count is written as a stream would, and then taken back out.
            detail::format_specification as_stream = count;
            if (__is_floating_point(typename T::rep)) as_stream.type = count.precision.source ? 'f' : 'g';
            const auto size = detail::magnitude_of(+value.count());
            context.write(as_stream, detail::to_format_argument<Char>(size));
            parts.count = ticks.assign(context.text().begin() + start, context.text().end()).c_str();
            parts.unit = (unit = detail::unit_of<typename T::period>()).c_str();
            parts.is_negative = value < T::zero();
            context.text().resize(start);
        }
        const Char count_and_unit[] = {'%', 'Q', '%', 'q', 0};
        basic_string_view<Char> used = pattern.empty() ? count_and_unit : pattern;
        detail::format_time(&context, padding, used.data(), used.size(), parts);
        return context.out();
    }

private:
    detail::format_specification padding, count;
    basic_string_view<Char> pattern;
};

namespace chrono {

template <class Char, class Traits, detail::time_value T>
basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const T& value) {
    if constexpr (detail::is_duration<T>) {
        basic_ostringstream<Char, Traits> text;
        text.flags(out.flags()), text.precision(out.precision()), text.imbue(out.getloc());
        text << value.count() << detail::unit_of<typename T::period>().c_str();
        return out << text.str();
    } else {
        return out << detail::plain_time::of(value).c_str();
    }
}

}  // namespace chrono
}  // namespace std
#endif
