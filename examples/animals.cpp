// Everyday polymorphism: an interface, smart pointers in a vector, and a variadic logger.
#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

template <class... Parts>
void say(const Parts&... parts) {
    (std::cout << ... << parts) << '\n';
}

class Animal {
public:
    explicit Animal(std::string name) : name_(std::move(name)) {}
    virtual ~Animal() = default;
    virtual int legs() const = 0;
    virtual std::string greeting() const { return "nothing"; }
    const std::string& name() const { return name_; }

private:
    std::string name_;
};

struct Goose : Animal {
    using Animal::Animal;
    int legs() const override { return 2; }
    std::string greeting() const override { return "honk"; }
};

struct Crab final : Animal {
    using Animal::Animal;
    int legs() const override { return 10; }
};

int main() {
    std::vector<std::shared_ptr<Animal>> pond{std::make_shared<Goose>("Greta"), std::make_shared<Crab>("Colin")};
    int legs = 0;
    for (const auto& animal : pond) {
        say(animal->name(), " says ", animal->greeting());
        legs += animal->legs();
    }
    say(pond.size(), " animals stand on ", legs, " legs");
}
