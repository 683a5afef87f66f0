// flags: --checked
int doubled(int value) { return 2 * value; }

bool is_large(int value) {
    if (value > 100) return true;
    return false;
}

int main() {
    int total;
    total += 1;
    return is_large(doubled(total));
}
