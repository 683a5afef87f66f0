// A name in the file system, taken apart and put together by its text alone. The runtime's path.c does that.
#pragma once
#include <iomanip>
#include <utility>

namespace std {
namespace detail {

#if __cplusplus >= 202002L
using utf8_text = basic_string<char8_t>;
#else
using utf8_text = string;
#endif

// Paths are kept as UTF-8. `width` is the size of the other encoding's units.
void append_as_utf8(string& text, const void* source, size_t count, size_t width) asm("__minicpp_append_as_utf8");
void append_from_utf8(void* target, const string& text, size_t width) asm("__minicpp_append_from_utf8");

template <class Iterator>
string path_text(Iterator first, Iterator last) {
    const basic_string<__remove_cv(value_of<Iterator>)> units(first, last);
    string text;
    detail::append_as_utf8(text, units.data(), units.size(), sizeof(units[0]));
    return text;
}

template <class Char>
using if_character = enable_if_t<__is_same(const Char, const char) || __is_same(const Char, const wchar_t) ||
                                     __is_same(const Char, const char8_t) || __is_same(const Char, const char16_t) ||
                                     __is_same(const Char, const char32_t),
                                 string>;

// The source of a path is a string, a view, or an iterator to characters that end with a null one.
template <class Char, class T, class A> string path_text(const basic_string<Char, T, A>& text) {
    return detail::path_text(text.begin(), text.end());
}
template <class Char, class T> string path_text(basic_string_view<Char, T> text) {
    return detail::path_text(text.begin(), text.end());
}
template <class Iterator>
if_character<value_of<Iterator>> path_text(Iterator next) {
    basic_string<__remove_cv(value_of<Iterator>)> units;
    for (__remove_cv(value_of<Iterator>) unit; (unit = *next) != 0; ++next) units += unit;
    return detail::path_text(units);
}
template <class Source> using if_path_source = decltype(detail::path_text(std::declval<const Source&>()));

}  // namespace detail

namespace filesystem {
inline namespace __minicpp {

class path {
    std::string text;

    // The parts that the runtime can find.
    enum part { root_directory_part, relative_path_part, parent_path_part, filename_part, stem_part, extension_part };
    path part_of(part) const asm("__minicpp_path_part");
    bool has(part) const noexcept asm("__minicpp_path_has_part");

public:
    using value_type = char;
    using string_type = std::string;
    static constexpr char preferred_separator = '/';
    enum format { native_format, generic_format, auto_format };
    class iterator;
    using const_iterator = iterator;

    path() noexcept {}
    path(const char* source, format = auto_format) : text(source) {}
    path(const string_type& source, format = auto_format) : text(source) {}
    path(string_type&& source, format = auto_format) noexcept : text(std::move(source)) {}
    template <class Source, enable_if_t<!__is_same(__decay(Source), char*), int> = 0,
              class = detail::if_path_source<Source>>
    path(const Source& source, format = auto_format) : text(detail::path_text(source)) {}
    template <class Iterator, class = detail::if_iterator<Iterator>>
    path(Iterator first, Iterator last, format = auto_format) : text(detail::path_text(first, last)) {}

    template <class... Source> requires __is_constructible(path, Source...)
    path& assign(Source&&... source) {
        return *this = path(static_cast<Source&&>(source)...);
    }
    path& operator/=(const path& other) asm("__minicpp_path_append");
    template <class... Source> requires __is_constructible(path, const Source&...)
    path& append(const Source&... source) { return *this /= path(source...); }
    path& operator+=(const path& other) { return text += other.text, *this; }
    template <class Char, class = detail::if_character<Char>> path& operator+=(Char unit) {
        return concat(&unit, &unit + 1);
    }
    template <class... Source> requires __is_constructible(path, const Source&...)
    path& concat(const Source&... source) { return *this += path(source...); }

    void clear() noexcept { text.clear(); }
    void swap(path& other) noexcept { text.swap(other.text); }
    path& make_preferred() { return *this; }
    path& remove_filename() asm("__minicpp_path_remove_filename");
    path& replace_filename(const path& replacement) { return *this = path(*this).remove_filename() /= replacement; }
    path& replace_extension(const path& replacement = path()) asm("__minicpp_path_replace_extension");

    const string_type& native() const noexcept { return text; }
    const char* c_str() const noexcept { return text.c_str(); }
    operator string_type() const { return text; }

    template <class Char, class Traits = char_traits<Char>, class Allocator = allocator<Char>>
    basic_string<Char, Traits, Allocator> string(const Allocator& source = Allocator()) const {
        basic_string<Char> units;
        detail::append_from_utf8(&units, text, sizeof(Char));
        return {units.data(), units.size(), source};
    }
    std::string string() const { return text; }
    detail::utf8_text u8string() const { return {text.begin(), text.end()}; }
    std::wstring wstring() const { return string<wchar_t>(); }
    std::u16string u16string() const { return string<char16_t>(); }
    std::u32string u32string() const { return string<char32_t>(); }

    // The generic form has no separator twice in a row.
    template <class Char, class Traits = char_traits<Char>, class Allocator = allocator<Char>>
    basic_string<Char, Traits, Allocator> generic_string(const Allocator& source = Allocator()) const {
        return path(generic_string()).string<Char, Traits, Allocator>(source);
    }
    std::string generic_string() const asm("__minicpp_path_generic");
    detail::utf8_text generic_u8string() const { return path(generic_string()).u8string(); }
    std::wstring generic_wstring() const { return generic_string<wchar_t>(); }
    std::u16string generic_u16string() const { return generic_string<char16_t>(); }
    std::u32string generic_u32string() const { return generic_string<char32_t>(); }

    int compare(const path& other) const noexcept asm("__minicpp_path_compare");

    path root_name() const { return path(); }
    path root_path() const { return root_directory(); }
    path root_directory() const { return part_of(root_directory_part); }
    path relative_path() const { return part_of(relative_path_part); }
    path parent_path() const { return part_of(parent_path_part); }
    path filename() const { return part_of(filename_part); }
    path stem() const { return part_of(stem_part); }
    path extension() const { return part_of(extension_part); }

    bool empty() const noexcept { return text.empty(); }
    bool has_root_name() const noexcept { return false; }
    bool has_root_path() const noexcept { return has_root_directory(); }
    bool has_root_directory() const noexcept { return has(root_directory_part); }
    bool has_relative_path() const noexcept { return has(relative_path_part); }
    bool has_parent_path() const noexcept { return has(parent_path_part); }
    bool has_filename() const noexcept { return has(filename_part); }
    bool has_stem() const noexcept { return has(stem_part); }
    bool has_extension() const noexcept { return has(extension_part); }
    bool is_absolute() const noexcept { return has_root_directory(); }
    bool is_relative() const noexcept { return !is_absolute(); }

    path lexically_normal() const asm("__minicpp_path_normal");
    path lexically_relative(const path& base) const asm("__minicpp_path_relative");
    path lexically_proximate(const path& base) const {
        path relative = lexically_relative(base);
        return relative.empty() ? *this : relative;
    }

    iterator begin() const;
    iterator end() const;

    friend bool operator==(const path& a, const path& b) noexcept { return a.compare(b) == 0; }
    friend bool operator!=(const path& a, const path& b) noexcept { return a.compare(b) != 0; }
    friend bool operator<(const path& a, const path& b) noexcept { return a.compare(b) < 0; }
    friend bool operator>(const path& a, const path& b) noexcept { return a.compare(b) > 0; }
    friend bool operator<=(const path& a, const path& b) noexcept { return a.compare(b) <= 0; }
    friend bool operator>=(const path& a, const path& b) noexcept { return a.compare(b) >= 0; }
    friend path operator/(path a, const path& b) { return std::move(a /= b); }

    template <class Char, class Traits>
    friend basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const path& self) {
        return out << std::quoted(self.string<Char, Traits>());
    }
    template <class Char, class Traits>
    friend basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in, path& self) {
        basic_string<Char, Traits> word;
        if (in >> std::quoted(word)) self = word;
        return in;
    }
};

// The runtime has the same struct.
class path::iterator {
    friend path;

