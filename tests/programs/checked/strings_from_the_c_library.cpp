// flags: --checked
// What the C library allocates for the program is a block like any other.
#include <cstdio>
#include <cstdlib>

int main() {
    char* root = realpath("/.", nullptr);
    std::puts(root);
    std::free(root);
    char* text;
    int length = asprintf(&text, "%d%c", 42, 0);
    std::printf("%s %d\n", text, text[length]);
    return text[length + 1];
}
