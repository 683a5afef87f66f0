// If a destructor throws once `return` has built the result, the result is destroyed too.
#include <cstdio>
#include <initializer_list>

struct Loud {
    const char* name;
    Loud(const char* name) : name(name) { std::printf(" +%s", name); }
    Loud(const Loud&) : Loud("copy") {}
    ~Loud() { std::printf(" -%s", name); }
};

struct Bomb {
    const char* name() const { return "result"; }
    ~Bomb() noexcept(false) { throw 1; }
};

Loud by_local() {
    Loud outer("outer");
    Bomb bomb;
    Loud inner("inner");
    return Loud("result");
}

Loud by_temporary() { return Loud(Bomb().name()); }

Loud named_after_the_bomb() {
    Bomb bomb;
    Loud result("result");
    return result;
}

Loud named_before_the_bomb() {
    Loud result("result");
    Bomb bomb;
    return result;
}

Loud second_try() {
    try {
        Bomb bomb;
        return Loud("first");
    } catch (int) {
    }
    return Loud("second");
}

Loud never_built() {
    { Bomb bomb; }
    return Loud("result");
}

int main() {
    for (auto function : {by_local, by_temporary, named_after_the_bomb, named_before_the_bomb, second_try, never_built}) {
        try {
            function();
        } catch (int) {
            std::printf(" caught");
        }
        std::puts("");
    }
}
