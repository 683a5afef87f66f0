// flags: -std=c++23
// Every temporary in a range-for's range lives until the loop ends.
#include <cstdio>

struct Shelf {
    const char* name;
    int books[2] = {1, 2};
    ~Shelf() { std::printf("~%s\n", name); }
    const auto& all() const { return books; }
};
const Shelf& second(const Shelf&, const Shelf& shelf) { return shelf; }

int main() {
    for (int book : Shelf{"only"}.all()) std::printf("%d\n", book);
    for (Shelf first{"first"}; int book : second(first, Shelf{"left early"}).all()) {
        std::printf("%d\n", book);
        break;
    }
    std::puts("done");
}
