// Shared by the container tests: a seeded generator, a digest, and an element that counts itself.
#pragma once
#include <cstdio>
#include <cstdlib>

inline unsigned below(unsigned long bound) {
    static unsigned long state = 2027;
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return (state >> 33) % bound;
}

struct Digest {
    unsigned long value = 0;
    void add(long number) { value = (value ^ number) * 1099511628211UL + 1; }
    template <class Range>
    void add_all(const Range& range) {
        for (const auto& element : range) add(element);
    }
};

// It points to itself, so a container that moves its bytes behind its back is caught.
template <bool NothrowMove>
struct Tracked {
    static inline int alive = 0;
    int number;
    const Tracked* self = this;

    Tracked(int n = 0) : number(n) { ++alive; }
    Tracked(const Tracked& other) : Tracked(int(other)) {}
    Tracked(Tracked&& other) noexcept(NothrowMove) : Tracked(int(other)) { other.number = -1; }
    ~Tracked() {
        if (self != this) std::abort();
        self = nullptr;
        --alive;
    }
    Tracked& operator=(const Tracked& other) {
        if (self != this) std::abort();
        number = other;
        return *this;
    }
    Tracked& operator=(Tracked&& other) noexcept(NothrowMove) {
        *this = other;
        if (this != &other) other.number = -1;
        return *this;
    }
    operator int() const {
        if (self != this) std::abort();
        return number;
    }
};
