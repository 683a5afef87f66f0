#include <cstdlib>

#include "meadow.h"

Position::Position(int x, int y) : x_(x), y_(y) {}
int Position::x() const { return x_; }
int Position::y() const { return y_; }
Position Position::operator+(const Position& other) const { return {x_ + other.x_, y_ + other.y_}; }
int Position::distanceTo(const Position& other) const { return std::abs(x_ - other.x_) + std::abs(y_ - other.y_); }
