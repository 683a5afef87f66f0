// <cstddef> without std::byte, a name that programs with `using namespace std` often define themselves.
#pragma once

#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef decltype(nullptr) nullptr_t;
struct max_align_t {
    long long integer;
    long double real;
};

namespace std {

using ::size_t; using ::ptrdiff_t; using ::nullptr_t; using ::max_align_t;

}  // namespace std
