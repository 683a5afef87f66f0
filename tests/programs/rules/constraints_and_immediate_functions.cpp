template <class T> concept Unknown = nothing<T>;  // error: 'nothing'
template <class T> concept Circular = Circular<T>;  // error: 'Circular'

consteval int immediate() { return 1; }
auto escaped = &immediate;  // error: consteval

class Sealed { int hidden; };
template <Sealed> struct Keyed {};  // error: cannot be a template argument

template <class T> struct Constrained { virtual void act() requires true; };  // error: requires-clause

struct Base { virtual consteval int value() { return 1; } };
struct Derived : Base { int value() { return 2; } };  // error: consteval

void look(int& number) {
    constexpr int copy = number;  // error: parameter
    constexpr int* address = &number;  // error: parameter
}

int main() {}
