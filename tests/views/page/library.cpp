#include <array>
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

enum class Suit { hearts, spades };

int main() {
    std::string title = "a title that is too long for a small buffer";
    std::string_view word = std::string_view(title).substr(2, 5);
    std::vector<int> squares = {1, 4, 9};
    auto second = squares.begin() + 1;
    std::vector<bool> flags = {true, false};
    std::array<double, 2> point = {0.5, 2};
    std::deque<char> letters = {'b'};
    letters.push_front('a');
    std::list<int> ring = {7, 8};
    std::forward_list<int> chain = {5, 6};
    std::set<int> primes = {3, 2};
    std::map<std::string, long> ages = {{"Ann", 31}, {"Bo", 4}};
    auto found = ages.find("Bo");
    std::unordered_map<char, Suit> suits = {{'s', Suit::spades}};
    std::queue<int> waiting;
    waiting.push(11);
    std::optional<float> weight = 0.1f, none;
    std::variant<int, std::string> choice = "two";
    std::tuple<int, bool> both = {-1, true};
    std::shared_ptr<int> shared = std::make_shared<int>(42), copy = shared;
    struct { unsigned low : 3; int high : 5; } unnamed = {5, -2};
    const char* literal = "text";
    try {
        throw std::out_of_range("too far");
    } catch (const std::exception& error) {
        return 0;
    }
}
