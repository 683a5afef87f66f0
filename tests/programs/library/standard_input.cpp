// cin shares its place with C's stdin, and cout its order with printf.
#include <cstdio>
#include <iostream>
#include <limits>
#include <string>

int main() {
    int first, second;
    std::cin >> first;
    std::scanf("%d", &second);
    std::cout << "sum ";
    std::printf("%d", first + second);
    std::cout << std::endl;

    std::string line;
    std::getline(std::cin >> std::ws, line);
    std::cout << '[' << line << "] next " << char(std::cin.peek()) << char(std::getchar()) << '\n';

    if (!(std::cin >> first)) std::cout << "not a number, so " << first << '\n';
    std::cin.clear();
    std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');

    char digit = std::cin.get();
    std::cin.putback(digit).get();
    std::cin.unget();
    double total = 0;
    for (double value; std::cin >> value;) total += value;
    std::cout << total << " eof " << std::cin.eof() << " fail " << std::cin.fail() << " bad " << std::cin.bad() << '\n';
}
