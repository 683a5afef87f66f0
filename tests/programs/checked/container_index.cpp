// A container is checked against its size, not its capacity.
// flags: --checked
#include <vector>

int main() {
    std::vector<int> numbers;
    numbers.reserve(10);
    numbers.push_back(1);
    return numbers[1];
}
