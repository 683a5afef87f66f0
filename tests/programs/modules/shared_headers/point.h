// No guard: each unit includes it once.
struct Point { int x, y; };
namespace plane { inline int area(Point p) { return p.x * p.y; } }
