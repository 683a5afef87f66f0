#include <cstdio>

#include "meadow.h"

int main() {
    Meadow meadow(100);
    for (int i = 0; i < 120; ++i) {
        int kind = meadow.roll(8);
        meadow.add(makeAnimal(kind, {meadow.roll(100), meadow.roll(100)}));
    }
    for (int day = 0; day < 10000; ++day) meadow.advance();
    std::printf("energy %ld\n", meadow.totalEnergy());
}
