// Forms that g++ takes, and that turn up in old or C-like code.
#include <cstdio>

struct Tag {};
int count(Tag...) { return 1; }

auto row() -> int (*)[2] { static int cells[2] = {1, 2}; return &cells; }
auto maker() -> auto (*)() -> int { return [] { return 3; }; }

struct Wrapper {
    struct Inner { int value; };
    operator Inner() { return {4}; }
};

int main() {
    char text[] = "abcd";
    void* cursor = text;
    cursor = cursor + 1;
    ++cursor;
    std::printf("%s %zu\n", static_cast<char*>(cursor), sizeof(void));
    std::printf("%d %d %d %d\n", count(Tag(), 1, 2), (*row())[1], maker()(), Wrapper().operator Inner().value);
}
