// Attributes that speak to the linker: aliases, weak references, sections, priorities and gnu_inline.
#include <cstdio>

extern "C" {
int counter = 5;
extern int same_counter __attribute__((alias("counter")));
int present() { return 7; }
}
static int missing_function() __attribute__((weakref("nowhere_to_be_found")));
static int present_function() __attribute__((weakref, alias("present")));
static int missing_variable __attribute__((weakref("nor_is_this")));
asm(".globl present");

struct Command {
    const char* name;
    long value;
};
#define COMMAND(name, value) static const Command name __attribute__((used, section("commands"))) = {#name, value}
COMMAND(open, 1);
COMMAND(close, 20);
COMMAND(seek, 300);
extern const Command __start_commands[], __stop_commands[];
int zeroed __attribute__((section(".data.settings")));
__attribute__((section(".text.hot"))) int hot() { return zeroed + 1; }

struct Noisy {
    const char* name;
    Noisy(const char* name) : name(name) { std::printf("making %s\n", name); }
};
constexpr int early = 200;
Noisy plain("plain");
Noisy urgent __attribute__((init_priority(early + 50))) ("urgent");
__attribute__((constructor(early))) static void first() { std::puts("first"); }
__attribute__((destructor(early))) static void last() { std::puts("last"); }
__attribute__((destructor(early + 1))) static void second_last() { std::puts("second last"); }
__attribute__((destructor)) static void sooner() { std::puts("sooner"); }

// The body is only a copy of the C library's function, so its call of that is no recursion.
extern "C" int toupper_itself(int) asm("toupper");
extern "C" inline __attribute__((gnu_inline)) int toupper(int letter) { return toupper_itself(letter); }
extern inline __attribute__((gnu_inline, always_inline)) int only_inline(int x) { return x + 1; }
extern inline __attribute__((gnu_inline)) int replaced() { return 3; }
int replaced() { return 3; }

int main(int count, char**) {
    counter = 1;
    same_counter += 2;
    std::printf("%d\n", counter);
    std::printf("%d %d %d\n", missing_function ? missing_function() : -1, present_function(), &missing_variable != nullptr);
    long sum = 0;
    for (const Command* command = __start_commands; command != __stop_commands; ++command) sum += command->value;
    std::printf("%ld %d\n", sum, hot());
    std::printf("%c %d %d\n", toupper('a' + count), only_inline(count), replaced());
}
