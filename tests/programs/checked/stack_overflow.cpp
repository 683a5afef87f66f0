// A runaway recursion takes one line of the call stack.
// flags: --checked
int descend(int depth) { return descend(depth + 1) + 1; }

int main() { return descend(0); }
