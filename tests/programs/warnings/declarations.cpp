// flags: -Wall -Wextra
#include <map>
#include <string>
#include <utility>
#include <vector>

#pragma warning(disable : 4996)                     // warning: [-Wunknown-pragmas]

static int calls;                                   // warning: 'calls' is never used
static void helper() {}                             // warning: [-Wunused-function]

int unused(int width, int height, int depth) {      // warning: the parameter 'height' is never used
    int i;                                          // warning: [-Wunused-variable]
    const int limit = 10;                           // warning: 'limit' is never used
    int area;                                       // warning: 'area' is set, but never read
    using Row = std::vector<int>;                   // warning: [-Wunused-local-typedefs]
    for (int i = 0; i < 3; ++i) width += i;
    area = width;
    return width + depth;
}

void reset(int score) {                             // warning: [-Wunused-but-set-parameter]
    score = 0;
}

class Account {
    int balance = 0;
    int overdraft;                                  // warning: [-Wunused-private-field]

public:
    const int get() { return balance; }             // warning: [-Wignored-qualifiers]
};

struct Shape {
    Shape() {}
    Shape(const Shape&) {}
};

struct Circle : Shape {
    Circle() {}
    Circle(const Circle&) {}                        // warning: does not copy its base 'Shape'
};

struct Date { int day, month, year; };

std::string copies(const std::vector<std::string>& names, const std::map<int, std::string>& seats) {
    Shape one, other;
    Account account();                              // warning: [-Wvexing-parse]
    one = other;                                    // warning: [-Wdeprecated-copy]
    Date date = {1, 2};                             // warning: no value for 'year'
    std::string all(date.day, ' ');
    for (const std::string name : names) all += name;  // warning: [-Wrange-loop-construct]
    for (const std::pair<int, std::string>& seat : seats) all += seat.second;  // warning: 'seat' is a copy
    return std::move(all);                          // warning: [-Wpessimizing-move]
}

std::string pass_on(std::string text) {
    return std::move(text);                         // warning: [-Wredundant-move]
}

struct Vehicle {};
struct Boat : Vehicle {};
struct Ferry : Vehicle, Boat {};                    // warning: [-Winaccessible-base]

enum class Coin { heads, tails };
int worth(Coin coin) {
    switch (coin) {
    case Coin::heads: return 1;
    case Coin::tails: return 0;
    }
}                                                   // warning: [-Wreturn-type]

int main() {}
