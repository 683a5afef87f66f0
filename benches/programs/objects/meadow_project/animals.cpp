#include "meadow.h"

Animal::Animal(Position position) : position_(position) {}
Animal::~Animal() = default;
bool Animal::isPrey() const { return false; }
int Animal::sight() const { return 12; }
const Position& Animal::position() const { return position_; }
int Animal::energy() const { return energy_; }
void Animal::feed(int amount) { energy_ += amount; }
void Animal::walk(Meadow& meadow, Position step) { position_ = meadow.wrap(position_ + step); }

namespace {
struct Rabbit : Animal {
    using Animal::Animal;
    bool isPrey() const override { return true; }
    void act(Meadow& meadow) override {
        walk(meadow, {meadow.roll(3) - 1, meadow.roll(3) - 1});
        feed(meadow.graze(position()));
    }
};

struct Fox : Animal {
    using Animal::Animal;
    void act(Meadow& meadow) override {
        Animal* prey = meadow.nearestPrey(*this);
        if (!prey) return walk(meadow, {1, meadow.roll(2)});
        const Position& goal = prey->position();
        walk(meadow, {goal.x() > position().x() ? 1 : -1, goal.y() > position().y() ? 1 : -1});
        if (position().distanceTo(goal) < 2) prey->feed(-1), feed(2);
    }
};

struct Hawk : Fox {
    using Fox::Fox;
    int sight() const override { return 30; }
};
}  // namespace

std::unique_ptr<Animal> makeAnimal(int kind, Position position) {
    if (kind == 0) return std::make_unique<Hawk>(position);
    if (kind == 1) return std::make_unique<Fox>(position);
    return std::make_unique<Rabbit>(position);
}
