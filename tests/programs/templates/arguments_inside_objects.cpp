// A template argument may point into an object, or be a union.
#include <cstdio>
#include <type_traits>

struct Base { int inherited = 1; };
struct Record : Base { int single = 2; int many[3] = {3, 4, 5}; };
Record record;

template <int* Pointer> struct At { static int get() { return *Pointer; } };
template <int& Reference> struct Named { static int get() { return Reference; } };
static_assert(std::is_same_v<At<&record.many[1]>, At<record.many + 1>>);
static_assert(!std::is_same_v<At<&record.many[1]>, At<&record.many[2]>>);

union Either { int number; char letter; };
template <Either Value> struct Holder { static constexpr Either value = Value; };
static_assert(!std::is_same_v<Holder<Either{.number = 1}>, Holder<Either{.letter = 1}>>);

// Each use of the default makes another closure.
template <class = decltype([] {})> struct Fresh {};
static_assert(!std::is_same_v<Fresh<>, Fresh<>>);

struct Traits { using type = long; };
template <class T, class Value = T::type> struct Defaulted { Value value; };
static_assert(sizeof(Defaulted<Traits>) == sizeof(long));

int main() {
    std::printf("%d %d %d\n", At<&record.inherited>::get(), Named<record.single>::get(), At<&record.many[2]>::get());
    std::printf("%c\n", Holder<Either{.letter = 'x'}>::value.letter);
}
