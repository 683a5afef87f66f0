// Each unknown name comes with its likeliest cause, and is reported once.
#include <iostream>

enum class Colour { red, green };
namespace geometry {
const double pi = 3.14;
}
struct Animal {
    int legs;
};
struct Dog : Animal {
    void bark();
};

int main() {
    int total = 0;
    for (int i = 0; i < 3; ++i) totl += i; // error
    total += i;                            // error
    cout << total;                         // error
    cout << total;
    std::vector<int> marks;                // error
    marks.push_back(1);
    std::cout << std::end1;                // error
    Colour colour = red;                   // error
    double turn = 2 * pi;                  // error
    Animal *pet = null;                    // error
    pet->bark();                           // error
    pet->lges = 4;                         // error
    greet();                               // error
    retrun 0;                              // error
}

void greet() {}
