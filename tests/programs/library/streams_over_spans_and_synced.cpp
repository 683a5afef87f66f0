// flags: -std=c++23
// A span stream stays inside its buffer, and a synchronised stream holds its text until it is emitted.
#include <iostream>
#include <spanstream>
#include <string_view>
#include <syncstream>

int main() {
    char buffer[8];
    std::ospanstream out(buffer);
    out << 12 << ' ' << 34;
    std::cout << std::string_view(out.span()) << '\n';
    std::ispanstream in(out.span());
    int first, second;
    in >> first >> second;
    std::cout << first + second << ' ' << in.eof() << '\n';
    std::cout << bool(out << "too long") << '\n';

    std::osyncstream held(std::cout);
    held << "second\n";
    std::cout << "first\n";
    held.emit();
}
