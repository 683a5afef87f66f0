// flags: --checked
// Finds a cancelled order in a backup list and removes it from the live one.
#include <algorithm>
#include <iostream>
#include <vector>

volatile int cancelled = 1003;

int main() {
    std::vector<int> orders = {1001, 1002, 1003, 1004};
    std::vector<int> backup = orders;
    int id = cancelled;
    auto position = std::find(backup.begin(), backup.end(), id);
    if (position != backup.end()) {
        orders.erase(position);
    }
    std::cout << orders.size() << " orders remain\n";
    return 0;
}
