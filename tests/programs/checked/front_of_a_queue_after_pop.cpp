// flags: --checked
// A reference to the front of a queue dies with `pop`, though its block lives on.
#include <cstdio>
#include <queue>

struct Cell {
    int row, column;
};

int main() {
    std::queue<Cell> frontier;
    frontier.push({0, 1});
    frontier.push({1, 0});
    const Cell& next = frontier.front();
    frontier.pop();
    std::printf("%d\n", next.column); // fault
}
