// Concepts and constraints that are wrong whatever their arguments.
template <class T> concept Any = true;

struct Holder {
    template <class T> concept Inner = true;           // error: only in a namespace
};
template <Any T> concept Twice = true;                 // error: cannot be constrained
template <class T> requires (1) void counted(T);       // error: must be a 'bool'
