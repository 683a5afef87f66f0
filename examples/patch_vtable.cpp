// Hooks a virtual function as game mods do: copy the vtable, change a slot, and point one object at the copy.
#include <cstring>
#include <iostream>

struct Door {
    virtual bool opens_with(int key) const { return key == 1234; }
    virtual const char* material() const { return "oak"; }
};

using OpensWith = bool (*)(const Door* self, int key);
OpensWith original;

bool hooked(const Door* self, int key) {
    std::cout << "(the hook sees key " << key << ") ";
    return key == 0 || original(self, key);
}

void hook(Door& door) {
    // The copy includes the offset to top and the type_info pointer, which come before the slots.
    constexpr int header_size = 2, slot_count = 2;
    static void* copy[header_size + slot_count];

    void** slots;
    std::memcpy(&slots, static_cast<void*>(&door), sizeof slots);
    std::memcpy(copy, slots - header_size, sizeof copy);

    slots = copy + header_size;
    original = reinterpret_cast<OpensWith>(slots[0]);
    slots[0] = reinterpret_cast<void*>(hooked);
    std::memcpy(static_cast<void*>(&door), &slots, sizeof slots);
}

void try_key(const Door* door, int key) {
    bool opens = door->opens_with(key);
    std::cout << "the " << door->material() << " door " << (opens ? "opens" : "stays shut") << '\n';
}

int main() {
    Door front, back;
    hook(back);
    try_key(&front, 0);
    try_key(&back, 0);
    try_key(&back, 99);
}
