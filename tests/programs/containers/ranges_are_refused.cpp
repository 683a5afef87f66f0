#include <algorithm>

int main() {
    int numbers[] = {2, 1};
    std::ranges::sort(numbers);  // error: not supported by minicpp: 'std::ranges'
}
