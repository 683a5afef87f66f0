// flags: --checked
#include <cstdio>

int main() {
    for (int round = 0; round < 200; ++round) std::fclose(std::fopen("/dev/null", "w"));
    std::FILE* log = std::fopen("/dev/null", "w");
    std::fclose(log);
    std::FILE* other = std::fopen("/dev/null", "w");
    std::fprintf(other, "open\n");
    std::fprintf(log, "closed\n");
}
