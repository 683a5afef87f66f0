// A store to an empty class or to tail padding must not reach the neighbour that lives there.
#include <cstdio>

struct Empty {};
struct OnEmpty : Empty {
    char value = 'a';
};

struct Padded {
    long number = 1;
    char letter = 'p';
};
struct InTail : Padded {
    char tail = 't';
};

struct Shared {
    char mark = 's';
};
struct Zeroed {
    virtual void dynamic() {}
    char byte;
};
struct BeforeShared : Zeroed, virtual Shared {
    BeforeShared() : Zeroed() {}
};

struct Overlapping {
    char first = 'f';
    [[no_unique_address]] Empty empty = Empty();
};

struct Plain {
    int value = 5;
};
struct AddsVptr : Plain {
    virtual ~AddsVptr() {}
};

int main() {
    OnEmpty on_empty;
    static_cast<Empty&>(on_empty) = Empty();
    InTail in_tail, other;
    other.tail = 'o', other.letter = 'q';
    static_cast<Padded&>(in_tail) = other;
    BeforeShared before_shared;
    std::printf("%c %c%c %c%d %c\n", on_empty.value, in_tail.letter, in_tail.tail, before_shared.mark,
                before_shared.byte, Overlapping().first);

    AddsVptr object, *null = nullptr;
    Plain *base = &object, *null_base = null;
    std::printf("%d %d %d %d\n", int((char*)base - (char*)&object), base->value, null_base == nullptr,
                static_cast<AddsVptr*>(null_base) == nullptr);
}
