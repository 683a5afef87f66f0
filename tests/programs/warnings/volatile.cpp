// flags: -std=c++20
struct Pair { int first, second; };
volatile int port;
volatile int* address;

void write(volatile int value);                             // warning: C++20 deprecates a volatile parameter
void point(int* volatile pointer);                          // warning: [-Wvolatile]
void share(volatile int* pointer, volatile int& reference, volatile int array[]);
volatile Pair read();                                       // warning: C++20 deprecates a volatile return type
template <class T> T same(T value) { return value; }

int main() {
    port++;                                                 // warning: '++' and '--' on a volatile object
    --*address;                                             // warning: '++' and '--' on a volatile object
    address++;
    port = port + 1;
    port |= 4;
    port = 1, port = 2;
    int copy = port = 3;                                    // warning: using the value of an assignment
    port += copy++;
    volatile auto [first, second] = Pair{1, 2};             // warning: a volatile structured binding
    return first + second + same<volatile int>(1);
}
