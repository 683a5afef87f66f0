// A name with many overloads is indexed, and a call must still find every one that its arguments can reach.
#include <iostream>

#define TEN(make, tens) \
    make(tens##0) make(tens##1) make(tens##2) make(tens##3) make(tens##4) \
    make(tens##5) make(tens##6) make(tens##7) make(tens##8) make(tens##9)
#define SIXTY(make) TEN(make, 1) TEN(make, 2) TEN(make, 3) TEN(make, 4) TEN(make, 5) TEN(make, 6)

struct number {};

#define CLASS(n) struct Plain##n { int value; };
SIXTY(CLASS)

struct Derived : Plain31 {};
struct FromDouble { FromDouble(double) {} };
struct Inherits : FromDouble { using FromDouble::FromDouble; };
struct FromTwo { FromTwo(char, char) {} };
struct Converts { operator Plain42() const { return {}; } };
struct Deduces { operator auto() const { return Derived{}; } };
struct Opened { Opened(void (*)(), int); };
struct Late;
struct Optional {};

namespace shapes {
#define FUNCTION(n) int number(const Plain##n&) { return n; }
SIXTY(FUNCTION)
int number(Opened) { return 6; }
int number(FromTwo) { return 2; }
int number(const Late&) { return 3; }
int number(const char*, Optional);
int number(Inherits, int) { return 5; }
}  // namespace shapes

#define OPERATORS(n) \
    std::ostream& operator<<(std::ostream& out, const Plain##n&) { return out << "plain " << n; } \
    bool operator==(const Plain##n& plain, int value) { return plain.value == value; }
SIXTY(OPERATORS)

template <class T> void print(const T& value) { std::cout << value << '\n'; }

struct Later {};
std::ostream& operator<<(std::ostream& out, Later) { return out << "later"; }

int early() { return shapes::number(Plain69{}); }

Opened::Opened(void (*)(), int = 0) {}
struct Late { Late(long*) {} };
namespace shapes {
int number(const char*, Optional = {}) { return 4; }
}

int main() {
    using shapes::number;
    print(early());
    print(number(Plain10{}));
    print(shapes::number(Derived{}));
    print(shapes::number(Converts{}));
    print(shapes::number({'a', 'b'}) == 2 ? "list" : "other");
    print(shapes::number(static_cast<long*>(nullptr)));
    print((shapes::number)("default"));
    print(shapes::number(1.5, 0));
    print(shapes::number(+[] {}));
    int (*chosen)(const Plain55&) = shapes::number;
    print(chosen({}));
    print(Plain23{});
    print(Derived{});
    print(Converts{});
    print(Deduces{});
    print(Later{});
    print(7 == Plain64{7});
}
