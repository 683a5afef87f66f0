#pragma once
#include <cstdio>

inline int announce(const char* what) { return std::printf("%s\n", what); }

inline int& inline_counter() {
    static int count = announce("static local");
    return count;
}

inline int inline_variable = announce("inline variable");

template <class T> struct Registry {
    static inline int member = announce("template member");
    static inline thread_local int per_thread = announce("template thread_local");
};

extern thread_local int dynamic_per_thread, plain_per_thread;

struct Root {
    long data = 1;
    virtual ~Root();
    virtual Root* self() = 0;
};

struct Other {
    virtual int other();
};

// Its vtable, VTT and thunks are defined beside its key function.
struct Keyed : Other, virtual Root {
    Keyed();
    ~Keyed() override;
    Keyed* self() override;
};

namespace {
struct Private {};
}  // namespace

void use_everything();
void throw_private();
