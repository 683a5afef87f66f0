// Values of every type, written under random flags, widths and precisions.
#include <cmath>
#include <iomanip>
#include <iostream>
#include <limits>
#include <string>

#include "random_choices.h"

using std::ios;

double random_double() {
    const double special[] = {0.0, -0.0, 0.5, 2.5, 0.1, 0.001, 0.0001, 999999.5, 99999.95, 1e15, 1e22, 1e-310,
                              std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()};
    if (below(5) == 0) return one_of(special);
    double digits = double(long(next_bits()) >> below(64));
    return below(2) ? std::ldexp(digits, -int(below(70))) : digits / std::pow(10, below(20));
}

void choose_format(std::ostream& out) {
    const ios::fmtflags none = ios::fmtflags();
    out.flags(one_of({ios::dec, ios::dec, ios::hex, ios::oct, none}));
    out.setf(one_of({ios::left, ios::right, ios::internal, none}));
    out.setf(one_of({none, none, ios::fixed, ios::fixed, ios::scientific, ios::floatfield}));
    for (ios::fmtflags flag : {ios::showbase, ios::showpoint, ios::showpos, ios::uppercase, ios::boolalpha}) {
        if (below(4) == 0) out << std::setiosflags(flag);
    }
    out << std::setprecision(below(2) ? 6 : below(22)) << std::setfill(one_of({' ', '0', '*'}));
    out << std::setw(below(2) ? 0 : below(16));
}

void write_value(std::ostream& out) {
    long number = below(8) ? long(next_bits()) >> below(64) : 0;
    switch (below(16)) {
    case 0: out << short(number); break;
    case 1: out << (unsigned short)number; break;
    case 2: out << int(number); break;
    case 3: out << unsigned(number); break;
    case 4: out << number; break;
    case 5: out << (unsigned long long)number; break;
    case 6: out << bool(number & 1); break;
    case 7: out << (const void*)number; break;
    case 8: out << char('a' + below(26)); break;
    case 9: out << "text"; break;
    case 10: out << std::to_string(random_double()); break;
    case 11: out << float(random_double()); break;
    case 12: out << (long double)random_double() / 3; break;
    default: out << random_double(); break;
    }
}

int main() {
    for (int step = 0; step < STEPS; ++step) {
        for (int column = 0; column < 3; ++column) {
            choose_format(std::cout);
            write_value(std::cout);
            std::cout << '|';
        }
        std::cout << '\n';
    }
}
