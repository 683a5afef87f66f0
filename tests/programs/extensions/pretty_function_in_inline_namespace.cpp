#include <cstdio>

namespace tools {
inline namespace second_edition {
struct Hammer {};
}
}

template <class T> void name() { std::puts(__PRETTY_FUNCTION__); }

int main() {
    name<tools::Hammer>();
}
