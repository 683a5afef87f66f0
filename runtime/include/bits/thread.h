// The class thread, and what a thread can do to itself.
#pragma once
#include <bits/formatter.h>
#include <bits/deadline.h>
#include <bits/stored_call.h>
#include <bits/unique_ptr.h>
#include <exception>

namespace std {
namespace detail {

// A pthread_t. Zero is no thread.
using thread_handle = unsigned long;

thread_handle start_thread(void* (*run)(void*), void* task) asm("__minicpp_thread_start");
void join_thread(thread_handle*) asm("__minicpp_thread_join");
void detach_thread(thread_handle*) asm("__minicpp_thread_detach");
thread_handle current_thread() noexcept asm("pthread_self");
int count_processors() noexcept asm("get_nprocs");
int yield_processor() noexcept asm("sched_yield");
void sleep_until_deadline(deadline) asm("__minicpp_sleep_until");

// An exception that leaves this finds no handler, which calls `terminate`.
template <class Call>
void* run_thread(void* task) {
    // `pthread_exit` and `pthread_cancel` unwind the thread's stack.
    struct owner {
        Call* call;
        ~owner() { delete call; }
    } owned{static_cast<Call*>(task)};
    (*owned.call)();
    return nullptr;
}

}  // namespace detail

inline namespace __minicpp {

class thread {
    detail::thread_handle handle = 0;

public:
    using native_handle_type = detail::thread_handle;

    class id {
        detail::thread_handle handle = 0;

    public:
        id() = default;
        explicit id(native_handle_type native) noexcept : handle(native) {}
        // This is for `hash` and `format`.
        native_handle_type native() const noexcept { return handle; }

        friend bool operator==(id a, id b) noexcept { return a.handle == b.handle; }
        friend bool operator!=(id a, id b) noexcept { return a.handle != b.handle; }
        friend bool operator<(id a, id b) noexcept { return a.handle < b.handle; }
        friend bool operator>(id a, id b) noexcept { return a.handle > b.handle; }
        friend bool operator<=(id a, id b) noexcept { return a.handle <= b.handle; }
        friend bool operator>=(id a, id b) noexcept { return a.handle >= b.handle; }

        template <class Char, class Traits>
        friend basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, id self) {
            return self.handle ? out << self.handle : out << "thread::id of a non-executing thread";
        }
    };

    thread() noexcept {}
    template <class F, class... Args, enable_if_t<!__is_same(__remove_cvref(F), thread), int> = 0>
    explicit thread(F&& f, Args&&... args) {
        static_assert(is_invocable_v<__decay(F), __decay(Args)...>,
                      "a thread's function must take copies of the arguments; pass a reference with std::ref");
        using call = detail::stored_call<F, Args...>;
        call* task = new call(in_place, static_cast<F&&>(f), static_cast<Args&&>(args)...);
        try {
            handle = detail::start_thread(detail::run_thread<call>, task);
        } catch (...) {
            delete task;
            throw;
        }
    }
    thread(thread&& other) noexcept : handle(other.handle) { other.handle = 0; }
    thread& operator=(thread&& other) noexcept {
        if (handle) std::terminate();
        swap(other);
        return *this;
    }
    ~thread() {
        if (handle) std::terminate();
    }

    bool joinable() const noexcept { return handle != 0; }
    void join() { detail::join_thread(&handle); }
    void detach() { detail::detach_thread(&handle); }
    void swap(thread& other) noexcept { std::swap(handle, other.handle); }
    id get_id() const noexcept { return id(handle); }
    native_handle_type native_handle() noexcept { return handle; }
    static unsigned hardware_concurrency() noexcept { return detail::count_processors(); }
};

}  // namespace __minicpp

namespace detail {
template <> inline constexpr bool relocates_as_bytes<thread> = true;
}

template <>
struct hash<thread::id> : unary_function<thread::id, size_t> {
    size_t operator()(thread::id id) const noexcept { return detail::hash_bytes(&id, sizeof id); }
};

namespace this_thread {

inline thread::id get_id() noexcept { return thread::id(detail::current_thread()); }
inline void yield() noexcept { detail::yield_processor(); }

template <class Rep, class Period>
void sleep_for(const chrono::duration<Rep, Period>& length) {
    detail::sleep_until_deadline(detail::deadline_in(length));
}

template <class Clock, class Duration>
void sleep_until(const chrono::time_point<Clock, Duration>& limit) {
    detail::try_until(limit, [](detail::deadline end) { return detail::sleep_until_deadline(end), false; });
}

}  // namespace this_thread

#if __cplusplus >= 202002L
inline strong_ordering operator<=>(const thread::id& a, const thread::id& b) noexcept {
    return (b < a) <=> (a < b);
}
#endif

#if __cplusplus >= 202302L
template <detail::format_character Char>
struct formatter<thread::id, Char> {
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        detail::format_reader<Char> reader{context};
        reader.padding(padding);
        if (!reader.is_at_end()) detail::bad_format_string("the format specification does not suit a thread's id");
        return context.begin();
    }
    back_insert_iterator<basic_string<Char>> format(thread::id value, detail::context_for<Char>& context) const {
        const auto number = value.native();
        context.write(padding, detail::to_format_argument<Char>(number));
        return context.out();
    }

private:
    detail::format_specification padding;
};
#endif

}  // namespace std
