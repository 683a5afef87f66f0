#include <cstdio>
#include <iostream>

int gets = 0;
bool read(int& number) { return std::cin >> number; }  // error
void* state = std::cin;  // error
