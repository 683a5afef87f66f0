// flags: -Wall -Wextra
#include <cstdio>
#include <stdexcept>

enum class Suit { clubs, diamonds, hearts, spades };

void layout(int a, int b) {
    if (a < 0);                                     // warning: this ';' is the whole body of the 'if'
    for (int i = 0; i < 3; ++i);                    // warning: [-Wempty-body]
    {
        ++b;
    }
    if (a > b)
        ++a;
        ++b;                                        // warning: [-Wmisleading-indentation]
    if (a > 1)
        if (b > 1) ++a;
    else                                            // warning: [-Wdangling-else]
        ++b;
    for (int j = 0; j < 3; ++a) ++b;                // warning: nothing in the loop changes this condition
    ++a;  // warning // The files are in C:\data\
    ++b;
}

int switches(Suit suit, int choice) {
    switch (suit) {                                 // warning: no case for 'hearts', 'spades'
    case Suit::clubs: ++choice;                     // warning: the next case runs too
    case Suit::diamonds: --choice; break;
    }
    switch (choice) {
        std::puts("choose");                        // warning: [-Wswitch-unreachable]
    case 1: return 1;
    defualt: return 2;                              // warning: no 'goto' jumps to the label 'defualt'
    }
    switch (choice > 1) {                           // warning: [-Wswitch-bool]
    case 2: return 3;
    }
    return 0;
}

int factorial(int n) {                              // warning: [-Winfinite-recursion]
    return n * factorial(n - 1);
}

void handlers() {
    try {
        throw std::out_of_range("index");
    } catch (std::exception error) {                // warning: [-Wcatch-value]
    } catch (const std::out_of_range&) {            // warning: [-Wexceptions]
    }
}

struct File {
    ~File() { throw 1; }                            // warning: cannot leave a destructor
};

int main() {}
