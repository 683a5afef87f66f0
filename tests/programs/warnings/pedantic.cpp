// flags: -std=c++11 -pedantic
#define LOG(words...) 0                              // warning: a name before a macro's '...'
#define LARGER(a, b) __extension__({ int first = (a); first > (b) ? first : (b); })

struct Point { int x, y; };
struct Packet { int length; char bytes[]; };         // warning: a member that is an array with no length
union Word { struct { short low, high; }; int whole; };  // warning: an anonymous struct
struct Either { union { int whole; float real; }; private: };
__int128 wide;                                       // warning: '__int128' is GNU C++
int none[0];                                         // warning: an array of no elements
int empty[] = {};                                    // warning: an array of no elements
const char* reset = "\e[0m";                         // warning: the escape sequence '\e'
namespace outer::inner {}                            // warning: needs -std=c++17
static_assert(true);                                 // warning: 'static_assert' with no message needs -std=c++17
int mask = 0b101;                                    // warning: a binary literal needs -std=c++14
double eighth = 0x1p-3;                              // warning: a hexadecimal floating literal
Point origin = {.x = 0, .y = 0};                     // warning: a designated initialiser needs -std=c++20

__extension__ typedef __int128 Wide;
union Meant { __extension__ struct { short low, high; }; };

int extensions(int n) {
    int row[n];                                      // warning: [-Wvla]
    row[0] = n ?: 1;                                 // warning: '?:' with no middle operand
    row[0] += ({ n; });                              // warning: a statement expression
    origin = (Point){1, 2};                          // warning: a compound literal
    row[0] += alignof(n);                            // warning: 'alignof' of an expression
    row[0] += __alignof__(n) + LARGER(n, 2);
    void* next = &&end;                              // warning: the address of a label
    switch (n) {
    case 1 ... 3:                                    // warning: a range of cases
        goto *next;                                  // warning: a 'goto' through a pointer
    default:
    }                                                // warning: a label at the end of a block needs -std=c++23
end:
    return row[0];
}

int main(int count, char**) {
    return count > 1 ? main(1, nullptr) : 0;         // warning: calling 'main'
}
