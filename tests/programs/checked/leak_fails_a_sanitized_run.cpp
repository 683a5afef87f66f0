// As with g++, a block that a global leads to is no leak, and an unset value is no fault.
// flags: -fsanitize=address
#include <cstdlib>

int** kept;

int main() {
    kept = new int*(new int);
    if (**kept == 1) **kept = 2;
    void* lost = std::malloc(5);
    return !lost;
}
