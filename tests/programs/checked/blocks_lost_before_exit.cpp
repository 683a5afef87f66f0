// flags: --checked
// After `exit`, a block is a leak once no live variable leads to it, whatever stale copies the stack still has.
#include <cstdio>
#include <cstdlib>
#include <vector>

void forget() {
    int* local = new int[3];
    local[0] = 1;
}

struct Menu {
    int* kept = new int;

    void quit() {
        int* overwritten = new int[5];
        overwritten = nullptr;
        std::printf("%d\n", overwritten == nullptr);
        std::exit(0);
    }
};

int main() {
    std::vector<int> choices(4);
    Menu menu;
    forget();
    {
        long* outOfScope = new long;
        *outOfScope = 2;
    }
    new char[7];
    for (int choice : choices) {
        if (choice == 0) menu.quit();
    }
}
