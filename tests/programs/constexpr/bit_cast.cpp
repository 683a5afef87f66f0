// `bit_cast` gives an object's bytes another type, in a constant too.
#include <bit>
#include <cstdio>

struct Halves { unsigned short low, high; };
struct Bytes { unsigned char at[4]; };
enum class Sign : int { minus = -1 };

constexpr unsigned one = std::bit_cast<unsigned>(1.0f);
constexpr double two = std::bit_cast<double>(0x4000000000000000ul);
constexpr Bytes bytes = std::bit_cast<Bytes>(Halves{0x0201, 0x0403});
static_assert(std::bit_cast<Sign>(~0u) == Sign::minus);

int main(int count, char**) {
    std::printf("%x %g %d %d\n", one, two, bytes.at[0], bytes.at[3]);
    std::printf("%x\n", std::bit_cast<Halves>(float(-count)).high);
}
