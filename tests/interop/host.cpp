#include <dlfcn.h>

#include <cstdio>

#include "plug_in.h"

int host_version = 1;

struct Hammer : Tool {};

int main() {
    void* plug_in = dlopen("./plug_in.so", RTLD_NOW);
    if (!plug_in) return std::puts(dlerror());
    Tool* tool = reinterpret_cast<decltype(&make_tool)>(dlsym(plug_in, "make_tool"))();
    std::printf("across %d, down %d\n", !!dynamic_cast<Named*>(tool), !!dynamic_cast<Hammer*>(tool));
    try {
        tool->use(nullptr);
    } catch (const std::exception& error) {
        std::printf("host caught: %s\n", error.what());
    }
    tool->use([] { throw std::length_error("empty"); });
    delete tool;

    Tool* volatile hammer = new Hammer;
    int before = hammer->power();
    reinterpret_cast<decltype(&hook)>(dlsym(plug_in, "hook"))(hammer);
    std::printf("hooked %d %d\n", before, hammer->power());
    dlclose(plug_in);
    std::puts("end");
}
