// Throws from each possible point of each construction. Every object that was built must die exactly once, and every
// block must be freed.
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <new>

int steps_left, blocks, live_count;
const void* live[64];

void step() {
    if (steps_left-- == 0) throw 0;
}

void* operator new(std::size_t size) { return step(), blocks++, std::malloc(size); }
void operator delete(void* block) noexcept { blocks--, std::free(block); }

struct Part {
    char payload = 0;
    Part() { step(), live[live_count++] = this; }
    Part(const Part&) : Part() { step(); }
    ~Part() {
        int index = 0;
        while (index < live_count && live[index] != this) index++;
        if (index == live_count) std::puts("destroyed what was not built");
        else live[index] = live[--live_count];
    }
};

struct Top {
    Part part;
    virtual ~Top() {}
};
struct Left : virtual Top {
    Part parts[2];
    Left(const Part& = Part()) { step(); }
};
struct Right : virtual Top {
    Part part = Part(Part());
};
struct Bottom : Left, Right {
    Part own;
    Bottom() { step(); }
    Bottom(int) : Bottom() { step(); }
};

struct Base {
    Part first;
};
struct Aggregate : Base {
    Part second, rest[2][2];
};

struct Placed {
    Part part;
    static void* operator new(std::size_t size, int extra) { return ::operator new(size + extra); }
    static void operator delete(void* block, int) { ::operator delete(block); }
    static void operator delete(void* block) { ::operator delete(block); }
};

Part copy_of(const Part& original) { return original; }
void take(Part, Part, const Part&) { step(); }

Part named() {
    Part result, other;
    step();
    return result;
}

void static_local() {
    static int value = (Part(), step(), 1);
    (void)value;
}

void attempt(const char* name, void (*build)()) {
    for (int point = 0;; point++) {
        bool threw = false;
        steps_left = point;
        try {
            build();
        } catch (int) {
            threw = true;
        }
        if (live_count || blocks) std::printf("%s, point %d: %d objects, %d blocks\n", name, point, live_count, blocks);
        live_count = blocks = 0;
        if (!threw) return (void)std::printf("%s: %d points\n", name, point);
    }
}

int three = 3;

int main() {
    attempt("diamond", [] { Bottom bottom, copy = bottom; });
    attempt("delegation", [] { Bottom bottom(1); });
    attempt("aggregate", [] { Aggregate aggregate{{copy_of({})}, copy_of({}), {{copy_of({})}}}; });
    attempt("array", [] { Part grid[3][2] = {{copy_of({}), {}}, {copy_of({})}}; });
    attempt("variable array", [] { Part row[three]; });
    attempt("new", [] { delete static_cast<Top*>(new Bottom); });
    attempt("new with temporaries", [] { delete new Part(copy_of(copy_of({}))), step(); });
    attempt("array new", [] { delete[] new Part[three][2]{{copy_of({})}}; });
    attempt("placement new", [] { delete new (8) Placed; });
    attempt("arguments", [] { take(Part(), named(), three ? copy_of({}) : Part()); });
    attempt("conditions", [] { three && (copy_of({}), three < 0) && (Part(), true), step(); });
    attempt("list", [] { std::initializer_list<Part> list{copy_of({}), named()}; step(); });
    attempt("capture", [] { Part a, b; [a, b] { step(); }(); });
    attempt("static", static_local);
    attempt("throw", [] {
        try {
            Part local;
            throw copy_of(local);
        } catch (const Part&) {
            Part in_handler;
            step();
        }
    });
}
