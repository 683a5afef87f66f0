// flags: --checked
#include <iostream>
#include <string>

int main() {
    const char* text = std::string("short").c_str();
    std::cout << text;
}
