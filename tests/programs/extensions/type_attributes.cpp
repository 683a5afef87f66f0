// Attributes that change a type: packed enumerations, modes, and typedefs with another alignment.
#include <cstddef>
#include <cstdio>
#include <typeinfo>

enum __attribute__((packed)) Small { a, b = 255 };
enum Negative { c = -1, d = 200 } __attribute__((packed));
typedef enum __attribute__((mode(HI))) { e } Sized;
enum __attribute__((packed)) Large { f = 1 << 20 };

typedef unsigned Byte __attribute__((mode(QI)));
typedef float Wide __attribute__((mode(DF)));
typedef _Complex float WideComplex __attribute__((mode(XC)));

typedef long Loose __attribute__((aligned(2)));
typedef Loose StillLoose;
typedef int Strict __attribute__((aligned(16)));

struct Header {
    Small kind;
    StillLoose length;
    Strict sum;
};

int main() {
    std::printf("%zu %zu %zu %zu %s\n", sizeof(Small), sizeof(Negative), sizeof(Sized), sizeof(Large), typeid(+b).name());
    std::printf("%s %s %s\n", typeid(Byte).name(), typeid(Wide).name(), typeid(WideComplex).name());
    std::printf("%zu %zu %zu %zu\n", alignof(Loose), offsetof(Header, length), offsetof(Header, sum), sizeof(Header));
    alignas(8) char bytes[16] = {};
    *(Loose*)(bytes + 2) = 0x0102;
    Header header{b, *(Loose*)(bytes + 2), c};
    std::printf("%d %ld %d\n", header.kind, header.length, header.sum);
}
