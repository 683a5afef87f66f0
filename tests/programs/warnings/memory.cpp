// flags: -Wall -Wextra
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

int bounds(int weights[], int* pointer, char letter, std::vector<int>& list) {
    int days[12] = {}, counts[256] = {};
    char word[4];
    std::string names[2];
    days[12] = 1;                                   // warning: index 12 is outside 'days'
    for (int i = 0; i <= 12; ++i) days[i] = i;      // warning: the loop takes this index to 12
    for (int i = 0; i < 12; ++i) days[i] = days[i + 1];  // warning: [-Warray-bounds]
    for (unsigned i = 0; i <= list.size(); ++i) list[i] = 0;  // warning: past the last element of 'list'
    counts[letter]++;                               // warning: [-Wchar-subscripts]
    std::memset(pointer, 0, sizeof(pointer));       // warning: [-Wsizeof-pointer-memaccess]
    std::memset(days, sizeof days, 0);              // warning: [-Wmemset-transposed-args]
    std::memset(names, 0, sizeof names);            // warning: [-Wclass-memaccess]
    std::strcpy(word, "four");                      // warning: needs room for 5 bytes
    std::string none = static_cast<const char*>(nullptr);  // warning: [-Wnonnull]
    *pointer = sizeof(pointer) / sizeof(pointer[0]);  // warning: [-Wsizeof-pointer-div]
    return sizeof weights;                          // warning: [-Wsizeof-array-argument]
}

void log(const char* format, ...) __attribute__((format(printf, 1, 2)));

void formats(int count, double mean, std::size_t size, char* text) {
    char small[4];
    std::printf("%d\n", mean);                      // warning: '%d' takes 'int', but this is 'double'
    std::printf("%.2f\n", count);                   // warning: '%.2f' takes 'double'
    std::printf("%d\n", size);                      // warning: [-Wformat]
    std::printf("%s and %s\n", text);               // warning: there is no argument for '%s'
    std::printf("done\n", count);                   // warning: [-Wformat-extra-args]
    std::printf("100%\n");                          // warning: is no conversion
    std::printf(text);                              // warning: [-Wformat-security]
    std::sprintf(small, "item %d", count);          // warning: [-Wformat-overflow]
    std::scanf("%d", count);                        // warning: '%d' takes 'int*'
    std::scanf("%f", &mean);                        // warning: '%f' takes 'float*', but this is 'double*'
    if (false) log("%s", count);                    // warning: '%s' takes 'char*'
}

void log(const char*, ...) {}

class Stack {
    int* items = nullptr;

public:
    Stack() { items = new int[8]; }
    ~Stack() { delete items; }                      // warning: 'delete' is given memory that came from 'new[]'
};

struct Node { Node* next; int value; };

int releases(Node* head) {
    int local = 0;
    int* one = new int;
    int* raw = static_cast<int*>(std::malloc(4));
    int* address = &local;
    delete[] one;                                   // warning: [-Wmismatched-new-delete]
    delete raw;                                     // warning: came from 'malloc'
    delete address;                                 // warning: [-Wfree-nonheap-object]
    std::unique_ptr<int> owner(new int[3]);         // warning: [-Wmismatched-new-delete]
    for (Node* node = head; node; node = node->next)  // warning: used after it was deleted
        delete node;
    delete head;
    delete head;                                    // warning: deleted twice
    return 0;
}

int scopes() {
    int* chosen;
    {
        int night = 3;
        chosen = &night;
    }
    return *chosen;                                 // warning: 'chosen' points to 'night'
}

std::string make_name() { return "Ada"; }

const char* text_of_a_local() {
    const char* gone = make_name().c_str();         // warning: [-Wdangling-gsl]
    std::string_view view = make_name();            // warning: 'view' leads into a temporary
    std::string copy = gone + std::string(view);
    return copy.c_str();                            // warning: the local variable 'copy'
}

std::function<int()> counter() {
    int count = 0;
    return [&] { return ++count; };                 // warning: a lambda that refers to the local variable 'count'
}

void clear(char* name) {
    int scores[10];
    char copy[16];
    std::memset(scores, 0, 10);                     // warning: [-Wmemset-elt-size]
    std::strncpy(copy, name, sizeof name);          // warning: [-Wsizeof-pointer-memaccess]
}

int main() {}
