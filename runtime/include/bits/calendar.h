// Dates in the Gregorian calendar, the `/` that spells them, and times of day.
#pragma once
#include <bits/calendar_fields.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

constexpr unsigned days_in_month(chrono::month month, bool is_leap) noexcept {
    unsigned number = unsigned(month);
    return number == 2 ? 28 + is_leap : 30 + (number + number / 8) % 2;
}

// These count years from March, which puts the leap day last. The months from March on have 153 days in each five.
constexpr long days_before_march(long year) noexcept {
    return year * 365 + detail::floored(year, 4) - detail::floored(year, 100) + detail::floored(year, 400) - 719468;
}
constexpr chrono::sys_days date_of(chrono::year year, chrono::month month, long day) noexcept {
    long number = unsigned(month);
    long before = detail::days_before_march(int(year) - (number < 3)) + ((number + 9) % 12 * 153 + 2) / 5;
    return chrono::sys_days(chrono::days(before + day - 1));
}

}  // namespace detail

namespace chrono {

class month_day {
    chrono::month month_;
    chrono::day day_;

public:
    month_day() = default;
    constexpr month_day(chrono::month its_month, chrono::day its_day) noexcept
        : month_(its_month), day_(its_day) {}

    constexpr chrono::month month() const noexcept { return month_; }
    constexpr chrono::day day() const noexcept { return day_; }
    constexpr bool ok() const noexcept {
        return month_.ok() && day_.ok() && unsigned(day_) <= detail::days_in_month(month_, true);
    }
    constexpr auto operator<=>(const month_day&) const = default;
};

class month_day_last {
    chrono::month month_;

public:
    constexpr explicit month_day_last(chrono::month its_month) noexcept
        : month_(its_month) {}

    constexpr chrono::month month() const noexcept { return month_; }
    constexpr bool ok() const noexcept { return month_.ok(); }
    constexpr auto operator<=>(const month_day_last&) const = default;
};

class month_weekday {
    chrono::month month_;
    chrono::weekday_indexed weekday_indexed_;

public:
    constexpr month_weekday(chrono::month its_month, chrono::weekday_indexed its_weekday_indexed) noexcept
        : month_(its_month), weekday_indexed_(its_weekday_indexed) {}

    constexpr chrono::month month() const noexcept { return month_; }
    constexpr chrono::weekday_indexed weekday_indexed() const noexcept { return weekday_indexed_; }
    constexpr bool ok() const noexcept { return month_.ok() && weekday_indexed_.ok(); }
    constexpr bool operator==(const month_weekday&) const = default;
};

class month_weekday_last {
    chrono::month month_;
    chrono::weekday_last weekday_last_;

public:
    constexpr month_weekday_last(chrono::month its_month, chrono::weekday_last its_weekday_last) noexcept
        : month_(its_month), weekday_last_(its_weekday_last) {}

    constexpr chrono::month month() const noexcept { return month_; }
    constexpr chrono::weekday_last weekday_last() const noexcept { return weekday_last_; }
    constexpr bool ok() const noexcept { return month_.ok() && weekday_last_.ok(); }
    constexpr bool operator==(const month_weekday_last&) const = default;
};

class year_month {
    chrono::year year_;
    chrono::month month_;

public:
    year_month() = default;
    constexpr year_month(chrono::year its_year, chrono::month its_month) noexcept
        : year_(its_year), month_(its_month) {}

    constexpr chrono::year year() const noexcept { return year_; }
    constexpr chrono::month month() const noexcept { return month_; }
    constexpr bool ok() const noexcept { return year_.ok() && month_.ok(); }

