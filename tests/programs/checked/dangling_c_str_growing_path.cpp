// flags: --checked
// Keeps the start of a path while more folders are appended to it.
#include <cstdio>
#include <string>

volatile int depth = 6;

int main() {
    std::string path = "/srv/courses/programming";
    const char* root = path.c_str();
    for (int level = 0; level < depth; ++level) {
        path += "/week" + std::to_string(level + 1);
    }
    std::printf("root: %s\n", root);
    std::printf("full: %s\n", path.c_str());
    return 0;
}
