// Sleeping until another thread changes something, and locking an object by its address. See the runtime's waiting.c.
#pragma once

namespace std::detail {

// A reading of the steady clock, in nanoseconds.
enum class deadline : long { never = 0x7fffffffffffffff };

unsigned begin_waiting(const volatile void* address) noexcept asm("__minicpp_begin_waiting");
// Returns at once if there has been a wake-up since the ticket was taken. Yields false if the time has run out.
bool sleep_on(const volatile void* address, unsigned ticket, deadline) noexcept asm("__minicpp_sleep_on");
// The address is only a number to this, so its object may have ended.
void wake_all(const volatile void* address) noexcept asm("__minicpp_wake_all");

// Whoever may make `is_done` true must then call `wake_all` on the address.
template <class Predicate>
bool wait_on(const volatile void* address, Predicate is_done, deadline limit = deadline::never) {
    for (;;) {
        unsigned ticket = detail::begin_waiting(address);
        if (is_done()) return true;
        if (!detail::sleep_on(address, ticket, limit)) return is_done();
    }
}

void lock_address(const volatile void* address) noexcept asm("__minicpp_lock_address");
void unlock_address(const volatile void* address) noexcept asm("__minicpp_unlock_address");

// Addresses share locks, so a thread must hold only one at a time.
struct address_lock {
    const volatile void* address;

    explicit address_lock(const volatile void* object) noexcept : address(object) { detail::lock_address(address); }
    address_lock(const address_lock&) = delete;
    ~address_lock() { detail::unlock_address(address); }
};

}  // namespace std::detail
