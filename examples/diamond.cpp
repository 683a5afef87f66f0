// A virtual base is shared, so its place depends on the whole object and is read from the vtable.
#include <iostream>

struct Device {
    int serial;
    explicit Device(int serial) : serial(serial) { std::cout << "Device " << serial << '\n'; }
    virtual ~Device() = default;
    virtual const char* kind() const { return "device"; }
};

struct Printer : virtual Device {
    int pages = 0;
    Printer() : Device(1) { std::cout << "while a Printer is built, it is a " << kind() << '\n'; }
    const char* kind() const override { return "printer"; }
};

struct Scanner : virtual Device {
    int resolution = 600;
    Scanner() : Device(2) {}
    const char* kind() const override { return "scanner"; }
};

// Only the most derived class initialises the virtual base.
struct Copier : Printer, Scanner {
    Copier() : Device(3) {}
    const char* kind() const override { return "copier"; }
};

void locate(const Printer& printer) {
    const Device& device = printer;
    long offset = reinterpret_cast<const char*>(&device) - reinterpret_cast<const char*>(&printer);
    std::cout << "in a " << device.kind() << ", the Device is " << offset << " bytes after the Printer\n";
}

int main() {
    Printer printer;
    locate(printer);
    Copier copier;
    locate(copier);
}
