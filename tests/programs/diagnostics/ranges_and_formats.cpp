// A mistake with the library of C++20 is reported on the user's line, with its reason.
#include <algorithm>
#include <chrono>
#include <format>
#include <ranges>
#include <vector>

struct Card {};

void play(std::vector<Card>& hand) {
    std::ranges::sort(hand);           // error: 'std::sortable<
    (void)std::format("{} {}", 1);     // error: there are too few arguments
    (void)std::format("{}", Card());   // error: needs a specialisation of std::formatter
    std::chrono::current_zone();       // error: not supported by minicpp
}

void sift(std::vector<Card>& hand) {
    auto is_even = [](int number) { return number % 2 == 0; };
    auto sum = [](Card, Card) { return 0; };
    auto first = std::views::take(2) | std::views::filter(is_even);
    (void)std::views::filter(hand, is_even);   // error: 'std::indirect_unary_predicate<
    (void)(hand | std::views::filter(is_even));  // error: cannot take 'std::vector<Card>': 'std::indirect_unary_predicate<
    (void)(hand | first);                      // error: 'std::indirect_unary_predicate<
    (void)(hand | std::views::transform(sum)); // error: 'std::regular_invocable<
    (void)(3 | std::views::reverse);           // error: 'std::ranges::viewable_range<int>' is not satisfied
}

int main() {
    std::vector<Card> hand;
    play(hand);
}
