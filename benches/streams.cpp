// Copies standard input to standard output, by "numbers" or by "lines", with the streams' default settings.
#include <iostream>
#include <string>

int main(int count, char** arguments) {
    if (count > 1 && std::string(arguments[1]) == "lines") {
        for (std::string line; std::getline(std::cin, line);) std::cout << line << '\n';
    } else {
        for (long number; std::cin >> number;) std::cout << number << '\n';
    }
}
