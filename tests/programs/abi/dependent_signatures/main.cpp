// Each template is called through the symbol that g++ gives it, so the program links only if the two agree.
#include <cstdio>

long sum_symbol(int, long) asm("_Z3sumIilEDTplfp_fp0_ET_T0_");
int next_symbol(void*, void*) asm("_Z4nextILi1EEiP4SizeIXT_EEPS0_IXplT_Li1EEE");
int count_symbol(void*, int, int) asm("_Z5countIJiiEEiP4SizeIXsZT_EEDpT_");
int small_symbol(int) asm("_Z5smallITk5SmalliEiT_");

int main() {
    std::printf("%ld %d\n", sum_symbol(1, 2), next_symbol(nullptr, nullptr));
    std::printf("%d %d\n", count_symbol(nullptr, 0, 0), small_symbol(7));
}
