// The order of operands: the standard's where it has one, and otherwise g++'s.
#include <cstdio>

int say(int value) { return std::printf(" %d", value), value; }
void three(int, int, int) {}

struct Target {
    int slots[4];
    Target() = default;
    Target(int, int) {}
    Target& operator=(int) { return *this; }
    Target& operator<<(int) { return *this; }
    int operator[](int) { return 0; }
    void method(int, int) {}
} target;

Target& object(int value) { return say(value), target; }

struct Pair {
    int first, second;
};
struct Shows {
    Shows(Pair pair, int) { std::printf(" pair %d", pair.first); }
};

int main() {
    three(say(1), say(2), say(3));
    object(4).method(say(5), say(6));
    object(7) = say(8);
    object(9) << say(10) << say(11);
    object(12)[say(13)];
    Target(say(14), say(15));
    Target{say(16), say(17)};
    target.slots[say(0)] = say(18);
    target.slots[say(0)] += say(19);
    std::printf("\n");

    int values[] = {1, 2, 3}, index = 0;
    values[index++] += 10;
    ++values[index++];
    (index ? values[2] : values[0]) *= 5;
    (index += 2) -= 1;
    std::printf("%d %d %d %d\n", values[0], values[1], values[2], index);

    Pair pair{1, 2};
    Shows{pair, ++pair.first};
    pair = {pair.second + 5, pair.first};
    std::printf(" %d %d\n", pair.first, pair.second);
}
