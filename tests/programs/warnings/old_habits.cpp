// flags: -std=c++20 -Wall -Wextra
#pragma once                                         // warning: does nothing in a source file
#include <cctype>;                                   // warning: [-Wextra-tokens]
#include <cstring>
#define LIMIT=5                                      // warning: this is not part of the name 'LIMIT'
#ifdef STACK.H                                       // warning: '#ifdef' ignores the rest of its line
#endif STACK                                         // warning: [-Wendif-labels]

/* one /* inside another */                          // warning: comments do not nest
const char* pattern = "/* /*";

typedef struct Node { int value; };                  // warning: this 'typedef' gives no name
extern int shared = 1;                               // warning: [-Wextern-initializer]
extern const int constant = 1;

static int helper(int);                              // warning: [-Wundefined-internal]
static int forgotten(int);                           // warning: is declared for this file alone, but never defined
inline int elsewhere(int);                           // warning: [-Wundefined-inline]
static int later(int);
int callers() { return helper(1) + elsewhere(2) + later(3); }
static int later(register int n) { return n; }       // warning: C++17 removed 'register'

enum Suit { hearts, spades, clubs };
enum Colour { red, black };
#define MIXED (spades + black)

double enumerations(bool flag, Suit suit, long wide, int plain) {
    plain += flag ? hearts : red;                    // warning: this chooses between values of two enumerations
    wide += flag ? suit : wide;                      // warning: [-Wextra]
    plain += suit == black;                          // warning: this compares values of two enumerations
    plain += suit + black;                           // warning: [-Wdeprecated-enum-enum-conversion]
    if (suit == hearts || clubs) ++plain;            // warning: [-Wint-in-bool-context]
    plain += (flag ? suit : plain) + (flag ? hearts : spades) + (suit << black) + MIXED;
    return plain + wide + suit * 1.5;                // warning: [-Wdeprecated-enum-float-conversion]
}

struct Counter {
    int count = 0;
    unsigned level : 2;
    bool is_set : 1;
    const int size() const;                          // warning: [-Wignored-qualifiers]
    int by_copy() { return [=] { return count; }(); }  // warning: '[=]' captures 'this' here
    int named() { return [=, this] { return count; }() + [&] { return count; }(); }
    bool is_null() { return this == nullptr; }       // warning: [-Wnonnull-compare]
};

void show(const int* marks);
void fill(int* marks);
struct Tag { void show() const; };

double statements(Counter& counter, Node& node, char letter, void* block, double sum) {
    int unset[3], filled[3];
    Tag tag;
    show(unset);                                     // warning: 'unset' has no value yet
    fill(filled);
    show(filled);
    tag.show();
    std::memset(&counter, 0, sizeof counter);        // warning: 'memset' goes around the constructors of 'Counter'
    std::memset(&node, 0, sizeof node);
    std::memcpy(&counter, block, sizeof counter);
    counter.level = 4;                               // warning: 4 does not fit in the 2 bits
    counter.level = 3;
    counter.is_set = 16;
    std::toupper(letter);                            // warning: [-Wunused-value]
    switch (letter) { case 300: return 0; }          // warning: [-Wswitch-outside-range]
    if (letter == NULL) return 1;                    // warning: NULL is a pointer, but 'letter' is a number
    if (block + 1 == &node) return 1 / 0.0;          // warning: 'void' has no size
    return sum / 0;                                  // warning: [-Wdiv-by-zero]
}

main() {}                                            // warning: 'main' is declared without a type
