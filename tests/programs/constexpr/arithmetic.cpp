// Folding keeps each type's width, sign and rounding.
#include <cstdio>

static_assert(-7 / 2 == -3 && -7 % 2 == -1 && -7 >> 1 == -4);
static_assert(0u - 1 == 4294967295u && ~0ul >> 63 == 1 && (1 << 31) < 0);
static_assert((signed char)200 == -56 && (unsigned short)-1 == 65535 && bool(256) && bool(0.5));
static_assert(18446744073709551615ul * 18446744073709551615ul == 1);
static_assert((unsigned __int128)-1 > 1 && (unsigned __int128)-1 / 2 >> 126 == 1);
static_assert(int(-2.9) == -2 && unsigned(-0.5) == 0 && (unsigned long)1e19 == 10000000000000000000ul);
static_assert(0.1 + 0.2 != 0.3 && 0.1f != 0.1 && 0.1 != 0.1L && float(16777217) == 16777216);
static_assert(sizeof(2147483647) == 4 && sizeof(2147483648) == 8 && sizeof(0x80000000) == 4 && 010 == 8);
static_assert('\xff' == -1 && u'é' == 233 && U"a😀"[1] == 0x1F600 && sizeof(L"ab") == 12);
static_assert(__builtin_popcount(0xF0u) == 4 && __builtin_clz(1u) == 31 && __builtin_ctzl(8ul) == 3);
static_assert(__builtin_bswap32(0x11223344u) == 0x44332211u);

constexpr int compound() {
    unsigned char byte = 250;
    byte += 10;
    int whole = 7;
    whole *= 1.5;
    short small = 32767;
    small += 1;
    return byte + whole + (small < 0);
}
static_assert(compound() == 15);

struct Bits {
    int low : 3;
    unsigned high : 2;
};
constexpr int truncated(int value) {
    Bits bits{};
    bits.low = value;
    return bits.low * 10 + (bits.high = value);
}
static_assert(truncated(7) == -7);

constexpr float third = 1.0f / 3;
constexpr double sum = 0.1 + 0.2;
constexpr long double seventh = 1.0L / 7;

int main() { std::printf("%a %a %La\n", third, sum, seventh); }
