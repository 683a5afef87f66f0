// Reads a vtable by hand. The Itanium C++ ABI, not the standard, says that this works.
#include <cstddef>
#include <cstring>
#include <iostream>
#include <typeinfo>

struct Lamp {
    int watts = 40;
    virtual void turn_on() { std::cout << "the lamp takes " << watts << " watts\n"; }
    virtual void turn_off() { std::cout << "the lamp goes dark\n"; }
};

struct Clock {
    virtual void tick() { std::cout << "tick\n"; }
};

struct AlarmLamp : Lamp, Clock {
    void turn_on() override { std::cout << "the lamp fades up to " << watts << " watts\n"; }
    void tick() override { std::cout << "tick, at " << watts << " watts\n"; }
};

// A member function is an ordinary function whose first argument is `this`.
using Slot = void (*)(void* self);

// The vptr points at the first slot. These two words come just before it.
struct VtableHeader {
    std::ptrdiff_t offset_to_top;
    const std::type_info* type;
};

void call_every_slot(void* object, int slot_count) {
    const Slot* slots;
    std::memcpy(&slots, object, sizeof slots);
    const VtableHeader* header = reinterpret_cast<const VtableHeader*>(slots) - 1;
    std::cout << header->type->name() << ", offset to top " << header->offset_to_top << '\n';
    for (int index = 0; index < slot_count; ++index) {
        std::cout << "  slot " << index << ": ";
        slots[index](object);
    }
}

int main() {
    Lamp lamp;
    call_every_slot(&lamp, 2);

    AlarmLamp alarm;
    call_every_slot(static_cast<Lamp*>(&alarm), 3);
    call_every_slot(static_cast<Clock*>(&alarm), 1);
}
