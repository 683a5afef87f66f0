// flags: --checked
// Passes a hand-made stack to a function that prints its top value.
#include <iostream>

class Stack {
public:
    explicit Stack(int capacity) : items(new int[capacity]), count(0) {}

    ~Stack() {
        delete[] items;
    }

    void push(int value) { items[count++] = value; }
    int top() const { return items[count - 1]; }

private:
    int* items;
    int count;
};

volatile int stackSize = 8;
volatile int chosenPile = 1;

void showTop(Stack stack) {
    std::cout << "top: " << stack.top() << '\n';
}

int main() {
    Stack piles[2] = {Stack(stackSize), Stack(stackSize)};
    piles[0].push(4);
    piles[1].push(9);
    showTop(piles[chosenPile]);
    return 0;
}
