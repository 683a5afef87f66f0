// flags: -Wall -Wextra
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <iterator>
#include <map>
#include <mutex>
#include <numeric>
#include <string>
#include <vector>

#define LOG(text)
#define IN_RANGE(value, low, high) ((value) >= (low) && (value) <= (high))
#define IGNORE(value) value

static int sized_only[4];
static int used_by_a_template() { return 1; }
template <class T> int never_instantiated() { return used_by_a_template(); }

template <class T, int Divisor> T generic(T value, int spare) {
    if constexpr (Divisor == 0) return value < 0 ? 0 : value;
    else return value / Divisor + spare;
}

template <class... Values> void print_all(const Values&... values) { (std::printf("%d", values), ...); }

enum class Way { up, down };

int set_on_every_way(bool flag, Way way, int count) {
    int both, later, read, by_switch, previous, guarded, in_try;
    if (flag) both = 1;
    else both = 2;
    if (flag) guarded = 1;
    [&] { later = 3; }();
    if (std::sscanf("4", "%d", &read) != 1) std::exit(1);
    switch (way) {
    case Way::up: by_switch = 1; break;
    case Way::down: by_switch = 2; break;
    }
    for (int i = 0; i < count; ++i) {
        if (i > 0) both += previous;
        previous = i;
    }
    try {
        in_try = std::stoi("5");
    } catch (...) {
        return 0;
    }
    return both + later + read + by_switch + in_try + (flag ? guarded : 0);
}

int meant([[maybe_unused]] int spare, unsigned size, int choice, double ratio) {
    std::mutex mutex;
    std::lock_guard<std::mutex> lock(mutex);
    std::string unread = "has a destructor";
    constexpr int length = 4;
    int row[length] = {0}, measured;
    int* end = &row[4];
    std::map<int, int> pairs;
    for (auto [key, value] : pairs) choice += key;
    while ((choice = choice / 2)) {}
    while (std::rand() < 0);
    if (choice) LOG("nothing");
    if (ratio != ratio || IN_RANGE(size, 0, 9) || (choice & 1) == 0) ++choice;
    assert(size < 5 || size > 5 && "or else");
    IGNORE(size);
    switch (choice) {
    case 0: ++choice; [[fallthrough]];
    case 1: ++choice;  // falls through
    case 2:
    case 3: { return 1; }
    case 4: ++choice;
    default: break;
    }
    for (int i = 0; i <= length; ++i) {
        if (i < length) row[i] = i;
    }
    int* block = new int;
    delete block;
    block = new int(0);
    choice += *block;
    delete block;
    std::printf("%5.1f%% %zu %c %*d %s\n", ratio, sizeof measured + sizeof sized_only, 'x', 3, choice, "\\d");
    return choice + (end - row) + static_cast<int>(2.5) + (size == 3) + "0123"[size];
}

void echo(const std::string& text) {
    for (const std::string converted : {"a", "b"}) std::cout << converted;
    std::accumulate(text.begin(), text.end(), std::ostream_iterator<char>(std::cout), [](auto out, char c) { return out = c; });
}

int main() {
    print_all(generic<unsigned, 0>(1, 2), generic<int, 2>(4, 5));
    print_all();
    std::cout << ' ' << set_on_every_way(true, Way::up, 3) << '\n';
}
