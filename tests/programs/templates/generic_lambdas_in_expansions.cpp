// A generic lambda in a pack expansion may use the current element and expand packs of its own.
#include <iostream>
#include <utility>

template <class... Values>
void show(Values... values) {
    ((std::cout << values << ' '), ...);
    std::cout << '\n';
}

template <class... Items>
void each_with_the_rest(Items... items) {
    ([&](auto... extra) { show(items, extra...); }("and", 0), ...);
    ([=](auto label) { show(label, items, sizeof...(items), items...); }("of"), ...);
    ([&](auto scale) { show(items * scale, (0 + ... + items)); }(10), ...);
    ([&](auto&&... extra) { show(sizeof(Items), std::forward<decltype(extra)>(extra)...); }("bytes"), ...);
}

// The lambdas are called after their expansion has ended.
template <class... Items>
void later(Items... items) {
    auto call_all = [](auto... calls) { (calls("late", '!'), ...); };
    call_all([items](auto... words) { show(items, words...); }...);
}

// The lambda expands the whole pack itself, so it is the fold's initial value.
template <class... Items>
int twice_the_sum(Items... items) {
    return ([&](auto zero) { return (zero + ... + items); }(0) + ... + items);
}

template <int... Rows, class... Columns>
void table(std::integer_sequence<int, Rows...>, Columns... columns) {
    ([&](auto offset) { show(Rows, (columns + offset)...); }(100), ...);
}

int main() {
    each_with_the_rest(1, 2.5, 3L);
    each_with_the_rest();
    later(1, "two");
    later();
    show(twice_the_sum(1, 2, 3));
    table(std::integer_sequence<int, 1, 2>(), 3, 4, 5);
}
