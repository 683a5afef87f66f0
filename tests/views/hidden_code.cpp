#include <memory>
#include <string>
#include <typeinfo>

struct Animal {
    std::string name;
    virtual ~Animal() = default;
    virtual int legs(int lost) const {
        return 4 - lost;
    }
    int age() const { return 3; }
};

struct Pet {
    virtual Pet* self() { return this; }
};

struct Bird final : Animal, Pet {
    Bird() {
        name = "bird";
    }
    int legs(int lost) const override { return Animal::legs(lost) - 2; }
    Bird* self() override { return this; }
};

int count(const Animal& animal, Pet* pet) {
    int (Animal::*method)(int) const = &Animal::legs;
    Bird* bird = static_cast<Bird*>(pet);
    if (typeid(animal) == typeid(Bird) || dynamic_cast<Animal*>(pet)) {
        return bird->legs(0);
    }
    return animal.legs(1) + animal.age() + (animal.*method)(2);
}

int main() {
    Bird bird;
    std::unique_ptr<Animal> owner(new Animal);
    Animal* herd = new Animal[3];
    owner->legs(count(Bird(), &bird));
    delete[] herd;
}
