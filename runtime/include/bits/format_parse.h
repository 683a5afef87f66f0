// Reading format specifications. It is constexpr so that a format string can be checked as the program is built; the
// runtime's format.c reads those of the built-in types again when it runs.
#pragma once
#include <stdexcept>
#include <string>

#if __cplusplus >= 202002L
namespace std {

inline namespace __minicpp {
class format_error : public runtime_error {
public:
    explicit format_error(const char* what) : runtime_error(what) {}
    explicit format_error(const string& what) : runtime_error(what) {}
};
}  // namespace __minicpp

namespace detail {

// In a constant expression, reaching this refuses the program.
[[noreturn]] void bad_format_string(const char* reason) asm("__minicpp_throw_format_error");

enum format_kind { as_bool, as_char, as_signed, as_unsigned, as_floating, as_text, as_pointer, as_custom };

// The runtime has the same two structs.
struct format_amount {
    int value = 0;
    enum { absent, literal, from_argument } source = absent;
};
struct format_specification {
    format_amount width, precision;
    char fill[5] = " ";  // One character of UTF-8.
    char align = 0, sign = 0, type = 0;
    bool is_alternate = false, pads_with_zeros = false, is_localized = false;
};

template <class Char> struct format_reader;

}  // namespace detail

inline namespace __minicpp {

template <class Char>
class basic_format_parse_context {
    friend detail::format_reader<Char>;

    const Char *next_, *end_;
    long next_index_ = 0;  // -1 once an argument has been numbered.
    // These are known only while a format string is being checked.
    const detail::format_kind* kinds_ = nullptr;
    size_t count_ = 0;

    constexpr size_t existing(size_t index) const {
        if (__builtin_is_constant_evaluated() && index >= count_)
            detail::bad_format_string("there are too few arguments");
        return index;
    }

public:
    using char_type = Char;
    using iterator = const Char*;
    using const_iterator = const Char*;

    constexpr explicit basic_format_parse_context(basic_string_view<Char> text, size_t count = 0) noexcept
        : next_(text.begin()), end_(text.end()), count_(count) {}
    basic_format_parse_context(const basic_format_parse_context&) = delete;
    basic_format_parse_context& operator=(const basic_format_parse_context&) = delete;

    constexpr iterator begin() const noexcept { return next_; }
    constexpr iterator end() const noexcept { return end_; }
    constexpr void advance_to(iterator position) { next_ = position; }

    constexpr size_t next_arg_id() {
        if (next_index_ < 0) detail::bad_format_string("numbered and unnumbered arguments are mixed");
        return existing(next_index_++);
    }
    constexpr void check_arg_id(size_t index) {
        if (next_index_ > 0) detail::bad_format_string("numbered and unnumbered arguments are mixed");
        next_index_ = -1;
        existing(index);
    }
};

}  // namespace __minicpp

using format_parse_context = basic_format_parse_context<char>;
using wformat_parse_context = basic_format_parse_context<wchar_t>;

namespace detail {

constexpr bool is_among(int character, const char* choices) {
    while (*choices && *choices != character) ++choices;
    return *choices != 0;
}

template <class Char>
struct format_reader {
    basic_format_parse_context<Char>& context;

    using checker = void (*)(basic_format_parse_context<Char>&);

    constexpr Char peek(long ahead = 0) const {
        return ahead < context.end_ - context.next_ ? context.next_[ahead] : 0;
    }
    constexpr bool is_at_end() const { return context.next_ == context.end_ || *context.next_ == '}'; }
    // Takes the next character if it is one of `choices`.
    constexpr char accept(const char* choices) { return is_among(peek(), choices) ? *context.next_++ : 0; }
    constexpr bool is_at_digit() const { return peek() >= '0' && peek() <= '9'; }

    constexpr int number() {
        long value = 0;
        while (is_at_digit() && value <= 0x7fffffff) value = value * 10 + (*context.next_++ - '0');
        if (value > 0x7fffffff) detail::bad_format_string("a number in the format string is too large");
        return int(value);
    }
    constexpr int argument_index() {
        if (!is_at_digit()) return int(context.next_arg_id());
        int index = accept("0") ? 0 : number();
        context.check_arg_id(index);
        return index;
    }
    constexpr format_amount amount() {
        if (is_at_digit()) return {number(), format_amount::literal};
        if (!accept("{")) return {};
        int index = argument_index();
        if (!accept("}")) detail::bad_format_string("a width or precision lacks its '}'");
        if (context.kinds_ && context.kinds_[index] != as_signed && context.kinds_[index] != as_unsigned) {
            detail::bad_format_string("a width or precision must be an integer");
        }
        return {index, format_amount::from_argument};
    }

