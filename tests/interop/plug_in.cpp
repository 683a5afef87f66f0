#include "plug_in.h"

#include <sys/mman.h>

#include <cstdint>
#include <cstdio>

extern __attribute__((weak)) int host_version;

namespace {

struct Lifetime {
    Lifetime() { std::printf("loaded\nexported %d\n", &host_version != nullptr); }
    ~Lifetime() { std::puts("unloaded"); }
} lifetime;

struct Drill : Tool, Named {
    void use(void (*callback)()) override {
        if (!callback) throw Jammed();
        try {
            callback();
        } catch (const std::exception& error) {
            std::printf("plug-in caught: %s\n", error.what());
        }
    }
};

int boosted(Tool*) { return 7; }

}  // namespace

Tool* make_tool() { return new Drill; }

// Replaces `power` in the vtable of the host's own class.
void hook(Tool* tool) {
    void** slots = *reinterpret_cast<void***>(tool);
    mprotect(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(slots) & -4096), 4096, PROT_READ | PROT_WRITE);
    slots[0] = reinterpret_cast<void*>(boosted);
}
