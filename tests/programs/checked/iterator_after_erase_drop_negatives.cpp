// flags: --checked
// Removes the negative readings from a list of measurements.
#include <iostream>
#include <vector>

volatile int glitch = -7;

int main() {
    std::vector<int> readings = {12, glitch, 15, 14, 18};
    for (auto it = readings.begin(); it != readings.end(); ++it) { // fault
        if (*it < 0) {
            readings.erase(it);
        }
    }
    for (int reading : readings) {
        std::cout << reading << '\n';
    }
    return 0;
}
