// An assignment to a conditional of bit-fields is itself such an lvalue.
#include <cstdio>

struct Low { unsigned x : 3, rest : 5; };
struct High { unsigned rest : 7, y : 4; };

int main() {
    for (int first = 0; first < 2; first++) {
        Low a{};
        High b{};
        ((first ? a.x : b.y) = 1) = 2;
        ((first ? a.x : b.y) += 9) *= 3;
        ++++(first ? a.x : b.y);
        unsigned seen = (first, (first ? a.x : b.y) -= 1) |= 4;
        std::printf("%u %u %u %u\n", a.x, b.y, seen, a.rest + b.rest);
    }
}
