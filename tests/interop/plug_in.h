// What a host and its plug-in share.
#include <stdexcept>

struct Tool {
    virtual int power() { return 0; }
    virtual void use(void (*callback)()) {}
    virtual ~Tool() {}
};

struct Named {
    virtual ~Named() {}
};

struct Jammed : std::runtime_error {
    Jammed() : runtime_error("jammed") {}
};

extern "C" Tool* make_tool();
extern "C" void hook(Tool*);
