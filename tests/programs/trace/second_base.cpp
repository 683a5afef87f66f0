// Construction, thunks, casts and deletion through a second base.
// flags: --trace
#include <cstdio>
#include <typeinfo>

struct Printer {
    virtual ~Printer() {}
    virtual void print() { std::puts("print"); }
};

struct Scanner {
    virtual ~Scanner() {}
    virtual void scan() { std::puts("scan"); }
};

struct Copier : Printer, Scanner {
    void scan() override { std::puts("scan to paper"); }
};

int main() {
    Scanner* scanner = new Copier;
    scanner->scan();
    Printer* printer = dynamic_cast<Printer*>(scanner);
    void (Printer::*action)() = &Printer::print;
    (printer->*action)();
    std::puts(typeid(*scanner).name());
    delete scanner;
    Printer plain;
    printer = &plain;
    return dynamic_cast<Copier*>(printer) != nullptr;
}
