// Programs that view an object as another type behave at every level as they do with g++ -O0.
#include <cstdio>

struct Greeter {
    virtual int greet() { return 1; }
};

int replacement(Greeter*) { return 2; }

__attribute__((noinline)) int through_two_types(int* whole, float* real) {
    *whole = 1;
    *real = 2;
    return *whole;
}

__attribute__((noinline)) int patch_and_call(Greeter* greeter, long* words, long* table) {
    int before = greeter->greet();
    *words = (long)table;
    return 10 * before + greeter->greet();
}

int main() {
    int number;
    std::printf("%x\n", through_two_types(&number, (float*)&number));
    Greeter greeter;
    long table[] = {(long)&replacement};
    std::printf("%d\n", patch_and_call(&greeter, (long*)&greeter, table));
}
