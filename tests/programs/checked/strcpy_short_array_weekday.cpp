// flags: --checked
// Copies the name of a weekday into a heading.
#include <cstdio>
#include <cstring>

const char* weekdays[] = {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday"};
volatile int today = 2;

void printHeading(const char* day) {
    char heading[8];
    std::strcpy(heading, day);
    std::printf("== %s ==\n", heading);
}

int main() {
    printHeading(weekdays[today]);
    return 0;
}
