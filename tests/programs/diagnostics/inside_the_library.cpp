// An error inside a library template is reported at the user's line.
#include <map>
#include <memory>
#include <set>
#include <unordered_set>
#include <vector>

struct Point {
    Point(int x, int y);
};

void store(std::unique_ptr<int> owned, const std::map<int, int> &table) {
    std::set<Point> points;
    points.insert(Point(1, 2)); // error: no operator '<' for 'const Point' and 'const Point'
    std::vector<Point> row(3);  // error: 'Point' has no default constructor
    std::vector<std::unique_ptr<int>> owners;
    owners.push_back(owned);    // error: is deleted
    table[1];                   // error: no operator '[]' for 'const std::map<int, int>'
    std::unordered_set<Point> seen; // error: there is no std::hash
    seen.insert(Point(1, 2));
}

int main() {}
