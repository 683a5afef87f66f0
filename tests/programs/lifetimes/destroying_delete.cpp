// A destroying `operator delete` is called in place of the destructor, and gets the whole object's size.
#include <cstdio>
#include <new>

struct Plain {
    ~Plain() { std::puts("~Plain"); }
    void operator delete(Plain* self, std::destroying_delete_t) {
        std::puts("delete Plain");
        self->~Plain();
        ::operator delete(self);
    }
};

struct Base {
    virtual ~Base() { std::puts("~Base"); }
    void operator delete(Base* self, std::destroying_delete_t, std::size_t size) {
        std::printf("delete %zu bytes\n", size);
        self->~Base();
        ::operator delete(self);
    }
};
struct Derived : Base {
    long more[3];
    ~Derived() override { std::puts("~Derived"); }
};

Plain* make(bool is_wanted) {
    std::puts("make");
    return is_wanted ? new Plain : nullptr;
}

int main() {
    delete make(true);
    delete make(false);
    Base* base = new Derived;
    delete base;
    ::delete new Plain;
}
