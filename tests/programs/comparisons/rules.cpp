// Comparisons that cannot be defaulted or rewritten.
struct Mixed {
    bool operator==(int) const = default;            // error: a defaulted comparison must take
};
struct Changing {
    bool operator==(const Changing&) = default;      // error: a defaulted comparison must take
};
struct Counting {
    int operator==(const Counting&) const = default; // error: must return 'bool'
};

struct Opaque {};
struct Holder {
    Opaque part;
    bool operator==(const Holder&) const = default;
};
bool same = Holder{} == Holder{};                    // error: deleted

struct Fuzzy { int operator==(const Fuzzy&) const; };
bool differs = Fuzzy{} != Fuzzy{};                   // error: must return 'bool'
