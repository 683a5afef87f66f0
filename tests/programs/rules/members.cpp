// Members that a class cannot have.
struct Counter {
    int operator++(char);                 // error: must be an 'int'
    int operator+(int = 1);               // error: cannot have default arguments
    void* operator new(int);              // error: first, and return
    int operator delete(void*);           // error: return 'void'
    virtual auto value() { return 1; }    // error: must be written out
    void reset(int to = zero);            // error: 'zero'
};
struct Stack {
    int items[];                          // error: needs a length
    int size;
};
struct Table { int row[] = {1, 2}; };     // error: must be written out
struct Loop { Loop() : Loop() {} };       // error: delegate to itself

union Value {
    int a = 1;
    int b = 2;                            // error: only one member
    int& c;                               // error: reference member
};
union Number {
    int a, b;
    Number() : a(1), b(2) {}              // error: only one member
};

struct Base {
    Base(int = 0);
    virtual void f();
};
struct Derived : Base {
    Derived() { Base::Base(1); }          // error: names a constructor
    void f() = delete;                    // error: both be deleted
};

struct Ratio {
    Ratio(Ratio, int scale = 1);          // error: must take a reference
    void copy() { Ratio other = *this; }
};
template <class... T> void many(T... = 1) {} // error: pack cannot have a default

struct Egg;
struct Hen {
    Hen(Hen&);
    Hen(Egg);
};
struct Egg { Egg(Hen); };
Hen copy(const Hen& hen) { return hen; }  // error: nested copies

struct Any {
    template <class T> operator T;        // error: parameter list missing
    int operator-;                        // error: parameter list missing
};

struct Tally { static int count; };
thread_local int Tally::count;            // error: thread_local in all of its declarations
