// Fills the tables for a 0/1 knapsack and for a longest common subsequence.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

volatile std::uint32_t seedSource = 77003;
volatile int itemCount = 9000;
volatile int bagCapacity = 60000;
volatile int strandLength = 1400;
volatile int strandPairs = 22;

struct Random {
    std::uint32_t state;

    int between(int low, int high) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        return low + static_cast<int>(state % (high - low + 1));
    }
};

struct Item {
    int weight;
    int value;
};

std::vector<int> knapsack(const std::vector<Item>& items, int capacity) {
    std::vector<int> previous(capacity + 1, 0);
    std::vector<int> current(capacity + 1, 0);
    for (Item item : items) {
        for (int w = 0; w < item.weight && w <= capacity; ++w) {
            current[w] = previous[w];
        }
        for (int w = item.weight; w <= capacity; ++w) {
            current[w] = std::max(previous[w], previous[w - item.weight] + item.value);
        }
        previous.swap(current);
    }
    return previous;
}

int commonLength(const std::string& a, const std::string& b) {
    int n = static_cast<int>(a.size());
    int m = static_cast<int>(b.size());
    std::vector<std::vector<int>> table(n + 1, std::vector<int>(m + 1, 0));
    for (int i = 1; i <= n; ++i) {
        for (int j = 1; j <= m; ++j) {
            if (a[i - 1] == b[j - 1]) {
                table[i][j] = table[i - 1][j - 1] + 1;
            } else {
                table[i][j] = std::max(table[i - 1][j], table[i][j - 1]);
            }
        }
    }
    return table[n][m];
}

std::string randomStrand(Random& random, int length) {
    std::string strand;
    for (int i = 0; i < length; ++i) {
        strand += "ACGT"[random.between(0, 3)];
    }
    return strand;
}

int main() {
    Random random{seedSource};
    std::vector<Item> items(itemCount + random.between(0, 40));
    for (Item& item : items) {
        item.weight = random.between(20, 400);
        item.value = item.weight + random.between(1, 300);
    }
    std::vector<int> best = knapsack(items, bagCapacity + random.between(0, 500));
    long long rowSum = 0;
    for (int value : best) {
        rowSum += value;
    }
    std::cout << "best value " << best.back() << '\n';
    std::cout << "row sum " << rowSum << '\n';

    long long shared = 0;
    for (int pair = 1; pair <= strandPairs; ++pair) {
        std::string a = randomStrand(random, strandLength + random.between(0, 99));
        std::string b = randomStrand(random, strandLength + random.between(0, 99));
        shared += static_cast<long long>(pair) * commonLength(a, b);
    }
    std::cout << "common subsequences " << shared << '\n';
    return 0;
}