    // Templates, so that a length which converts to both is taken as years.
    template <class = void>
    friend constexpr year_month operator+(year_month start, months length) noexcept {
        long count = int(start.year()) * 12L + unsigned(start.month()) - 1 + length.count();
        chrono::year moved_year(int(detail::floored(count, 12)));
        chrono::month moved_month(unsigned(detail::wrapped(count, 12) + 1));
        return {moved_year, moved_month};
    }
    template <class = void> friend constexpr year_month operator+(months length, year_month start) noexcept {
        return start + length;
    }
    template <class = void> friend constexpr year_month operator-(year_month start, months length) noexcept {
        return start + -length;
    }
    template <class = void> constexpr year_month& operator+=(months length) noexcept { return *this = *this + length; }
    template <class = void> constexpr year_month& operator-=(months length) noexcept { return *this = *this - length; }
    friend constexpr year_month operator+(year_month start, years length) noexcept { return start + months(length); }
    constexpr year_month& operator+=(years length) noexcept { return *this = *this + length; }
    constexpr year_month& operator-=(years length) noexcept { return *this = *this + -length; }
    friend constexpr year_month operator+(years length, year_month start) noexcept { return start + length; }
    friend constexpr year_month operator-(year_month start, years length) noexcept { return start + -length; }

    friend constexpr months operator-(year_month a, year_month b) noexcept {
        return a.year_ - b.year_ + months(int(unsigned(a.month_)) - int(unsigned(b.month_)));
    }
    constexpr auto operator<=>(const year_month&) const = default;
};

class year_month_day_last {
    chrono::year year_;
    chrono::month_day_last month_day_last_;

public:
    constexpr year_month_day_last(chrono::year its_year, chrono::month_day_last its_month_day_last) noexcept
        : year_(its_year), month_day_last_(its_month_day_last) {}

    constexpr chrono::year year() const noexcept { return year_; }
    constexpr chrono::month_day_last month_day_last() const noexcept { return month_day_last_; }
    constexpr bool ok() const noexcept { return year_.ok() && month().ok(); }
    constexpr chrono::month month() const noexcept { return month_day_last_.month(); }
    constexpr chrono::day day() const noexcept { return chrono::day(detail::days_in_month(month(), year_.is_leap())); }
    constexpr operator sys_days() const noexcept { return detail::date_of(year_, month(), unsigned(day())); }
    constexpr explicit operator local_days() const noexcept { return local_days(sys_days(*this).time_since_epoch()); }

    // Templates, so that a length which converts to both is taken as years.
    template <class = void>
    friend constexpr year_month_day_last operator+(year_month_day_last start, months length) noexcept {
        long count = int(start.year()) * 12L + unsigned(start.month()) - 1 + length.count();
        chrono::year moved_year(int(detail::floored(count, 12)));
        chrono::month moved_month(unsigned(detail::wrapped(count, 12) + 1));
        return {moved_year, chrono::month_day_last(moved_month)};
    }
    template <class = void> friend constexpr year_month_day_last operator+(months length,
                                                                           year_month_day_last start) noexcept {
        return start + length;
    }
    template <class = void> friend constexpr year_month_day_last operator-(year_month_day_last start,
                                                                           months length) noexcept {
        return start + -length;
    }
    template <class = void> constexpr year_month_day_last& operator+=(months length) noexcept {
        return *this = *this + length;
    }
    template <class = void> constexpr year_month_day_last& operator-=(months length) noexcept {
        return *this = *this - length;
    }
    friend constexpr year_month_day_last operator+(year_month_day_last start, years length) noexcept {
        return start + months(length);
    }
    constexpr year_month_day_last& operator+=(years length) noexcept { return *this = *this + length; }
    constexpr year_month_day_last& operator-=(years length) noexcept { return *this = *this + -length; }
    friend constexpr year_month_day_last operator+(years length, year_month_day_last start) noexcept {
        return start + length;
    }
    friend constexpr year_month_day_last operator-(year_month_day_last start, years length) noexcept {
        return start + -length;
    }

    constexpr auto operator<=>(const year_month_day_last&) const = default;
};

class year_month_day {
    chrono::year year_;
    chrono::month month_;
    chrono::day day_;

public:
    year_month_day() = default;
    constexpr year_month_day(chrono::year its_year, chrono::month its_month, chrono::day its_day) noexcept
        : year_(its_year), month_(its_month), day_(its_day) {}

