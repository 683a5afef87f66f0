// flags: --checked
#include <cstdio>

int main() {
    char word[6];
    std::sscanf("fits", "%s", word);
    std::sscanf("too_long", "%s", word);
}
