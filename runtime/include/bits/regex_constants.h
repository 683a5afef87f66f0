// The options and errors of regular expressions. The runtime's regex/program.h has the same values.
#pragma once
#include <bits/bitmask.h>
#include <stdexcept>

namespace std {
namespace regex_constants {

enum syntax_option_type : unsigned {};
inline constexpr syntax_option_type icase = syntax_option_type(1 << 0);
inline constexpr syntax_option_type nosubs = syntax_option_type(1 << 1);
inline constexpr syntax_option_type optimize = syntax_option_type(1 << 2);
inline constexpr syntax_option_type collate = syntax_option_type(1 << 3);
inline constexpr syntax_option_type ECMAScript = syntax_option_type(1 << 4);
inline constexpr syntax_option_type basic = syntax_option_type(1 << 5);
inline constexpr syntax_option_type extended = syntax_option_type(1 << 6);
inline constexpr syntax_option_type awk = syntax_option_type(1 << 7);
inline constexpr syntax_option_type grep = syntax_option_type(1 << 8);
inline constexpr syntax_option_type egrep = syntax_option_type(1 << 9);
inline constexpr syntax_option_type multiline = syntax_option_type(1 << 11);

enum match_flag_type : unsigned {};
inline constexpr match_flag_type match_default = match_flag_type(0);
inline constexpr match_flag_type format_default = match_flag_type(0);
inline constexpr match_flag_type match_not_bol = match_flag_type(1 << 0);
inline constexpr match_flag_type match_not_eol = match_flag_type(1 << 1);
inline constexpr match_flag_type match_not_bow = match_flag_type(1 << 2);
inline constexpr match_flag_type match_not_eow = match_flag_type(1 << 3);
inline constexpr match_flag_type match_any = match_flag_type(1 << 4);
inline constexpr match_flag_type match_not_null = match_flag_type(1 << 5);
inline constexpr match_flag_type match_continuous = match_flag_type(1 << 6);
inline constexpr match_flag_type match_prev_avail = match_flag_type(1 << 7);
inline constexpr match_flag_type format_sed = match_flag_type(1 << 8);
inline constexpr match_flag_type format_no_copy = match_flag_type(1 << 9);
inline constexpr match_flag_type format_first_only = match_flag_type(1 << 10);

enum error_type {
    error_collate,
    error_ctype,
    error_escape,
    error_backref,
    error_brack,
    error_paren,
    error_brace,
    error_badbrace,
    error_range,
    error_space,
    error_badrepeat,
    error_complexity,
    error_stack,
};

using std::operator|, std::operator&, std::operator^, std::operator~;
using std::operator|=, std::operator&=, std::operator^=;

}  // namespace regex_constants

namespace detail {
template <> inline constexpr bool is_bitmask<regex_constants::syntax_option_type> = true;
template <> inline constexpr bool is_bitmask<regex_constants::match_flag_type> = true;

using match_flags = regex_constants::match_flag_type;
const char* describe_regex_error(regex_constants::error_type) noexcept asm("__minicpp_describe_regex_error");
}  // namespace detail

inline namespace __minicpp {

class regex_error : public runtime_error {
    regex_constants::error_type code_;

public:
    explicit regex_error(regex_constants::error_type code)
        : runtime_error(detail::describe_regex_error(code)), code_(code) {}
    regex_constants::error_type code() const noexcept { return code_; }
};

}  // namespace __minicpp
}  // namespace std
