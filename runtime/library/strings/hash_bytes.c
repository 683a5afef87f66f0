/* The hash of strings and type names: MurmurHash64A, with the seed that makes std::hash agree with g++'s. */
#include <string.h>

#include "runtime.h"

static const uint64_t MULTIPLIER = 0xc6a4a7935bd1e995, SEED = 0xc70f6907;

static uint64_t fold(uint64_t value) {
    return value ^ value >> 47;
}

size_t __minicpp_hash_bytes(const unsigned char *bytes, size_t size) {
    uint64_t hash = SEED ^ size * MULTIPLIER;
    for (; size >= 8; bytes += 8, size -= 8) {
        uint64_t word;
        memcpy(&word, bytes, 8);
        hash = (hash ^ fold(word * MULTIPLIER) * MULTIPLIER) * MULTIPLIER;
    }
    if (size > 0) {
        uint64_t tail = 0;
        while (size > 0) tail = tail << 8 | bytes[--size];
        hash = (hash ^ tail) * MULTIPLIER;
    }
    return fold(fold(hash) * MULTIPLIER);
}

size_t __minicpp_hash_name(const char *name) {
    return __minicpp_hash_bytes((const unsigned char *)name, strlen(name));
}
