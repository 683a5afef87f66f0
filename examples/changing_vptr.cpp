// An object's vptr changes as each constructor and destructor runs.
#include <cstring>
#include <iostream>

// Addresses differ from run to run. `minicpp test` compares only which of them are equal.
const void* vptr_of(const void* object) {
    const void* vptr;
    std::memcpy(&vptr, object, sizeof vptr);
    return vptr;
}

struct Seed {
    Seed() { report("Seed()"); }
    virtual ~Seed() { report("~Seed()"); }
    virtual const char* stage() const { return "seed"; }

    void report(const char* where) const {
        std::cout << "in " << where << " the vptr is " << vptr_of(this) << " and this is a " << stage() << '\n';
    }
};

struct Tree : Seed {
    Tree() { report("Tree()"); }
    ~Tree() override { report("~Tree()"); }
    const char* stage() const override { return "tree"; }
};

int main() {
    Tree tree;
    tree.report("main()");
}
