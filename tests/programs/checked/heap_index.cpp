// The first byte past a block is out of range.
// flags: --checked
int main() {
    char* text = new char[5];
    for (int index = 0; index <= 5; index++) text[index] = 0;
}
