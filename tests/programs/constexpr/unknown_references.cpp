// What a reference parameter or `this` refers to may be named in a constant expression, as long as it is not read.
#include <array>
#include <cstdio>
#include <iterator>

int total_length(int (&plain)[3], std::array<int, 4>& wrapped) {
    constexpr int length = std::size(plain) + wrapped.size();
    return length;
}

struct Board {
    std::array<int, 9> cells;
    int side() const {
        static_assert(cells.size() == 9);
        return 3;
    }
};

// This needs the object's value, so it is left to run time.
int first_of(const std::array<int, 4>& values) {
    const int first = values[0];
    return first;
}

int main() {
    int plain[3]{};
    std::array<int, 4> wrapped{5};
    std::printf("%d %d %d\n", total_length(plain, wrapped), Board{}.side(), first_of(wrapped));
}
