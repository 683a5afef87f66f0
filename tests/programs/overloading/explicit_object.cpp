// flags: -std=c++23
// An explicit object parameter is deduced, converted and copied like any other.
#include <cstdio>

const char* category(int&) { return "lvalue"; }
const char* category(const int&) { return "const"; }
const char* category(int&&) { return "rvalue"; }

struct Cell {
    int value = 1;
    template <class Self> auto&& get(this Self&& self) { return static_cast<Self&&>(self).value; }
    Cell next(this Cell copy) {
        copy.value++;
        return copy;
    }
    int operator+(this const Cell& self, int more) { return self.value + more; }
};

// The base learns the derived class with neither a vtable nor a template parameter of its own.
struct Animal {
    void greet(this const auto& self) { std::puts(self.sound()); }
};
struct Dog : Animal { const char* sound() const { return "woof"; } };
struct Cat : Animal { const char* sound() const { return "miaow"; } };

int main() {
    Cell cell;
    const Cell fixed;
    std::printf("%s %s %s\n", category(cell.get()), category(fixed.get()), category(Cell().get()));
    Cell (*plain)(Cell) = &Cell::next;
    std::printf("%d %d %d\n", cell.next().next().value, plain(cell).value, cell + 10);
    Dog().greet();
    Cat().greet();
    int base = 1;
    auto factorial = [base](this auto& self, int n) -> int { return n ? n * self(n - 1) : base; };
    std::printf("%d\n", factorial(5));
}
