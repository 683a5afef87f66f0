// Updates a series of prices and scans it for sums, extremes and the best trade.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

volatile std::uint64_t seedSource = 5150917;
volatile int baseLength = 40000;
volatile int queryCount = 4200;

std::uint64_t state;

int randomBelow(int limit) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return static_cast<int>((state >> 33) % limit);
}

void addToRange(std::vector<int>& prices, int from, int to, int change) {
    for (int i = from; i < to; ++i) {
        prices[i] += change;
    }
}

int spread(const std::vector<int>& prices, int from, int to) {
    int lowest = prices[from];
    int highest = prices[from];
    for (int i = from; i < to; ++i) {
        lowest = std::min(lowest, prices[i]);
        highest = std::max(highest, prices[i]);
    }
    return highest - lowest;
}

void buildPrefix(const std::vector<int>& prices, std::vector<long long>& prefix) {
    prefix[0] = 0;
    for (std::size_t i = 0; i < prices.size(); ++i) {
        prefix[i + 1] = prefix[i] + prices[i];
    }
}

int countAbove(const std::vector<int>& prices, int level) {
    int count = 0;
    for (int price : prices) {
        if (price > level) {
            ++count;
        }
    }
    return count;
}

int bestTrade(const std::vector<int>& prices, int from, int to) {
    int cheapest = prices[from];
    int profit = 0;
    for (int i = from; i < to; ++i) {
        cheapest = std::min(cheapest, prices[i]);
        profit = std::max(profit, prices[i] - cheapest);
    }
    return profit;
}

int main() {
    state = seedSource;
    const int n = baseLength + randomBelow(1000);
    std::vector<int> prices(n);
    int level = 50000;
    for (int& price : prices) {
        level += randomBelow(41) - 20;
        price = level;
    }

    std::vector<long long> prefix(n + 1);
    long long spreads = 0;
    long long above = 0;
    long long profits = 0;
    const int queries = queryCount;
    for (int q = 0; q < queries; ++q) {
        int from = randomBelow(n / 3);
        int to = n - randomBelow(n / 3);
        addToRange(prices, from, to, randomBelow(201) - 100);
        buildPrefix(prices, prefix);
        int mean = static_cast<int>((prefix[to] - prefix[from]) / (to - from));
        above += countAbove(prices, mean);
        spreads += spread(prices, from / 2, to);
        profits += bestTrade(prices, from, to);
    }
    std::printf("total %lld\n", prefix[n]);
    std::printf("above mean %lld\n", above);
    std::printf("spreads %lld\n", spreads);
    std::printf("profits %lld\n", profits);
    return 0;
}
