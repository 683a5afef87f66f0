// Matching needs no stack for each character.
#include <iostream>
#include <regex>

int main() {
    std::string text;
    for (int i = 0; i < 500000; ++i) text += "ab";
    std::cout << std::regex_match(text, std::regex("(a|b)*")) << std::regex_match(text, std::regex("(?:ab)+?c")) << '\n';
}
