// Arguments of class and floating type name the same specialisation exactly when their parts are the same.
#include <cstdio>

template <int Size> struct Text {
    char letters[Size];
    constexpr Text(const char (&from)[Size]) {
        for (int i = 0; i < Size; i++) letters[i] = from[i];
    }
};
template <Text Name> int uses() {
    static int count;
    return ++count;
}
template <Text Name> const char* operator""_name() { return Name.letters; }

struct Range { int low, high; };
template <Range Limits> struct Clamp {
    static int apply(int n) { return n < Limits.low ? Limits.low : n > Limits.high ? Limits.high : n; }
};
template <Range Limits> int width(Clamp<Limits>) { return Limits.high - Limits.low; }
template <auto Value> const void* object() { return &Value; }
template <Range Value> const void* same_object() { return &Value; }

template <double Factor> double scale(double n) { return Factor * n; }

int main() {
    uses<"red">();
    std::printf("%d %d %s\n", uses<"red">(), uses<"rod">(), "blue"_name);
    Clamp<Range{1, 6}> die = Clamp<Range{.low = 1, .high = 2 * 3}>();
    std::printf("%d %d %d\n", die.apply(9), width(die), object<Range{1, 2}>() == same_object<Range{1, 2}>());
    std::printf("%g %d %g %g\n", scale<2.5>(2), &scale<0.5> == &scale<1.0 / 2>, scale<0.0>(1), scale<-0.0>(1));
}
