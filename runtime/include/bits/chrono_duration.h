// Lengths of time.
#pragma once
#include <ctime>
#include <limits>
#include <ratio>

namespace std {

namespace chrono {
template <class Rep, class Period = ratio<1>> class duration;
template <class Clock, class Duration = typename Clock::duration> class time_point;
}  // namespace chrono

// The longest period of which both are whole multiples.
template <class R1, class P1, class R2, class P2>
struct common_type<chrono::duration<R1, P1>, chrono::duration<R2, P2>> {
    using type =
        chrono::duration<common_type_t<R1, R2>, ratio<detail::common_factor(P1::num, P2::num),
                                                      P1::den / detail::common_factor(P1::den, P2::den) * P2::den>>;
};

template <class Clock, class A, class B>
struct common_type<chrono::time_point<Clock, A>, chrono::time_point<Clock, B>> {
    using type = chrono::time_point<Clock, common_type_t<A, B>>;
};

namespace detail {
template <class R1, class P1, class R2, class P2>
using common_duration = common_type_t<chrono::duration<R1, P1>, chrono::duration<R2, P2>>;
template <class Rep, class Period, class Number>
using scaled_duration = chrono::duration<
    common_type_t<Rep, enable_if_t<__is_convertible(const Number&, common_type_t<Rep, Number>), Number>>, Period>;
}  // namespace detail

namespace chrono {

template <class Rep> struct treat_as_floating_point : is_floating_point<Rep> {};
template <class Rep> inline constexpr bool treat_as_floating_point_v = treat_as_floating_point<Rep>::value;

template <class Rep>
struct duration_values {
    static constexpr Rep zero() noexcept { return Rep(0); }
    static constexpr Rep min() noexcept { return numeric_limits<Rep>::lowest(); }
    static constexpr Rep max() noexcept { return numeric_limits<Rep>::max(); }
};

template <class To, class Rep, class Period>
constexpr To duration_cast(const duration<Rep, Period>& from) {
    using factor = ratio_divide<Period, typename To::period>;
    using wide = common_type_t<typename To::rep, Rep, long>;
    if constexpr (factor::num == 1 && factor::den == 1) return To(static_cast<typename To::rep>(from.count()));
    else return To(static_cast<typename To::rep>(wide(from.count()) * wide(factor::num) / wide(factor::den)));
}

template <class Rep, class Period>
class duration {
    Rep ticks;

public:
    using rep = Rep;
    using period = typename Period::type;

    // Conversions that could lose a fraction need duration_cast.
    duration() = default;
    template <class R,
              enable_if_t<__is_convertible(const R&, Rep) && (__is_floating_point(Rep) || !__is_floating_point(R)),
                          int> = 0>
    constexpr explicit duration(const R& count) : ticks(static_cast<Rep>(count)) {}
    template <class R, class P,
              enable_if_t<__is_floating_point(Rep) || (ratio_divide<P, Period>::den == 1 && !__is_floating_point(R)),
                          int> = 0>
    constexpr duration(const duration<R, P>& other) : ticks(chrono::duration_cast<duration>(other).ticks) {}

    constexpr Rep count() const { return ticks; }
    static constexpr duration zero() noexcept { return duration(duration_values<Rep>::zero()); }
    static constexpr duration min() noexcept { return duration(duration_values<Rep>::min()); }
    static constexpr duration max() noexcept { return duration(duration_values<Rep>::max()); }

