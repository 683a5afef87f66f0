// pthread_cancel runs the destructors of a thread that is asleep, or waiting to read.
#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <thread>

struct Noisy {
    const char* name;
    ~Noisy() { std::printf("%s unwound\n", name); }
};

template <class Wait>
void cancel_during(const char* name, Wait wait) {
    std::thread worker([=] {
        Noisy guard{name};
        wait();
    });
    pthread_cancel(worker.native_handle());
    worker.join();
}

int main() {
    int ends[2];
    if (pipe(ends) != 0) return 1;
    cancel_during("sleep", [] { sleep(100); });
    cancel_during("read", [&] { return read(ends[0], ends, 1); });
    cancel_during("sleep_for", [] { std::this_thread::sleep_for(std::chrono::hours(1)); });
}
