// A value that was never set may be copied, passed and overwritten, and unchecked code may set it.
// flags: --checked
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

struct Half {
    int set;
    double unset;
    unsigned low : 3, high : 5;
    Half() : set(1) {}
};

struct Named {
    std::string name;
    int count;
};

int overwrite(int value) {
    value = 4;
    return value;
}

Half global;

int main() {
    Half first, second = first;
    second.low = 5;
    std::swap(first, second);
    std::vector<Half> many(3, first);
    many.push_back(second);
    int never;
    int copy = never;
    std::printf("%d %d %d %g %d\n", many[3].set, many[0].low, overwrite(copy), global.unset, Named().count);

    // Every value of a byte can arrive from unchecked code, and the checker's own filler is among them.
    std::string bytes;
    for (int value = 0; value < 1024; value++) bytes += char(value / 4);
    std::istringstream stream(bytes);
    int sum = 0;
    for (int index = 0; index < 1024; index++) {
        char byte;
        stream.get(byte);
        sum += byte == bytes[index];
    }
    int scanned;
    std::sscanf("12", "%d", &scanned);
    std::printf("%d %d\n", sum, scanned);

    // The C library resizes and frees a block that checked code allocated.
    char* line = static_cast<char*>(std::malloc(2));
    size_t room = 2;
    FILE* file = std::tmpfile();
    std::fputs("longer than two bytes\n", file);
    std::rewind(file);
    if (getline(&line, &room, file) > 0) std::fputs(line, stdout);
    std::free(line);
    std::fclose(file);
}
