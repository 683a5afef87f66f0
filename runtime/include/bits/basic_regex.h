// A compiled regular expression. The runtime compiles and runs it, so that a build pays for neither.
#pragma once
#include <bits/regex_constants.h>
#include <bits/regex_traits.h>

namespace std {
namespace detail {

// A program's own traits, as the runtime sees them while it compiles a pattern.
struct erased_regex_traits {
    unsigned (*translate)(const erased_regex_traits* self, unsigned character, bool ignores_case);
    bool (*list_class)(const erased_regex_traits* self, const char* name, bool ignores_case, bool* members);
};

template <class Traits>
struct own_regex_traits : erased_regex_traits {
    using Char = typename Traits::char_type;
    Traits traits;

    explicit own_regex_traits(const locale& chosen) : erased_regex_traits{translate_one, list_members} {
        traits.imbue(chosen);
    }

    static unsigned translate_one(const erased_regex_traits* self, unsigned character, bool ignores_case) {
        const Traits& traits = static_cast<const own_regex_traits*>(self)->traits;
        Char given = Char(character);
        return make_unsigned_t<Char>(ignores_case ? traits.translate_nocase(given) : traits.translate(given));
    }
    static bool list_members(const erased_regex_traits* self, const char* name, bool ignores_case, bool* members) {
        const Traits& traits = static_cast<const own_regex_traits*>(self)->traits;
        const basic_string<Char> text(name, name + __builtin_strlen(name));
        auto mask = traits.lookup_classname(text.data(), text.data() + text.size(), ignores_case);
        if (mask == decltype(mask)()) return false;
        for (int character = 0; character < 256; ++character) members[character] = traits.isctype(Char(character), mask);
        return true;
    }
};

// The start of the runtime's struct. Copies of a regex share it.
struct regex_program {
    int group_count;

    static regex_program* compile(const void* pattern, size_t size, size_t width, unsigned options,
                                  const erased_regex_traits* traits) asm("__minicpp_regex_compile");
    static regex_program* share(regex_program*) noexcept asm("__minicpp_regex_share");
    static void release(regex_program*) noexcept asm("__minicpp_regex_release");
    // `groups` gets the start and the end of each group. An end of -1 means that the group took no part.
    static bool search(const regex_program*, const void* text, size_t size, unsigned flags, bool must_reach_end,
                       long* groups) asm("__minicpp_regex_search");
};

struct regex_access;

}  // namespace detail

inline namespace __minicpp {

template <class Char, class Traits = regex_traits<Char>>
class basic_regex {
    friend detail::regex_access;

    detail::regex_program* program = nullptr;
    regex_constants::syntax_option_type options = regex_constants::ECMAScript;
    locale loc;

    void compile(const Char* pattern, size_t size) {
        if constexpr (__is_same(Traits, regex_traits<Char>)) {
            program = detail::regex_program::compile(pattern, size, sizeof(Char), options, nullptr);
        } else {
            detail::own_regex_traits<Traits> traits(loc);
            program = detail::regex_program::compile(pattern, size, sizeof(Char), options, &traits);
        }
    }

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
    basic_regex(const Char* pattern, size_t size, flag_type flags = ECMAScript) : options(flags) {
        compile(pattern, size);
    }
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

}  // namespace __minicpp

using regex = basic_regex<char>;
using wregex = basic_regex<wchar_t>;

}  // namespace std
