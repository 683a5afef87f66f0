#include <cstdio>
#include "sensors.h"

namespace units {
const char* name(Volt) { return "volt"; }
}

int main() {
    Count history[2] = {1, 2};
    Sensor sensor{3, history, nullptr, 4};
    std::printf("%zu %d %d\n", sizeof sensor, sensor.peak(), sensor.spare);
    std::printf("%s %s\n", kind_of_one(), kind(1));
    std::printf("%s %s\n", units::name_of_volt(), name(units::Volt()));
    std::printf("%d\n", Date({9}).day().number);
    std::printf("%d\n", alarm_level());
}
