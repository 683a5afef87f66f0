// `find`, `count` and `stoi` have quick paths, which must agree with the plain ones at every length.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

int main() {
    int mistakes = 0;
    for (int size : {0, 1, 3, 4, 8, 9, 31, 16383, 16389, 40001}) {
        std::vector<int> values;
        for (int i = 0; i < size; i++) values.push_back(i == size - 1 ? -9 : i * i % 7);
        for (int wanted : {-9, 0, 2, 3}) {
            auto matches = [=](int value) { return value == wanted; };
            auto first = values.cbegin() + size % 2, last = values.cend();
            mistakes += std::find(first, last, wanted) != std::find_if(first, last, matches);
            mistakes += std::count(first, last, wanted) != std::count_if(first, last, matches);
        }
    }
    for (std::string digits = "9"; digits.size() < 20; digits = "1" + digits) {
        size_t used = 0;
        mistakes += std::stol(digits, &used) != std::atol(digits.c_str()) || used != digits.size();
        mistakes += std::to_string(std::stol(digits + "x")) != digits;
    }
    std::cout << mistakes << " mistakes\n";
}
