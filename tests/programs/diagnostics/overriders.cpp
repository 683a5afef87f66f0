// An overrider that misses says by how much.
struct Shape {
    virtual double area() const = 0;
    virtual void scale(double factor);
    virtual void draw();
    void name();
};

struct Square : Shape {
    double area() override;          // error
    void scale(int factor) override; // error
    void drwa() override;            // error
    void name() override;            // error
};

Square square; // error

int main() {}
