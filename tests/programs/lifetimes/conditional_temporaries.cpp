// A temporary in the skipped side of &&, || or ?: is neither built nor destroyed.
#include "noisy.h"

int use(const Noisy& noisy) { return noisy.id; }

void both(bool first) { std::printf(" =%d", first && Noisy(1) && Noisy(2) && Noisy(3)); }
void either(bool first) { std::printf(" =%d", first || Noisy(2) || Noisy(3) || Noisy(4)); }
void nested(bool a, bool b) { std::printf(" =%d", (a && Noisy(1)) || (b ? use(2) : use(3) + use(4))); }

void in_a_loop() {
    for (int i = 0; i < 4; i++) i % 2 ? use(i) : 0;
}

void in_conditions(int limit) {
    if (limit > 1 && Noisy(1)) std::printf(" then");
    for (int i = 0; i < limit && Noisy(2 * i + 1); use(10 + i++)) std::printf(" body");
    do std::printf(" do");
    while (limit-- > 0 && use(20));
    switch (limit < 0 ? use(7) : 0) {
        case 7: std::printf(" case");
    }
}

void extended(bool first) {
    const Noisy& chosen = first ? static_cast<const Noisy&>(Noisy(1)) : static_cast<const Noisy&>(Noisy(use(2)));
    const Noisy& value = first ? Noisy(3) : Noisy(4);
    std::printf(" %d %d", chosen.id, value.id);
}

void declared_in_condition() {
    int turn = 1;
    while (Noisy noisy = turn) {
        turn += turn < 5 ? 2 : 1;
        if (turn == 3) continue;
        std::printf(" body");
    }
    for (; Noisy noisy = ++turn; std::printf(" step")) {}
}

int main() {
    SHOW(both(false));
    SHOW(both(true));
    SHOW(either(false));
    SHOW(either(true));
    for (int i = 0; i < 4; i++) SHOW(nested(i & 1, i & 2));
    SHOW(in_a_loop());
    SHOW(in_conditions(0));
    SHOW(in_conditions(2));
    SHOW(extended(true));
    SHOW(extended(false));
    SHOW(declared_in_condition());
}
