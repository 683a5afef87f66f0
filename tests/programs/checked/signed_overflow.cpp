// Unsigned and narrow types wrap, but int must not.
// flags: --checked
int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

int main() {
    unsigned wraps = 0;
    signed char narrow = 127;
    wraps--, narrow++;
    return factorial(16);
}
