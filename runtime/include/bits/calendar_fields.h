// The parts of a date in the Gregorian calendar.
#pragma once
#include <bits/chrono_clocks.h>
#include <utility>

#if __cplusplus >= 202002L
namespace std {

namespace detail {
// Division that rounds down, and its remainder.
constexpr long floored(long number, long divisor) noexcept { return number / divisor - (number % divisor < 0); }
constexpr long wrapped(long number, long divisor) noexcept {
    return number - detail::floored(number, divisor) * divisor;
}
}  // namespace detail

namespace chrono {

using days = duration<long, ratio<86400>>;
using weeks = duration<long, ratio<604800>>;
using months = duration<long, ratio<2629746>>;
using years = duration<long, ratio<31556952>>;

struct local_t {};
using file_clock = detail::file_clock;
template <class Duration> using sys_time = time_point<system_clock, Duration>;
template <class Duration> using local_time = time_point<local_t, Duration>;
template <class Duration> using file_time = time_point<file_clock, Duration>;
using sys_seconds = sys_time<seconds>;
using sys_days = sys_time<days>;
using local_seconds = local_time<seconds>;
using local_days = local_time<days>;

template <class T>
inline constexpr bool is_clock_v = requires {
    typename T::rep;
    typename T::period;
    typename T::duration;
    typename T::time_point;
    T::is_steady;
    T::now();
};
template <class T> struct is_clock : bool_constant<is_clock_v<T>> {};

struct last_spec {
    explicit last_spec() = default;
};
inline constexpr last_spec last = last_spec();

class weekday_indexed;
class weekday_last;

class day {
    unsigned char value;

public:
    day() = default;
    constexpr explicit day(unsigned number) noexcept : value(number) {}
    constexpr explicit operator unsigned() const noexcept { return value; }
    constexpr bool ok() const noexcept { return value >= 1 && value <= 31; }

    friend constexpr day operator+(day start, days length) noexcept { return day(start.value + length.count()); }
    friend constexpr days operator-(day a, day b) noexcept { return days(a.value - b.value); }
    constexpr day& operator+=(days length) noexcept { return *this = *this + length; }
    constexpr day& operator-=(days length) noexcept { return *this = *this + -length; }
    friend constexpr day operator+(days length, day start) noexcept { return start + length; }
    friend constexpr day operator-(day start, days length) noexcept { return start + -length; }
    constexpr day& operator++() noexcept { return *this += days(1); }
    constexpr day& operator--() noexcept { return *this -= days(1); }
    constexpr day operator++(int) noexcept { return std::exchange(*this, *this + days(1)); }
    constexpr day operator--(int) noexcept { return std::exchange(*this, *this - days(1)); }
    constexpr auto operator<=>(const day&) const = default;
};

class month {
    unsigned char value;

public:
    month() = default;
    constexpr explicit month(unsigned number) noexcept : value(number) {}
    constexpr explicit operator unsigned() const noexcept { return value; }
    constexpr bool ok() const noexcept { return value >= 1 && value <= 12; }

    friend constexpr month operator+(month start, months length) noexcept {
        return month(detail::wrapped(start.value - 1 + length.count(), 12) + 1);
    }
    friend constexpr months operator-(month a, month b) noexcept {
        return months(detail::wrapped(a.value - b.value, 12));
    }
    constexpr month& operator+=(months length) noexcept { return *this = *this + length; }
    constexpr month& operator-=(months length) noexcept { return *this = *this + -length; }
    friend constexpr month operator+(months length, month start) noexcept { return start + length; }
    friend constexpr month operator-(month start, months length) noexcept { return start + -length; }
    constexpr month& operator++() noexcept { return *this += months(1); }
    constexpr month& operator--() noexcept { return *this -= months(1); }
    constexpr month operator++(int) noexcept { return std::exchange(*this, *this + months(1)); }
    constexpr month operator--(int) noexcept { return std::exchange(*this, *this - months(1)); }
    constexpr auto operator<=>(const month&) const = default;
};

class year {
    short value;

public:
    year() = default;
    constexpr explicit year(int number) noexcept : value(number) {}
    constexpr explicit operator int() const noexcept { return value; }
    constexpr bool ok() const noexcept { return value != -32768; }
    constexpr bool is_leap() const noexcept { return value % 4 == 0 && (value % 100 != 0 || value % 400 == 0); }
    static constexpr year min() noexcept { return year(-32767); }
    static constexpr year max() noexcept { return year(32767); }
    constexpr year operator+() const noexcept { return *this; }
    constexpr year operator-() const noexcept { return year(-value); }

