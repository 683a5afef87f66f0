// flags: -std=c++17
// A member type of something that depends on a parameter needs `typename`; one of the class itself does not.
#include <vector>

template <class T> struct List {
    struct Node {};
    List<T>::Node* head;
    std::vector<int>::iterator fixed;
    typename std::vector<T>::iterator marked;
    void walk() {
        std::vector<T>::iterator position; // error: 'typename' is needed
    }
};

int main() { List<int>().walk(); }
