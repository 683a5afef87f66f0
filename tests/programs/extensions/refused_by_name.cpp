// What only g++ offers is refused by name, not as a mistake.
#include <cmath>

struct Dog {
    void bark();
};
auto plain = (void (*)(Dog *)) & Dog::bark; // error: not supported by minicpp: a cast from a pointer to a member
constexpr long double pi = std::acos(-1.0L); // error: not supported by minicpp: a mathematical function

int main() {
    _mm256_zeroupper(); // error: not supported by minicpp: '_mm256_zeroupper'
}
