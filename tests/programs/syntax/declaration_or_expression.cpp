// What can be a declaration is one. Each constructor prints, so the output shows how a statement was read.
#include <cstdio>

template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;

struct T {
    T() { std::puts("T()"); }
    T(int) { std::puts("T(int)"); }
    T(int, int) { std::puts("T(int, int)"); }
    int f() { return std::puts("f"); }
    int operator()(int) { return std::puts("call"); }
};
struct U {
    U(T) { std::puts("U(T)"); }
    U(T, int) { std::puts("U(T, int)"); }
};
int a = 2, b = 3;

void statements() {
    T(x);
    T y(a, b);
    T z();
    static_assert(same<decltype(z), T()>);
    T(a).f();
    T(a, b);
    T{1}.f();
    T();
    T(1)(b) + 1;
    T* pointer = &x;
    T (*function)(int) = nullptr;
    int(number) = 3;
    int(a) + 1;
    int (&row)[1] = *new int[1][1]{{7}};
    std::printf("%d %d %d %d\n", pointer == &x, !function, number, row[0]);
    delete[] &row;
    decltype(T())(1).f();
    a ? T(1) : T(a, b);
}

void vexing() {
    U first(T(a));
    U second(T());
    static_assert(same<decltype(first), U(T)> && same<decltype(second), U(T (*)())>);
    U third((T()));
    U fourth(T(1));
    U fifth(T(a), 5);
    U sixth(T{});
}

void casts() {
    std::printf("%d\n", (int)b + (int(b)) - (a) - b);
    (T)a;
    (T(a));
    (T());
    (U((T())));
    std::printf("%zu\n", sizeof(T) * sizeof a * sizeof(a) + sizeof(T*) + sizeof(T(1)));
    using Callback = void (*)(T*);
    Callback callback = (void (*)(T*))0;
    std::printf("%d\n", !callback);
}

void allocations() {
    delete[] new T*[a];
    delete[] new T[1][2];
    delete new T(1);
    delete new (T);
    delete new unsigned int{1};
    delete[] new const char*[2];
    delete[] new (int (*[2])());
}

int main() {
    statements();
    vexing();
    casts();
    allocations();
}
