// The log follows the object's real vptr, even to a table without type information.
// flags: --trace
struct Greeter {
    virtual void greet() {}
};

void replacement(Greeter*) {}

int main() {
    Greeter greeter, *pointer = &greeter;
    void* table[] = {nullptr, nullptr, reinterpret_cast<void*>(replacement)};
    *reinterpret_cast<void***>(pointer) = table + 2;
    pointer->greet();
}
