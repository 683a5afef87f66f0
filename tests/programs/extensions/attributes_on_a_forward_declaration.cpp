// A class keeps the attributes of its earlier declarations.
#include <cstdio>

struct __attribute__((aligned(32))) Wide;
struct __attribute__((packed)) Tight;
struct Wide { char letter; };
struct Tight { char letter; int number; };

int main() { std::printf("%zu %zu\n", alignof(Wide), sizeof(Tight)); }