    constexpr void fill_and_align(format_specification& specification) {
        long size = 1;
        while (sizeof(Char) == 1 && size < 4 && (peek(size) & 0xc0) == 0x80) ++size;
        if (!is_at_end() && is_among(peek(size), "<^>")) {
            if (peek() == '{') detail::bad_format_string("a brace cannot be the fill character");
            if constexpr (sizeof(Char) == 1) {
                for (long index = 0; index < size; ++index) specification.fill[index] = *context.next_++;
            } else {
                take_wide_fill(specification.fill);
            }
        }
        specification.align = accept("<^>");
    }
    constexpr void take_wide_fill(char* fill) {
        char32_t code = *context.next_++;
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        for (int index = more; index > 0; --index, code >>= 6) fill[index] = char(0x80 | (code & 0x3f));
        fill[0] = char(more == 0 ? code : 0xff80 >> more | code);
    }
    constexpr format_amount width() {
        if (peek() == '0') detail::bad_format_string("a width cannot start with '0'");
        return amount();
    }
    // [[fill]align][width], as ranges, tuples and times have it. A ':' starts the specification of the elements.
    constexpr void padding(format_specification& specification) {
        if (peek() != ':') fill_and_align(specification);
        specification.width = width();
    }

    // [[fill]align][sign][#][0][width][.precision][L][type]
    constexpr void standard(format_specification& specification, format_kind kind) {
        if (is_at_end()) return;
        fill_and_align(specification);
        specification.sign = accept("+- ");
        specification.is_alternate = accept("#");
        specification.pads_with_zeros = accept("0");
        specification.width = width();
        if (accept(".")) {
            specification.precision = amount();
            if (specification.precision.source == format_amount::absent)
                detail::bad_format_string("'.' lacks its precision");
            if (kind != as_floating && kind != as_text)
                detail::bad_format_string("only a floating-point number or a text has a precision");
        }
        specification.is_localized = accept("L");
        if (specification.is_localized && kind >= as_text) detail::bad_format_string("'L' suits only numbers");
        const char* const types[] = {"sbBdoxX", "c?bBdoxX", "cbBdoxX", "cbBdoxX", "aAeEfFgG", "s?", "pP"};
        specification.type = accept(types[kind]);
        if (!is_at_end()) detail::bad_format_string("the format specification does not suit the argument");
        bool is_text =
            is_among(specification.type, "sc?") || (!specification.type && (kind <= as_char || kind == as_text));
        if (kind == as_pointer && (specification.sign || specification.is_alternate))
            detail::bad_format_string("a sign and '#' suit only numbers");
        if (is_text && (specification.sign || specification.is_alternate || specification.pads_with_zeros)) {
            detail::bad_format_string("a sign, '#' and '0' suit only numbers");
        }
    }

    // Moves into the next field, if there is one. The plain text before it goes to `output`, unless that is null.
    template <class Output = nullptr_t>
    constexpr bool find_field(Output output = nullptr) {
        while (context.next_ != context.end_) {
            Char character = *context.next_++;
            if (character == '{' || character == '}') {
                if (peek() == character) ++context.next_;
                else if (character == '{') return true;
                else detail::bad_format_string("a '}' lacks its '{'");
            }
            if constexpr (__is_pointer(Output)) output->push_back(character);
        }
        return false;
    }
    constexpr int open_field() {
        int index = argument_index();
        if (!accept(":") && peek() != '}') detail::bad_format_string("a '{' lacks its '}'");
        return index;
    }
    constexpr void close_field() {
        if (!accept("}")) detail::bad_format_string("a format specification is invalid or lacks its '}'");
    }

    // `checkers` has a function for each argument of the kind `as_custom`.
    constexpr void check_string(const format_kind* kinds, const checker* checkers) {
        context.kinds_ = kinds;
        while (find_field()) {
            int index = open_field();
            format_specification unused;
            if (kinds[index] == as_custom) checkers[index](context);
            else standard(unused, kinds[index]);
            close_field();
        }
    }
};

}  // namespace detail

}  // namespace std
#endif
