#include "shared.h"

int Named::alive = 0;
Named::Named() { ++alive; }
Named::~Named() { --alive; }
const char* Named::name() const { return "named"; }
Named* Named::self() { return this; }

Walker::Walker() { std::printf("building %s as %s\n", name(), typeid(*this).name()); }
Walker::~Walker() { std::printf("destroying %s\n", static_cast<Named*>(this)->name()); }
const char* Walker::name() const { return "walker"; }

Swimmer::Swimmer() { std::printf("swimmer is itself: %d\n", static_cast<Named*>(this)->self() == this); }
Swimmer* Swimmer::self() { return this; }
double Swimmer::depth(double scale) const { return deepest * scale; }

Duck::Duck() {}
Duck::~Duck() { std::printf("~Duck %c\n", mark); }
int Duck::legs() const { return steps / 5; }
double Duck::depth(double scale) const { return Swimmer::depth(scale) + steps; }

Counted::Counted(int value) : value(value) {}
Counted::Counted(const Counted& other) : value(other.value) { std::printf("copy %d\n", value); }
Counted::~Counted() { std::printf("~Counted %d\n", value); }

TwoFloats swapped(Empty, TwoFloats pair) { return {pair.y, pair.x}; }
Mixed combined(Odd odd, Bits bits, Packed packed) { return {bits.ratio, packed.value + int(bits.high), odd.bytes[10]}; }
Large doubled(Large large) {
    for (long& value : large.values) value *= 2;
    return large;
}
Extended halved(Extended number, long double plus) { return {number.value / 2 + plus}; }
Counted incremented(Counted counted) { return Counted(counted.value + 1); }
long crowded(long, long, long, long, long fifth, Odd odd, long last, __int128 wide) {
    return fifth + odd.bytes[10] + last + long(wide >> 64);
}
double crowded(double, double, double, double, double, double, double, Mixed mixed, TwoFloats pair, double last) {
    return mixed.real + mixed.whole + pair.y + last;
}

Failure::~Failure() {}
DuckFailure::DuckFailure() : std::runtime_error("no pond") {}

Named* hatch() { return new Duck; }
Counted* make_array() { return new Counted[2]{Counted(40), Counted(41)}; }

void inspect(Named& named) {
    std::printf("%s is a %s, duck: %d\n", named.name(), typeid(named).name(), typeid(named) == typeid(Duck));
    if (auto* swimmer = dynamic_cast<Swimmer*>(named.self())) std::printf("depth %g\n", swimmer->depth(2));
    if (auto* walker = dynamic_cast<Walker*>(&named)) std::printf("legs %d\n", walker->legs());
}

int call(const Duck& duck, int (Duck::*method)() const, char Duck::*field) { return (duck.*method)() + duck.*field; }

void fail(int how) {
    Counted cleaned(how);
    if (how == 0) throw DuckFailure();
    if (how == 1) throw std::out_of_range("too far");
    throw "text";
}

void guard(void (*action)()) {
    try {
        Counted cleaned(50);
        action();
    } catch (const Failure& failure) {
        std::printf("library caught %s, code %d\n", typeid(failure).name(), failure.code);
        throw;
    }
}

thread_local int per_thread = next_ticket() * 100;
void take_tickets() { shared_instance<int>() += next_ticket(); }
