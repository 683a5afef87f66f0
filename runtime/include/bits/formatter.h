// The formatters of the built-in types, and how a value becomes an argument of `format`.
#pragma once
#include <bits/format_arguments.h>

#if __cplusplus >= 202002L
namespace std {

// A type without a formatter gets one that cannot be constructed.
template <class T, class Char>
struct formatter {
    formatter() = delete;
    formatter(const formatter&) = delete;
    formatter& operator=(const formatter&) = delete;
};

namespace detail {

template <class Char> using context_for = basic_format_context<back_insert_iterator<basic_string<Char>>, Char>;
template <class Char> concept format_character = __is_same(Char, char) || __is_same(Char, wchar_t);

template <class T>
concept other_character =
    __is_same(T, wchar_t) || __is_same(T, char8_t) || __is_same(T, char16_t) || __is_same(T, char32_t);

template <class T, class Char>
inline constexpr format_kind format_kind_of =
    __is_same(T, bool)                                                   ? as_bool
    : __is_same(T, char) || __is_same(T, Char)                           ? as_char
    : other_character<T>                                                 ? as_custom
    : __is_integral(T)                                                   ? (__is_signed(T) ? as_signed : as_unsigned)
    : __is_floating_point(T)                                             ? as_floating
    : __is_same(__decay(T), Char*) || __is_same(__decay(T), const Char*) ? as_text
    : __is_same(T, void*) || __is_same(T, const void*) || __is_same(T, nullptr_t) ? as_pointer
                                                                                  : as_custom;
template <class Char, class Traits, class Allocator>
inline constexpr format_kind format_kind_of<basic_string<Char, Traits, Allocator>, Char> = as_text;
template <class Char, class Traits>
inline constexpr format_kind format_kind_of<basic_string_view<Char, Traits>, Char> = as_text;

template <class T, class Char> concept built_in_format = format_kind_of<T, Char> != as_custom;

template <class T, class Char>
constexpr void check_custom_format(basic_format_parse_context<Char>& parse) {
    if constexpr (__is_constructible(formatter<T, Char>)) parse.advance_to(formatter<T, Char>().parse(parse));
}

template <class T, class Char>
void format_custom(T& value, basic_format_parse_context<Char>& parse, context_for<Char>& context) {
    using Formatter = formatter<__remove_cv(T), Char>;
    static_assert(__is_constructible(Formatter), "this type needs a specialisation of std::formatter");
    if constexpr (__is_constructible(Formatter)) {
        Formatter custom;
        parse.advance_to(custom.parse(parse));
        custom.format(value, context);
    }
}

template <class Char, class T>
format_argument to_format_argument(T& value) noexcept {
    constexpr format_kind kind = format_kind_of<__remove_cv(T), Char>;
    if constexpr (checked && kind <= as_floating && sizeof(T) <= sizeof(long)) detail::check_printed(long(value != 0));
    if constexpr (checked && kind == as_text && __is_class(T)) detail::check_text(value.data(), value.size(), sizeof(Char));
    if constexpr (kind == as_char) {
        return {kind, make_unsigned_t<__remove_cv(T)>(value), sizeof(T)};
    } else if constexpr (kind <= as_unsigned && sizeof(T) <= sizeof(long)) {
        return {kind, (unsigned long)value, sizeof(T)};
    } else if constexpr (kind <= as_floating) {
        return {kind, (unsigned long)&value, sizeof(T)};
    } else if constexpr (kind == as_text && __is_class(T)) {
        return {kind, (unsigned long)value.data(), value.size()};
    } else if constexpr (kind != as_custom) {
        return {kind, (unsigned long)(const void*)value, size_t(-1)};
    } else {
        return {kind, (unsigned long)__builtin_addressof(value), (size_t)&format_custom<T, Char>};
    }
}

}  // namespace detail

template <class T, detail::format_character Char> requires detail::built_in_format<T, Char>
struct formatter<T, Char> {
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        detail::format_reader<Char>{context}.standard(specification_, detail::format_kind_of<T, Char>);
        return context.begin();
    }
    back_insert_iterator<basic_string<Char>> format(const T& value, detail::context_for<Char>& context) const {
        context.write(specification_, detail::to_format_argument<Char>(value));
        return context.out();
    }
    constexpr void set_debug_format() noexcept
        requires(detail::format_kind_of<T, Char> == detail::as_text || detail::format_kind_of<T, Char> == detail::as_char) {
        specification_.type = '?';
    }

private:
    detail::format_specification specification_;
};

template <class T, class Char = char>
concept formattable = __is_constructible(formatter<__remove_cvref(T), Char>) &&
                      requires(formatter<__remove_cvref(T), Char>& own, __remove_reference_t(T)& value,
                               basic_format_parse_context<Char>& parse, detail::context_for<Char>& context) {
                          own.parse(parse);
                          static_cast<const formatter<__remove_cvref(T), Char>&>(own).format(value, context);
                      };

}  // namespace std
#endif
