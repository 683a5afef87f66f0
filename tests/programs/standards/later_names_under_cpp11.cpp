// flags: -std=c++11
// The library has only the names of the chosen standard.
#include <algorithm>
#include <memory>

int main() {
    std::make_unique<int>(1);  // error: there is no 'make_unique'
    std::clamp(1, 2, 3);       // error: there is no 'clamp'
}
