// `typeid` and `dynamic_cast` both start from the type_info that the vtable points to.
#include <iostream>
#include <typeinfo>

struct Vehicle {
    virtual ~Vehicle() = default;
};

struct Floats {
    virtual ~Floats() = default;
    int draught = 2;
};

struct Bus : Vehicle {};
struct DuckBus : Bus, Floats {};

void inspect(const Vehicle& vehicle) {
    std::cout << typeid(vehicle).name() << ':';
    if (typeid(vehicle) == typeid(Bus)) std::cout << " exactly a bus;";
    if (dynamic_cast<const Bus*>(&vehicle)) std::cout << " some kind of bus;";
    // A cross cast: Floats is neither a base of Vehicle nor derived from it.
    if (auto boat = dynamic_cast<const Floats*>(&vehicle)) std::cout << " floats in " << boat->draught << " metres;";
    std::cout << " a vehicle\n";
}

int main() {
    inspect(Vehicle());
    inspect(Bus());
    inspect(DuckBus());
}
