// flags: --checked
// Serves tickets from a queue and reports on the oldest one afterwards.
#include <cstdio>
#include <cstdlib>

struct Ticket {
    int number;
    int waitedMinutes;
};

volatile int toServe = 1;

int main() {
    Ticket* queue[3];
    for (int i = 0; i < 3; ++i) {
        queue[i] = static_cast<Ticket*>(std::malloc(sizeof(Ticket)));
        *queue[i] = Ticket{100 + i, 9 - 3 * i};
    }
    Ticket* oldest = queue[0];
    int served = toServe;
    for (int i = 0; i < served && i < 3; ++i) {
        std::free(queue[i]);
        queue[i] = nullptr;
    }
    std::printf("longest wait: %d\n", oldest->waitedMinutes);
    for (Ticket* ticket : queue) {
        std::free(ticket);
    }
    return 0;
}
