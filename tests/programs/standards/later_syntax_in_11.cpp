// flags: -std=c++11
// What came later is refused or warned of as g++ does, and the message names the standard.
auto deduced() { return 1; }  // error: -std=c++14
auto generic = [](auto value) { return value; };  // error: -std=c++14
template <auto Value> struct Constant {};  // error: -std=c++17
template <class T> struct Box { Box(T) {} };
Box box(1);  // error: -std=c++17
struct Ordered { int operator<=>(Ordered); };  // error: -std=c++20
int main() {}
