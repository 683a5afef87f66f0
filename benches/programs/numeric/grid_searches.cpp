// Contest searches: breadth-first through a maze, queens by backtracking, and a salesman's tour over subsets.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <string>
#include <vector>
using namespace std;

unsigned seed = 77;
int nextRandom(int bound) {
    seed = seed * 22695477u + 1;
    return (seed >> 12) % bound;
}

const int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};

int farthest(const vector<string>& maze, int startX, int startY) {
    int n = maze.size(), best = 0;
    vector<vector<int>> steps(n, vector<int>(n, -1));
    queue<pair<int, int>> open;
    open.push({startX, startY});
    steps[startX][startY] = 0;
    while (!open.empty()) {
        auto [x, y] = open.front();
        open.pop();
        best = max(best, steps[x][y]);
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= n || maze[nx][ny] == '#' || steps[nx][ny] != -1) continue;
            steps[nx][ny] = steps[x][y] + 1;
            open.push({nx, ny});
        }
    }
    return best;
}

bool column[16], rising[32], falling[32];
int queens(int row, int n) {
    if (row == n) return 1;
    int ways = 0;
    for (int c = 0; c < n; c++) {
        if (column[c] || rising[row + c] || falling[row - c + n]) continue;
        column[c] = rising[row + c] = falling[row - c + n] = true;
        ways += queens(row + 1, n);
        column[c] = rising[row + c] = falling[row - c + n] = false;
    }
    return ways;
}

const int CITIES = 17;
int fare[CITIES][CITIES], cheapest[1 << CITIES][CITIES];
int tour() {
    for (auto& row : cheapest) fill(begin(row), end(row), 1 << 29);
    cheapest[1][0] = 0;
    for (int seen = 1; seen < 1 << CITIES; seen++)
        for (int last = 0; last < CITIES; last++) {
            if (!(seen >> last & 1)) continue;
            for (int next = 0; next < CITIES; next++)
                if (!(seen >> next & 1))
                    cheapest[seen | 1 << next][next] =
                        min(cheapest[seen | 1 << next][next], cheapest[seen][last] + fare[last][next]);
        }
    return *min_element(cheapest[(1 << CITIES) - 1], cheapest[(1 << CITIES) - 1] + CITIES);
}

int main() {
    vector<string> maze(400, string(400, '.'));
    for (string& row : maze)
        for (char& cell : row)
            if (nextRandom(4) == 0) cell = '#';
    int walked = 0;
    for (int round = 0; round < 20; round++) walked += farthest(maze, round * 17, round * 11);
    for (auto& row : fare)
        for (int& price : row) price = 10 + nextRandom(500);
    printf("walked %d\n", walked);
    printf("queens %d\n", queens(0, 11));
    printf("tour %d\n", tour());
}
