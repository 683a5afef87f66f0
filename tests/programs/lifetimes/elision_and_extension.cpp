// Which objects exist at all, and how long temporaries and arguments live.
#include <initializer_list>

#include "noisy.h"

Noisy make(int id) { return Noisy(id); }
Noisy pass_on(int id) { return id > 5 ? make(id) : (make(0), make(id + 1)); }

Noisy named(bool early) {
    Noisy before(1), result(2), after(3);
    if (early) return result;
    result.id = 4;
    return result;
}

Noisy two_names(bool first) {
    Noisy a(1), b(2);
    if (first) return a;
    return b;
}

int by_value(Noisy a, Noisy b) { return std::printf(" call") + a.id + b.id; }

struct Holder {
    Noisy owned;
    const Noisy& borrowed;
};

struct Derived : Noisy {
    Noisy member;
    Derived() : Noisy(1), member(2) {}
};

void extension() {
    const Noisy& base = Derived();
    const int& member = make(3).id;
    Holder holder{make(make(4).id + 1), Noisy(6)};
    std::initializer_list<Noisy> list{7, make(make(8).id + 1)};
    std::printf(" %d %d %d %zu", base.id, member, holder.borrowed.id, list.size());
}

struct Defaulted {
    Defaulted(const Noisy& argument = 9) { std::printf(" element%d", argument.id); }
};

void arrays() {
    Noisy grid[2][2] = {{1, 2}, {3, 4}};
    Defaulted row[2];
    delete[] new Noisy[2]{5, 6};
}

int main() {
    SHOW(Noisy(Noisy(make(1))));
    SHOW(pass_on(1));
    SHOW(pass_on(6));
    SHOW(named(true));
    SHOW(named(false));
    SHOW(two_names(true));
    SHOW(by_value(1, make(2)) + std::printf(" after"));
    SHOW(extension());
    SHOW(arrays());
}
