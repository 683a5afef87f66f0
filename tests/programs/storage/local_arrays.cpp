// Long initialisers, strings, variable lengths, alloca and setjmp.
#include <csetjmp>
#include <cstdio>

struct Entry {
    const char* name;
    double weight;
    short count : 7;
};

void listed(int x) {
    int numbers[20] = {1, -2, 3, x, 5, 6, x ? 7 : 70, 8, 9, 10, (x += 1), 12, 13, 14};
    Entry entries[8] = {{"a", -1.5, 1}, {"b", 2, short(x)}, {}, {"d", x * 0.5}, {"e"}, {"f", 6, -6}};
    char words[3][6] = {"one", {'t', 'w', 'o'}};
    for (int& number : numbers) std::printf("%d ", number++);
    for (Entry& entry : entries) std::printf("%s,%g,%d ", entry.name ? entry.name : "-", entry.weight++, entry.count);
    std::printf("%s %s %d\n", words[0], words[1], words[0][5] + words[2][0]);
}

void variable_lengths(int rows, int columns) {
    long grid[rows][columns];
    columns = 0;
    for (int row = 0; row < rows; row++) {
        int zeros[row + 2] = {7};
        for (long& cell : grid[row]) cell = zeros[0] + zeros[row + 1] + columns++;
    }
    std::printf("%zu %zu %ld %td\n", sizeof grid, sizeof grid[0], grid[rows - 1][1], &grid[2] - &grid[0]);
}

int from_alloca(int count) {
    int* cells[4];
    for (int i = 0; i < count; i++) *(cells[i] = (int*)__builtin_alloca(sizeof(int))) = i + 1;
    return *cells[0] + *cells[count - 1];
}

std::jmp_buf checkpoint;

void jumps_back() {
    volatile int turns = 0;
    int code = setjmp(checkpoint);
    turns = turns + 1;
    if (code < 3) std::longjmp(checkpoint, code + 1);
    std::printf("%d %d\n", code, turns);
}

int main() {
    listed(0);
    listed(4);
    variable_lengths(3, 5);
    std::printf("%d\n", from_alloca(4));
    jumps_back();
    alignas(64) char aligned[3];
    std::printf("%d\n", int((unsigned long)aligned % 64));
}
