// Leaks are listed by line after the static destructors, and leave the exit status alone.
// flags: --checked
#include <cstdio>

struct Owner {
    int* owned = new int;
    ~Owner() { delete owned; }
} owner;

int main() {
    for (int count = 0; count < 3; count++) new int(count);
    new double[4];
    std::puts("done");
}
