// Runs the one workload that the argument names, each on another part of the library, and prints a checksum.
// With no argument, it lists their names.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <stack>
#include <string>
#include <unordered_map>
#include <vector>

unsigned next_random() {
    static unsigned long state = 1;
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return state >> 33;
}

long grow_vectors() {
    long total = 0;
    for (int i = 0; i < 500'000; ++i) {
        std::vector<int> numbers;
        for (int n = i % 40; n >= 0; --n) numbers.push_back(n);
        total += numbers.front();
    }
    return total;
}

long fill_table() {
    std::vector<std::vector<int>> best(1000, std::vector<int>(1000));
    for (int round = 0; round < 30; ++round) {
        for (int i = 1; i < 1000; ++i) {
            for (int j = 1; j < 1000; ++j) best[i][j] = std::max(best[i - 1][j], best[i][j - 1]) + (i ^ j ^ round) % 2;
        }
    }
    return best.back().back();
}

long sort_records() {
    std::vector<std::pair<int, std::string>> records;
    for (int i = 0; i < 300'000; ++i) records.emplace_back(next_random(), std::to_string(i));
    std::sort(records.begin(), records.end());
    return records[1000].first;
}

long scan_vector() {
    std::vector<int> numbers(10'000);
    std::iota(numbers.begin(), numbers.end(), 0);
    long total = 0;
    for (int round = 0; round < 3000; ++round) {
        total += std::accumulate(numbers.begin(), numbers.end(), 0L);
        total += std::count_if(numbers.begin(), numbers.end(), [&](int n) { return n > round; });
        std::reverse(numbers.begin(), numbers.end());
    }
    return total;
}

template <class Map>
long count_keys(unsigned (*key_for)(int)) {
    Map counts;
    long total = 0;
    for (int i = 0; i < 1'000'000; ++i) total += counts[key_for(i)]++;
    return total;
}
unsigned scattered(int) { return next_random() % 20'000 * 7919; }
unsigned ascending(int i) { return i % 20'000; }

long use_adaptors() {
    std::queue<int> waiting;
    std::stack<int> served;
    long total = 0;
    for (int i = 0; i < 20'000'000; ++i) {
        waiting.push(i);
        if (waiting.size() > 1000) served.push(waiting.front()), waiting.pop();
        if (served.size() < 500) continue;
        for (; !served.empty(); served.pop()) total += served.top();
    }
    return total;
}

long use_heap() {
    std::priority_queue<unsigned> greatest;
    long total = 0;
    for (int i = 0; i < 1'000'000; ++i) {
        greatest.push(next_random());
        if (i % 3) total += greatest.top(), greatest.pop();
    }
    return total;
}

long sort_list() {
    std::list<unsigned> numbers;
    for (int i = 0; i < 200'000; ++i) numbers.push_back(next_random());
    numbers.sort();
    return numbers.front();
}

long share_objects() {
    std::vector<std::shared_ptr<int>> recent(64, std::make_shared<int>(0));
    for (int i = 0; i < 3'000'000; ++i) {
        std::shared_ptr<int> earlier = recent[next_random() % 64];
        recent[i % 64] = std::make_shared<int>(*earlier + 1);
    }
    return *recent[0];
}

long call_functions() {
    std::function<long(int)> fibonacci = [&](int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); };
    return fibonacci(35);
}

long roll_dice() {
    std::mt19937 engine;
    std::uniform_int_distribution<> die(1, 6);
    long total = 0;
    for (int i = 0; i < 10'000'000; ++i) total += die(engine);
    return total;
}

int main(int, char** arguments) {
    const std::map<std::string, long (*)()> workloads = {
        {"push_back", grow_vectors},
        {"table", fill_table},
        {"sort", sort_records},
        {"scan", scan_vector},
        {"map", [] { return count_keys<std::map<unsigned, int>>(scattered); }},
        {"map_in_order", [] { return count_keys<std::map<unsigned, int>>(ascending); }},
        {"unordered_map", [] { return count_keys<std::unordered_map<unsigned, int>>(scattered); }},
        {"queue_and_stack", use_adaptors},
        {"priority_queue", use_heap},
        {"list", sort_list},
        {"shared_ptr", share_objects},
        {"function", call_functions},
        {"random", roll_dice},
    };
    if (arguments[1]) {
        std::printf("%ld\n", workloads.at(arguments[1])());
    } else {
        for (const auto& [name, workload] : workloads) std::puts(name.c_str());
    }
}
