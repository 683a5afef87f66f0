// Priorities order initialisation across files, and an alias is the same function.
#include "announce.h"

Announce plain("plain");
Announce late __attribute__((init_priority(3000))) ("3000");
__attribute__((constructor(1500))) static void between() { std::puts("1500"); }

extern "C" int original() { return 1; }
int second_name() __attribute__((alias("original")));
int replaceable() __attribute__((weak, alias("original")));

int main() { std::printf("%d %d\n", second_name(), replaceable()); }
