// A constraint that fails is reported at its use, with the one requirement that failed.
template <class T> concept Drawable = requires(const T& shape) { shape.draw(); };
template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Icon = Small<T> && Drawable<T>;

struct Dot { void draw() const; };
struct Sketch { void draw(); };

void paint(const Icon auto&) {}
template <Drawable T> struct Frame {};
template <class T> struct Slot {
    void pack() requires Small<T> {}
};

int main() {
    paint(Dot{});
    paint(Sketch{});            // error
    Frame<int> frame;           // error
    Slot<double>().pack();      // error
    Small auto ratio = 0.5;     // error
    static_assert(Icon<long>);  // error
}
