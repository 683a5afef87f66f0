struct Declared;

int main() {
    return __vtable_slots(Declared);  // error: incomplete
}
