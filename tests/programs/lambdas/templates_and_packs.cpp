// Lambdas with template heads, captured packs, and closures that can be made from their type alone.
#include <cstdio>

template <int... Indices> struct Sequence {};

template <class... Numbers> auto sum_later(Numbers... numbers) {
    return [... doubled = 2 * numbers] { return (doubled + ...); };
}
template <class... Numbers> void reset(Numbers&... numbers) {
    [&... each = numbers] { ((each = 0), ...); }();
}

struct Account {
    int balance = 10;
    auto with(int extra) { return [=, this] { return balance + extra; }; }
};

int main() {
    auto length = []<class T, int Size>(T (&)[Size]) { return Size; };
    auto digits = []<int... Indices>(Sequence<Indices...>) { return ((Indices * Indices) + ...); };
    auto bytes = []<class T>() requires (sizeof(T) > 1) { return int(sizeof(T)); };
    std::printf("%d %d %d\n", length("four"), digits(Sequence<1, 2, 3>()), bytes.operator()<double>());

    int a = 1, b = 2;
    auto sum = sum_later(a, b, 0.25);
    reset(a, b);
    std::printf("%g %d %d\n", sum(), a, b);

    using Negate = decltype([](int n) { return -n; });
    Negate one, other;
    one = other;
    Account account;
    auto total = account.with(5);
    account.balance = 20;
    auto [balance] = account;
    std::printf("%d %d %d\n", one(3), total(), [balance] { return balance; }());
}
