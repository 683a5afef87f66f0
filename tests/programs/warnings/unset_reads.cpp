// flags: -Wall -Wextra
#include <algorithm>
#include <string>

struct Point { int x, y; };
struct Pupil { std::string name; int mark; };

int sure(const int* values, int count) {
    int total, best, self = self + 1;               // warning: 'self' is read before
    int tally[4];
    Point point;
    Pupil pupil;
    point.x = 1;
    for (int i = 0; i < count; ++i) {
        if (i % 2) total += values[i];              // warning: 'total' is read before it is initialised
        else total -= values[i];
        best = std::max(best, values[i]);           // warning: [-Wuninitialized]
        tally[values[i]]++;                         // warning: 'tally[values[i]]' is read before
    }
    self += point.x + point.y;                      // warning: 'point.y' is read before
    return self + pupil.mark;                       // warning: 'pupil.mark' is read before
}

int after_an_if(bool is_member) {
    int discount;
    if (is_member) discount = 10;
    return discount;                                // warning: [-Wsometimes-uninitialized]
}

char after_a_chain(int score) {
    char grade;
    if (score > 90) grade = 'A';
    else if (score > 80) grade = 'B';
    return grade;                                   // warning: [-Wmaybe-uninitialized]
}

int after_a_switch(char operation) {
    int result;
    switch (operation) {
    case '+': result = 1; break;
    case '-': result = 2; break;
    }
    return result;                                  // warning: 'result' may be read before
}

int after_a_search(const int* values, int count) {
    int place;
    for (int i = 0; i < count; ++i) {
        if (values[i] == 0) place = i;
    }
    return place;                                   // warning: [-Wmaybe-uninitialized]
}

class Counter {
    int count;

public:
    Counter() { ++count; }                          // warning: 'count' is read before
};

int main() {}
