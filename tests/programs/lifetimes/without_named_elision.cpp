// flags: -fno-elide-constructors
#include <cstdio>

struct Loud {
    Loud() { std::puts("made"); }
    Loud(Loud&&) { std::puts("moved"); }
    ~Loud() { std::puts("destroyed"); }
};

Loud named() {
    Loud local;
    return local;
}

Loud unnamed() { return Loud(); }

int main() {
    Loud first = named();
    Loud second = unnamed();
}
