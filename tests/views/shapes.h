// A header with no main, and one of each thing that a layout can show.
#pragma once
#include <string>

namespace shapes {

struct Tag {};

struct Shape {
    virtual ~Shape();
    virtual double area() const = 0;
    virtual Shape* clone() const = 0;
    virtual void retired() = delete;
    char layer;
};

struct Labelled {
    virtual Labelled* clone() const;
    std::string label;
};

struct Circle : Tag, Shape, Labelled {
    double area() const override;
    Circle* clone() const override;
    unsigned filled : 1, colour : 12;
    union {
        double radius;
        char bytes[3];
    };
    void (*on_click)(int);
};

// Both bases would share their vptr with Drawable, but only the first can.
struct Drawable { virtual void draw(); };
struct Outline : virtual Drawable { int width; };
struct Fill : virtual Drawable { int pattern; };
struct Styled : Outline, Fill {};

}  // namespace shapes
