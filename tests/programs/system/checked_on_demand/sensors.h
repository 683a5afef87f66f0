// A system header is checked only as far as it is used, which must not change what it means.
#pragma GCC system_header

using Count = int;

struct Sensor {
    Count (samples);
    const Count (&history)[2];
    std::size_t (Sensor::*measure)();
    int id(), spare;
    static constexpr Count (limit) = 7;
    Count (peak)() const { return samples + limit; }
    void never_called() { this is not even C++; }
};

inline const char* kind(long) { return "long"; }
inline const char* kind_of_one() { return kind(1); }
inline const char* kind(int) { return "int"; }

namespace units {
struct Volt { operator double() const { return 1; } };
inline const char* name(double) { return "number"; }
inline const char* name_of_volt() { return name(Volt()); }
}

struct day { int number; };
struct Date {
    ::day value;
    explicit Date(const day& first) : value(first) {}
    ::day day() const { return value; }
};

class Alarm {
    static const int level = 5;
    friend int alarm_level() { return level; }
};
inline int alarm_level();
