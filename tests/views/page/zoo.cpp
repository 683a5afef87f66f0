#include <iostream>
#include <memory>
#include <string>
#include <vector>

struct Animal {
    std::string name;
    explicit Animal(std::string name) : name(name) {}
    virtual ~Animal() = default;
    virtual std::string sound() const = 0;
};

struct Flyer {
    int height = 30;
    virtual void land() { height = 0; }
};

struct Dog : Animal {
    using Animal::Animal;
    std::string sound() const override { return "woof"; }
};

struct Duck : Animal, Flyer {
    using Animal::Animal;
    std::string sound() const override { return "quack"; }
    void land() override { std::cout << name << " splashes\n"; }
};

int main() {
    std::vector<std::unique_ptr<Animal>> zoo;
    zoo.push_back(std::make_unique<Dog>("Rex"));
    zoo.push_back(std::make_unique<Duck>("Dot"));
    for (const auto& animal : zoo) {
        std::cout << animal->name << ": " << animal->sound() << '\n';
    }
    Flyer* flyer = dynamic_cast<Flyer*>(zoo[1].get());
    flyer->land();
}
