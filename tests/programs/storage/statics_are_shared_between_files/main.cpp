// What an inline function or variable keeps is one object in the whole program, even if it has no name.
#include <cstdio>

#include "shared.h"

int main() {
    use_each();
    std::printf("%d %d %d\n", ++total, through_temporary(), through_union());
}
