// What a locale means to a regular expression. With these traits, the matcher itself follows the classic locale.
#pragma once
#include <locale>

namespace std {
namespace detail {
// Yields -1 for an unknown name.
int named_character(const char* name) noexcept asm("__minicpp_regex_named_character");
}  // namespace detail

inline namespace __minicpp {

template <class Char>
class regex_traits {
    locale loc;

    static constexpr unsigned underscore = 1 << 16;

    const ctype<Char>& kinds() const { return std::use_facet<ctype<Char>>(loc); }

    template <class Iterator>
    string narrowed(Iterator first, Iterator last) const {
        string name;
        for (; first != last; ++first) name += kinds().narrow(*first, '?');
        return name;
    }

public:
    using char_type = Char;
    using string_type = basic_string<Char>;
    using locale_type = locale;
    using char_class_type = unsigned;

    static size_t length(const Char* text) { return char_traits<Char>::length(text); }
    Char translate(Char character) const { return character; }
    Char translate_nocase(Char character) const { return kinds().tolower(character); }

    template <class Iterator>
    string_type transform(Iterator first, Iterator last) const {
        string_type text(first, last);
        return std::use_facet<collate<Char>>(loc).transform(text.data(), text.data() + text.size());
    }
    template <class Iterator> string_type transform_primary(Iterator first, Iterator last) const {
        return transform(first, last);
    }

    template <class Iterator>
    string_type lookup_collatename(Iterator first, Iterator last) const {
        int character = detail::named_character(narrowed(first, last).c_str());
        return string_type(character >= 0, Char(character));
    }
    template <class Iterator>
    char_class_type lookup_classname(Iterator first, Iterator last, bool ignores_case = false) const {
        using base = ctype_base;
        const pair<const char*, unsigned> classes[] = {
            {"alnum", base::alnum},
            {"alpha", base::alpha},
            {"blank", base::blank},
            {"cntrl", base::cntrl},
            {"digit", base::digit},
            {"d", base::digit},
            {"graph", base::graph},
            {"print", base::print},
            {"punct", base::punct},
            {"s", base::space},
            {"space", base::space},
            {"xdigit", base::xdigit},
            {"w", base::alnum | underscore},
            {"lower", ignores_case ? base::alpha : base::lower},
            {"upper", ignores_case ? base::alpha : base::upper},
        };
        string name = narrowed(first, last);
        for (char& letter : name) letter = std::tolower(letter, locale::classic());
        for (const auto& each : classes) {
            if (name == each.first) return each.second;
        }
        return 0;
    }
    bool isctype(Char character, char_class_type classes) const {
        return kinds().is(ctype_base::mask(classes), character) || (classes & underscore && character == '_');
    }
    int value(Char character, int radix) const {
        int digit = detail::digit_value(kinds().narrow(character, '?'));
        return digit < radix ? digit : -1;
    }

    locale imbue(locale chosen) {
        std::swap(loc, chosen);
        return chosen;
    }
    locale getloc() const { return loc; }
};

}  // namespace __minicpp
}  // namespace std
