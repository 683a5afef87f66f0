// A static_cast down must match the dynamic type.
// flags: --checked
struct Animal { virtual ~Animal() {} };
struct Pet { virtual ~Pet() {} };
struct Dog : Pet, private Animal {
    Animal* as_animal() { return this; }
    static Dog* from(Animal* animal) { return static_cast<Dog*>(animal); }
};
struct Puppy : Dog {};
struct Cat : Animal {};

int main() {
    Puppy puppy;
    Cat cat;
    Dog::from(puppy.as_animal());
    Dog::from(nullptr);
    Dog::from(&cat);
}
