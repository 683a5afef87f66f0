// A seeded source of choices. A test runs STEPS steps; define it larger to search harder beside g++.
#pragma once

#ifndef STEPS
#define STEPS 300
#endif

inline unsigned long long next_bits() {
    static unsigned long long state = 2024;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state ^ state >> 29;
}

inline unsigned below(unsigned bound) { return (next_bits() >> 33) % bound; }

template <class T, unsigned N>
T one_of(const T (&choices)[N]) {
    return choices[below(N)];
}
