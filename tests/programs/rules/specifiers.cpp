// Specifiers and initialisers that do not suit what is declared.
typedef static int Both;              // error: only one of
void stored(static int x);            // error: only a type
typedef int Initialised = 1;          // error: typedef cannot have an initialiser
using Deduced = auto;                 // error: must be written out
mutable void changing();              // error: only a data member
void (*pointer)(int = 1);             // error: own parameters
int arrow() -> int;                   // error: plain 'auto'
int& & reference();                   // error: references to references
struct Point { int x; } origin();     // error: return type cannot be defined here
int size = sizeof(struct { int x; }); // error: cannot be defined here
union { int loose; };                 // error: must be static
auto whole = 1, part = 0.5;           // error: both 'int' and 'double'
auto number = 1, *address = &number, &same = number;

void local() {
    inline int a;                     // error: cannot be inline
    extern int b = 1;                 // error: takes no value
    static void c();                  // error: cannot be static
    struct D { static int d; };       // error: static data
    if (int e) {}                     // error: expected '='
    for (int f = 0 : "f") {}          // error: takes no initialiser
}
