// What two translation units share is initialised once, and what they do not share stays apart.
#include "shared.h"

struct Derived : Keyed {
    long more = 3;
};

int main() {
    use_everything();
    std::printf("%d %d %d %d\n", inline_counter(), inline_variable, Registry<int>::member, Registry<int>::per_thread);
    std::printf("%d\n", plain_per_thread);
    std::printf("%d\n", dynamic_per_thread);
    Root* root = new Derived;
    std::printf("%d %d\n", root->self() == root, dynamic_cast<Other*>(root)->other());
    delete root;
    try {
        throw_private();
    } catch (Private) {
        announce("same type");
    } catch (...) {
        announce("another type");
    }
}
