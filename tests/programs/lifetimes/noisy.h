// An object that prints each step of its life.
#pragma once
#include <cstdio>

struct Noisy {
    int id;
    Noisy(int id) : id(id) { std::printf(" +%d", id); }
    Noisy(const Noisy& other) : id(other.id + 100) { std::printf(" copy%d", id); }
    ~Noisy() { std::printf(" -%d", id); }
    explicit operator bool() const { return id % 2; }
};

// Prints the name of a case, runs it and ends its line.
#define SHOW(...)                         \
    do {                                  \
        std::printf("%s:", #__VA_ARGS__); \
        __VA_ARGS__;                      \
        std::printf("\n");                \
    } while (false)
