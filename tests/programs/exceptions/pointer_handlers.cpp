// Which handlers take which thrown pointers, and what they receive.
#include <cstdio>

struct Top {
    int top = 1;
};
struct Left : virtual Top {};
struct Right : virtual Top {
    int right = 2;
};
struct Bottom : Left, Right {};
struct Twice1 : Top {};
struct Twice2 : Top {};
struct Twice : Twice1, Twice2 {};
struct Hidden : private Top {};

template <class Handler, class Thrown>
void attempt(const char* title, Thrown value) {
    try {
        throw value;
    } catch (Handler caught) {
        std::printf("%s: caught%s\n", title, caught == nullptr ? " null" : "");
    } catch (...) {
        std::printf("%s: missed\n", title);
    }
}

void quiet() noexcept {}
void loud() {}

int main() {
    Bottom bottom;
    Twice twice;
    Hidden hidden;
    int number = 0, *pointer = &number;
    const int* const_pointer = pointer;

    attempt<Top*>("virtual base", &bottom);
    attempt<Top*>("virtual base of null", (Bottom*)nullptr);
    attempt<Top*>("ambiguous base", &twice);
    attempt<Top*>("ambiguous base of null", (Twice*)nullptr);
    attempt<Top*>("private base", &hidden);
    attempt<const volatile void*>("void", pointer);
    attempt<void*>("void, losing const", const_pointer);
    attempt<void*>("function as void", &loud);
    attempt<const int**>("unsafe const", &pointer);
    attempt<const int* const*>("safe const", &pointer);
    attempt<Right*>("nullptr", nullptr);
    attempt<int Right::*>("nullptr as member", nullptr);
    attempt<void (Right::*)()>("nullptr as method", nullptr);
    attempt<const int Right::*>("member gaining const", &Right::right);
    attempt<int Bottom::*>("member of another class", &Right::right);
    attempt<void (*)()>("losing noexcept", &quiet);
    attempt<void (*)() noexcept>("gaining noexcept", &loud);
    attempt<int*>("zero", 0);

    try {
        throw &bottom;
    } catch (const Right* right) {
        std::printf("adjusted: %d %d\n", right->right, right->top);
    }
}
