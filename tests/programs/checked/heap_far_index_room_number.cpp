// flags: --checked
// Records the guests of a small hotel by room number.
#include <iostream>

volatile int roomCount = 20;
volatile int bookedRoom = 214;

int main() {
    int rooms = roomCount;
    int* guests = new int[rooms]();
    int room = bookedRoom;
    guests[room] = 2;
    int total = 0;
    for (int i = 0; i < rooms; ++i) {
        total += guests[i];
    }
    std::cout << total << " guests tonight\n";
    delete[] guests;
    return 0;
}
