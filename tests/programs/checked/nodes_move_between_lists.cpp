// flags: --checked
// A splice takes iterators of two lists, and `remove` splices, so neither mixes containers.
#include <cstdio>
#include <list>

int main() {
    std::list<int> from{1, 2, 3, 2}, to{9};
    to.splice(to.end(), from, from.begin());
    from.remove(2);
    std::printf("%d %d %zu\n", to.back(), from.front(), from.size());
}
