// Reading one digit.
#pragma once

namespace std {
namespace detail {

// 36 for a character that is no digit in any base.
constexpr int digit_value(char digit) noexcept {
    if (digit >= '0' && digit <= '9') return digit - '0';
    return (digit | 0x20) >= 'a' && (digit | 0x20) <= 'z' ? (digit | 0x20) - 'a' + 10 : 36;
}

}  // namespace detail
}  // namespace std
