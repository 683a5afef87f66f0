// flags: -std=c++20 -Wall -Wextra
[[nodiscrad]] int misspelt();                               // warning: 'nodiscrad' is not a known attribute
__attribute__((cold, freezing)) int listed();               // warning: 'freezing' is not a known attribute
[[using gnu: cold, freezing]] int shared();                 // warning: 'freezing' is not a known attribute
[[unused]] int unscoped;                                    // warning: 'unused' is not a standard attribute
__attribute__((maybe_unused)) int mixed;                    // warning: 'maybe_unused' is not a GNU attribute
[[msvc::forceinline]] int foreign();                        // warning: is another compiler's attribute

[[nodiscard]] struct Early {};                              // warning: an attribute before the keyword does not apply
[[deprecated]] enum Kind { plain };                         // warning: [-Wattributes]
[[nodiscard]] int variable;                                 // warning: 'nodiscard' means nothing on what is not a function
[[nodiscard]] void nothing();                               // warning: means nothing on a function that returns nothing
[[noreturn]] void stop();
int late() [[nodiscard]];                                   // warning: cannot follow a function's parameters

struct [[nodiscard]] Result {
    [[nodiscard]] Result();
    [[nodiscard]] explicit operator bool() const;
    [[no_unique_address]] Early empty;
};
struct Tight { char tag; int value; } __attribute__((__packed__));
enum Small { tiny } __attribute__((packed));
[[__gnu__::__cold__, gnu::format(printf, 1, 2)]] void log(const char*, ...);
__attribute__((nonnull(1), , returns_nonnull)) char* copy(char*);
__attribute__((noreturn)) void (*handler)();
template <class T> [[nodiscard]] T make() { return T(); }

int main(int count, char**) {
    make<void>();
    switch (count) {
    case 1:
        ++count;
        [[fallthrough]];
    [[likely]] case 2:
        [[fallthrough]] ++count;                            // warning: 'fallthrough' is a statement of its own
    }
    return [] [[nodiscard]] () { return 0; }();
}
