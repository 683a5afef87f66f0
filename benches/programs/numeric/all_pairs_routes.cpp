// Contest graphs: Floyd-Warshall on a table of rows, then Kruskal's tree with union-find.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>
using namespace std;

unsigned seed = 2024;
int nextRandom(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 8) % bound;
}

struct Road {
    int from, to, length;
    bool operator<(const Road& other) const { return length < other.length; }
};

vector<int> leader;
int findLeader(int town) { return leader[town] == town ? town : leader[town] = findLeader(leader[town]); }

int main() {
    const int towns = 420, far = 1e9;
    vector<vector<int>> distance(towns, vector<int>(towns, far));
    for (int i = 0; i < towns * 6; i++) distance[nextRandom(towns)][nextRandom(towns)] = 1 + nextRandom(999);
    for (int k = 0; k < towns; k++)
        for (int i = 0; i < towns; i++)
            for (int j = 0; j < towns; j++) distance[i][j] = min(distance[i][j], distance[i][k] + distance[k][j]);
    long long total = 0;
    for (auto& row : distance)
        for (int length : row)
            if (length < far) total += length;

    const int villages = 100000;
    vector<Road> roads(500000);
    for (Road& road : roads) road = {nextRandom(villages), nextRandom(villages), nextRandom(1000000)};
    sort(roads.begin(), roads.end());
    leader.resize(villages);
    iota(leader.begin(), leader.end(), 0);
    long long cost = 0;
    for (auto [from, to, length] : roads) {
        int a = findLeader(from), b = findLeader(to);
        if (a == b) continue;
        leader[min(a, b)] = max(a, b);
        cost += length;
    }
    printf("routes %lld\ntree %lld\n", total, cost);
}
