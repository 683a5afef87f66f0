// Lookup is the same however many using-directives a namespace has.
#include <cstdio>

#define PART(n) namespace part##n { int value##n = n; } using namespace part##n;
namespace all {
PART(0) PART(1) PART(2) PART(3) PART(4) PART(5) PART(6) PART(7) PART(8) PART(9) PART(10) PART(11)
}
using namespace all;

// What a namespace gains after the directive is seen too, and so is what its own directives bring.
namespace all::part9 { const char* kind(int) { return "int"; } }
namespace extra { const char* kind(double) { return "double"; } }
namespace all::part10 { using namespace extra; }
namespace all::part11 { inline namespace newest { const char* kind(char) { return "char"; } } }

int main() {
    std::printf("%d %d %d\n", value0, value11, all::value9);
    std::printf("%s %s %s %s\n", kind(1), kind(1.0), kind('a'), all::kind(2.0));
}
