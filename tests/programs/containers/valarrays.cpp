#include <iostream>
#include <valarray>

void show(const std::valarray<double>& values) {
    for (double value : values) std::cout << value << ' ';
    std::cout << '\n';
}

int main() {
    std::valarray<double> a = {1, 4, 9, 16}, b(2.0, 4);
    show(a * b + 1.0 - sqrt(a));
    show(pow(b, a) / -a);
    a[std::slice(0, 2, 2)] = 0;
    a[a > 10.0] += std::valarray<double>{0.5};
    a *= 2;
    show(a.cshift(-1));
    show(a.shift(1).apply([](double x) { return x + 1; }));
    show(a[std::valarray<std::size_t>{3, 1}]);
    std::valarray<std::valarray<int>> grid(std::valarray<int>(3, 2), 2);
    grid[1] <<= 1;
    std::valarray<double> uneven = {1, 1e20, -1e20};
    std::cout << uneven.sum() << (uneven * 1.0).sum() << '\n';
    std::cout << a.sum() << ' ' << a.max() << ' ' << grid.sum()[0] << (a == a).min() << '\n';
}
