// flags: --checked
// Finds the first bus that leaves at or after a given time.
#include <algorithm>
#include <iostream>
#include <vector>

volatile int arrivalTime = 2310;

int nextBus(const std::vector<int>& times, int now) {
    auto found = std::lower_bound(times.begin(), times.end(), now);
    return *found;
}

int main() {
    std::vector<int> times = {630, 915, 1240, 1705, 2150};
    std::cout << "next bus: " << nextBus(times, arrivalTime) << '\n';
    return 0;
}
