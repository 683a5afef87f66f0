// An argument is converted to a parameter from which nothing is deduced.
#include <cstdio>

struct Numbers { using Item = int; };
template <class T> struct Cell { Cell(T value) : value(value) {} T value; };

template <class T> bool is_null(T, typename T::Item* item) { return !item; }
template <class T> int unwrap(T, const Cell<typename T::Item>& cell) { return cell.value; }
template <class T> int apply(T, int (*action)(typename T::Item)) { return action(20); }

int main() {
    Numbers numbers;
    std::printf("%d %d %d\n", is_null(numbers, nullptr), unwrap(numbers, 7), apply(numbers, [](int n) { return n + 1; }));
}
