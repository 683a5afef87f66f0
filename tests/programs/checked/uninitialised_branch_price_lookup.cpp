// flags: --checked
// Looks up the price of a product and says whether it is dear.
#include <iostream>

volatile int productCode = 44;

void lookUp(int code, int& price) {
    static const int codes[] = {11, 22, 33};
    static const int prices[] = {250, 1200, 80};
    for (int i = 0; i < 3; ++i) {
        if (codes[i] == code) {
            price = prices[i];
        }
    }
}

int main() {
    int price;
    lookUp(productCode, price);
    if (price > 1000) {
        std::cout << "dear\n";
    } else {
        std::cout << "cheap\n";
    }
    return 0;
}
