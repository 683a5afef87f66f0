// flags: -fsanitize=address
// After `exit`, a block that a live local leads to is no leak, even if the program never uses that local again.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

struct Owner {
    int tag;
    int* block;
};

void quit(int* parameter, int depth) {
    for (int round = 0; round < 3; ++round) {
        int* number = new int(round);
        std::printf("%d\n", *number);
        delete number;
    }
    if (depth == 0) std::exit(0);
    quit(new int, depth - 1);
}

int main() {
    int* array = new int[3];
    void* raw = std::malloc(8);
    int& referent = *new int(1);
    Owner owner{1, new int};
    Owner copy = Owner{2, new int};
    int* several[2] = {new int, new int};
    std::vector<int> numbers(5);
    auto unique = std::make_unique<int>(4);
    quit(new int, 1);
}
