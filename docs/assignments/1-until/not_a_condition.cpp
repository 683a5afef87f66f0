struct Plain {};

int main() {
    do {
    } until (Plain());  // error: bool
}
