// flags: --checked
// Cuts the verb out of a command in a text adventure.
#include <cstdio>
#include <cstring>

const char* commands[] = {"open door", "take lamp", "go north"};
volatile int turn = 1;

const char* verbOf(const char* command) {
    char copy[32];
    std::snprintf(copy, sizeof(copy), "%s", command);
    return std::strtok(copy, " ");
}

int main() {
    const char* verb = verbOf(commands[turn]);
    if (verb[0] == 't') {
        std::puts("you pick it up");
    } else {
        std::puts("nothing happens");
    }
    return 0;
}
