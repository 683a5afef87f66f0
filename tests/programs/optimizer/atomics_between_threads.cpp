// No update of an atomic is lost, and ordinary accesses are not moved or merged across one.
#include <cstdio>

extern "C" int pthread_create(unsigned long*, const void*, void* (*)(void*), void*);
extern "C" int pthread_join(unsigned long, void**);
extern "C" int sched_yield();

const int rounds = 20000;
long counted, guarded, message;
bool is_locked, is_sent;

void count() {
    for (int i = 0; i < rounds; i++) {
        __atomic_fetch_add(&counted, 1, __ATOMIC_RELAXED);
        while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) sched_yield();
        guarded++;
        __atomic_clear(&is_locked, __ATOMIC_RELEASE);
    }
}

int main() {
    unsigned long thread;
    auto other = [](void*) -> void* {
        count();
        message = 42;
        __atomic_store_n(&is_sent, true, __ATOMIC_RELEASE);
        return nullptr;
    };
    pthread_create(&thread, nullptr, other, nullptr);
    count();
    while (!__atomic_load_n(&is_sent, __ATOMIC_ACQUIRE)) {}
    std::printf("%ld %ld %ld\n", counted, guarded, message);
    pthread_join(thread, nullptr);
}
