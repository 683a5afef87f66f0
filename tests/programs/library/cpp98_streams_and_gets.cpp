// flags: -std=c++98
// What later standards removed: `gets`, and a stream's conversion to `void*`.
#include <cstdio>
#include <iostream>

bool read(int& number) { return std::cin >> number; }

int main() {
    char line[32];
    std::puts(std::gets(line));
    int number;
    while (read(number)) std::cout << number << (std::cin != 0) << '\n';
    void* state = std::cin;
    std::cout << (state == NULL) << (std::cin == NULL) << '\n';
}
