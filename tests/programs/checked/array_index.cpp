// Each dimension is checked, and the address of the end is allowed.
// flags: --checked
int grid[2][3];

int main() {
    for (int* cell = &grid[0][0]; cell != &grid[0][3]; cell++) *cell = 1;
    for (int column = 0; column <= 3; column++) grid[0][column] = column;
}
