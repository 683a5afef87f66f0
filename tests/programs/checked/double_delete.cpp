// The second delete is stopped before the destructor runs again.
// flags: --checked
#include <cstdio>

struct Buffer {
    char* bytes = new char[8];
    ~Buffer() {
        std::puts("~Buffer");
        delete[] bytes;
    }
};

int main() {
    Buffer original;
    Buffer shallow_copy = original;
}
