// flags: --checked
// Fills a local array with a countdown through a pointer.
#include <iostream>

volatile int launchFrom = 10;

void fillCountdown(int* slots, int from) {
    for (int value = from; value >= 0; --value) {
        *slots = value;
        ++slots;
    }
}

int main() {
    int countdown[10] = {};
    fillCountdown(countdown, launchFrom);
    for (int value : countdown) {
        std::cout << value << '\n';
    }
    return 0;
}
