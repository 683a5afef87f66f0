// Containers build, copy, move and destroy their elements in the order that g++'s do.
#include <cstdio>
#include <list>
#include <map>
#include <memory>
#include <vector>

template <bool NothrowMove>
struct Loud {
    int id;
    Loud(int n = 0) : id(n) { std::printf("+%d ", id); }
    Loud(const Loud& other) : id(other.id) { std::printf("c%d ", id); }
    Loud(Loud&& other) noexcept(NothrowMove) : id(other.id) { std::printf("m%d ", id); }
    Loud& operator=(const Loud& other) { return std::printf("=c%d ", id = other.id), *this; }
    Loud& operator=(Loud&& other) { return std::printf("=m%d ", id = other.id), *this; }
    ~Loud() { std::printf("-%d ", id); }
};

#define STEP(...) __VA_ARGS__, std::puts("| " #__VA_ARGS__)

template <class T>
void trace_vector() {
    std::vector<T> v;
    STEP(v.push_back(T(1)));
    STEP(v.emplace_back(2));
    STEP(v.push_back(v[0]));
    STEP(v.insert(v.begin(), T(4)));
    STEP(v.insert(v.begin() + 1, v[2]));
    STEP(v.insert(v.begin() + 3, v[0]));
    STEP(v.erase(v.begin() + 1));
    STEP(v.resize(9));
    STEP(v.resize(2));
    STEP(v.reserve(20));
    STEP(v = {T(7), T(8), T(9)});
}

int main() {
    STEP(trace_vector<Loud<true>>());
    STEP(trace_vector<Loud<false>>());
    using T = Loud<true>;
    {
        std::map<int, T> m;
        STEP(m[2] = T(2));
        STEP(m.emplace(1, 1));
        STEP(m.insert({3, T(3)}));
        STEP(m.insert(std::make_pair(4, T(4))));
        STEP(m.try_emplace(4, 5));
        std::list<T> l(2);
        STEP(l.push_front(T(6)));
        STEP(std::make_shared<T>(7));
    }
    std::puts("");
}
