// Loops that are unrolled, and references to locals that are chosen between.
#include <algorithm>
#include <cmath>
#include <cstdio>

static int neighbours(const int (&grid)[4][4], int row, int column) {
    int sum = 0;
    for (int down = -1; down <= 1; ++down) {
        for (int across = -1; across <= 1; ++across) {
            if (row + down < 0 || row + down > 3 || column + across < 0 || column + across > 3) continue;
            sum += grid[row + down][column + across];
        }
    }
    return sum;
}

static int first_above(const int* values, int limit) {
    int index = 0;
    for (; index < 4; ++index) {
        if (values[index] > limit) break;
    }
    return index;
}

int main(int argc, char**) {
    const int grid[4][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}, {13, 14, 15, 16}};
    for (int step = 0; step < 3 + argc; ++step) {
        int least = std::min({grid[step][3 - step], 9 - step, grid[1][step] + argc});
        std::printf("%d %d %d\n", neighbours(grid, step, step), first_above(grid[step], 6), least);
    }

    // With a NaN, or zeros of both signs, the order of the arguments decides.
    const double values[] = {NAN, 1.0 * argc, -0.0, 0.0};
    for (int index = 0; index < 2 + argc; ++index) {
        double a = values[index], b = values[index + 1];
        std::printf("%g %g %g %g\n", std::min(a, b), std::min(b, a), std::max(a, b), std::max(b, a));
    }
}
