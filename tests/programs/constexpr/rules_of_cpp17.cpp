// flags: -std=c++17
// What C++17 does not let a constexpr function be or hold.
struct Owner { ~Owner(); };
int roll();

constexpr int takes(Owner) { return 0; }                  // error: its destructor is not trivial
constexpr int holds() { Owner owner; return 0; }          // error: its destructor is not trivial
constexpr int unset() { int n; n = 1; return n; }         // error: -std=c++20
constexpr int jumps() { goto end; end: return 0; }        // error: -std=c++23
constexpr int fails() { throw 1; }                        // error: always throws
constexpr int sometimes(int n) { return n ? n : roll(); }

struct Shape { constexpr virtual int sides() const { return 0; } }; // error: -std=c++20
struct Guard { constexpr ~Guard() {} };                   // error: -std=c++20
struct Half { int set, left; constexpr Half() : set(0) {} }; // error: 'left'
struct Root {};
struct Shared : virtual Root { constexpr Shared() {} };   // error: virtual base

// An instantiation that breaks the rules is merely not constant.
template <class T> constexpr int generic(T) { return 0; }
int allowed = generic(Owner());
