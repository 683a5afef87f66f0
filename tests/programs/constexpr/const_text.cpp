// As in g++, `strlen` of a const array is a constant.
#include <cstdio>
#include <cstring>

const char greeting[] = "hello";

int main() {
    constexpr std::size_t size = std::strlen(greeting) + 1;
    std::printf("%zu\n", size);
}
