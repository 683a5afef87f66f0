// Each of these looks like a mistake that has a warning, and is none.
#include <cassert>
#include <cstdlib>

enum Suit { hearts, spades };
int rank(Suit suit) {
    switch (suit) {
    case hearts: return 1;
    case spades: return 2;
    }
}
int search(int n) {
    while (true)
        if (++n > 3) return n;
}
int fail(int n) {
    if (n) return n;
    std::exit(1);
}
int impossible(int n) {
    if (n) return n;
    assert(false && "n is never zero");
}
int &shared() {
    static int count;
    return count;
}
int &same(int &n) { return n; }

struct Visitor {
    virtual ~Visitor() {}
    virtual void visit(int) {}
    virtual void visit(double) {}
    virtual void reset() {}
    Visitor() { reset(); }
};
struct Counter : Visitor {
    int seen = 0, limit;
    Counter() : limit(seen + 1) {}
    Counter(const Counter &other) : Visitor(other), limit(other.limit) {}
    Counter &operator=(const Counter &other) {
        Visitor::operator=(other);
        return *this;
    }
    void visit(int) override {}
};
Visitor plainPart(const Counter &counter) { return Visitor(counter); }
struct Leaf {
    virtual void grow() {}
};

int main() { delete new Leaf; }

// With one warning marked, any other fails the test.
int divided(int number) { return number / 0; }  // warning: [-Wdiv-by-zero]
