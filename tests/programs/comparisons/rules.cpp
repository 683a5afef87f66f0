// Comparisons that cannot be defaulted.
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
