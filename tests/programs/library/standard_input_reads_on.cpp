// After clear(), cin reads what has arrived since its end, as after Ctrl-D on a terminal.
// After sync_with_stdio(false), readsome yields what is waiting.
#include <cstdio>
#include <fstream>
#include <iostream>

int main() {
    std::ofstream typed("typed.txt");
    typed << "1 2 " << std::flush;
    if (!std::freopen("typed.txt", "r", stdin)) return 1;
    std::ios::sync_with_stdio(false);

    int number, sum = 0;
    while (std::cin >> number) sum += number;
    typed << "40 waiting" << std::flush;
    std::cin.clear();
    std::cin >> number;
    char rest[16] = {};
    std::streamsize count = std::cin.readsome(rest, 15);
    std::cout << sum << ' ' << number << ' ' << count << rest << '\n';
}
