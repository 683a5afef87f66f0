// flags: -std=c++23
// An explicit object is evaluated before the arguments, and C++23 returns what is about to die as an xvalue.
#include <cstdio>
#include <type_traits>

struct Builder {
    int total = 0;
    constexpr Builder& add(this Builder& self, int digit) {
        self.total = self.total * 10 + digit;
        return self;
    }
};

constexpr int chained() {
    Builder builder;
    int next = 0;
    return builder.add(++next).add(++next).add(++next).total;
}
static_assert(chained() == 123);

struct Tagged {
    operator int() & { return 1; }
    operator int() && { return 2; }
};
int converted(Tagged tagged) { return tagged; }
auto&& passed(int&& value) { return value; }
static_assert(std::is_same_v<decltype(passed(1)), int&&>);

int main() {
    int (*at_run_time)() = chained;
    std::printf("%d %d\n", at_run_time(), converted({}));
    std::printf("%s\n", "\x{41}\o{102}\u{43}");
}
