// Functions that cannot stand together, and default arguments in the wrong place.
struct Text {
    void clear();
    void clear();                        // error: declared twice
    int size() const;
    static int size();                   // error: neither may be static
    void trim() &;
    void trim();                         // error: both or neither
    extern int shared;                   // error: cannot be extern
};
void twice(int side, int side);          // error: two parameters

namespace metric { void weigh(int); }
void weigh(int);
using metric::weigh;                     // error: using-declaration

void pad(int width = 8);
void pad(int width = 8) {}               // error: only once
void fill(int width = 8, char with);     // error: needs one too
void later(int width, char with = ' ');
void later(int width = 8, char with);
void copy(int from, int to = from);      // error: 'from'
void measure(int from, int to = sizeof from);
void point(int* to = 1.5);               // error: 'double'

friend void stranger();                  // error: only a class
explicit int number;                     // error: can be explicit
thread_local void each();                // error: cannot be thread_local
static int main() {}                     // error: 'main' cannot be static
