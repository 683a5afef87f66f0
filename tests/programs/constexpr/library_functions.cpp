// Like g++, minicpp folds the everyday functions of <cmath> and <cstring>.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

constexpr double pi = std::acos(-1);
constexpr float root = std::sqrt(2.0f);
const int million = pow(10, 6);
const int side = std::ceil(std::sqrt(million + 1));
int table[million + side];

constexpr char greeting[] = "hello";
char joined[std::strlen(greeting) + strlen("!") + 1];
static_assert(std::strcmp("apple", "apply") < 0 && std::abs(-3) == 3 && std::log2(1024) == 10);

int main() { std::printf("%a %a %zu %zu\n", pi, root, sizeof table, sizeof joined); }
