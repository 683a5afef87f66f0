// The formatters of ranges, pairs and tuples.
#pragma once
#include <bits/bit_reference.h>
#include <bits/formatter.h>
#include <tuple>

#if __cplusplus >= 202302L
namespace std {

enum class range_format { disabled, map, set, sequence, string, debug_string };

namespace detail {

template <class T> inline constexpr bool is_couple = false;
template <class A, class B> inline constexpr bool is_couple<pair<A, B>> = true;
template <class A, class B> inline constexpr bool is_couple<tuple<A, B>> = true;

template <class R>
constexpr range_format default_range_format() {
    using element = __remove_cvref(ranges::range_reference_t<R>);
    if constexpr (__is_same(element, R)) return range_format::disabled;
    else if constexpr (!requires { typename R::key_type; }) return range_format::sequence;
    else return requires { typename R::mapped_type; } && is_couple<element> ? range_format::map : range_format::set;
}

// What stands around and between the elements.
class format_punctuation {
protected:
    format_specification padding;
    string_view opening, separator = ", ", closing;

    constexpr format_punctuation(string_view open, string_view close) noexcept : opening(open), closing(close) {}

    // An element with no specification of its own shows its quotes.
    template <class Formatter>
    static constexpr void parse_element(Formatter& element, format_parse_context& context, bool has_specification) {
        context.advance_to(element.parse(context));
        if constexpr (requires { element.set_debug_format(); }) {
            if (!has_specification) element.set_debug_format();
        }
    }

public:
    constexpr void set_separator(string_view text) noexcept { separator = text; }
    constexpr void set_brackets(string_view open, string_view close) noexcept { opening = open, closing = close; }
};

template <class Indices, class... Types> class tuple_formatter;
template <size_t... I, class... Types>
class tuple_formatter<index_sequence<I...>, Types...> : public format_punctuation {
    tuple<formatter<__remove_cvref(Types)>...> elements;

public:
    constexpr tuple_formatter() : format_punctuation("(", ")") {}

    constexpr const char* parse(format_parse_context& context) {
        format_reader reader{context};
        reader.padding(padding);
        char type = reader.accept(sizeof...(Types) == 2 ? "nm" : "n");
        if (type) set_brackets("", "");
        if (type == 'm') set_separator(": ");
        if (!reader.is_at_end()) detail::bad_format_string("the format specification does not suit a tuple");
        (parse_element(std::get<I>(elements), context, false), ...);
        return context.begin();
    }
    template <class Tuple>
    format_context::iterator format(Tuple&& parts, format_context& context) const {
        size_t start = context.text().size();
        context.text() += opening;
        ((context.text() += I > 0 ? separator : "", std::get<I>(elements).format(std::get<I>(parts), context)), ...);
        context.text() += closing;
        context.pad(padding, start);
        return context.out();
    }
};

}  // namespace detail

template <formattable A, formattable B> struct formatter<pair<A, B>, char>
    : detail::tuple_formatter<index_sequence<0, 1>, A, B> {};
template <formattable... Types> struct formatter<tuple<Types...>, char>
    : detail::tuple_formatter<index_sequence_for<Types...>, Types...> {};

template <class T, class Char = char>
class range_formatter : public detail::format_punctuation {
    formatter<T, Char> element;

    constexpr void show_as_map() {
        set_brackets("{", "}");
        if constexpr (detail::is_couple<T>) element.set_brackets("", ""), element.set_separator(": ");
    }

public:
    constexpr range_formatter() : format_punctuation("[", "]") {}
    constexpr explicit range_formatter(range_format kind) : range_formatter() {
        if (kind == range_format::map) show_as_map();
        if (kind == range_format::set) set_brackets("{", "}");
        if (kind >= range_format::string) padding.type = kind == range_format::string ? 's' : '?';
    }

    constexpr formatter<T, Char>& underlying() noexcept { return element; }
    constexpr const formatter<T, Char>& underlying() const noexcept { return element; }

    // [[fill]align][width][n][m | s | ?s][:the elements' specification]
    constexpr const char* parse(format_parse_context& context) {
        detail::format_reader reader{context};
        reader.padding(padding);
        bool is_bare = reader.accept("n");
        char type = reader.accept(detail::is_couple<T> ? "m" : __is_same(T, char) ? "s?" : "");
        if (type == 'm') show_as_map();
        else if (type) padding.type = type;
        if (is_bare) set_brackets("", "");
        bool has_specification = (type != '?' || reader.accept("s")) && reader.accept(":");
        if (!has_specification && !reader.is_at_end())
            detail::bad_format_string("the format specification does not suit a range");
        parse_element(element, context, has_specification);
        return context.begin();
    }

    template <class R>
    format_context::iterator format(R&& elements, format_context& context) const {
        if constexpr (__is_same(T, char)) {
            if (padding.type) return format_as_text(elements, context);
        }
        size_t start = context.text().size();
        context.text() += opening;
        string_view before;
        for (auto&& each : elements) {
            context.text() += before;
            element.format(each, context);
            before = separator;
        }
        context.text() += closing;
        context.pad(padding, start);
        return context.out();
    }

private:
    template <class R>
    format_context::iterator format_as_text(R& characters, format_context& context) const {
        string text;
        for (char character : characters) text += character;
        context.write(padding, detail::to_format_argument(text));
        return context.out();
    }
};

template <class R> inline constexpr range_format format_kind = detail::default_range_format<R>();

template <ranges::input_range R>
    requires(!detail::built_in_format<R> && format_kind<R> != range_format::disabled &&
             formattable<ranges::range_reference_t<R>>)
struct formatter<R, char> : range_formatter<__remove_cvref(ranges::range_reference_t<R>)> {
    constexpr formatter() : formatter::range_formatter(format_kind<R>) {}
};

template <>
struct formatter<detail::bit_reference, char> : formatter<bool, char> {};

}  // namespace std
#endif
