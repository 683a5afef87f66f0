// The arguments of a call to `format`, and the formatters of the built-in types.
#pragma once
#include <bits/format_parse.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

// The runtime has the same struct.
struct format_argument {
    format_kind kind;
    // A value, or the address of one.
    unsigned long bits;
    // The size of a floating-point type or of a text, or the function that formats a program's own type.
    size_t extra;
};

template <size_t Count>
struct format_argument_store {
    format_argument arguments[Count + 1];
};

}  // namespace detail

inline namespace minicpp {

struct format_args {
    const detail::format_argument* arguments;
    size_t count;

    template <size_t Count>
    format_args(const detail::format_argument_store<Count>& store) noexcept
        : arguments(store.arguments), count(Count) {}
};

// All text is first gathered in a string, so there is one kind of context. The runtime makes it.
template <class Output, class Char>
class basic_format_context {
    string* output_;
    format_args arguments_;

public:
    using char_type = Char;
    using iterator = Output;

    iterator out() const noexcept { return iterator(*output_); }
    void advance_to(iterator) noexcept {}

    // These are for the library's own formatters.
    string& text() const noexcept { return *output_; }
    void write(const detail::format_specification&, const detail::format_argument&) asm("__minicpp_format_write");
    // Pads the text from `start` on as one field.
    void pad(const detail::format_specification&, size_t start) asm("__minicpp_format_pad");
};

}  // namespace minicpp

using format_context = basic_format_context<back_insert_iterator<string>, char>;

// A type without a formatter gets one that cannot be constructed.
template <class T, class Char = char>
struct formatter {
    formatter() = delete;
    formatter(const formatter&) = delete;
};

namespace detail {

template <class T>
inline constexpr format_kind format_kind_of =
    __is_same(T, bool)                                                   ? as_bool
    : __is_same(T, char)                                                 ? as_char
    : __is_integral(T)                                                   ? (__is_signed(T) ? as_signed : as_unsigned)
    : __is_floating_point(T)                                             ? as_floating
    : __is_same(__decay(T), char*) || __is_same(__decay(T), const char*) ? as_text
    : __is_same(T, void*) || __is_same(T, const void*) || __is_same(T, nullptr_t) ? as_pointer
                                                                                  : as_custom;
template <class Traits, class Allocator> inline constexpr format_kind
    format_kind_of<basic_string<char, Traits, Allocator>> = as_text;
template <class Traits> inline constexpr format_kind format_kind_of<basic_string_view<char, Traits>> = as_text;

template <class T> concept built_in_format = format_kind_of<T> != as_custom;

template <class T>
constexpr void check_custom_format(format_parse_context& parse) {
    static_assert(__is_constructible(formatter<T>), "this type needs a specialisation of std::formatter");
    parse.advance_to(formatter<T>().parse(parse));
}

template <class T>
void format_custom(T& value, format_parse_context& parse, format_context& context) {
    formatter<__remove_cv(T)> custom;
    parse.advance_to(custom.parse(parse));
    custom.format(value, context);
}

template <class T>
format_argument to_format_argument(T& value) noexcept {
    constexpr format_kind kind = format_kind_of<__remove_cv(T)>;
    if constexpr (kind <= as_unsigned) {
        static_assert(sizeof(T) <= 8, "not supported by minicpp: std::format of a 128-bit integer");
        return {kind, (unsigned long)value, 0};
    } else if constexpr (kind == as_floating) {
        return {kind, (unsigned long)&value, sizeof(T)};
    } else if constexpr (kind == as_text && __is_class(T)) {
        return {kind, (unsigned long)value.data(), value.size()};
    } else if constexpr (kind != as_custom) {
        return {kind, (unsigned long)(const void*)value, size_t(-1)};
    } else {
        void (*format)(T&, format_parse_context&, format_context&) = format_custom<T>;
        return {kind, (unsigned long)__builtin_addressof(value), (size_t)format};
    }
}

}  // namespace detail

template <detail::built_in_format T>
struct formatter<T, char> {
    constexpr const char* parse(format_parse_context& context) {
        detail::format_reader{context}.standard(specification_, detail::format_kind_of<T>);
        return context.begin();
    }
    format_context::iterator format(const T& value, format_context& context) const {
        context.write(specification_, detail::to_format_argument(value));
        return context.out();
    }
    constexpr void set_debug_format() noexcept
        requires(detail::format_kind_of<T> == detail::as_text || __is_same(T, char)) {
        specification_.type = '?';
    }

private:
    detail::format_specification specification_;
};

template <class T, class Char = char>
concept formattable =
    requires(formatter<__remove_cvref(T), Char>& own, __remove_reference_t(T)& value, format_context& context) {
        requires __is_constructible(formatter<__remove_cvref(T), Char>);
        own.format(value, context);
    };

}  // namespace std
#endif
