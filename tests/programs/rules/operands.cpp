// flags: -std=c++17
// Operands that look as if they could convert, but do not.
enum class Colour { red = 1 };
int palette[Colour::red];          // error: does not convert
enum { first = Colour::red };      // error: does not convert

void f(bool flag, int* pointer) {
    flag++;                        // error: '++'
    --flag;                        // error: '--'
    if (pointer > 0) {}            // error: '>'
    new const int;                 // error: needs an initialiser
}
