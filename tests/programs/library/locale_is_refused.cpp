#include <iostream>

int main() {
    std::cout.imbue(std::locale(""));  // error: not supported by minicpp: locales
}
