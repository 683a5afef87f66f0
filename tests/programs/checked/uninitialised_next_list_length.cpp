// flags: --checked
// Builds a linked list from front to back and counts its nodes.
#include <iostream>

struct Node {
    int value;
    Node* next;
    explicit Node(int v) : value(v) {}
};

volatile int nodeCount = 4;

int main() {
    Node* head = new Node(0);
    Node* tail = head;
    for (int i = 1; i < nodeCount; ++i) {
        tail->next = new Node(i);
        tail = tail->next;
    }
    int length = 0;
    while (head != nullptr) {
        Node* done = head;
        head = head->next;
        delete done;
        ++length;
    }
    std::cout << length << " nodes\n";
    return 0;
}
