inline int&& total = 0;

inline int through_temporary() {
    static int&& calls = 0;
    return ++calls;
}

inline int through_union() {
    static union {
        int calls;
    };
    return ++calls;
}

void use_each();
