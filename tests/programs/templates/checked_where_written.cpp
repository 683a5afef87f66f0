// What is wrong whatever the arguments is an error, although nothing instantiates these templates.
struct Point { int x; private: int secret; };
void take(int);

template <class T> void body(T value, Point point) {
    value.anything(point);
    unknown_until_instantiated(value);
    take(point);                                   // error: 'Point'
    take(1, 2);                                    // error: argument
    point.y = 1;                                   // error: 'y'
    point.secret = 1;                              // error: private
    int* pointer = 1.5;                            // error: 'double'
    break;                                         // error: 'break'
}

template <class T> struct Stack {
    int size;
    int size;                                      // error: 'size'
    void clear() { this->sise = 0; }               // error: 'sise'
    template <class U> ~Stack();                   // error: destructor cannot be a template
    template <class U> U field;                    // error: only if it is static
};

template <class T> struct Queue { void push(T); void pop(); };
template <class T, class U> void Queue<T>::push(T) {} // error: template parameters
template <class T> void Queue<T*>::pop() {}        // error: match neither

template <class... T> void packs(T... values) {
    take(values);                                  // error: must be expanded
}
template <class T> void no_pack(T value) {
    take(value...);                                // error: no parameter pack
}

template <class T> struct Trait;
template <class T> struct Trait<T> {};             // error: specialises nothing
template <class T, class U> struct Trait<T*> {};   // error: deduces this parameter
template <class T> typedef T* Pointer;             // error: typedef cannot be a template
