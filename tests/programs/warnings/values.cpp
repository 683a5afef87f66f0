// flags: -Wall -Wextra
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

[[nodiscard]] int checked_sum(int a, int b);
int checked_sum(int a, int b) { return a + b; }
struct [[nodiscard]] Status { int code; };
Status save() { return {0}; }
[[deprecated("use save")]] void store() {}
template <class T> [[nodiscard]] T twice(T value) { return value + value; }

int arithmetic(int n) {
    n = n / 0;                                      // warning: [-Wdiv-by-zero]
    n %= 1 / 2;                                     // warning: divides by zero
    n += 100000 * 100000;                           // warning: 10000000000 does not fit in 'int'
    n += 1 << 40;                                   // warning: [-Wshift-count-overflow]
    n += n >> -1;                                   // warning: [-Wshift-count-negative]
    n += 2 ^ 8;                                     // warning: so this is 10
    n = n++;                                        // warning: gives it its old value back
    return checked_sum(n, n++);                     // warning: [-Wsequence-point]
}

int literals(int seat) {
    char letter = 300;                              // warning: 300 does not fit in 'char', and becomes 44
    int big = 1e10;                                 // warning: [-Woverflow]
    int rate = 0.05;                                // warning: 0.05 becomes 0
    int newline = '/n';                             // warning: [-Wmultichar]
    int nothing = NULL;                             // warning: [-Wconversion-null]
    char* name = "Ada";                             // warning: [-Wwrite-strings]
    std::string path = "C:\data";                   // warning: '\d' is no escape sequence
    std::string label = "seat " + seat;             // warning: [-Wstring-plus-int]
    const char* days[] = {"Mon", "Tue" "Wed", "Thu"};  // warning: [-Wstring-concatenation]
    return letter + big + rate + newline + nothing + *name + *days[0];
}

void discarded(int n, int* counter, std::vector<int>& list, std::string& text) {
    n == 5;                                         // warning: this has no effect
    *counter++;                                     // warning: worked out, but not used
    n = list[1, 2];                                 // warning: [-Wunused-value]
    save;                                           // warning: 'save' is named here, but not called
    checked_sum(n, 2);                              // warning: [-Wunused-result]
    save();                                         // warning: [-Wunused-result]
    twice(n);                                       // warning: [-Wunused-result]
    list.empty();                                   // warning: [-Wunused-result]
    std::remove(list.begin(), list.end(), 0);       // warning: the result of 'remove'
    std::sqrt(2.0);                                 // warning: the result of 'sqrt'
    text + "!";                                     // warning: the result of 'operator+'
    std::runtime_error("too few");                  // warning: is made, and destroyed at once
    store();                                        // warning: 'store' is deprecated
}

struct Pet {
    std::string name;
    int age = 0;
    void rename(std::string name) { name = name; }  // warning: 'name' is assigned to itself
    void grow(int age) { age = age; }               // warning: [-Wself-assign]
    void keep() { name = std::move(name); }         // warning: [-Wself-move]
};

int main() {}
