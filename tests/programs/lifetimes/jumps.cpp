// Every jump destroys the locals of the scopes that it leaves, and no others.
#include "noisy.h"

int returns(int when) {
    Noisy a(1);
    if (when == 0) return a.id;
    Noisy b(2);
    {
        Noisy c(3);
        if (when == 1) return Noisy(4).id + c.id;
        if (when == 2) return b.id;
    }
    Noisy d(5);
    return d.id;
}

void loops() {
    for (Noisy counter(0); counter.id < 5; counter.id++) {
        Noisy a(10);
        if (counter.id == 0) continue;
        Noisy b(20);
        switch (counter.id) {
            case 1: {
                Noisy c(30);
                continue;
            }
            case 2: {
                Noisy c(40);
                break;
            }
            default: std::printf(" default");
        }
        if (counter.id == 3) break;
    }
}

void forward(int when) {
    Noisy a(1);
    {
        Noisy b(2);
        if (when == 0) goto inner;
        if (when == 1) goto outer;
        {
            Noisy c(3);
            if (when == 2) goto outer;
            Noisy d(4);
            if (when == 3) goto inner;
            if (when == 4) goto last;
        }
        std::printf(" fell");
    inner:
        std::printf(" inner");
    }
outer:
    std::printf(" outer");
    {
    last:
        Noisy e(5);
    }
}

void backward() {
    int turn = 0;
    Noisy a(1);
again:
    Noisy b(2);
    {
        Noisy c(3);
        if (++turn < 3) goto again;
    }
}

void into_a_loop(int count) {
    Noisy a(1);
    int plain;
    switch (count % 3) {
        case 0:
            do {
                plain = 0;
                std::printf(" x");
                case 2: std::printf(" y");
                case 1: {
                    Noisy b(2);
                    plain = 1;
                }
            } while ((count -= 3) > 0);
    }
    std::printf(" %d", plain);
}

int out_of_an_expression(bool leave) {
    int sum = ({
        Noisy a(1);
        if (leave) return 0;
        a.id + 1;
    });
    return sum;
}

int main() {
    for (int when = 0; when < 4; when++) SHOW(std::printf(" =%d", returns(when)));
    SHOW(loops());
    for (int when = 0; when < 6; when++) SHOW(forward(when));
    SHOW(backward());
    SHOW(into_a_loop(5));
    SHOW(out_of_an_expression(true));
    SHOW(out_of_an_expression(false));
}
