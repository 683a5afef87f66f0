// flags: --checked
// Hands out ticket numbers from a counter made by a function.
#include <functional>
#include <iostream>

volatile int firstTicket = 500;

std::function<int()> makeCounter(int start) {
    int next = start;
    std::function<int()> counter = [&next]() {
        return next++;
    };
    return counter;
}

int main() {
    std::function<int()> takeTicket = makeCounter(firstTicket);
    for (int i = 0; i < 3; ++i) {
        std::cout << "ticket " << takeTicket() << '\n';
    }
    return 0;
}
