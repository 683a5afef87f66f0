// glibc's report of a failed assertion.
#pragma once

extern "C" {
[[noreturn]] void __assert_fail(const char* condition, const char* file, unsigned line, const char* function) noexcept;
}