    constexpr chrono::year year() const noexcept { return year_; }
    constexpr chrono::month month() const noexcept { return month_; }
    constexpr chrono::day day() const noexcept { return day_; }
    constexpr bool ok() const noexcept {
        return year_.ok() && month_.ok() && day_.ok() &&
               unsigned(day_) <= detail::days_in_month(month_, year_.is_leap());
    }

    constexpr year_month_day(const year_month_day_last& date) noexcept
        : year_month_day(date.year(), date.month(), date.day()) {}
    constexpr explicit year_month_day(const local_days& date) noexcept
        : year_month_day(sys_days(date.time_since_epoch())) {}
    constexpr year_month_day(const sys_days& date) noexcept : year_(), month_(), day_() {
        long count = date.time_since_epoch().count();
        // A year has 146097 / 400 days on average, so this guess is at most a little too late.
        long march_year = detail::floored((count + 719468) * 400, 146097) + 1;
        while (detail::days_before_march(march_year) > count) --march_year;
        long in_year = count - detail::days_before_march(march_year), from_march = (in_year * 5 + 2) / 153;
        year_ = chrono::year(march_year + (from_march >= 10));
        month_ = chrono::month((from_march + 2) % 12 + 1);
        day_ = chrono::day(in_year - (from_march * 153 + 2) / 5 + 1);
    }
    constexpr operator sys_days() const noexcept { return detail::date_of(year_, month_, unsigned(day_)); }
    constexpr explicit operator local_days() const noexcept { return local_days(sys_days(*this).time_since_epoch()); }

    // Templates, so that a length which converts to both is taken as years.
    template <class = void>
    friend constexpr year_month_day operator+(year_month_day start, months length) noexcept {
        long count = int(start.year()) * 12L + unsigned(start.month()) - 1 + length.count();
        chrono::year moved_year(int(detail::floored(count, 12)));
        chrono::month moved_month(unsigned(detail::wrapped(count, 12) + 1));
        return {moved_year, moved_month, start.day()};
    }
    template <class = void> friend constexpr year_month_day operator+(months length, year_month_day start) noexcept {
        return start + length;
    }
    template <class = void> friend constexpr year_month_day operator-(year_month_day start, months length) noexcept {
        return start + -length;
    }
    template <class = void> constexpr year_month_day& operator+=(months length) noexcept {
        return *this = *this + length;
    }
    template <class = void> constexpr year_month_day& operator-=(months length) noexcept {
        return *this = *this - length;
    }
    friend constexpr year_month_day operator+(year_month_day start, years length) noexcept {
        return start + months(length);
    }
    constexpr year_month_day& operator+=(years length) noexcept { return *this = *this + length; }
    constexpr year_month_day& operator-=(years length) noexcept { return *this = *this + -length; }
    friend constexpr year_month_day operator+(years length, year_month_day start) noexcept { return start + length; }
    friend constexpr year_month_day operator-(year_month_day start, years length) noexcept { return start + -length; }

    constexpr auto operator<=>(const year_month_day&) const = default;
};

class year_month_weekday {
    chrono::year year_;
    chrono::month month_;
    chrono::weekday_indexed weekday_indexed_;

public:
    year_month_weekday() = default;
    constexpr year_month_weekday(chrono::year its_year, chrono::month its_month,
                                 chrono::weekday_indexed its_weekday_indexed) noexcept
        : year_(its_year), month_(its_month), weekday_indexed_(its_weekday_indexed) {}

    constexpr chrono::year year() const noexcept { return year_; }
    constexpr chrono::month month() const noexcept { return month_; }
    constexpr chrono::weekday_indexed weekday_indexed() const noexcept { return weekday_indexed_; }
    constexpr bool ok() const noexcept {
        return year_.ok() && month_.ok() && weekday_indexed_.ok() && year_month_day(sys_days(*this)).month() == month_;
    }
    constexpr chrono::weekday weekday() const noexcept { return weekday_indexed_.weekday(); }
    constexpr unsigned index() const noexcept { return weekday_indexed_.index(); }

