// Two bases mean two vptrs, and a pointer that moves when it is converted.
#include <iostream>

struct Human {
    long words = 20000;
    virtual ~Human() { std::cout << "~Human\n"; }
    virtual void speak() const { std::cout << "a human speaks\n"; }
};

struct Horse {
    long legs = 4;
    virtual ~Horse() { std::cout << "~Horse\n"; }
    virtual void gallop() const { std::cout << "a horse gallops\n"; }
};

struct Centaur : Human, Horse {
    ~Centaur() override { std::cout << "~Centaur\n"; }
    void gallop() const override { std::cout << "a centaur gallops on " << legs << " legs with " << words << " words\n"; }
};

long distance(const void* from, const void* to) {
    return static_cast<const char*>(to) - static_cast<const char*>(from);
}

int main() {
    Centaur* centaur = new Centaur;
    Human* human = centaur;
    Horse* horse = centaur;
    std::cout << "the Human is at +" << distance(centaur, human) << '\n';
    std::cout << "the Horse is at +" << distance(centaur, horse) << '\n';

    human->speak();
    // Each of these reaches a thunk, which moves `this` back to the whole Centaur.
    horse->gallop();
    delete horse;
}
