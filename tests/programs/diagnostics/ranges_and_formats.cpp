// A mistake with the library of C++20 is reported on the user's line, with its reason.
#include <algorithm>
#include <chrono>
#include <format>
#include <vector>

struct Card {};

void play(std::vector<Card>& hand) {
    std::ranges::sort(hand);           // error: 'std::sortable<
    (void)std::format("{} {}", 1);     // error: there are too few arguments
    (void)std::format("{}", Card());   // error: needs a specialisation of std::formatter
    std::chrono::current_zone();       // error: not supported by minicpp
}

int main() {
    std::vector<Card> hand;
    play(hand);
}