    constexpr year_month_weekday(const sys_days& date) noexcept
        : year_month_weekday(year_month_day(date).year(), year_month_day(date).month(),
                             chrono::weekday(date)[(unsigned(year_month_day(date).day()) + 6) / 7]) {}
    constexpr explicit year_month_weekday(const local_days& date) noexcept
        : year_month_weekday(sys_days(date.time_since_epoch())) {}
    constexpr operator sys_days() const noexcept {
        return detail::date_of(year_, month_,
                               (weekday() - detail::date_of(year_, month_, 1)).count() + index() * 7L - 6);
    }
    constexpr explicit operator local_days() const noexcept { return local_days(sys_days(*this).time_since_epoch()); }

    // Templates, so that a length which converts to both is taken as years.
    template <class = void>
    friend constexpr year_month_weekday operator+(year_month_weekday start, months length) noexcept {
        long count = int(start.year()) * 12L + unsigned(start.month()) - 1 + length.count();
        chrono::year moved_year(int(detail::floored(count, 12)));
        chrono::month moved_month(unsigned(detail::wrapped(count, 12) + 1));
        return {moved_year, moved_month, start.weekday_indexed()};
    }
    template <class = void> friend constexpr year_month_weekday operator+(months length,
                                                                          year_month_weekday start) noexcept {
        return start + length;
    }
    template <class = void> friend constexpr year_month_weekday operator-(year_month_weekday start,
                                                                          months length) noexcept {
        return start + -length;
    }
    template <class = void> constexpr year_month_weekday& operator+=(months length) noexcept {
        return *this = *this + length;
    }
    template <class = void> constexpr year_month_weekday& operator-=(months length) noexcept {
        return *this = *this - length;
    }
    friend constexpr year_month_weekday operator+(year_month_weekday start, years length) noexcept {
        return start + months(length);
    }
    constexpr year_month_weekday& operator+=(years length) noexcept { return *this = *this + length; }
    constexpr year_month_weekday& operator-=(years length) noexcept { return *this = *this + -length; }
    friend constexpr year_month_weekday operator+(years length, year_month_weekday start) noexcept {
        return start + length;
    }
    friend constexpr year_month_weekday operator-(year_month_weekday start, years length) noexcept {
        return start + -length;
    }

    constexpr bool operator==(const year_month_weekday&) const = default;
};

class year_month_weekday_last {
    chrono::year year_;
    chrono::month month_;
    chrono::weekday_last weekday_last_;

    constexpr sys_days month_end() const noexcept { return year_month_day_last(year_, month_day_last(month_)); }

public:
    constexpr year_month_weekday_last(chrono::year its_year, chrono::month its_month,
                                      chrono::weekday_last its_weekday_last) noexcept
        : year_(its_year), month_(its_month), weekday_last_(its_weekday_last) {}

    constexpr chrono::year year() const noexcept { return year_; }
    constexpr chrono::month month() const noexcept { return month_; }
    constexpr chrono::weekday_last weekday_last() const noexcept { return weekday_last_; }
    constexpr bool ok() const noexcept { return year_.ok() && month_.ok() && weekday_last_.ok(); }
    constexpr chrono::weekday weekday() const noexcept { return weekday_last_.weekday(); }
    constexpr operator sys_days() const noexcept { return month_end() - (chrono::weekday(month_end()) - weekday()); }
    constexpr explicit operator local_days() const noexcept { return local_days(sys_days(*this).time_since_epoch()); }

