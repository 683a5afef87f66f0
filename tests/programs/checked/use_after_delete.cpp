// The report names the new and the delete.
// flags: --checked
struct Node { int value; };

int read(Node* node) { return node->value; }

int main() {
    Node* node = new Node{7};
    delete node;
    return read(node);
}
