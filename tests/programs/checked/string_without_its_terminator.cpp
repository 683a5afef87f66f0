// flags: --checked
#include <cstring>

int main() {
    const char* name = "Centaur";
    char* fits = new char[std::strlen(name) + 1];
    std::strcpy(fits, name);
    char* copy = new char[std::strlen(name)];
    std::strcpy(copy, name);
}