    const path* whole = nullptr;
    long start = -1;  // Where the element starts, or -1 at the end.
    path element;

public:
    using iterator_category = bidirectional_iterator_tag;
    using value_type = path;
    using difference_type = ptrdiff_t;
    using pointer = const path*;
    // Each iterator holds its own element, so a reference to that would dangle in a reverse_iterator.
    using reference = path;

    path operator*() const { return element; }
    const path* operator->() const noexcept { return &element; }
    iterator& operator++() asm("__minicpp_path_next");
    iterator& operator--() asm("__minicpp_path_previous");
    iterator operator++(int) { return std::exchange(*this, ++iterator(*this)); }
    iterator operator--(int) { return std::exchange(*this, --iterator(*this)); }

    friend bool operator==(const iterator& a, const iterator& b) noexcept {
        return a.whole == b.whole && a.start == b.start;
    }
    friend bool operator!=(const iterator& a, const iterator& b) noexcept { return !(a == b); }
};

inline path::iterator path::end() const {
    iterator position;
    position.whole = this;
    return position;
}

// To the runtime, the first element comes after the end.
inline path::iterator path::begin() const { return ++end(); }

size_t hash_value(const path&) noexcept asm("__minicpp_path_hash");
inline void swap(path& a, path& b) noexcept { a.swap(b); }
template <class... Source> path u8path(const Source&... source) { return path(source...); }

#if __cplusplus >= 202002L
inline strong_ordering operator<=>(const path& a, const path& b) noexcept { return a.compare(b) <=> 0; }
#endif

}  // namespace __minicpp
}  // namespace filesystem

template <>
struct hash<filesystem::path> {
    size_t operator()(const filesystem::path& name) const noexcept { return filesystem::hash_value(name); }
};

}  // namespace std
