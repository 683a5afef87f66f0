// Throws the standard exceptions from the C runtime, so that a caller needs neither their classes nor cleanups.
#pragma once

namespace std::detail {

// `format` and what follows are as for printf.
[[noreturn]] void throw_out_of_range(const char* format, ...) asm("__minicpp_throw_out_of_range");
[[noreturn]] void throw_logic_error(const char* what) asm("__minicpp_throw_logic_error");
[[noreturn]] void throw_length_error(const char* what) asm("__minicpp_throw_length_error");
[[noreturn]] void throw_invalid_argument(const char* what) asm("__minicpp_throw_invalid_argument");
[[noreturn]] void throw_runtime_error(const char* what) asm("__minicpp_throw_runtime_error");
[[noreturn]] void throw_overflow_error(const char* what) asm("__minicpp_throw_overflow_error");
[[noreturn]] void throw_bad_alloc() asm("__minicpp_throw_bad_alloc");
[[noreturn]] void throw_bad_array_new_length() asm("__cxa_throw_bad_array_new_length");

}  // namespace std::detail
