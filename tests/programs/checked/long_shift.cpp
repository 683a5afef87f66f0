// A shift count must be less than the width.
// flags: --checked
int main() {
    int count = 32;
    return 1 << count;
}
