// What the library does to the user's objects is logged at the line that called it.
// flags: --trace
#include <memory>
#include <stdexcept>
#include <vector>

struct Shape {
    virtual ~Shape() = default;
};
struct Circle : Shape {};

struct Problem : std::runtime_error {
    Problem() : runtime_error("problem") {}
};

struct Token {
    Token() {}
    Token(const Token&) {}
    ~Token() {}
} global;

int main() {
    std::unique_ptr<Shape> shape = std::make_unique<Circle>();
    shape.reset();
    std::vector<Token> tokens(1);
    tokens.emplace_back();
    try {
        throw Problem();
    } catch (const std::exception& error) {
        error.what();
    }
}
