// flags: -std=c++20 -Wall -Wextra
#include <algorithm>
#include <functional>
#include <iterator>
#include <memory>
#include <type_traits>
#include <vector>

struct [[deprecated("use Shape")]] Figure {
    static int count;
    struct Part {};
    Figure* next;
    void draw();
};
int Figure::count = 0;
void Figure::draw() {}
Figure* first;                                              // warning: 'Figure' is deprecated
Figure::Part part;                                          // warning: [-Wdeprecated-declarations]
struct Circle : Figure {};                                  // warning: 'Figure' is deprecated
[[deprecated]] void erase(Figure* figure);

struct [[deprecated]] Announced;
Announced* announced;                                       // warning: 'Announced' is deprecated

[[deprecated]] typedef int Count;
using Size [[deprecated]] = long;
Count count;                                                // warning: 'Count' is deprecated
Size size;                                                  // warning: 'Size' is deprecated
namespace fresh {
using Count = int;
struct Figure {};
Count count;
Figure figure;
}

enum Colour { red, crimson [[deprecated("use red")]] = red, green };
enum class [[deprecated]] Mode { on, off };
int colour = crimson;                                       // warning: 'crimson' is deprecated
int other = red + green;
auto mode = Mode::on;                                       // warning: 'Mode' is deprecated

namespace [[deprecated]] old {
int one() { return 1; }
int two() { return one() + 1; }
}
int three = old::two() + 1;                                 // warning: 'old' is deprecated
using namespace old;                                        // warning: 'old' is deprecated

template <class T> struct [[deprecated]] Box { Box* next; };
template <class T> using Crate [[deprecated]] = T*;
Box<int> box;                                               // warning: 'Box' is deprecated
Crate<int> crate;                                           // warning: 'Crate' is deprecated

struct Point { int x; [[deprecated]] int column; };
int read(Point point) { return point.x + point.column; }    // warning: 'column' is deprecated

struct Cursor : std::iterator<std::input_iterator_tag, int> {}; // warning: 'std::iterator' is deprecated since C++17
std::auto_ptr<int> owner;                                   // warning: 'std::auto_ptr' is deprecated since C++11
bool is_plain = std::is_pod_v<int>;                         // warning: 'std::is_pod_v' is deprecated since C++20
std::aligned_storage_t<4, 4> not_deprecated_yet;

void not1(int) {}

int main() {
    std::vector<int> cards(3);
    std::vector<int>::iterator top = cards.begin();
    std::random_shuffle(top, cards.end());                  // warning: 'std::random_shuffle' is deprecated since C++14
    not1(1);
    return std::bind2nd(std::less<int>(), 1)(2);            // warning: 'std::bind2nd' is deprecated
}
