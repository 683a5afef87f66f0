// A defaulted comparison takes the bases and then the members in order, and has the weakest of their categories.
#include <compare>
#include <cstdio>

const char* name(std::partial_ordering order) {
    return order < 0 ? "less" : order > 0 ? "greater" : order == 0 ? "equivalent" : "unordered";
}
const char* category(std::strong_ordering) { return "strong"; }
const char* category(std::weak_ordering) { return "weak"; }
const char* category(std::partial_ordering) { return "partial"; }

struct Series {
    int major;
    auto operator<=>(const Series&) const = default;
};
struct Release : Series {
    int parts[2];
    auto operator<=>(const Release&) const = default;
};
struct Reading {
    int sensor;
    double value;
    friend auto operator<=>(const Reading&, const Reading&) = default;
};

// With its result written out, `<=>` can be made from a member's `==` and `<`.
struct Older {
    int number;
    bool operator==(const Older& other) const { return number == other.number; }
    bool operator<(const Older& other) const { return number < other.number; }
};
struct Wrapper {
    Older older;
    std::weak_ordering operator<=>(const Wrapper&) const = default;
};

static_assert(Series{1} < Series{2} && Series{3} == Series{3});

int main() {
    Release one{{1}, {9, 9}}, two{{2}, {0, 0}}, patched{{2}, {0, 1}};
    std::printf("%s %s %s\n", name(one <=> two), name(patched <=> two), category(one <=> two));
    std::printf("%d %d %d\n", one != two, two == two, patched <= two);
    Reading good{1, 0.5}, broken{1, __builtin_nan("")};
    std::printf("%s %s %d\n", name(good <=> broken), category(good <=> broken), broken == broken);
    std::printf("%s %s\n", name(Wrapper{5} <=> Wrapper{4}), category(Wrapper{} <=> Wrapper{}));
    std::printf("%s %s\n", name(&one.parts[0] <=> &one.parts[1]), name(-0.0 <=> 0));
}
