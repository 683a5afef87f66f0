// flags: -Wall -Wextra
#include <cstdio>
#include <cstring>

struct Student { char name[20]; int year; };

void overflows(const Student& student, const char* unknown, int number, short small, double price) {
    char four[4], eight[8], wide[64];
    std::sprintf(four, "%d", 12345);                 // warning: this needs room for 6 bytes, but 'four' has only 4
    std::sprintf(four, "%s", "four");                // warning: room for 5 bytes
    std::sprintf(four, "%+d", 123);                  // warning: room for 5 bytes
    std::sprintf(eight, "%02d:%02d:%02d", number, number, number);  // warning: room for 9 bytes
    std::sprintf(eight, "%.2f", 1234567.0);          // warning: room for 11 bytes
    std::sprintf(eight, "%s", student.name);         // warning: this may need room for 20 bytes
    std::sprintf(four, "%d", small);                 // warning: this may need room for 7 bytes
    std::sprintf(four, "%.2f", price);               // warning: this may need room for 5 bytes
    std::sprintf(four, "%d", number);
    std::sprintf(four, "%d", number % 100);
    std::sprintf(four, "%02x", number & 255);
    std::sprintf(four, "99%%");
    std::sprintf(four, "abc%s", unknown);
    std::sprintf(eight, "%.7s", student.name);
    std::sprintf(wide, "%s, year %d", student.name, student.year);
}

int truncations(const Student& student, char* line, int number) {
    char eight[8];
    std::snprintf(line, 3, "abc%d", number);         // warning: this needs 5 bytes, so it is cut off at 3
    std::snprintf(eight, sizeof eight, "%s", student.name);  // warning: [-Wformat-truncation]
    std::snprintf(eight, sizeof eight, "%d", number);
    return std::snprintf(eight, sizeof eight, "%s", student.name) + std::snprintf(nullptr, 0, "measured");
}

void copies(char* line, const char* word) {
    char eight[8];
    std::strncpy(eight, "Alice", 5);                 // warning: this copies 5 characters of 5, and no '\0'
    std::strncpy(eight, "Alice", 6);
    std::strncpy(eight, "Alexandria", 7);
    eight[7] = '\0';
    if (word) {
        std::strncpy(line, "Alice", 3);
        line[3] = '\0';
    }
    std::strncat(eight, word, sizeof eight);         // warning: this limits what is appended
    std::strcpy(line, line);                         // warning: [-Wrestrict]
    std::printf("");                                 // warning: [-Wformat-zero-length]
    std::printf("%05s", word);                       // warning: '0' means nothing in '%05s'
    std::printf("%10s", word);
}

int main() {}
