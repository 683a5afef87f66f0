// A call or operator that depends on no parameter means what it meant where the template was written.
#include <cstdio>

struct Box {} box;
const char* pick(Box, long) { return "early"; }
const char* operator+(Box, long) { return "early"; }

template <class T> void report(T value) {
    std::printf("%s %s %s %s\n", pick(box, 1), box + 1, pick(value, 1), value + 1);
}

template <class T> struct Node {
    const char* name() { return describe(*this); }
};

const char* pick(Box, int) { return "late"; }
const char* operator+(Box, int) { return "late"; }
const char* describe(Node<int>&) { return "found through this"; }

int main() {
    report(box);
    std::puts(Node<int>().name());
}
