// Each construction runs once for every point at which it can throw. Whatever was built must be destroyed exactly
// once, and whatever was allocated must be freed.
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>

struct Failure {};

int points_left, live_blocks, faults;
const void* live[64];

void may_throw() {
    if (points_left-- == 0) throw Failure();
}

const void** find_live(const void* object) {
    for (const void*& entry : live) {
        if (entry == object) return &entry;
    }
    ++faults;
    return live;
}

void* operator new(std::size_t size) {
    may_throw();
    ++live_blocks;
    return std::malloc(size);
}

void operator delete(void* block) noexcept {
    live_blocks -= block != nullptr;
    std::free(block);
}

struct Part {
    Part(int = 0) {
        may_throw();
        *find_live(nullptr) = this;
    }
    Part(const Part&) : Part() {}
    Part& operator=(const Part&) { return may_throw(), *this; }
    ~Part() { *find_live(this) = nullptr; }
    explicit operator bool() const { return may_throw(), true; }
};

struct Root {
    Part part;
    virtual ~Root() = default;
};
struct Left : virtual Root {
    Part parts[2];
};
struct Right : virtual Root {
    Part part = 1;
    Right() { may_throw(); }
};
struct Diamond : Left, Right {
    std::string name = "long enough to need the heap";
    Diamond() { may_throw(); }
    explicit Diamond(const Part&) : Diamond() { may_throw(); }
};

struct Aggregate {
    Part first, rest[2];
    std::string text;
};

struct Translating {
    Part first, second;
    Translating() try : first(), second() {
    } catch (const Failure&) {
        Part in_handler;
    }
};

Part pass(Part first, Part, const Part& = Part()) {
    Part local;
    return first;
}

Part named_result() {
    Part result, other;
    may_throw();
    return result;
}

void sweep(const char* title, void (*construction)()) {
    int point = 0;
    for (bool threw = true; threw; ++point) {
        points_left = point;
        try {
            construction();
            threw = false;
        } catch (const Failure&) {
        }
        for (const void*& entry : live) faults += entry != nullptr, entry = nullptr;
    }
    std::printf("%s: %d points, %d faults, %d blocks leaked\n", title, point - 1, faults, live_blocks);
    faults = live_blocks = 0;
}

int main() {
    sweep("locals", [] { Part a, b(a), c = 3; });
    sweep("array", [] { Part grid[2][3]; });
    sweep("array with initialisers", [] { Part row[4] = {1, Part()}; });
    sweep("virtual bases", [] { Diamond diamond; });
    sweep("delegation", [] { Diamond diamond{Part()}; });
    sweep("implicit copy", [] { Diamond a, b(a); a = b; });
    sweep("aggregate", [] { Aggregate whole{1, {2}, "long enough to need the heap"}; });
    sweep("new", [] { delete static_cast<Root*>(new Diamond(Part())); });
    sweep("array new", [] { delete[] new Left[3]; });
    sweep("array new with initialisers", [] { delete[] new Part[4]{1, 2}; });
    sweep("arguments", [] { pass(Part(), pass(1, 2)); });
    sweep("named result", [] { Part kept = named_result(); });
    sweep("extended temporary", [] { const Part& kept = pass(1, 2); Part after(kept); });
    sweep("conditional temporaries", [] { (Part() && Part()) || Part() ? pass(1, 2) : Part(); });
    sweep("loop", [] { for (int i = 0; Part guard = i; ++i) { Part body; if (i == 1) continue; if (i == 2) break; } });
    sweep("captures", [] {
        Part a, b;
        auto closure = [a, b, c = Part()] { may_throw(); };
        auto copy = closure;
        copy();
    });
    sweep("function try block", [] { Translating translating; });
    sweep("thrown object", [] { try { throw Aggregate{}; } catch (Aggregate& whole) { auto copy = whole; } });
    sweep("rethrow", [] {
        try {
            try {
                throw Part();
            } catch (...) {
                Part a;
                throw;
            }
        } catch (const Part&) {
            Part b;
        }
    });
    sweep("strings", [] { std::string text(40, 'x'); text = text + text.substr(2) + std::to_string(1e30); });
}
