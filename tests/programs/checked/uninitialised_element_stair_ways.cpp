// flags: --checked
// Counts the ways to climb a staircase one or two steps at a time.
#include <iostream>

volatile int stairCount = 10;

int main() {
    int stairs = stairCount;
    int* ways = new int[stairs + 1];
    ways[1] = 1;
    for (int i = 2; i <= stairs; ++i) {
        ways[i] = ways[i - 1] + ways[i - 2];
    }
    std::cout << ways[stairs] << " ways\n";
    delete[] ways;
    return 0;
}
