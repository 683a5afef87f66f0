// Choosing a handler, leaving one, function try blocks and destructors that throw.
#include <exception>
#include <new>

#include "../lifetimes/noisy.h"

struct First {
    long padding = 1;
    virtual ~First() {}
};
struct Second {
    int code = 7;
};
struct Both : First, virtual Second {};

void choose(int kind) {
    static Both both;
    try {
        Noisy outer(1);
        try {
            Noisy inner(2);
            if (kind == 0) throw 1;
            if (kind == 1) throw Both();
            if (kind == 2) throw &both;
            if (kind == 3) throw "text";
            if (kind == 4) throw nullptr;
            throw 1.5L;
        } catch (int& value) {
            value++;
            throw;
        } catch (Second copy) {
            std::printf(" value %d", copy.code);
        } catch (Second* const& pointer) {
            std::printf(" pointer %d", pointer ? pointer->code : 0);
        }
    } catch (const char* text) {
        std::printf(" %s", text);
    } catch (int value) {
        std::printf(" int %d", value);
    } catch (...) {
        std::printf(" other");
    }
}

int leave_handler() {
    for (int turn = 0;; turn++) {
        try {
            throw Noisy(turn);
        } catch (Noisy copy) {
            if (turn == 0) continue;
            if (turn == 1) goto next;
            return copy.id;
        }
    next:
        std::printf(" next");
    }
}

struct Fragile {
    int id;
    ~Fragile() noexcept(false) {
        std::printf(" ~%d", id);
        if (id == 2 && std::uncaught_exceptions() == 0) throw id;
    }
};

struct Guarded {
    Noisy a;
    Fragile b;
    Guarded(bool fails) try : a(1), b{2} {
        if (fails) throw 5;
    } catch (int value) {
        std::printf(" constructor caught %d %d", value, fails);
    }
    ~Guarded() noexcept(false) try { std::printf(" body"); } catch (int value) {
        std::printf(" destructor caught %d", value);
    }
};

int with_function_try(int value) try {
    Noisy local(1);
    return value ? throw value : 0;
} catch (int thrown) {
    return thrown + value;
}

template <class Action> void catching(Action action) {
    try {
        action();
    } catch (int value) {
        std::printf(" caught %d", value);
    } catch (const std::exception& error) {
        std::printf(" %s", error.what());
    }
}

int main() {
    for (int kind = 0; kind < 6; kind++) SHOW(choose(kind));
    SHOW(std::printf(" =%d", leave_handler()));
    SHOW(catching([] { Guarded guarded(true); }));
    SHOW(catching([] { Guarded guarded(false); }));
    SHOW(std::printf(" =%d", with_function_try(4)));
    SHOW(catching([] { Fragile a{1}, b{2}, c{3}; }));
    SHOW(catching([] { Fragile row[] = {{1}, {2}, {3}}; }));
    SHOW(catching([] { delete new Fragile{2}; }));
    long length = -1;
    SHOW(catching([&] { delete[] new int[length]; }));
    length = 1;
    SHOW(catching([&] { delete[] new int[length]{1, 2}; }));
    length = 1L << 62;
    SHOW(catching([&] { delete[] new int[length]; }));
}
