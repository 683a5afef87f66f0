// Results that are missing or dangle, and initialisers that run out of order.
int sign(int n) {
    if (n > 0) return 1;
    if (n < 0) return -1;
} // warning: without returning a value

int &counter() {
    int count = 0;
    return count; // warning: reference to the local variable 'count'
}

const char *label() {
    char text[] = "label";
    return text; // warning: address of the local variable 'text'
}

struct Range {
    int length, first, last;
    Range(int a) : first(a), length(0), last(a) {}                 // warning: 'length' is initialised before 'first'
    Range(int a, int b) : first(a), last(b), length(last - first) {} // warning: 'last' is read before
};

int main() {}
