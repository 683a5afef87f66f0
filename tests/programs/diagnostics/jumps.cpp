// A jump may not enter the scope of an initialised variable, or a try block.
void choose(int n) {
    switch (n) {
    case 0:
        int unset;
    case 1:
        int square = n * n;
    case 2: // error
    case 3:
        break;
    }
}

void leap() {
    goto inside; // error
    try {
    inside:;
    } catch (...) {
    }
}

int main() {}
