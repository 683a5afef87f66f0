// GCC's __atomic and __sync built-ins give the right values, for every size of object.
#include <cstdio>

template <class T> void integers() {
    T x = 5;
    __atomic_store_n(&x, 12, __ATOMIC_RELEASE);
    std::printf("%d", int(__atomic_load_n(&x, __ATOMIC_ACQUIRE)));
    std::printf(" %d", int(__atomic_exchange_n(&x, 20, __ATOMIC_ACQ_REL)));
    std::printf(" %d", int(__atomic_fetch_add(&x, 3, __ATOMIC_RELAXED)));
    std::printf(" %d", int(__atomic_sub_fetch(&x, 1, __ATOMIC_SEQ_CST)));
    std::printf(" %d", int(__atomic_and_fetch(&x, 14, __ATOMIC_SEQ_CST)));
    std::printf(" %d", int(__atomic_fetch_or(&x, 9, __ATOMIC_SEQ_CST)));
    std::printf(" %d", int(__atomic_xor_fetch(&x, 5, __ATOMIC_SEQ_CST)));
    std::printf(" %d", int(__atomic_nand_fetch(&x, 3, __ATOMIC_SEQ_CST)));
    T expected = 1;
    for (int attempt = 0; attempt < 2; attempt++) {
        bool same = __atomic_compare_exchange_n(&x, &expected, 40, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
        std::printf(" %d:%d", same, int(expected));
    }
    std::printf(" %d", int(__sync_fetch_and_sub(&x, 2)));
    std::printf(" %d", int(__sync_val_compare_and_swap(&x, 38, 7)));
    std::printf(" %d", __sync_bool_compare_and_swap(&x, 38, 8));
    std::printf(" %d", int(__sync_lock_test_and_set(&x, 1)));
    __sync_lock_release(&x);
    std::printf(" %d\n", int(x));
}

struct alignas(8) Point { int x; float y; };

int main() {
    integers<signed char>();
    integers<unsigned short>();
    integers<int>();
    integers<long>();
    integers<__int128>();

    Point shared{1, 2}, seen{}, next{3, 4};
    __atomic_load(&shared, &seen, __ATOMIC_SEQ_CST);
    std::printf("%d", __atomic_compare_exchange(&shared, &seen, &next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    __atomic_exchange(&shared, &seen, &next, __ATOMIC_SEQ_CST);
    std::printf(" %d %g", shared.x, next.y);
    __atomic_store(&shared, &next, __ATOMIC_SEQ_CST);
    std::printf(" %d\n", shared.x);

    int numbers[4] = {}, *cursor = numbers;
    std::printf("%td\n", __atomic_add_fetch(&cursor, 2 * sizeof(int), __ATOMIC_SEQ_CST) - numbers);

    bool flag = false;
    for (int attempt = 0; attempt < 2; attempt++) std::printf("%d ", __atomic_test_and_set(&flag, __ATOMIC_ACQUIRE));
    __atomic_clear(&flag, __ATOMIC_RELEASE);
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    __sync_synchronize();
    static_assert(__atomic_always_lock_free(sizeof(long), 0) && !__atomic_always_lock_free(24, 0));
    std::printf("%d\n", flag);
}
