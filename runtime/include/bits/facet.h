// What the standard facets share.
#pragma once
#include <bits/digit_value.h>
#include <ios>

namespace std::detail {

// The classic locale's facet of one kind. It is made when it is first asked for, and never ends.
template <class Facet>
const locale::facet* classic_facet() {
    struct lasting : Facet {
        lasting() : Facet(1) {}
    };
    alignas(lasting) static unsigned char storage[sizeof(lasting)];
    static const locale::facet* const facet = ::new ((void*)storage) lasting;
    return facet;
}

// A facet of a named locale. Only the classic one has a name here.
template <class Facet>
class named_facet : public Facet {
public:
    explicit named_facet(const char* name, size_t references = 0) : Facet(references) {
        detail::check_locale_name(name);
    }
    explicit named_facet(const string& name, size_t references = 0) : named_facet(name.c_str(), references) {}
};

template <class Char> basic_string<Char> widened(const char* text) {
    return basic_string<Char>(text, text + char_traits<char>::length(text));
}

// Writes `text` as a field of the stream's width. Internal padding goes after the first `prefix` characters.
template <class Output, class Char>
Output put_padded(Output out, ios_base& stream, Char fill, const basic_string<Char>& text, size_t prefix) {
    int adjustment = int(stream.flags()) & int(ios_base::adjustfield);
    size_t cut = adjustment == ios_base::left ? text.size() : adjustment == ios_base::internal ? prefix : 0;
    out = std::copy(text.data(), text.data() + cut, out);
    out = std::fill_n(out, stream.width(0) - streamsize(text.size()), fill);
    return std::copy(text.data() + cut, text.data() + text.size(), out);
}

// Whether a separator belongs before the last `digits` digits of a number.
bool starts_group(const string& grouping, size_t digits) noexcept asm("__minicpp_starts_group");
// `sizes` has the number of digits in each group that was read, from the left.
bool fits_grouping(const string& grouping, const string& sizes) noexcept asm("__minicpp_fits_grouping");

// Of some names, reads the longest that the input starts with. Yields its index, or -1.
template <class Input, class Name, class Same>
int read_keyword(Input& in, Input end, const Name* names, int count, Same same) {
    unsigned long candidates = (1UL << count) - 1;
    for (size_t length = 0;; ++length, (void)++in) {
        int whole = -1;
        unsigned long longer = 0;
        for (int index = count - 1; index >= 0; --index) {
            if (!(candidates >> index & 1)) continue;
            if (names[index].size() == length) whole = index;
            else if (in != end && same(names[index][length], *in)) longer |= 1UL << index;
        }
        if (!longer) return whole;
        candidates = longer;
    }
}

}  // namespace std::detail
