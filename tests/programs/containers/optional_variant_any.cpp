#include <any>
#include <iostream>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

template <class... Cases> struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

template <class Action>
void attempt(Action action) {
    try {
        action();
    } catch (const std::exception& error) {
        std::cout << error.what() << '\n';
    }
}

std::optional<std::string> word_for(int n) {
    if (n == 1) return "a word too long to be stored in place";
    return n ? std::make_optional<std::string>(n, '*') : std::nullopt;
}
static_assert(*std::optional<int>(3) == 3 && !std::optional<int>() && sizeof(std::optional<int>) == 8);
static_assert(!std::is_copy_constructible_v<std::optional<std::unique_ptr<int>>>);

void optionals() {
    auto word = word_for(1), other = word_for(0);
    std::cout << *word << word->size() << other.value_or("none") << word_for(2).value() << '\n';
    word.swap(other);
    std::cout << word.has_value() << (word == std::nullopt) << (word < other) << (other != "x")
              << (std::nullopt < other) << '\n';
    word = "assigned", other = word, word.reset();
    std::optional<int> number = 4;
    std::optional<long> wider = number;
    number = {};
    std::cout << *other << bool(number) << (wider >= 4) << (5 == wider) << number.emplace(9) << '\n';
    std::vector<std::optional<std::unique_ptr<int>>> owners(1);
    owners.push_back(std::make_unique<int>(1));
    attempt([&] { word.value(); });
}

void variants() {
    using Value = std::variant<std::monostate, bool, int, double, std::string>;
    std::vector<Value> values = {{}, true, 'c', 2.5f, "text that is long enough for the heap"};
    for (const Value& value : values) {
        std::cout << value.index() << ' ';
        std::visit(Overloaded{[](std::monostate) { std::cout << "nothing\n"; },
                              [](const auto& held) { std::cout << held << '\n'; }},
                   value);
    }
    Value value = values[4];
    std::cout << (value == values[4]) << (values[2] < value) << std::holds_alternative<int>(value)
              << !std::get_if<int>(&value) << '\n';
    value = 3, values[0] = value, value.emplace<std::string>(3, 'e'), values[1] = std::move(value);
    std::cout << std::get<int>(values[0]) << std::get<4>(values[1]) << std::variant_size_v<Value> << '\n';
    std::variant<int, double> a = 1, b(std::in_place_index<1>, 0.5);
    std::cout << std::visit([](auto x, auto y) -> double { return x + y; }, a, b) << sizeof a << '\n';
    attempt([&] { std::get<double>(a); });
}

void anys() {
    std::any value = 1, copy;
    std::cout << std::any_cast<int>(value) << copy.has_value() << (value.type() == typeid(int)) << '\n';
    value = std::string("boxed"), copy = value;
    std::any_cast<std::string&>(value) += '!';
    std::cout << std::any_cast<std::string>(copy) << *std::any_cast<std::string>(&value) << !std::any_cast<int>(&value)
              << '\n';
    std::cout << std::any_cast<std::vector<int>>(std::make_any<std::vector<int>>(2, 7))[1] << copy.emplace<char>('e')
              << '\n';
    attempt([&] { std::any_cast<double>(value); });
}

int main() {
    optionals();
    variants();
    anys();
}
