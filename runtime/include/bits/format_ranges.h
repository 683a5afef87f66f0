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

template <class Char>
constexpr basic_string_view<Char> punctuation(const char* narrow, const wchar_t* wide) noexcept {
    if constexpr (__is_same(Char, char)) return narrow;
    else return wide;
}

// What stands around and between the elements.
template <class Char>
class format_punctuation {
protected:
    format_specification padding;
    basic_string_view<Char> opening, separator = detail::punctuation<Char>(", ", L", "), closing;

    // `both` has the two brackets.
    constexpr void use_brackets(const char* both, const wchar_t* wide) noexcept {
        opening = detail::punctuation<Char>(both, wide).substr(0, 1);
        closing = detail::punctuation<Char>(both, wide).substr(1);
    }
    // An element with no specification of its own shows its quotes.
    template <class Formatter>
    static constexpr void parse_element(Formatter& element, basic_format_parse_context<Char>& context,
                                        bool has_specification) {
        context.advance_to(element.parse(context));
        if constexpr (requires { element.set_debug_format(); }) {
            if (!has_specification) element.set_debug_format();
        }
    }

public:
    constexpr void set_separator(basic_string_view<Char> text) noexcept { separator = text; }
    constexpr void set_brackets(basic_string_view<Char> open, basic_string_view<Char> close) noexcept {
        opening = open;
        closing = close;
    }
};

template <class Char, class Indices, class... Types> class tuple_formatter;
template <class Char, size_t... I, class... Types>
class tuple_formatter<Char, index_sequence<I...>, Types...> : public format_punctuation<Char> {
    tuple<formatter<__remove_cvref(Types), Char>...> elements;

public:
    constexpr tuple_formatter() { this->use_brackets("()", L"()"); }

    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        format_reader<Char> reader{context};
        reader.padding(this->padding);
        char type = reader.accept(sizeof...(Types) == 2 ? "nm" : "n");
        if (type) this->set_brackets({}, {});
        if (type == 'm') this->set_separator(detail::punctuation<Char>(": ", L": "));
        if (!reader.is_at_end()) detail::bad_format_string("the format specification does not suit a tuple");
        (this->parse_element(std::get<I>(elements), context, false), ...);
        return context.begin();
    }
    template <class Tuple>
    auto format(Tuple&& parts, context_for<Char>& context) const -> decltype(context.out()) {
        size_t start = context.text().size();
        context.text() += this->opening;
        (((I > 0 ? void(context.text() += this->separator) : void()),
          void(std::get<I>(elements).format(std::get<I>(parts), context))),
         ...);
        context.text() += this->closing;
        context.pad(this->padding, start);
        return context.out();
    }
};

}  // namespace detail

template <class Char, formattable<Char> A, formattable<Char> B>
struct formatter<pair<A, B>, Char> : detail::tuple_formatter<Char, index_sequence<0, 1>, A, B> {};
template <detail::format_character Char, formattable<Char>... Types>
struct formatter<tuple<Types...>, Char> : detail::tuple_formatter<Char, index_sequence_for<Types...>, Types...> {};

template <class T, class Char = char> requires(same_as<__remove_cvref(T), T> && formattable<T, Char>)
class range_formatter : public detail::format_punctuation<Char> {
    formatter<T, Char> element;

    constexpr void show_as_map() {
        this->use_brackets("{}", L"{}");
        if constexpr (detail::is_couple<T>) {
            element.set_brackets({}, {});
            element.set_separator(detail::punctuation<Char>(": ", L": "));
        }
    }

public:
    constexpr range_formatter() { this->use_brackets("[]", L"[]"); }
    constexpr explicit range_formatter(range_format kind) : range_formatter() {
        if (kind == range_format::map) show_as_map();
        if (kind == range_format::set) this->use_brackets("{}", L"{}");
    }

    constexpr formatter<T, Char>& underlying() noexcept { return element; }
    constexpr const formatter<T, Char>& underlying() const noexcept { return element; }

    // [[fill]align][width][n][m | s | ?s][:the elements' specification]
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        detail::format_reader<Char> reader{context};
        reader.padding(this->padding);
        bool is_bare = reader.accept("n");
        char type = reader.accept(detail::is_couple<T> ? "m" : __is_same(T, Char) && !is_bare ? "s?" : "");
        if (type == '?' && !reader.accept("s")) detail::bad_format_string("a range's '?' needs an 's' after it");
        if (type == 'm') show_as_map();
        else this->padding.type = type;
        if (is_bare) this->set_brackets({}, {});
        bool has_specification = !this->padding.type && reader.accept(":");
        if (!has_specification && !reader.is_at_end())
            detail::bad_format_string("the format specification does not suit a range");
        this->parse_element(element, context, has_specification);
        return context.begin();
    }

    template <class R>
    auto format(R&& elements, detail::context_for<Char>& context) const -> decltype(context.out()) {
        if constexpr (__is_same(T, Char)) {
            if (this->padding.type) return format_as_text(elements, context);
        }
        size_t start = context.text().size();
        context.text() += this->opening;
        basic_string_view<Char> before;
        for (auto&& each : elements) {
            context.text() += before;
            element.format(each, context);
            before = this->separator;
        }
        context.text() += this->closing;
        context.pad(this->padding, start);
        return context.out();
    }

private:
    template <class R>
    auto format_as_text(R& characters, detail::context_for<Char>& context) const {
        basic_string<Char> text(from_range, characters);
        context.write(this->padding, detail::to_format_argument<Char>(text));
        return context.out();
    }
};

template <class R> inline constexpr range_format format_kind = detail::default_range_format<R>();

template <ranges::input_range R, class Char>
    requires(!detail::built_in_format<R, Char> && format_kind<R> != range_format::disabled &&
             format_kind<R> < range_format::string && formattable<ranges::range_reference_t<R>, Char>)
struct formatter<R, Char> : range_formatter<__remove_cvref(ranges::range_reference_t<R>), Char> {
    constexpr formatter() : formatter::range_formatter(format_kind<R>) {}
};

template <ranges::input_range R, class Char>
    requires(!detail::built_in_format<R, Char> && format_kind<R> >= range_format::string)
struct formatter<R, Char> {
    constexpr const Char* parse(basic_format_parse_context<Char>& context) {
        const Char* end = text.parse(context);
        if (format_kind<R> == range_format::debug_string) text.set_debug_format();
        return end;
    }
    template <class Characters>
    auto format(Characters&& characters, detail::context_for<Char>& context) const -> decltype(context.out()) {
        return text.format(basic_string<Char>(from_range, characters), context);
    }

private:
    formatter<basic_string<Char>, Char> text;
};

template <detail::format_character Char> struct formatter<detail::bit_reference, Char> : formatter<bool, Char> {};

// A stack or a queue shows its container.
namespace detail {
template <class Adaptor, class Container, class Char>
struct adaptor_formatter {
    range_formatter<typename Container::value_type, Char> elements;

    constexpr const Char* parse(basic_format_parse_context<Char>& context) { return elements.parse(context); }
    auto format(const Adaptor& adaptor, context_for<Char>& context) const -> decltype(context.out()) {
        struct opened : Adaptor {
            using Adaptor::c;
        };
        return elements.format(adaptor.*&opened::c, context);
    }
};
}  // namespace detail

}  // namespace std
#endif
