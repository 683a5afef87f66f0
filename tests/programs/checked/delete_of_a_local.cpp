// Only what new made may be deleted.
// flags: --checked
void release(int* pointer) { delete pointer; }

int main() {
    int local;
    release(&local);
}
