// exception_ptr, nested exceptions, and the lifetime of an exception that is rethrown while in flight.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>

struct Noisy {
    int id;
    ~Noisy() { std::printf("~Noisy %d\n", id); }
};

struct RethrowsWhileUnwinding {
    ~RethrowsWhileUnwinding() {
        std::printf("uncaught %d\n", std::uncaught_exceptions());
        try {
            throw;
        } catch (Noisy& noisy) {
            ++noisy.id;
        }
    }
};

void describe(const std::exception& error, int depth) {
    std::printf("%*s%s\n", depth, "", error.what());
    try {
        std::rethrow_if_nested(error);
    } catch (const std::exception& inner) {
        describe(inner, depth + 2);
    }
}

int main() {
    std::exception_ptr kept;
    try {
        throw Noisy{1};
    } catch (...) {
        kept = std::current_exception();
    }
    for (int round = 0; round < 2; ++round) {
        try {
            std::rethrow_exception(kept);
        } catch (Noisy& noisy) {
            std::printf("again %d, same %d\n", noisy.id++, kept == std::current_exception());
        }
    }
    kept = nullptr;

    try {
        try {
            throw Noisy{10};
        } catch (...) {
            RethrowsWhileUnwinding guard;
            throw;
        }
    } catch (const Noisy& noisy) {
        std::printf("outer %d\n", noisy.id);
    }

    try {
        try {
            std::rethrow_exception(std::make_exception_ptr(std::out_of_range("no such page")));
        } catch (std::logic_error copy) {
            std::throw_with_nested(std::runtime_error(std::string("cannot print: ") + copy.what()));
        }
    } catch (const std::exception& error) {
        describe(error, 0);
    }

    std::set_terminate([] {
        std::printf("terminate, with an exception: %d\n", bool(std::current_exception()));
        std::exit(0);
    });
    throw 1;
}
