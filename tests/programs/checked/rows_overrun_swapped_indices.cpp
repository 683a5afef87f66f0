// flags: --checked
// Adds up each column of a grid stored as an array of rows.
#include <iostream>

volatile int rowCount = 3;
volatile int columnCount = 5;

int main() {
    int rows = rowCount;
    int columns = columnCount;
    int** grid = new int*[rows];
    for (int r = 0; r < rows; ++r) {
        grid[r] = new int[columns];
        for (int c = 0; c < columns; ++c) {
            grid[r][c] = r + c;
        }
    }
    for (int c = 0; c < columns; ++c) {
        int sum = 0;
        for (int r = 0; r < rows; ++r) {
            sum += grid[c][r];
        }
        std::cout << sum << '\n';
    }
    for (int r = 0; r < rows; ++r) {
        delete[] grid[r];
    }
    delete[] grid;
    return 0;
}
