// What a promise and its futures share. The runtime's future.c does the waiting and the counting.
#pragma once
#include <bits/bitmask.h>
#include <bits/shared_count.h>
#include <bits/thread.h>
#include <system_error>

namespace std {

enum class future_errc { future_already_retrieved = 1, promise_already_satisfied, no_state, broken_promise };
enum class future_status { ready, timeout, deferred };
enum class launch { async = 1, deferred = 2 };

template <> struct is_error_code_enum<future_errc> : true_type {};

const error_category& future_category() noexcept asm("__minicpp_future_category");
inline error_code make_error_code(future_errc value) noexcept { return {int(value), std::future_category()}; }
inline error_condition make_error_condition(future_errc value) noexcept { return {int(value), std::future_category()}; }

inline namespace __minicpp {
class future_error : public logic_error {
    error_code code_;

public:
    explicit future_error(future_errc value)
        : logic_error("std::future_error: " + std::make_error_code(value).message()), code_(value) {}
    const error_code& code() const noexcept { return code_; }
};
}  // namespace __minicpp

namespace detail {

template <> inline constexpr bool is_bitmask<launch> = true;

[[noreturn]] void throw_future_error(future_errc) asm("__minicpp_throw_future_error");

// The runtime has the same struct. Its functions throw `no_state` for a null pointer, or ignore one.
struct future_state {
    void (*destroy)(future_state* self) noexcept;
    void* (*deferred)(void* self) = nullptr;
    thread_handle worker = 0;
    int references = 1, finishing = 0;
    bool is_retrieved = false, is_claimed = false, is_ready = false, is_broken = false;

    static future_state* share(future_state*) noexcept asm("__minicpp_future_share");
    static future_state* retrieve(future_state*) asm("__minicpp_future_retrieve");
    static void release(future_state*) noexcept asm("__minicpp_future_release");
    static void abandon(future_state*) noexcept asm("__minicpp_future_abandon");
    static void claim(future_state*) asm("__minicpp_future_claim");
    static void publish(future_state*, bool is_at_thread_exit) asm("__minicpp_future_publish");
    static void wait(future_state*) asm("__minicpp_future_wait");
    static future_status wait_until(future_state*, deadline) asm("__minicpp_future_wait_until");
};

// A reference is kept as a pointer, and `void` as nothing of note.
template <class T>
using kept_result = conditional_t<__is_void(T), char, conditional_t<__is_reference(T), __remove_reference_t(T)*, T>>;

template <class T>
struct result_state : future_state {
    exception_ptr error;
    bool has_value = false;
    union {
        kept_result<T> value;
    };

    explicit result_state(void (*destroy_whole)(future_state*) noexcept) noexcept : future_state{destroy_whole} {}
    ~result_state() {
        if (has_value) std::destroy_at(__builtin_addressof(value));
    }

    template <class... Result>
    void store(Result&&... result) {
        if constexpr (__is_reference(T)) value = (__builtin_addressof(result), ...);
        else ::new ((void*)__builtin_addressof(value)) kept_result<T>(static_cast<Result&&>(result)...);
        has_value = true;
    }

    // Stores what the call returns or throws.
    template <class Call>
    void store_outcome(Call&& call) noexcept {
        try {
            if constexpr (__is_void(T)) call();
            else store(static_cast<T>(call()));
        } catch (...) {
            error = std::current_exception();
        }
    }

    // Waits, and throws if there is no value.
    static result_state& finished(future_state* state) {
        future_state::wait(state);
        result_state& self = *static_cast<result_state*>(state);
        if (self.is_broken) detail::throw_future_error(future_errc::broken_promise);
        if (self.error) std::rethrow_exception(self.error);
        return self;
    }
};

template <class State> void delete_state(future_state* state) noexcept { delete static_cast<State*>(state); }

template <class T, class Allocator>
struct allocated_state : result_state<T> {
    Allocator heap;

    explicit allocated_state(const Allocator& source) : result_state<T>(destroy_whole), heap(source) {}
    static void destroy_whole(future_state* state) noexcept {
        allocated_state* self = static_cast<allocated_state*>(state);
        detail::delete_block(self, self->heap);
    }
};

// The state of `async`, which holds the call too.
template <class T, class Call>
struct task_state : result_state<T> {
    Call call;

    template <class... Args>
    explicit task_state(Args&&... args)
        : result_state<T>(delete_state<task_state>), call(static_cast<Args&&>(args)...) {}

    static void* run(void* state) {
        task_state* self = static_cast<task_state*>(static_cast<future_state*>(state));
        self->store_outcome(self->call);
        future_state::publish(self, false);
        return nullptr;
    }
};

// What future and shared_future have in common.
class future_base {
protected:
    future_state* state = nullptr;

    future_base() = default;
    explicit future_base(future_state* taken) noexcept : state(taken) {}
    future_base(const future_base& other) noexcept : state(future_state::share(other.state)) {}
    future_base(future_base&& other) noexcept : state(other.state) { other.state = nullptr; }
    future_base& operator=(future_base other) noexcept {
        std::swap(state, other.state);
        return *this;
    }
    ~future_base() { future_state::release(state); }

public:
    bool valid() const noexcept { return state != nullptr; }
    void wait() const { future_state::wait(state); }
    template <class Rep, class Period>
    future_status wait_for(const chrono::duration<Rep, Period>& length) const {
        return future_state::wait_until(state, detail::deadline_in(length));
    }
    template <class Clock, class Duration>
    future_status wait_until(const chrono::time_point<Clock, Duration>& limit) const {
        future_status status;
        detail::try_until(limit, [&](deadline end) {
            status = future_state::wait_until(state, end);
            return status != future_status::timeout;
        });
        return status;
    }
};

}  // namespace detail
}  // namespace std
