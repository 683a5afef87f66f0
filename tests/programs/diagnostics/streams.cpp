// A missing stream operator takes a few lines, not the list of every overload in the library.
#include <iostream>

struct Point {};
struct Size {};
std::ostream &operator<<(std::ostream &out, Size &size);
void show();

void print(Point point, const Size size, int n) {
    std::cout << point;  // error
    std::cout << size;   // error
    std::cout >> n;      // error
    std::cin << n;       // error
    std::cout << n == 1; // error
    std::cout << show(); // error
}

int main() {}
