// flags: -w
// In double brackets, GNU's attributes need its namespace, and another compiler's are ignored.
#include <cstdio>

struct Empty {};
struct [[gnu::packed]] Named { char letter; int number; };
struct [[using gnu: packed, aligned(2)]] Shared { char letter; int number; };
struct [[packed]] Bare { char letter; int number; };
struct [[clang::packed]] Foreign { char letter; int number; };
struct Overlaps { [[no_unique_address]] Empty nothing; int number; };
struct Apart { [[msvc::no_unique_address]] Empty nothing; int number; };

int main() {
    std::printf("%zu %zu %zu %zu ", sizeof(Named), sizeof(Shared), sizeof(Bare), sizeof(Foreign));
    std::printf("%zu %zu\n", sizeof(Overlaps), sizeof(Apart));
}
