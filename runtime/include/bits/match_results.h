// What a regular expression matched: a range for each of its groups.
#pragma once
#include <bits/regex_constants.h>
#include <vector>

namespace std {
namespace detail {
struct regex_access;
}

inline namespace __minicpp {

template <class Iterator>
class sub_match : public pair<Iterator, Iterator> {
public:
    using value_type = detail::value_of<Iterator>;
    using difference_type = detail::difference_of<Iterator>;
    using iterator = Iterator;
    using string_type = basic_string<value_type>;

    bool matched;

    constexpr sub_match() : matched(false) {}

    difference_type length() const { return matched ? std::distance(this->first, this->second) : 0; }
    string_type str() const { return matched ? string_type(this->first, this->second) : string_type(); }
    operator string_type() const { return str(); }
    void swap(sub_match& other) noexcept(is_nothrow_swappable_v<Iterator>) { std::swap(*this, other); }

    int compare(const sub_match& other) const { return str().compare(other.str()); }
    int compare(const value_type* text) const { return str().compare(text); }
    template <class T, class A>
    int compare(const basic_string<value_type, T, A>& text) const {
        return str().compare(0, size_t(-1), text.data(), text.size());
    }

private:
    // A sub_match compares with another, with a string, and with one character.
    int order(const value_type& character) const { return compare(string_type(1, character)); }
    template <class Text, class = decltype(std::declval<const sub_match&>().compare(std::declval<const Text&>()))>
    int order(const Text& text) const {
        return compare(text);
    }
    template <class Text> using if_ordered =
        decltype(std::declval<const sub_match&>().order(std::declval<const Text&>()));
    template <class Text> using if_text = enable_if_t<!__is_base_of(sub_match, Text), if_ordered<Text>>;

public:
    bool operator==(const sub_match& other) const { return compare(other) == 0; }
    bool operator!=(const sub_match& other) const { return compare(other) != 0; }
    bool operator<(const sub_match& other) const { return compare(other) < 0; }
    bool operator>(const sub_match& other) const { return compare(other) > 0; }
    bool operator<=(const sub_match& other) const { return compare(other) <= 0; }
    bool operator>=(const sub_match& other) const { return compare(other) >= 0; }
    template <class Text, if_text<Text> = 0> bool operator==(const Text& text) const { return order(text) == 0; }
    template <class Text, if_text<Text> = 0> bool operator!=(const Text& text) const { return order(text) != 0; }
    template <class Text, if_text<Text> = 0> bool operator<(const Text& text) const { return order(text) < 0; }
    template <class Text, if_text<Text> = 0> bool operator>(const Text& text) const { return order(text) > 0; }
    template <class Text, if_text<Text> = 0> bool operator<=(const Text& text) const { return order(text) <= 0; }
    template <class Text, if_text<Text> = 0> bool operator>=(const Text& text) const { return order(text) >= 0; }
    template <class Text, if_text<Text> = 0>
    friend bool operator==(const Text& text, const sub_match& match) {
        return match == text;
    }
    template <class Text, if_text<Text> = 0>
    friend bool operator!=(const Text& text, const sub_match& match) {
        return match != text;
    }
    template <class Text, if_text<Text> = 0>
    friend bool operator<(const Text& text, const sub_match& match) {
        return match > text;
    }
    template <class Text, if_text<Text> = 0>
    friend bool operator>(const Text& text, const sub_match& match) {
        return match < text;
    }
    template <class Text, if_text<Text> = 0>
    friend bool operator<=(const Text& text, const sub_match& match) {
        return match >= text;
    }
    template <class Text, if_text<Text> = 0>
    friend bool operator>=(const Text& text, const sub_match& match) {
        return match <= text;
    }

    template <class Traits>
    friend basic_ostream<value_type, Traits>& operator<<(basic_ostream<value_type, Traits>& out,
                                                         const sub_match& match) {
        return out << match.str();
    }
};

template <class Iterator, class Allocator = allocator<sub_match<Iterator>>>
class match_results {
    friend detail::regex_access;

    vector<sub_match<Iterator>, Allocator> groups;
    sub_match<Iterator> before, after, unmatched;
    // What positions count from.
    Iterator origin = Iterator();
    bool is_ready = false;

public:
    using value_type = sub_match<Iterator>;
    using const_reference = const value_type&;
    using reference = value_type&;
    using const_iterator = typename vector<value_type, Allocator>::const_iterator;
    using iterator = const_iterator;
    using difference_type = detail::difference_of<Iterator>;
    using size_type = size_t;
    using allocator_type = Allocator;
    using char_type = detail::value_of<Iterator>;
    using string_type = basic_string<char_type>;

    match_results() {}
    explicit match_results(const Allocator& source) : groups(source) {}
    match_results(const match_results& other, const Allocator& source)
        : groups(other.groups, source), before(other.before), after(other.after), unmatched(other.unmatched),
          origin(other.origin), is_ready(other.is_ready) {}

    bool ready() const noexcept { return is_ready; }
    size_t size() const noexcept { return groups.size(); }
    size_t max_size() const noexcept { return groups.max_size(); }
    bool empty() const noexcept { return groups.empty(); }
    Allocator get_allocator() const noexcept { return groups.get_allocator(); }

    const_reference operator[](size_t group) const { return group < size() ? groups[group] : unmatched; }
    difference_type length(size_t group = 0) const { return (*this)[group].length(); }
    difference_type position(size_t group = 0) const { return std::distance(origin, (*this)[group].first); }
    string_type str(size_t group = 0) const { return (*this)[group].str(); }
    const_reference prefix() const { return before; }
    const_reference suffix() const { return after; }

    const_iterator begin() const noexcept { return groups.begin(); }
    const_iterator end() const noexcept { return groups.end(); }
    const_iterator cbegin() const noexcept { return begin(); }
    const_iterator cend() const noexcept { return end(); }

    template <class Output>
    Output format(Output out, const char_type* first, const char_type* last, detail::match_flags flags = {}) const {
        bool is_sed = unsigned(flags) & unsigned(regex_constants::format_sed);
        while (first != last) {
            if (const value_type* part = is_sed ? read_sed_reference(first, last) : read_reference(first, last)) {
                if (part->matched) out = std::copy(part->first, part->second, out);
            } else {
                *out = *first++;
                ++out;
            }
        }
        return out;
    }
    template <class Output, class T, class A>
    Output format(Output out, const basic_string<char_type, T, A>& pattern, detail::match_flags flags = {}) const {
        return format(out, pattern.data(), pattern.data() + pattern.size(), flags);
    }
    template <class T, class A>
    basic_string<char_type, T, A> format(const basic_string<char_type, T, A>& pattern,
                                         detail::match_flags flags = {}) const {
        basic_string<char_type, T, A> text;
        format(std::back_inserter(text), pattern, flags);
        return text;
    }
    string_type format(const char_type* pattern, detail::match_flags flags = {}) const {
        return format(string_type(pattern), flags);
    }

    void swap(match_results& other) noexcept { std::swap(*this, other); }

    bool operator==(const match_results& other) const {
        if (is_ready != other.is_ready || groups != other.groups) return false;
        return empty() || (before == other.before && after == other.after);
    }
    bool operator!=(const match_results& other) const { return !(*this == other); }

private:
    static bool is_digit(char_type character) { return character >= '0' && character <= '9'; }

    // Each of these reads a reference to a part of the match. Or it yields null, and `next` is a character to copy.
    const value_type* read_reference(const char_type*& next, const char_type* last) const {
        if (*next != '$' || next + 1 == last) return nullptr;
        char_type kind = next[1];
        if (kind == '$') ++next;
        if (kind != '&' && kind != '`' && kind != '\'' && !is_digit(kind)) return nullptr;
        next += 2;
        if (!is_digit(kind)) return kind == '`' ? &before : kind == '\'' ? &after : &(*this)[0];
        return &(*this)[next != last && is_digit(*next) ? (kind - '0') * 10 + (*next++ - '0') : kind - '0'];
    }
    const value_type* read_sed_reference(const char_type*& next, const char_type* last) const {
        if (*next == '&') return ++next, &(*this)[0];
        if (*next != '\\' || next + 1 == last || !is_digit(*++next)) return nullptr;
        return &(*this)[*next++ - '0'];
    }
};

}  // namespace __minicpp

using csub_match = sub_match<const char*>;
using wcsub_match = sub_match<const wchar_t*>;
using ssub_match = sub_match<string::const_iterator>;
using wssub_match = sub_match<wstring::const_iterator>;

using cmatch = match_results<const char*>;
using wcmatch = match_results<const wchar_t*>;
using smatch = match_results<string::const_iterator>;
using wsmatch = match_results<wstring::const_iterator>;

namespace pmr {
template <class Iterator> using match_results =
    std::match_results<Iterator, polymorphic_allocator<sub_match<Iterator>>>;
using cmatch = match_results<const char*>;
using wcmatch = match_results<const wchar_t*>;
using smatch = match_results<std::string::const_iterator>;
using wsmatch = match_results<std::wstring::const_iterator>;
}  // namespace pmr

#if __cplusplus >= 202002L
template <class Iterator, class Text>
    requires requires(const sub_match<Iterator>& match, const Text& text) { match.operator<(text); }
strong_ordering operator<=>(const sub_match<Iterator>& match, const Text& text) {
    return (match > text) <=> (match < text);
}
#endif

}  // namespace std
