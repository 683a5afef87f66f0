#include <iostream>

struct Node {
    int value;
    Node* next;
};

Node* push(Node* head, int value) {
    return new Node{value, head};
}

int main() {
    Node* head = nullptr;
    for (int value = 3; value > 0; value--) {
        head = push(head, value * 10);
    }
    int sum;
    Node* last = head->next->next;
    sum = head->value + last->value;
    std::cout << "sum " << sum << '\n';
    head->next = last;
    delete last;
    delete head;
}
