#include "meadow.h"

Meadow::Meadow(int size) : size_(size), grass_(size * size) {}

int Meadow::roll(int bound) {
    state_ = state_ * 214013u + 2531011u;
    return (state_ >> 16) % bound;
}

Position Meadow::wrap(Position position) const {
    return {(position.x() + size_) % size_, (position.y() + size_) % size_};
}

int Meadow::graze(Position position) { return ++grass_[position.y() * size_ + position.x()] % 3; }

Animal* Meadow::nearestPrey(const Animal& hunter) const {
    Animal* nearest = nullptr;
    int least = hunter.sight();
    for (const auto& animal : animals_) {
        if (!animal->isPrey()) continue;
        int distance = animal->position().distanceTo(hunter.position());
        if (distance < least) nearest = animal.get(), least = distance;
    }
    return nearest;
}

void Meadow::add(std::unique_ptr<Animal> animal) { animals_.push_back(std::move(animal)); }

void Meadow::advance() {
    for (auto& animal : animals_) animal->act(*this);
}

long Meadow::totalEnergy() const {
    long total = 0;
    for (const auto& animal : animals_) total += animal->energy();
    return total;
}
