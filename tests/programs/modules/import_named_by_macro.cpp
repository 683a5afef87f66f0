// flags: -std=c++23
#define LIBRARY std
import LIBRARY;

int main() { std::println("imported"); }
