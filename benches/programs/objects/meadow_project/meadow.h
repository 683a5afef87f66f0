// A project in the style of a course: every member function is defined outside the header.
#pragma once
#include <memory>
#include <vector>

class Position {
public:
    Position(int x, int y);
    int x() const;
    int y() const;
    Position operator+(const Position& other) const;
    int distanceTo(const Position& other) const;

private:
    int x_, y_;
};

class Meadow;

class Animal {
public:
    explicit Animal(Position position);
    virtual ~Animal();
    virtual void act(Meadow& meadow) = 0;
    virtual bool isPrey() const;
    virtual int sight() const;
    const Position& position() const;
    int energy() const;
    void feed(int amount);

protected:
    void walk(Meadow& meadow, Position step);

private:
    Position position_;
    int energy_ = 0;
};

std::unique_ptr<Animal> makeAnimal(int kind, Position position);

class Meadow {
public:
    explicit Meadow(int size);
    int roll(int bound);
    Position wrap(Position position) const;
    int graze(Position position);
    Animal* nearestPrey(const Animal& hunter) const;
    void add(std::unique_ptr<Animal> animal);
    void advance();
    long totalEnergy() const;

private:
    int size_;
    unsigned state_ = 1;
    std::vector<int> grass_;
    std::vector<std::unique_ptr<Animal>> animals_;
};
