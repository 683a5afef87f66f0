// `using enum` brings the enumerators into a block, a class or a namespace, and `using` brings one.
#include <cstdio>

enum class Suit { clubs, hearts, spades };

const char* colour(Suit suit) {
    switch (suit) {
        using enum Suit;
    case hearts: return "red";
    case clubs:
    case spades: return "black";
    }
    return "";
}

struct Card { using enum Suit; };
namespace trumps { using Suit::spades; }

int main() {
    Card card;
    std::printf("%s %s %d\n", colour(Card::hearts), colour(card.clubs), int(trumps::spades));
}
