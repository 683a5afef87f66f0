// The same call, bound when the program is compiled or when it runs.
#include <iostream>

class Human {
public:
    virtual ~Human() { std::cout << "a human leaves" << std::endl; }

    // Not virtual: the type of the pointer chooses the function.
    void wave() const { std::cout << "a human waves" << std::endl; }

    // Virtual: the object chooses, through the vtable that its first eight bytes point to.
    virtual void work() const { std::cout << "a human does a bit of everything" << std::endl; }
};

class Baker : public Human {
public:
    ~Baker() override { std::cout << "a baker turns off the oven" << std::endl; }

    void wave() const { std::cout << "a baker waves a floury hand" << std::endl; }

    void work() const override { std::cout << "a baker kneads dough" << std::endl; }
};

int main() {
    Baker* baker = new Baker;
    Human* human = baker;

    baker->wave();
    human->wave();

    baker->work();
    human->work();

    delete human;
}
