// flags: --checked -stdlib=libstdc++
// What a system header allocates counts for the line that called it.
#include <vector>

int main() {
    auto* numbers = new std::vector<int>;
    numbers->resize(5);
}
