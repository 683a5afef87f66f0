// Deleting through such a base frees the wrong size.
// flags: --checked
struct Base { int small; };
struct Derived : Base { int more; };

int main() {
    Base* base = new Derived;
    delete base;
}
