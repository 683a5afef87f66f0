/* The instructions that inline assembly may use: see sema/assembly.rs. */
#include <stdint.h>

enum { A, B, C, D };

/* What the instructions find in their registers, and leave there. */
static __thread uint64_t registers[4];

uint64_t *__minicpp_register(int index) {
    return &registers[index];
}

/* The optimiser cannot see that this does nothing with the object. */
void __minicpp_escape(const volatile void *object) {
    (void)object;
}

void __minicpp_breakpoint(void) {
    __asm__ volatile("int3");
}

void __minicpp_pause(void) {
    __asm__ volatile("pause");
}

/* Stands for any of the three fences. */
void __minicpp_fence(void) {
    __asm__ volatile("mfence; lfence" ::: "memory");
}

void __minicpp_rdtsc(void) {
    __asm__ volatile("rdtsc" : "=a"(registers[A]), "=d"(registers[D]));
}

void __minicpp_rdtscp(void) {
    __asm__ volatile("rdtscp" : "=a"(registers[A]), "=c"(registers[C]), "=d"(registers[D]));
}

void __minicpp_cpuid(void) {
    __asm__ volatile("cpuid" : "+a"(registers[A]), "=b"(registers[B]), "+c"(registers[C]), "=d"(registers[D]));
}
