// flags: -Wall -Wextra
#include <iostream>

enum Colour { red, green };
enum Size { small, large };
bool ready();

bool grouping(int a, int b, bool flag) {
    if (a = 5) return true;                         // warning: this condition assigns to 'a'
    while (a = b != 0) --b;                         // warning: [-Wparentheses]
    if (0 < a < 10) return true;                    // warning: the result of '0 < a'
    if (a & 1 == 0) return true;                    // warning: '==' binds more tightly than '&'
    if (!a == b) return true;                       // warning: [-Wlogical-not-parentheses]
    if (a > 1 || b > 1 && flag) return true;        // warning: [-Wlogical-op-parentheses]
    a = 1 << b - 1;                                 // warning: [-Wshift-op-parentheses]
    a = a & 3 | b;                                  // warning: [-Wbitwise-op-parentheses]
    std::cout << flag ? ++a : ++b;                  // warning: '<<' binds more tightly than '?:'
    return a + b > 0;
}

int always_the_same(char answer, int level, unsigned left, unsigned char byte, bool flag, Colour colour) {
    if (answer == 'y' || 'Y') return 1;             // warning: [-Wconstant-logical-operand]
    if (colour == red || green) return 1;           // warning: green is a condition of its own
    if (level != 1 || level != 2) return 2;         // warning: this is true for every value of 'level'
    if (level < 0 && level > 100) return 3;         // warning: this is false for every value of 'level'
    if (level == level) return 4;                   // warning: [-Wtautological-compare]
    if ((level & 4) == 1) return 5;                 // warning: can never be 1
    if (left < 0) return 6;                         // warning: [-Wtype-limits]
    if (byte > 300) return 7;                       // warning: goes from 0 to 255
    if (flag == 2) return 8;                        // warning: [-Wbool-compare]
    if (~flag) return 9;                            // warning: [-Wbool-operation]
    if (level * 2) return 10;                       // warning: [-Wint-in-bool-context]
    if (ready) return 11;                           // warning: 'ready' is not called here
    if (colour == large) return 12;                 // warning: [-Wenum-compare]
    return level < left;                            // warning: [-Wsign-compare]
}

bool addresses(const char* word) {
    char one[4] = "abc", other[4] = "abc";
    if (word == "quit") return true;                // warning: the addresses of the strings
    if (one == nullptr) return true;                // warning: the array 'one' is never null
    return one == other;                            // warning: [-Warray-compare]
}

bool ready() { return true; }
int main() {}
