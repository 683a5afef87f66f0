// What is undefined at run time is an error at compile time.
constexpr int table[3] = {1, 2, 3};
constexpr const int *null = nullptr;
constexpr int identity(int n) { return n; }
constexpr const int &pass(const int &n) { return n; }
constexpr int dangling() {
    const int *pointer = &pass(1);
    return *pointer;
}
union Word {
    int whole;
    float real;
};
constexpr Word word{1};

constexpr int sum = identity(2147483647) + 1; // error: overflows
constexpr int ratio = 1 / identity(0);        // error: divided by zero
constexpr int shifted = 1 << identity(32);    // error: shift count
constexpr int beyond = table[3];              // error: index 3 is outside an array of length 3
constexpr int nothing = *null;                // error: null pointer
constexpr int dead = dangling();              // error: lifetime
constexpr float punned = word.real;           // error: not the active one
constexpr int big = identity(1) * 1e10;       // error: out of the range

int main() {}
