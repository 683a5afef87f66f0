// Finds the shortest routes from several depots through a random road network.
#include <cstdint>
#include <functional>
#include <iostream>
#include <queue>
#include <utility>
#include <vector>

volatile std::uint32_t seedSource = 918273;
volatile int baseTowns = 8000;
volatile int depotCount = 110;

const long long unreached = 1LL << 60;

struct Road {
    int to;
    int length;
};

using Network = std::vector<std::vector<Road>>;

std::uint32_t state;

int randomBelow(int limit) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return static_cast<int>(state % limit);
}

void connect(Network& network, int a, int b, int length) {
    network[a].push_back({b, length});
    network[b].push_back({a, length});
}

Network buildNetwork(int towns) {
    Network network(towns);
    for (int town = 1; town < towns; ++town) {
        int earlier = randomBelow(town);
        connect(network, town, earlier, 200 + randomBelow(800));
    }
    for (int i = 0; i < 3 * towns; ++i) {
        int a = randomBelow(towns);
        int b = (a + 1 + randomBelow(150)) % towns;
        connect(network, a, b, 1 + randomBelow(300));
    }
    return network;
}

std::vector<long long> shortestFrom(const Network& network, int start) {
    using Entry = std::pair<long long, int>;
    std::vector<long long> distance(network.size(), unreached);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> frontier;
    distance[start] = 0;
    frontier.push({0, start});
    while (!frontier.empty()) {
        auto [soFar, town] = frontier.top();
        frontier.pop();
        if (soFar > distance[town]) {
            continue;
        }
        for (const Road& road : network[town]) {
            long long candidate = soFar + road.length;
            if (candidate < distance[road.to]) {
                distance[road.to] = candidate;
                frontier.push({candidate, road.to});
            }
        }
    }
    return distance;
}

int main() {
    state = seedSource;
    const int towns = baseTowns + randomBelow(500);
    Network network = buildNetwork(towns);

    std::vector<long long> nearest(towns, unreached);
    long long total = 0;
    for (int depot = 0; depot < depotCount; ++depot) {
        std::vector<long long> distance = shortestFrom(network, randomBelow(towns));
        for (int town = 0; town < towns; ++town) {
            total += distance[town];
            if (distance[town] < nearest[town]) {
                nearest[town] = distance[town];
            }
        }
    }

    int remotest = 0;
    for (int town = 1; town < towns; ++town) {
        if (nearest[town] > nearest[remotest]) {
            remotest = town;
        }
    }
    std::cout << "towns " << towns << '\n';
    std::cout << "total distance " << total << '\n';
    std::cout << "remotest " << remotest << " at " << nearest[remotest] << '\n';
    return 0;
}
