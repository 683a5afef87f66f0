// A reference dangles once its vector has grown.
// flags: --checked
#include <vector>

int main() {
    std::vector<int> numbers(1);
    int& first = numbers[0];
    numbers.resize(100);
    first = 1;
}
