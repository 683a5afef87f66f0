char grade(int marks) {
    if (marks >= 90) return 'A';
    else if (marks >= 75) return 'B';
    else if (marks >= 90) return 'C';  // warning: already been tested
    return 'F';
}

// These are correct, and get no warning.
int next();

int sign(int number) {
    if (number > 0) return 1;
    else if (number < 0) return -1;
    return 0;
}

int first_zero() {
    if (next() == 0) return 1;
    else if (next() == 0) return 2;
    return 0;
}

int main() {}
