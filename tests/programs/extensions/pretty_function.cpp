// __PRETTY_FUNCTION__ shows what was deduced, in g++'s words.
#include <cstdio>

template <class T> void byReference(T &) { std::puts(__PRETTY_FUNCTION__); }
template <class T, int N> T first(const T (&array)[N]) { return std::puts(__PRETTY_FUNCTION__), array[0]; }
template <class... Rest> void many(Rest...) { std::puts(__PRETTY_FUNCTION__); }

namespace store {
template <class Item> struct Box {
    template <class Other> static void fill(Other) { std::puts(__PRETTY_FUNCTION__); }
    void empty() const { std::puts(__PRETTY_FUNCTION__); }
};
}

unsigned long plain(short) { return std::puts(__PRETTY_FUNCTION__); }

int main() {
    const long numbers[2] = {};
    byReference(numbers);
    first(numbers);
    many(1, 'c');
    store::Box<char>::fill(2.0);
    store::Box<int *>().empty();
    plain(0);
}
