// flags: -std=c++17
// Declarations that break a rule of their own.
int add(int a, int a);  // error: two parameters are called 'a'
static extern int both; // error: only one of

struct Stack {
    int items[]; // error: needs a length
    int top;
    static void clear();
    void clear() const;                // error: neither may be static
    void peek() &;
    void peek();                       // error: both or neither
    Stack operator++(double);          // error: must be an 'int'
    Stack operator+(int amount = 1);   // error: default arguments
    int operator new(unsigned long);   // error: return 'void*'
};

union Either {
    int whole = 1;
    float real = 2; // error: only one member
    int &alias;     // error: reference member
};

template <class T> struct Box {
    template <class T> void put(T); // error: already the name of a template parameter
};
Box<int> box;

struct Owner {
    ~Owner();
};
constexpr Owner owner{}; // error: destructor is not trivial

int main() {
    for (int i = 0; i < 3; ++i) {
        int i = 1; // error: already declared
    }
    if (int found = 1) {
    } else {
        int found; // error: already declared
    }
    int outer = 0;
    do {
        int outer = 1;
    } while (outer);
    bool flag = false;
    flag++; // error: no operator '++'
    struct Local {
        static int count; // error: static data members
    };
}
