// The facet that classifies characters and changes their case.
#pragma once
#include <bits/facet.h>

namespace std {
namespace detail {
const unsigned short* classic_character_table() noexcept asm("__minicpp_classic_character_table");
}

inline namespace __minicpp {

// The bits are glibc's.
struct ctype_base {
    using mask = unsigned short;
    static constexpr mask upper = 0x100, lower = 0x200, alpha = 0x400, digit = 0x800, xdigit = 0x1000, space = 0x2000,
                          print = 0x4000, blank = 0x1, cntrl = 0x2, punct = 0x4;
    static constexpr mask alnum = alpha | digit, graph = alnum | punct;
};

}  // namespace __minicpp

namespace detail {

// What the narrow and the wide facet have in common.
template <class Char>
class character_conversions : public locale::facet, public ctype_base {
public:
    using char_type = Char;
    using stream_character = Char;

    Char toupper(Char character) const { return do_toupper(character); }
    const Char* toupper(Char* first, const Char* last) const { return do_toupper(first, last); }
    Char tolower(Char character) const { return do_tolower(character); }
    const Char* tolower(Char* first, const Char* last) const { return do_tolower(first, last); }
    Char widen(char character) const { return do_widen(character); }
    const char* widen(const char* first, const char* last, Char* out) const { return do_widen(first, last, out); }
    char narrow(Char character, char otherwise) const { return do_narrow(character, otherwise); }
    const Char* narrow(const Char* first, const Char* last, char otherwise, char* out) const {
        return do_narrow(first, last, otherwise, out);
    }

protected:
    explicit character_conversions(size_t references) : locale::facet(references) {}

    virtual Char do_toupper(Char character) const {
        return character >= 'a' && character <= 'z' ? character ^ 0x20 : character;
    }
    virtual const Char* do_toupper(Char* first, const Char* last) const {
        for (; first != last; ++first) *first = do_toupper(*first);
        return last;
    }
    virtual Char do_tolower(Char character) const {
        return character >= 'A' && character <= 'Z' ? character ^ 0x20 : character;
    }
    virtual const Char* do_tolower(Char* first, const Char* last) const {
        for (; first != last; ++first) *first = do_tolower(*first);
        return last;
    }
    virtual Char do_widen(char character) const { return sizeof(Char) == 1 || character >= 0 ? character : -1; }
    virtual const char* do_widen(const char* first, const char* last, Char* out) const {
        while (first != last) *out++ = do_widen(*first++);
        return last;
    }
    virtual char do_narrow(Char character, char otherwise) const {
        return sizeof(Char) == 1 || unsigned(character) < 128 ? character : otherwise;
    }
    virtual const Char* do_narrow(const Char* first, const Char* last, char otherwise, char* out) const {
        while (first != last) *out++ = do_narrow(*first++, otherwise);
        return last;
    }
};

}  // namespace detail

inline namespace __minicpp {

template <class Char>
class ctype : public detail::character_conversions<Char> {
    static ctype_base::mask kinds_of(Char character) {
        return unsigned(character) < 128 ? detail::classic_character_table()[character] : 0;
    }

public:
    using mask = ctype_base::mask;
    static inline locale::id id{locale::ctype, detail::classic_facet<ctype>};

    explicit ctype(size_t references = 0) : detail::character_conversions<Char>(references) {}

    bool is(mask kinds, Char character) const { return do_is(kinds, character); }
    const Char* is(const Char* first, const Char* last, mask* out) const { return do_is(first, last, out); }
    const Char* scan_is(mask kinds, const Char* first, const Char* last) const {
        return do_scan_is(kinds, first, last);
    }
    const Char* scan_not(mask kinds, const Char* first, const Char* last) const {
        return do_scan_not(kinds, first, last);
    }

protected:
    virtual bool do_is(mask kinds, Char character) const { return kinds_of(character) & kinds; }
    virtual const Char* do_is(const Char* first, const Char* last, mask* out) const {
        while (first != last) *out++ = kinds_of(*first++);
        return last;
    }
    virtual const Char* do_scan_is(mask kinds, const Char* first, const Char* last) const {
        while (first != last && !is(kinds, *first)) ++first;
        return first;
    }
    virtual const Char* do_scan_not(mask kinds, const Char* first, const Char* last) const {
        while (first != last && is(kinds, *first)) ++first;
        return first;
    }
};

// The narrow facet classifies by a table, which a program may replace.
template <>
class ctype<char> : public detail::character_conversions<char> {
    const mask* kinds_table;
    bool owns_table;

    mask kinds_of(char character) const { return kinds_table[(unsigned char)character]; }

    static const locale::facet* classic() {
        alignas(ctype) static unsigned char storage[sizeof(ctype)];
        static const locale::facet* const facet = ::new ((void*)storage) ctype(nullptr, false, 1);
        return facet;
    }

public:
    static inline locale::id id{locale::ctype, classic};
    static constexpr size_t table_size = 256;

    explicit ctype(const mask* table = nullptr, bool deletes_table = false, size_t references = 0)
        : character_conversions(references), kinds_table(table ? table : classic_table()),
          owns_table(table && deletes_table) {}

    const mask* table() const noexcept { return kinds_table; }
    static const mask* classic_table() noexcept { return detail::classic_character_table(); }

    bool is(mask kinds, char character) const { return kinds_of(character) & kinds; }
    const char* is(const char* first, const char* last, mask* out) const {
        while (first != last) *out++ = kinds_of(*first++);
        return last;
    }
    const char* scan_is(mask kinds, const char* first, const char* last) const {
        while (first != last && !is(kinds, *first)) ++first;
        return first;
    }
    const char* scan_not(mask kinds, const char* first, const char* last) const {
        while (first != last && is(kinds, *first)) ++first;
        return first;
    }

protected:
    ~ctype() override {
        if (owns_table) delete[] kinds_table;
    }
};

template <class Char>
class ctype_byname : public ctype<Char> {
public:
    explicit ctype_byname(const char* name) { detail::check_locale_name(name); }
    explicit ctype_byname(const string& name) : ctype_byname(name.c_str()) {}
};

}  // namespace __minicpp

template <class Char>
bool isspace(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::space, character);
}
template <class Char>
bool isprint(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::print, character);
}
template <class Char>
bool iscntrl(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::cntrl, character);
}
template <class Char>
bool isupper(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::upper, character);
}
template <class Char>
bool islower(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::lower, character);
}
template <class Char>
bool isalpha(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::alpha, character);
}
template <class Char>
bool isdigit(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::digit, character);
}
template <class Char>
bool ispunct(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::punct, character);
}
template <class Char>
bool isxdigit(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::xdigit, character);
}
template <class Char>
bool isalnum(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::alnum, character);
}
template <class Char>
bool isgraph(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::graph, character);
}
template <class Char>
bool isblank(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).is(ctype_base::blank, character);
}
template <class Char>
Char toupper(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).toupper(character);
}
template <class Char>
Char tolower(Char character, const locale& loc) {
    return std::use_facet<ctype<Char>>(loc).tolower(character);
}

}  // namespace std
