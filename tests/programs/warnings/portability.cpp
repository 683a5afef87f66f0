// flags: -Wall -Wextra
#include <cinttypes>

const char* surprise = "What??!";                           // warning: this is a trigraph, which meant '|' before C++17
const char* escaped = "What?\?! Who???";
const char* raw = R"(What??!)";  // Really??!

const char* joined = "%"PRId64;                             // warning: 'PRId64' here is a suffix and not the macro
const char* spaced = "%" PRId64;
long double operator""km(long double length);               // warning: the suffix 'km' is reserved
long double operator""_km(long double length);

void* carry(int small, long wide, char letter) {
    const int fixed = 8;
    void* pointers[] = {
        (void*)small,                                       // warning: this makes a pointer of 'int', which has another size
        (char*)letter,                                      // warning: [-Wint-to-pointer-cast]
        (void*)wide,
        (void*)(std::intptr_t)small,
        (void*)-1,
        (void*)(fixed + 1),
        reinterpret_cast<void*>(small),
    };
    return pointers[small];
}

namespace game {
int main(double speed);
}

int main(int, char*) {}                                     // warning: 'main' is not called with these parameters
