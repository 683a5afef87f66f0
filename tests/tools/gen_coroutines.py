#!/usr/bin/env python3
"""Prints a random C++ program whose functions suspend all over the place: gen_coroutines.py SEED

They are the functions of `gen_program.py`, with `co_await` in their expressions. Where there are no coroutines, as in
g++'s C++17, each `co_await` is just its operand, and the program must print the same.
"""

import sys
from dataclasses import replace

from gen_program import PRELUDE, STRUCT_COUNT, Generator, Program, Scope

HELPERS = """\
#ifdef __cpp_impl_coroutine
#include <coroutine>
#include <exception>
template <class T> struct Task {
    struct promise_type {
        T result;
        std::exception_ptr failure;
        Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_value(T value) { result = value; }
        void unhandled_exception() { failure = std::current_exception(); }
    };
    std::coroutine_handle<promise_type> handle;
};
template <class T> struct Pause {
    T value;
    bool await_ready() { return value == 1; }
    bool await_suspend(std::coroutine_handle<>) { return value != 2; }
    T await_resume() { return value; }
};
template <class T> Pause<T> pause_with(T value) { return {value}; }
__attribute__((noinline)) inline void litter() { volatile long words[200]; for (auto& word : words) word = -1; }
template <class T> T finish(Task<T> task) {
    while (!task.handle.done()) litter(), task.handle.resume();
    auto promise = task.handle.promise();
    task.handle.destroy();
    if (promise.failure) std::rethrow_exception(promise.failure);
    return promise.result;
}
#define AWAIT(...) (co_await pause_with(__VA_ARGS__))
#define RETURN co_return
#else
template <class T> using Task = T;
template <class T> T finish(T result) { return result; }
#define AWAIT(...) opaque(__VA_ARGS__)
#define RETURN return
#endif
"""


class CoroutineGenerator(Generator):
    may_await = False

    def program(self) -> Program:
        program = super().program()
        return replace(program, header=program.header.replace(PRELUDE, PRELUDE + HELPERS))

    def function(self) -> str:
        struct, name = self.random.randrange(STRUCT_COUNT), f"f{len(self.functions)}"
        scope = replace(self.global_scope(), objects=["object"], exit="RETURN s;")
        scope.places += [*self.members(struct, "s"), ("a", "long"), ("(*p)", "int"), ("r", "int")]
        self.may_await = True
        body = self.block(scope, self.random.choice([1, 3, 6]))
        self.may_await = False
        self.functions.append(struct)
        parameters = f"S{struct} s, long a, int* p, int& r, Base* object"
        return (
            f"inline Task<S{struct}> {name}_body({parameters}) {{\n{body}RETURN s;\n}}\n"
            f"inline S{struct} {name}({parameters}) {{ return finish({name}_body(s, a, p, r, object)); }}"
        )

    def expression(self, scope: Scope, depth: int) -> str:
        expression = super().expression(scope, depth)
        return f"AWAIT({expression})" if self.may_await and self.random.random() < 0.1 else expression

    def try_(self, scope: Scope) -> str:
        """A handler cannot suspend, nor use a place whose index does."""
        body = self.braces(scope)
        handler = self.random.choice(["mix(5);", "mix(6); throw;", scope.exit])
        return f"try {body} catch ({self.random.choice(['Worse&', 'Fault', 'int', '...'])}) {{ {handler} }}"


if __name__ == "__main__":
    print(CoroutineGenerator(int(sys.argv[1])).program().as_one_file())
