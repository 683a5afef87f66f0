// flags: -std=c++11
// Later standards took these names, so an older program may have its own.
#include <array>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>
using namespace std;

typedef unsigned char byte;
int size = 3, data[] = {4, 5};
template <class T, class Argument> unique_ptr<T> make_unique(Argument value) { return unique_ptr<T>(new T(value)); }

namespace std {
template <class T> const T& clamp(const T& value, const T& low, const T& high) { return max(low, min(value, high)); }
}

int main() {
    byte letter = 'a';
    printf("%c %d %d %s %d\n", letter, size, data[1], make_unique<string>(string("own"))->c_str(), clamp(9, 1, 5));
}
