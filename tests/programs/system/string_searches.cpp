// glibc's <string.h> has other definitions of these for an optimised build.
#include <sys/prctl.h>

#include <cstdio>
#include <cstring>

int main() {
    const char* volatile text = "one two three";
    std::printf("%s|%s|%s\n", std::strstr(text, "tw"), std::strchr(text, 'h'), std::strrchr(text, 't'));
}
