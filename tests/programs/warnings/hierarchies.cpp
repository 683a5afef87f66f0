// The mistakes with inheritance that compile, and then do the wrong thing.
struct Animal {
    Animal() { speak(); } // warning: never 'Dog::speak'
    virtual void speak() const {}
    virtual void eat(double kilos) {}
};
struct Dog : Animal {
    void speak() const override {}
    void eat(int kilos) {} // warning: hides a virtual function
};
struct Plain {};
struct Fancy : Plain {};

void byValue(Animal animal) {}
void dispose(Animal *animal) { delete animal; } // warning: not virtual

void unused() {
    Dog dog;
    byValue(dog); // warning: slices
    Animal animal;
    animal = dog; // warning: slices
    Plain *plain = new Fancy;
    delete plain; // warning: does not destroy a 'Fancy'
}

int main() {}
