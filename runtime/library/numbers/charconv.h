/* Numbers to text as std::to_chars writes them, which std::format builds on. */
#pragma once

#include "runtime.h"

/* std::chars_format, and the overloads that take none. */
typedef enum Notation {
    SHORTER_NOTATION,
    SCIENTIFIC_NOTATION,
    FIXED_NOTATION,
    GENERAL_NOTATION,
    HEX_NOTATION
} Notation;

/* Each writes at most `room` bytes, with no terminator, and returns the size of the whole text. */
size_t __minicpp_integer_to_chars(char *to, size_t room, uint64_t size, bool is_negative, int base);

/* `type_size` is the size of the type that `value` had. A negative precision asks for the fewest digits that read back
 * as the same value. */
size_t __minicpp_float_to_chars(char *to, size_t room, long double value, size_t type_size, Notation notation,
                                int precision);
