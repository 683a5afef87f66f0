#include <cstdio>

struct Plain {};
struct Left { virtual ~Left() {} virtual void left() {} };
struct Right { virtual void right() {} };
struct Inherits : Left, Right {};
// Overriding a function of the second base takes a new slot in the first vtable too.
struct Overrides : Left, Right { void left() override {} void right() override {} };

template <class T>
constexpr int slots = __vtable_slots(T);

int main() {
    std::printf("%d %d %d %d %d\n", slots<Plain>, slots<Left>, slots<Right>, slots<Inherits>, slots<Overrides>);
}