    // Templates, so that a length which converts to both is taken as years.
    template <class = void>
    friend constexpr year_month_weekday_last operator+(year_month_weekday_last start, months length) noexcept {
        long count = int(start.year()) * 12L + unsigned(start.month()) - 1 + length.count();
        chrono::year moved_year(int(detail::floored(count, 12)));
        chrono::month moved_month(unsigned(detail::wrapped(count, 12) + 1));
        return {moved_year, moved_month, start.weekday_last()};
    }
    template <class = void> friend constexpr year_month_weekday_last operator+(months length,
                                                                               year_month_weekday_last start) noexcept {
        return start + length;
    }
    template <class = void> friend constexpr year_month_weekday_last operator-(year_month_weekday_last start,
                                                                               months length) noexcept {
        return start + -length;
    }
    template <class = void> constexpr year_month_weekday_last& operator+=(months length) noexcept {
        return *this = *this + length;
    }
    template <class = void> constexpr year_month_weekday_last& operator-=(months length) noexcept {
        return *this = *this - length;
    }
    friend constexpr year_month_weekday_last operator+(year_month_weekday_last start, years length) noexcept {
        return start + months(length);
    }
    constexpr year_month_weekday_last& operator+=(years length) noexcept { return *this = *this + length; }
    constexpr year_month_weekday_last& operator-=(years length) noexcept { return *this = *this + -length; }
    friend constexpr year_month_weekday_last operator+(years length, year_month_weekday_last start) noexcept {
        return start + length;
    }
    friend constexpr year_month_weekday_last operator-(year_month_weekday_last start, years length) noexcept {
        return start + -length;
    }

    constexpr bool operator==(const year_month_weekday_last&) const = default;
};

constexpr year_month operator/(year a, month b) noexcept { return {a, b}; }
constexpr year_month operator/(year a, int b) noexcept { return {a, month(b)}; }
constexpr month_day operator/(month a, day b) noexcept { return {a, b}; }
constexpr month_day operator/(month a, int b) noexcept { return {a, day(b)}; }
constexpr month_day operator/(int a, day b) noexcept { return {month(a), b}; }
constexpr month_day operator/(day a, month b) noexcept { return {b, a}; }
constexpr month_day operator/(day a, int b) noexcept { return {month(b), a}; }
constexpr month_day_last operator/(month a, last_spec) noexcept { return month_day_last(a); }
constexpr month_day_last operator/(int a, last_spec) noexcept { return month_day_last(month(a)); }
constexpr month_day_last operator/(last_spec, month b) noexcept { return month_day_last(b); }
constexpr month_day_last operator/(last_spec, int b) noexcept { return month_day_last(month(b)); }
constexpr month_weekday operator/(month a, weekday_indexed b) noexcept { return {a, b}; }
constexpr month_weekday operator/(int a, weekday_indexed b) noexcept { return {month(a), b}; }
constexpr month_weekday operator/(weekday_indexed a, month b) noexcept { return {b, a}; }
constexpr month_weekday operator/(weekday_indexed a, int b) noexcept { return {month(b), a}; }
constexpr month_weekday_last operator/(month a, weekday_last b) noexcept { return {a, b}; }
constexpr month_weekday_last operator/(int a, weekday_last b) noexcept { return {month(a), b}; }
constexpr month_weekday_last operator/(weekday_last a, month b) noexcept { return {b, a}; }
constexpr month_weekday_last operator/(weekday_last a, int b) noexcept { return {month(b), a}; }
constexpr year_month_day operator/(year_month a, day b) noexcept { return {a.year(), a.month(), b}; }
constexpr year_month_day operator/(year_month a, int b) noexcept { return a / day(b); }
constexpr year_month_day_last operator/(year_month a, last_spec b) noexcept { return {a.year(), a.month() / b}; }
constexpr year_month_weekday operator/(year_month a, weekday_indexed b) noexcept { return {a.year(), a.month(), b}; }
constexpr year_month_weekday_last operator/(year_month a, weekday_last b) noexcept { return {a.year(), a.month(), b}; }
constexpr year_month_day operator/(year a, month_day b) noexcept { return a / b.month() / b.day(); }
constexpr year_month_day operator/(int a, month_day b) noexcept { return year(a) / b; }
constexpr year_month_day operator/(month_day a, year b) noexcept { return b / a; }
constexpr year_month_day operator/(month_day a, int b) noexcept { return year(b) / a; }
constexpr year_month_day_last operator/(year a, month_day_last b) noexcept { return a / b.month() / last; }
constexpr year_month_day_last operator/(int a, month_day_last b) noexcept { return year(a) / b; }
constexpr year_month_day_last operator/(month_day_last a, year b) noexcept { return b / a; }
constexpr year_month_day_last operator/(month_day_last a, int b) noexcept { return year(b) / a; }
constexpr year_month_weekday operator/(year a, month_weekday b) noexcept { return a / b.month() / b.weekday_indexed(); }
constexpr year_month_weekday operator/(int a, month_weekday b) noexcept { return year(a) / b; }
constexpr year_month_weekday operator/(month_weekday a, year b) noexcept { return b / a; }
constexpr year_month_weekday operator/(month_weekday a, int b) noexcept { return year(b) / a; }
constexpr year_month_weekday_last operator/(year a, month_weekday_last b) noexcept {
    return a / b.month() / b.weekday_last();
}
constexpr year_month_weekday_last operator/(int a, month_weekday_last b) noexcept { return year(a) / b; }
constexpr year_month_weekday_last operator/(month_weekday_last a, year b) noexcept { return b / a; }
constexpr year_month_weekday_last operator/(month_weekday_last a, int b) noexcept { return year(b) / a; }

template <class Duration>
class hh_mm_ss {
    // The fewest decimal digits that show a tick exactly, or 6 if no 18 do.
    static constexpr unsigned digits_needed() {
        unsigned digits = 0;
        for (long scale = 1; scale % Duration::period::den != 0; scale *= 10) {
            if (++digits > 18) return 6;
        }
        return digits;
    }
    static constexpr long power_of_ten(unsigned exponent) {
        return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1);
    }

public:
    static constexpr unsigned fractional_width = digits_needed();
    using precision = duration<common_type_t<typename Duration::rep, long>, ratio<1, power_of_ten(fractional_width)>>;

