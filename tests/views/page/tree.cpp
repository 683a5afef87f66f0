#include <iostream>

struct Tree {
    int key;
    Tree* left = nullptr;
    Tree* right = nullptr;
    ~Tree() {
        delete left;
        delete right;
    }
};

void insert(Tree*& root, int key) {
    if (!root) root = new Tree{key};
    else insert(key < root->key ? root->left : root->right, key);
}

int main() {
    Tree* root = nullptr;
    for (int key; std::cin >> key;) {
        insert(root, key);
        std::cout << "added " << key << '\n';
    }
    delete root;
}
