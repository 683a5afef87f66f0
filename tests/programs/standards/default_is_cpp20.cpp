// With no -std, a program that has two meanings has C++20's.
#include <cstdio>

struct Left {};
bool operator==(Left, long) { return false; }
bool operator==(int, Left) { return true; }

const char* kind(const char*) { return "char"; }
const char* kind(const char8_t*) { return "char8_t"; }

int main() { std::printf("%ld %s %d\n", __cplusplus, kind(u8"text"), Left() == 0); }