    friend constexpr year operator+(year start, years length) noexcept { return year(start.value + length.count()); }
    friend constexpr years operator-(year a, year b) noexcept { return years(a.value - b.value); }
    constexpr year& operator+=(years length) noexcept { return *this = *this + length; }
    constexpr year& operator-=(years length) noexcept { return *this = *this + -length; }
    friend constexpr year operator+(years length, year start) noexcept { return start + length; }
    friend constexpr year operator-(year start, years length) noexcept { return start + -length; }
    constexpr year& operator++() noexcept { return *this += years(1); }
    constexpr year& operator--() noexcept { return *this -= years(1); }
    constexpr year operator++(int) noexcept { return std::exchange(*this, *this + years(1)); }
    constexpr year operator--(int) noexcept { return std::exchange(*this, *this - years(1)); }
    constexpr auto operator<=>(const year&) const = default;
};

class weekday {
    unsigned char value;

public:
    weekday() = default;
    constexpr explicit weekday(unsigned number) noexcept : value(number == 7 ? 0 : number) {}
    constexpr bool ok() const noexcept { return value <= 6; }
    // The epoch was a Thursday.
    constexpr weekday(const sys_days& date) noexcept : value(detail::wrapped(date.time_since_epoch().count() + 4, 7)) {}
    constexpr explicit weekday(const local_days& date) noexcept : weekday(sys_days(date.time_since_epoch())) {}
    constexpr unsigned c_encoding() const noexcept { return value; }
    constexpr unsigned iso_encoding() const noexcept { return value == 0 ? 7 : value; }
    constexpr weekday_indexed operator[](unsigned index) const noexcept;
    constexpr weekday_last operator[](last_spec) const noexcept;

    friend constexpr weekday operator+(weekday start, days length) noexcept {
        return weekday(unsigned(detail::wrapped(start.value + length.count(), 7)));
    }
    friend constexpr days operator-(weekday a, weekday b) noexcept {
        return days(detail::wrapped(a.value - b.value, 7));
    }
    constexpr weekday& operator+=(days length) noexcept { return *this = *this + length; }
    constexpr weekday& operator-=(days length) noexcept { return *this = *this + -length; }
    friend constexpr weekday operator+(days length, weekday start) noexcept { return start + length; }
    friend constexpr weekday operator-(weekday start, days length) noexcept { return start + -length; }
    constexpr weekday& operator++() noexcept { return *this += days(1); }
    constexpr weekday& operator--() noexcept { return *this -= days(1); }
    constexpr weekday operator++(int) noexcept { return std::exchange(*this, *this + days(1)); }
    constexpr weekday operator--(int) noexcept { return std::exchange(*this, *this - days(1)); }
    constexpr bool operator==(const weekday&) const = default;
};

class weekday_indexed {
    chrono::weekday weekday_;
    unsigned char index_;

public:
    weekday_indexed() = default;
    constexpr weekday_indexed(chrono::weekday its_weekday, unsigned its_index) noexcept
        : weekday_(its_weekday), index_(its_index) {}

    constexpr chrono::weekday weekday() const noexcept { return weekday_; }
    constexpr unsigned index() const noexcept { return index_; }
    constexpr bool ok() const noexcept { return weekday_.ok() && index_ >= 1 && index_ <= 5; }
    constexpr bool operator==(const weekday_indexed&) const = default;
};

class weekday_last {
    chrono::weekday weekday_;

public:
    constexpr explicit weekday_last(chrono::weekday its_weekday) noexcept
        : weekday_(its_weekday) {}

    constexpr chrono::weekday weekday() const noexcept { return weekday_; }
    constexpr bool ok() const noexcept { return weekday_.ok(); }
    constexpr bool operator==(const weekday_last&) const = default;
};

constexpr weekday_indexed weekday::operator[](unsigned index) const noexcept { return {*this, index}; }
constexpr weekday_last weekday::operator[](last_spec) const noexcept { return weekday_last(*this); }

inline constexpr month January{1};
inline constexpr month February{2};
inline constexpr month March{3};
inline constexpr month April{4};
inline constexpr month May{5};
inline constexpr month June{6};
inline constexpr month July{7};
inline constexpr month August{8};
inline constexpr month September{9};
inline constexpr month October{10};
inline constexpr month November{11};
inline constexpr month December{12};

inline constexpr weekday Sunday{0};
inline constexpr weekday Monday{1};
inline constexpr weekday Tuesday{2};
inline constexpr weekday Wednesday{3};
inline constexpr weekday Thursday{4};
inline constexpr weekday Friday{5};
inline constexpr weekday Saturday{6};

}  // namespace chrono

inline namespace literals {
inline namespace chrono_literals {
constexpr chrono::day operator""d(unsigned long long number) noexcept { return chrono::day(number); }
constexpr chrono::year operator""y(unsigned long long number) noexcept { return chrono::year(number); }
}  // namespace chrono_literals
}  // namespace literals

namespace chrono {
using chrono_literals::operator""d;
using chrono_literals::operator""y;
}  // namespace chrono

}  // namespace std
#endif