    constexpr duration<Rep, period> operator+() const { return duration<Rep, period>(ticks); }
    constexpr duration<Rep, period> operator-() const { return duration<Rep, period>(-ticks); }
    constexpr duration operator++(int) { return duration(ticks++); }
    constexpr duration operator--(int) { return duration(ticks--); }
    constexpr duration& operator++() { return *this = duration(ticks + 1); }
    constexpr duration& operator--() { return *this = duration(ticks - 1); }
    constexpr duration& operator+=(const duration& other) { return *this = duration(ticks + other.ticks); }
    constexpr duration& operator-=(const duration& other) { return *this = duration(ticks - other.ticks); }
    constexpr duration& operator%=(const duration& other) { return *this = duration(ticks % other.ticks); }
    constexpr duration& operator*=(const Rep& factor) { return *this = duration(ticks * factor); }
    constexpr duration& operator/=(const Rep& divisor) { return *this = duration(ticks / divisor); }
    constexpr duration& operator%=(const Rep& divisor) { return *this = duration(ticks % divisor); }
};

using nanoseconds = duration<long, nano>;
using microseconds = duration<long, micro>;
using milliseconds = duration<long, milli>;
using seconds = duration<long>;
using minutes = duration<long, ratio<60>>;
using hours = duration<long, ratio<3600>>;

template <class R1, class P1, class R2, class P2>
constexpr auto operator+(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    using common = detail::common_duration<R1, P1, R2, P2>;
    return common(common(a).count() + common(b).count());
}
template <class R1, class P1, class R2, class P2>
constexpr auto operator-(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    using common = detail::common_duration<R1, P1, R2, P2>;
    return common(common(a).count() - common(b).count());
}
template <class R1, class P1, class R2, class P2>
constexpr auto operator/(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    using common = detail::common_duration<R1, P1, R2, P2>;
    return common(a).count() / common(b).count();
}
template <class R1, class P1, class R2, class P2>
constexpr auto operator%(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    using common = detail::common_duration<R1, P1, R2, P2>;
    return common(common(a).count() % common(b).count());
}

template <class Rep, class Period, class Number>
constexpr detail::scaled_duration<Rep, Period, Number> operator*(const duration<Rep, Period>& a, const Number& n) {
    return detail::scaled_duration<Rep, Period, Number>(a.count() * n);
}
template <class Rep, class Period, class Number>
constexpr detail::scaled_duration<Rep, Period, Number> operator/(const duration<Rep, Period>& a, const Number& n) {
    return detail::scaled_duration<Rep, Period, Number>(a.count() / n);
}
template <class Rep, class Period, class Number>
constexpr detail::scaled_duration<Rep, Period, Number> operator%(const duration<Rep, Period>& a, const Number& n) {
    return detail::scaled_duration<Rep, Period, Number>(a.count() % n);
}
template <class Rep, class Period, class Number>
constexpr detail::scaled_duration<Rep, Period, Number> operator*(const Number& n, const duration<Rep, Period>& a) {
    return a * n;
}

template <class R1, class P1, class R2, class P2>
constexpr bool operator==(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    return detail::common_duration<R1, P1, R2, P2>(a).count() == detail::common_duration<R1, P1, R2, P2>(b).count();
}
template <class R1, class P1, class R2, class P2>
constexpr bool operator!=(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    return detail::common_duration<R1, P1, R2, P2>(a).count() != detail::common_duration<R1, P1, R2, P2>(b).count();
}
template <class R1, class P1, class R2, class P2>
constexpr bool operator<(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    return detail::common_duration<R1, P1, R2, P2>(a).count() < detail::common_duration<R1, P1, R2, P2>(b).count();
}
template <class R1, class P1, class R2, class P2>
constexpr bool operator>(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    return detail::common_duration<R1, P1, R2, P2>(a).count() > detail::common_duration<R1, P1, R2, P2>(b).count();
}
template <class R1, class P1, class R2, class P2>
constexpr bool operator<=(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    return detail::common_duration<R1, P1, R2, P2>(a).count() <= detail::common_duration<R1, P1, R2, P2>(b).count();
}
template <class R1, class P1, class R2, class P2>
constexpr bool operator>=(const duration<R1, P1>& a, const duration<R2, P2>& b) {
    return detail::common_duration<R1, P1, R2, P2>(a).count() >= detail::common_duration<R1, P1, R2, P2>(b).count();
}

template <class To, class Rep, class Period>
constexpr To floor(const duration<Rep, Period>& from) {
    To result = chrono::duration_cast<To>(from);
    return result > from ? --result : result;
}

template <class To, class Rep, class Period>
constexpr To ceil(const duration<Rep, Period>& from) {
    To result = chrono::duration_cast<To>(from);
    return result < from ? ++result : result;
}

// Ties go to the even neighbour.
template <class To, class Rep, class Period>
constexpr To round(const duration<Rep, Period>& from) {
    To below = chrono::floor<To>(from);
    if (below == from) return below;
    To above = below + To(1);
    if (from - below == above - from) return below.count() % 2 == 0 ? below : above;
    return from - below < above - from ? below : above;
}

template <class Rep, class Period>
constexpr duration<Rep, Period> abs(duration<Rep, Period> value) {
    return value.count() < 0 ? duration<Rep, Period>(-value) : value;
}

}  // namespace chrono

inline namespace literals {
inline namespace chrono_literals {
constexpr chrono::hours operator""h(unsigned long long count) { return chrono::hours(count); }
constexpr auto operator""h(long double count) { return chrono::duration<long double, ratio<3600>>(count); }
constexpr chrono::minutes operator""min(unsigned long long count) { return chrono::minutes(count); }
constexpr auto operator""min(long double count) { return chrono::duration<long double, ratio<60>>(count); }
constexpr chrono::seconds operator""s(unsigned long long count) { return chrono::seconds(count); }
constexpr auto operator""s(long double count) { return chrono::duration<long double, ratio<1>>(count); }
constexpr chrono::milliseconds operator""ms(unsigned long long count) { return chrono::milliseconds(count); }
constexpr auto operator""ms(long double count) { return chrono::duration<long double, milli>(count); }
constexpr chrono::microseconds operator""us(unsigned long long count) { return chrono::microseconds(count); }
constexpr auto operator""us(long double count) { return chrono::duration<long double, micro>(count); }
constexpr chrono::nanoseconds operator""ns(unsigned long long count) { return chrono::nanoseconds(count); }
constexpr auto operator""ns(long double count) { return chrono::duration<long double, nano>(count); }
}  // namespace chrono_literals
}  // namespace literals

namespace chrono {
using chrono_literals::operator""h;
using chrono_literals::operator""min;
using chrono_literals::operator""s;
using chrono_literals::operator""ms;
using chrono_literals::operator""us;
using chrono_literals::operator""ns;
}  // namespace chrono

}  // namespace std
