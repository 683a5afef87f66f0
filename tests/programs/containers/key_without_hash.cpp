#include <unordered_set>

int main() {
    std::unordered_set<std::pair<int, int>> visited;  // error: there is no std::hash for this key type
}
