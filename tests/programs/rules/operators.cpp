// flags: -std=c++20
// Operator functions that cannot be declared.
struct Money {
    Money operator+(Money, Money);                  // error: wrong number of parameters
    bool operator!(int);                            // error: wrong number of parameters
    Money* operator->(int);                         // error: wrong number of parameters
    static Money operator-(Money);                  // error: non-static member
    Money operator""_coins(unsigned long long);     // error: cannot be a member
};
Money& operator=(Money&, int);                      // error: non-static member
int operator()(Money, int);                         // error: non-static member
Money operator/(Money);                             // error: wrong number of parameters
int operator*(int, int);                            // error: class or enumeration type
bool operator<(Money*, Money*);                     // error: class or enumeration type
Money operator--(Money&, long);                     // error: must be an 'int'
Money operator""_pence(int);                        // error: no literal has these parameters

namespace bank {
void* operator new(unsigned long, Money);           // error: global and not static
}
static void operator delete(void*, Money);          // error: global and not static
