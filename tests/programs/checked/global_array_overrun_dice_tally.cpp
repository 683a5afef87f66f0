// flags: --checked
// Tallies throws of a die in a global table.
#include <iostream>

int tally[6];
volatile int throwCount = 12;

void record(int counts[], int face) {
    ++counts[face];
}

int main() {
    for (int i = 0; i < throwCount; ++i) {
        record(tally, i * 5 % 6 + 1);
    }
    for (int count : tally) {
        std::cout << count << '\n';
    }
    return 0;
}
