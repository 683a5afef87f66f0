#include <cstdio>
#include <initializer_list>

struct Base { int first = 1; };
struct Handle {
    int id;
    explicit Handle(int id) : id(id) {}
};
struct Derived : Base {
    int second;
    Handle handle;
};

struct Row { int cells[3]; };
static_assert(!__is_constructible(Row, int));

template <class T> concept IsListOfNumbers = requires { std::initializer_list<T>{1, 2}; };
static_assert(IsListOfNumbers<long> && !IsListOfNumbers<Row>);

template <class T> concept FitsBool = requires(T value) { bool{value}; };
static_assert(FitsBool<bool> && !FitsBool<int*>);

struct Empty {};
struct Pair { int left, right; };
struct Both : Empty, Pair {};

int main() {
    Derived derived{.second = 2, .handle{3}};
    int truncated[](1.5, 2);
    auto [left, right] = Both{{}, {4, 5}};
    std::printf("%d %d %d %d %d\n", derived.first, derived.second, derived.handle.id, truncated[0], left + right);
}
