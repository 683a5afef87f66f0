// `char8_t` is an unsigned type of its own, and `u8` literals are made of it.
#include <cstdio>
#include <typeinfo>

const char* kind(char) { return "char"; }
const char* kind(unsigned char) { return "unsigned char"; }
const char* kind(char8_t) { return "char8_t"; }

int main() {
    const char8_t word[] = u8"caf\u00e9";
    std::printf("%s %s %s\n", kind(u8'a'), kind(word[0]), kind("a"[0]));
    std::printf("%zu %d %s %s\n", sizeof word, word[3], typeid(char8_t).name(), typeid(+word[0]).name());
}
