// std::byte without its operators, which g++ declares in nearly every header.
#pragma once

namespace std {

enum class byte : unsigned char {};

}  // namespace std
