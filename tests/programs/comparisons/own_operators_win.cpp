// The program's own comparison is called, even where it ties with its reversed form or meets a library template.
#include <compare>
#include <cstdio>
#include <optional>

struct Mutable {
    int value;
    bool operator==(const Mutable& other) { return value == other.value; }
    int operator<=>(const Mutable& other) { return value - other.value; }
};

struct Flags {
    unsigned level : 4;
    auto operator<=>(const Flags&) const = default;
};

struct Unit {
    bool operator==(const Unit&) const = default;
};
bool operator==(const Unit&, const std::optional<Unit>&) { return false; }

int main() {
    Mutable one{1}, two{2};
    std::printf("%d %d\n", one != two, one < two);
    std::printf("%d\n", Flags{3} < Flags{9});
    std::optional<Unit> unit = Unit{};
    std::printf("%d %d\n", unit == Unit{}, unit != Unit{});
}