    constexpr hh_mm_ss() noexcept : hh_mm_ss(Duration::zero()) {}
    constexpr explicit hh_mm_ss(Duration length) : whole(chrono::duration_cast<precision>(length)) {}

    constexpr bool is_negative() const noexcept { return whole < precision::zero(); }
    constexpr chrono::hours hours() const noexcept { return chrono::duration_cast<chrono::hours>(chrono::abs(whole)); }
    constexpr chrono::minutes minutes() const noexcept {
        return chrono::duration_cast<chrono::minutes>(chrono::abs(whole)) % 60;
    }
    constexpr chrono::seconds seconds() const noexcept {
        return chrono::duration_cast<chrono::seconds>(chrono::abs(whole)) % 60;
    }
    constexpr precision subseconds() const noexcept {
        return chrono::abs(whole) - chrono::duration_cast<chrono::seconds>(chrono::abs(whole));
    }
    constexpr precision to_duration() const noexcept { return whole; }
    constexpr explicit operator precision() const noexcept { return whole; }

private:
    precision whole;
};

constexpr bool is_am(const hours& hour) noexcept { return hour.count() >= 0 && hour.count() < 12; }
constexpr bool is_pm(const hours& hour) noexcept { return hour.count() >= 12 && hour.count() < 24; }
constexpr hours make12(const hours& hour) noexcept { return hours((hour.count() + 11) % 12 + 1); }
constexpr hours make24(const hours& hour, bool is_afternoon) noexcept {
    return hours(hour.count() % 12 + (is_afternoon ? 12 : 0));
}

template <class R1, class P1, class R2, class P2>
constexpr auto operator<=>(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    return detail::common_duration<R1, P1, R2, P2>(a).count() <=> detail::common_duration<R1, P1, R2, P2>(b).count();
}
template <class Clock, class A, class B>
constexpr auto operator<=>(const time_point<Clock, A>& a, const time_point<Clock, B>& b) {
    return a.time_since_epoch() <=> b.time_since_epoch();
}

}  // namespace chrono

}  // namespace std
#endif
