// A compiled regular expression. The runtime compiles and runs it, so that a build pays for neither.
#pragma once
#include <bits/regex_constants.h>
#include <bits/regex_traits.h>

namespace std {
namespace detail {

// The start of the runtime's struct. Copies of a regex share it.
struct regex_program {
    int group_count;

    static regex_program* compile(const void* pattern, size_t size, size_t width,
                                  unsigned options) asm("__minicpp_regex_compile");
    static regex_program* share(regex_program*) noexcept asm("__minicpp_regex_share");
    static void release(regex_program*) noexcept asm("__minicpp_regex_release");
    // `groups` gets the start and the end of each group. An end of -1 means that the group took no part.
    static bool search(const regex_program*, const void* text, size_t size, unsigned flags, bool must_reach_end,
                       long* groups) asm("__minicpp_regex_search");
};

struct regex_access;

}  // namespace detail

inline namespace minicpp {

template <class Char, class Traits = regex_traits<Char>>
class basic_regex {
    static_assert(__is_same(Traits, regex_traits<Char>), "not supported by minicpp: a regex with its own traits");
    friend detail::regex_access;

    detail::regex_program* program = nullptr;
    regex_constants::syntax_option_type options = regex_constants::ECMAScript;
    locale loc;

public:
    using value_type = Char;
    using traits_type = Traits;
    using string_type = basic_string<Char>;
    using flag_type = regex_constants::syntax_option_type;
    using locale_type = locale;

    static constexpr flag_type icase = regex_constants::icase;
    static constexpr flag_type nosubs = regex_constants::nosubs;
    static constexpr flag_type optimize = regex_constants::optimize;
    static constexpr flag_type collate = regex_constants::collate;
    static constexpr flag_type ECMAScript = regex_constants::ECMAScript;
    static constexpr flag_type basic = regex_constants::basic;
    static constexpr flag_type extended = regex_constants::extended;
    static constexpr flag_type awk = regex_constants::awk;
    static constexpr flag_type grep = regex_constants::grep;
    static constexpr flag_type egrep = regex_constants::egrep;
    static constexpr flag_type multiline = regex_constants::multiline;

    basic_regex() noexcept {}
    basic_regex(const Char* pattern, size_t size, flag_type flags = ECMAScript)
        : program(detail::regex_program::compile(pattern, size, sizeof(Char), flags)), options(flags) {}
    explicit basic_regex(const Char* pattern, flag_type flags = ECMAScript)
        : basic_regex(pattern, char_traits<Char>::length(pattern), flags) {}
    template <class T, class A>
    explicit basic_regex(const basic_string<Char, T, A>& pattern, flag_type flags = ECMAScript)
        : basic_regex(pattern.data(), pattern.size(), flags) {}
    template <class Iterator, class = detail::if_iterator<Iterator>>
    basic_regex(Iterator first, Iterator last, flag_type flags = ECMAScript)
        : basic_regex(string_type(first, last), flags) {}
    basic_regex(initializer_list<Char> pattern, flag_type flags = ECMAScript)
        : basic_regex(pattern.begin(), pattern.size(), flags) {}
    basic_regex(const basic_regex& other) noexcept
        : program(detail::regex_program::share(other.program)), options(other.options), loc(other.loc) {}
    ~basic_regex() { detail::regex_program::release(program); }

    basic_regex& operator=(const basic_regex& other) noexcept {
        basic_regex(other).swap(*this);
        return *this;
    }
    basic_regex& operator=(const Char* pattern) { return assign(pattern); }
    basic_regex& operator=(initializer_list<Char> pattern) { return assign(pattern); }
    template <class T, class A> basic_regex& operator=(const basic_string<Char, T, A>& pattern) {
        return assign(pattern);
    }

    // It takes what a constructor takes.
    template <class... Args> basic_regex& assign(const Args&... args) { return *this = basic_regex(args...); }
    basic_regex& assign(initializer_list<Char> pattern, flag_type flags = ECMAScript) {
        return *this = basic_regex(pattern, flags);
    }

    unsigned mark_count() const noexcept { return program ? program->group_count - 1 : 0; }
    flag_type flags() const noexcept { return options; }

    // Afterwards the regex matches nothing, until it is assigned to.
    locale imbue(locale chosen) {
        detail::regex_program::release(program);
        program = nullptr;
        std::swap(loc, chosen);
        return chosen;
    }
    locale getloc() const { return loc; }
    void swap(basic_regex& other) noexcept {
        std::swap(program, other.program);
        std::swap(options, other.options);
        std::swap(loc, other.loc);
    }
};

template <class Iterator, class = detail::if_iterator<Iterator>>
basic_regex(Iterator, Iterator, regex_constants::syntax_option_type = {}) -> basic_regex<detail::value_of<Iterator>>;

}  // namespace minicpp

using regex = basic_regex<char>;
using wregex = basic_regex<wchar_t>;

}  // namespace std
