// A threaded interpreter, tables of offsets between labels, and labels that are local to a block.
#include <cstdio>
#include <string>
#include <vector>

enum Code { Push, Add, Duplicate, JumpIfLess, Stop };

template <class Number> Number run(const std::vector<int>& program) {
    static const void* const handlers[] = {&&push, &&add, &&duplicate, &&jump_if_less, &&stop};
    std::vector<Number> stack;
    const int* next = program.data();
    Number& limit = stack.emplace_back(100);
    Number bound = limit;
    goto *handlers[*next++];
push:
    stack.push_back(*next++);
    goto *handlers[*next++];
add:
    Number top = stack.back();
    stack.pop_back();
    stack.back() += top;
    goto *handlers[*next++];
duplicate:
    stack.push_back(stack.back());
    goto *handlers[*next++];
jump_if_less:
    next = stack.back() < bound ? &program[*next] : next + 1;
    goto *handlers[*next++];
stop:
    return stack.back();
}

int by_offset(int choice) {
    static const long offsets[] = {(char*)&&first - (char*)&&first, (char*)&&second - (char*)&&first};
    void* target = choice < 0 ? nullptr : (char*)&&first + offsets[choice];
    if (!target || target == &&first) return -1;
    goto *target;
first:
    return 1;
second:
    return 2;
}

#define FIND(text, letter)                           \
    ({                                               \
        __label__ found;                             \
        int at = 0;                                  \
        for (; text[at]; ++at)                       \
            if (text[at] == letter) goto found;      \
        at = -1;                                     \
    found:                                           \
        at;                                          \
    })

int main() {
    std::vector<int> doubling = {Push, 3, Duplicate, Add, JumpIfLess, 2, Stop};
    std::printf("%d %g\n", run<int>(doubling), run<double>(doubling));
    std::printf("%d %d %d\n", by_offset(-1), by_offset(0), by_offset(1));
    std::string word = "label";
    std::printf("%d %d\n", FIND(word, 'b'), FIND(word, 'z'));
    goto found;
    std::puts("skipped");
found:
    return 0;
}
