// A jump may pass the declaration of a variable whose address is taken.
// flags: --checked
#include <csetjmp>
#include <cstdio>

void set(int* target, int value) { *target = value; }

std::jmp_buf start;

void leave() {
    char large[100000];
    set(reinterpret_cast<int*>(large), 0);
    std::longjmp(start, 1);
}

int main(int count, char**) {
    switch (count) {
    case 0:
        int passed;
    case 1:
        set(&passed, 7);
        std::printf("%d\n", passed);
    }
    static int times;
    setjmp(start);
    if (++times < 200) leave();
    std::printf("%d\n", times);
}
