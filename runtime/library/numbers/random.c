/* The parts of <random> that need no template. */
#include <sys/random.h>

#include "runtime.h"

/* Computes the next `size` words of a Mersenne twister in place. */
void __minicpp_twist(uint64_t *state, size_t size, size_t shift, uint64_t low_mask, uint64_t xor_mask) {
    for (size_t i = 0; i < size; i++) {
        size_t next = i + 1 < size ? i + 1 : 0;
        size_t far = i + shift < size ? i + shift : i + shift - size;
        uint64_t joined = (state[i] & ~low_mask) | (state[next] & low_mask);
        state[i] = state[far] ^ (joined >> 1) ^ (-(joined & 1) & xor_mask);
    }
}

static uint32_t scramble(uint32_t word) { return word ^ (word >> 27); }

/* std::seed_seq::generate, as [rand.util.seedseq] defines it. */
void __minicpp_spread_seeds(const uint32_t *seeds, size_t seed_count, uint32_t *words, size_t count) {
    if (count == 0) return;
    for (size_t k = 0; k < count; k++) words[k] = 0x8b8b8b8b;
    size_t lag = count >= 623 ? 11 : count >= 68 ? 7 : count >= 39 ? 5 : count >= 7 ? 3 : (count - 1) / 2;
    size_t p = (count - lag) / 2;
    size_t q = p + lag;
    size_t rounds = seed_count + 1 > count ? seed_count + 1 : count;

    for (size_t k = 0; k < rounds; k++) {
        uint32_t first = 1664525 * scramble(words[k % count] ^ words[(k + p) % count] ^ words[(k + count - 1) % count]);
        uint32_t second = first + (k == 0 ? seed_count : k % count + (k <= seed_count ? seeds[k - 1] : 0));
        words[(k + p) % count] += first;
        words[(k + q) % count] += second;
        words[k % count] = second;
    }
    for (size_t k = rounds; k < rounds + count; k++) {
        uint32_t first =
            1566083941 * scramble(words[k % count] + words[(k + p) % count] + words[(k + count - 1) % count]);
        uint32_t second = first - k % count;
        words[(k + p) % count] ^= first;
        words[(k + q) % count] ^= second;
        words[k % count] = second;
    }
}

unsigned __minicpp_random_device(void) {
    unsigned value;
    if (getentropy(&value, sizeof value) != 0) terminate();
    return value;
}
