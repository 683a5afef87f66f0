// What the two halves of the program share. Each half is built by each compiler in turn.
#pragma once
#include <cstdio>
#include <stdexcept>
#include <typeinfo>

struct Named {
    Named();
    virtual ~Named();
    virtual const char* name() const;
    virtual Named* self();
    static int alive;
};

struct Walker : virtual Named {
    Walker();
    ~Walker() override;
    const char* name() const override;
    virtual int legs() const = 0;
    int steps = 10;
};

struct Swimmer : virtual Named {
    Swimmer();
    Swimmer* self() override;
    virtual double depth(double scale) const;
    double deepest = 2.5;
};

// Defined by the library half, and derived from by the client half.
struct Duck : Walker, Swimmer {
    Duck();
    ~Duck() override;
    int legs() const override;
    double depth(double scale) const override;
    char mark = 'd';
};

// Each travels in its own way.
struct Empty {};
struct TwoFloats { float x, y; };
struct Mixed { double real; int whole; char letter; };
struct Odd { char bytes[11]; };
struct Large { long values[5]; };
struct Extended { long double value; };
struct Bits { unsigned low : 3, high : 20; float ratio; };
struct __attribute__((packed)) Packed { char tag; int value; };
struct Counted {
    explicit Counted(int value);
    Counted(const Counted& other);
    ~Counted();
    int value;
};

TwoFloats swapped(Empty, TwoFloats pair);
Mixed combined(Odd odd, Bits bits, Packed packed);
Large doubled(Large large);
Extended halved(Extended number, long double plus);
Counted incremented(Counted counted);
long crowded(long, long, long, long, long, Odd needs_two, long last, __int128 wide);
double crowded(double, double, double, double, double, double, double, Mixed mixed, TwoFloats pair, double last);

struct Failure { virtual ~Failure(); int code = 7; };
struct DuckFailure : std::runtime_error, Failure { DuckFailure(); };

Named* hatch();
Counted* make_array();
void inspect(Named& named);
int call(const Duck& duck, int (Duck::*method)() const, char Duck::*field);
void fail(int how);
void guard(void (*action)());

template <class T> T& shared_instance() {
    static T instance;
    return instance;
}
inline int next_ticket() {
    static int tickets = 0;
    return ++tickets;
}
extern thread_local int per_thread;
void take_tickets();
