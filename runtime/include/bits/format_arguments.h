// The arguments of a call to `format`, and the context in which they are written.
#pragma once
#include <bits/format_parse.h>
#include <bits/locale.h>
#include <bits/monostate.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

// The runtime has the same struct.
struct format_argument {
    format_kind kind;
    // A value, or the address of one.
    unsigned long bits;
    // The size of a number's type or of a text, or the function that formats a program's own type.
    size_t extra;
};

template <class Context, size_t Count>
struct format_argument_store {
    format_argument arguments[Count + 1];
};

}  // namespace detail

template <class T, class Char = char> struct formatter;

inline namespace __minicpp {
template <class Output, class Char> class basic_format_context;
}

using format_context = basic_format_context<back_insert_iterator<string>, char>;
using wformat_context = basic_format_context<back_insert_iterator<wstring>, wchar_t>;

inline namespace __minicpp {

template <class Context>
class basic_format_arg {
    using Char = typename Context::char_type;

    const detail::format_argument* held = nullptr;

    template <class T> T stored() const noexcept { return *reinterpret_cast<const T*>(held->bits); }

public:
    class handle {
        detail::format_argument custom;

    public:
        explicit handle(const detail::format_argument& argument) noexcept : custom(argument) {}
        void format(basic_format_parse_context<Char>& parse, Context& context) const {
            using function = void(const void*, basic_format_parse_context<Char>&, Context&);
            reinterpret_cast<function*>(custom.extra)(reinterpret_cast<const void*>(custom.bits), parse, context);
        }
    };

    basic_format_arg() noexcept {}
    explicit basic_format_arg(const detail::format_argument* argument) noexcept : held(argument) {}

    explicit operator bool() const noexcept { return held != nullptr; }

    template <class Visitor>
    decltype(auto) visit(Visitor&& visitor) const {
        auto call = [&](auto value) -> decltype(auto) { return static_cast<Visitor&&>(visitor)(value); };
        if (!held) return call(monostate());
        auto [kind, bits, extra] = *held;
        switch (kind) {
        case detail::as_bool: return call(bool(bits));
        case detail::as_char: return call(Char(bits));
        case detail::as_signed:
            if (extra > sizeof(long)) return call(stored<__int128>());
            return extra > sizeof(int) ? call((long long)bits) : call(int(bits));
        case detail::as_unsigned:
            if (extra > sizeof(long)) return call(stored<unsigned __int128>());
            return extra > sizeof(int) ? call((unsigned long long)bits) : call(unsigned(bits));
        case detail::as_floating:
            if (extra == sizeof(float)) return call(stored<float>());
            return extra == sizeof(double) ? call(stored<double>()) : call(stored<long double>());
        case detail::as_text:
            if (extra == size_t(-1)) return call(reinterpret_cast<const Char*>(bits));
            return call(basic_string_view<Char>(reinterpret_cast<const Char*>(bits), extra));
        case detail::as_pointer: return call(reinterpret_cast<const void*>(bits));
        default: return call(handle(*held));
        }
    }
};

template <class Context>
struct basic_format_args {
    const detail::format_argument* arguments = nullptr;
    size_t count = 0;

    basic_format_args() noexcept {}
    template <size_t Count>
    basic_format_args(const detail::format_argument_store<Context, Count>& store) noexcept
        : arguments(store.arguments), count(Count) {}

    basic_format_arg<Context> get(size_t index) const noexcept {
        return basic_format_arg<Context>(index < count ? arguments + index : nullptr);
    }
};

// All text is first gathered in a string, so there is one kind of context for each type of character. The runtime has
// the same struct.
template <class Output, class Char>
class basic_format_context {
    basic_string<Char>* output_;
    basic_format_args<basic_format_context> arguments_;
    // Null stands for the global locale.
    const std::locale* locale_;
    size_t character_width_ = sizeof(Char);

public:
    using char_type = Char;
    using iterator = Output;
    template <class T> using formatter_type = formatter<T, Char>;

    basic_format_context(basic_string<Char>& output, basic_format_args<basic_format_context> arguments,
                         const std::locale* chosen) noexcept
        : output_(&output), arguments_(arguments), locale_(chosen) {}
    basic_format_context(const basic_format_context&) = delete;
    basic_format_context& operator=(const basic_format_context&) = delete;

    basic_format_arg<basic_format_context> arg(size_t index) const noexcept { return arguments_.get(index); }
    std::locale locale() const { return locale_ ? *locale_ : std::locale(); }
    iterator out() const noexcept { return iterator(*output_); }
    void advance_to(iterator) noexcept {}

    // These are for the library's own formatters.
    basic_string<Char>& text() const noexcept { return *output_; }
    const detail::format_argument& argument_at(size_t index) const asm("__minicpp_format_argument");
    void write(const detail::format_specification&, const detail::format_argument&) asm("__minicpp_format_write");
    // Pads the text from `start` on as one field.
    void pad(const detail::format_specification&, size_t start) asm("__minicpp_format_pad");
};

}  // namespace __minicpp

using format_args = basic_format_args<format_context>;
using wformat_args = basic_format_args<wformat_context>;

template <class Visitor, class Context>
decltype(auto) visit_format_arg(Visitor&& visitor, basic_format_arg<Context> argument) {
    return argument.visit(static_cast<Visitor&&>(visitor));
}

}  // namespace std
#endif
