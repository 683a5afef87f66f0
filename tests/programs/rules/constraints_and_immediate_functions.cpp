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

template <class T, class U> concept Related = true;
template <Related T> void lone(T);  // error: needs more template arguments
template <Related<int, int> T> void crowded(T);  // error: takes fewer template arguments

struct HalfSet { int set = 1, unset[2]; constexpr HalfSet() {} };
constexpr HalfSet half_set;  // error: without a value

consteval int twice(int number) { return 2 * number; }
struct Doubled { int number, result = twice(number); };
Doubled double_of(int number) { return {number}; }  // error: must be a constant

struct Twins {
    void left() &;
    void left(this Twins&);  // error: same object
    void plain() const;
    void plain(this const Twins&&);  // error: same object
    void apart() &;
    void apart(this Twins&&);
};

template <class... T> auto first(T... values) -> T...[0];  // error: pack indexing

int main() {}
