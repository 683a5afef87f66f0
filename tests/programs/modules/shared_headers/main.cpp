#include <cstdio>
#include "point.h"
#define SINGLE_FILE_IMPLEMENTATION
#include "single_file.h"
import tools;

static int helper() { return 5; }

int main() {
    std::printf("%d %d %d\n", plane::area(corner()), helper(), seed);
    std::printf("%d %d\n", answer(), legacy::answer());
    take_ticket();
    std::printf("%d\n", ticket());
}
