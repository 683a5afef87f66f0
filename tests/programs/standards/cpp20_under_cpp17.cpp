// flags: -std=c++17
// A feature of C++20 names the flag that it needs.
template <class T> concept Any = true;                         // error: -std=c++20
consteval int one() { return 1; }                              // error: -std=c++20
constinit int count = 0;                                       // error: -std=c++20
char8_t letter;                                                // error: -std=c++20

enum class Suit { clubs };
using enum Suit;                                               // error: -std=c++20
struct Point {
    int x;
    bool operator==(const Point&) const = default;             // error: -std=c++20
};
template <double Factor> struct Scale {};                      // error: -std=c++20

template <class T> struct Box { T value; };
Box box{1};                                                    // error: -std=c++20
using Closure = decltype([] {});                               // error: -std=c++20
