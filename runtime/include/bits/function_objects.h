// The operators as function objects. The `void` forms take operands of any types.
#pragma once
#include <type_traits>

namespace std {

template <class Argument, class Result>
struct unary_function {
    using argument_type = Argument;
    using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
    using first_argument_type = First;
    using second_argument_type = Second;
    using result_type = Result;
};

template <class T = void>
struct plus : binary_function<T, T, T> {
    constexpr T operator()(const T& a, const T& b) const { return a + b; }
};
template <>
struct plus<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) + static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) + static_cast<B&&>(b)) {
        return static_cast<A&&>(a) + static_cast<B&&>(b);
    }
};

template <class T = void>
struct minus : binary_function<T, T, T> {
    constexpr T operator()(const T& a, const T& b) const { return a - b; }
};
template <>
struct minus<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) - static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) - static_cast<B&&>(b)) {
        return static_cast<A&&>(a) - static_cast<B&&>(b);
    }
};

template <class T = void>
struct multiplies : binary_function<T, T, T> {
    constexpr T operator()(const T& a, const T& b) const { return a * b; }
};
template <>
struct multiplies<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) * static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) * static_cast<B&&>(b)) {
        return static_cast<A&&>(a) * static_cast<B&&>(b);
    }
};

template <class T = void>
struct divides : binary_function<T, T, T> {
    constexpr T operator()(const T& a, const T& b) const { return a / b; }
};
template <>
struct divides<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) / static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) / static_cast<B&&>(b)) {
        return static_cast<A&&>(a) / static_cast<B&&>(b);
    }
};

template <class T = void>
struct modulus : binary_function<T, T, T> {
    constexpr T operator()(const T& a, const T& b) const { return a % b; }
};
template <>
struct modulus<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) % static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) % static_cast<B&&>(b)) {
        return static_cast<A&&>(a) % static_cast<B&&>(b);
    }
};

template <class T = void>
struct equal_to : binary_function<T, T, bool> {
    constexpr bool operator()(const T& a, const T& b) const { return a == b; }
};
template <>
struct equal_to<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) == static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) == static_cast<B&&>(b)) {
        return static_cast<A&&>(a) == static_cast<B&&>(b);
    }
};

template <class T = void>
struct not_equal_to : binary_function<T, T, bool> {
    constexpr bool operator()(const T& a, const T& b) const { return a != b; }
};
template <>
struct not_equal_to<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) != static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) != static_cast<B&&>(b)) {
        return static_cast<A&&>(a) != static_cast<B&&>(b);
    }
};

template <class T = void>
struct less : binary_function<T, T, bool> {
    constexpr bool operator()(const T& a, const T& b) const { return a < b; }
};
template <>
struct less<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) < static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) < static_cast<B&&>(b)) {
        return static_cast<A&&>(a) < static_cast<B&&>(b);
    }
};

template <class T = void>
struct greater : binary_function<T, T, bool> {
    constexpr bool operator()(const T& a, const T& b) const { return a > b; }
};
template <>
struct greater<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) > static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) > static_cast<B&&>(b)) {
        return static_cast<A&&>(a) > static_cast<B&&>(b);
    }
};

template <class T = void>
struct less_equal : binary_function<T, T, bool> {
    constexpr bool operator()(const T& a, const T& b) const { return a <= b; }
};
template <>
struct less_equal<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) <= static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) <= static_cast<B&&>(b)) {
        return static_cast<A&&>(a) <= static_cast<B&&>(b);
    }
};

template <class T = void>
struct greater_equal : binary_function<T, T, bool> {
    constexpr bool operator()(const T& a, const T& b) const { return a >= b; }
};
template <>
struct greater_equal<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) >= static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) >= static_cast<B&&>(b)) {
        return static_cast<A&&>(a) >= static_cast<B&&>(b);
    }
};

template <class T = void>
struct logical_and : binary_function<T, T, bool> {
    constexpr bool operator()(const T& a, const T& b) const { return a && b; }
};
template <>
struct logical_and<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) && static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) && static_cast<B&&>(b)) {
        return static_cast<A&&>(a) && static_cast<B&&>(b);
    }
};

template <class T = void>
struct logical_or : binary_function<T, T, bool> {
    constexpr bool operator()(const T& a, const T& b) const { return a || b; }
};
template <>
struct logical_or<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) || static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) || static_cast<B&&>(b)) {
        return static_cast<A&&>(a) || static_cast<B&&>(b);
    }
};

template <class T = void>
struct bit_and : binary_function<T, T, T> {
    constexpr T operator()(const T& a, const T& b) const { return a & b; }
};
template <>
struct bit_and<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) & static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) & static_cast<B&&>(b)) {
        return static_cast<A&&>(a) & static_cast<B&&>(b);
    }
};

template <class T = void>
struct bit_or : binary_function<T, T, T> {
    constexpr T operator()(const T& a, const T& b) const { return a | b; }
};
template <>
struct bit_or<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) | static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) | static_cast<B&&>(b)) {
        return static_cast<A&&>(a) | static_cast<B&&>(b);
    }
};

template <class T = void>
struct bit_xor : binary_function<T, T, T> {
    constexpr T operator()(const T& a, const T& b) const { return a ^ b; }
};
template <>
struct bit_xor<void> {
    using is_transparent = void;
    template <class A, class B>
    constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(static_cast<A&&>(a) ^ static_cast<B&&>(b)))
        -> decltype(static_cast<A&&>(a) ^ static_cast<B&&>(b)) {
        return static_cast<A&&>(a) ^ static_cast<B&&>(b);
    }
};

template <class T = void>
struct negate : unary_function<T, T> {
    constexpr T operator()(const T& a) const { return -a; }
};
template <>
struct negate<void> {
    using is_transparent = void;
    template <class A>
    constexpr auto operator()(A&& a) const noexcept(noexcept(-static_cast<A&&>(a)))
        -> decltype(-static_cast<A&&>(a)) {
        return -static_cast<A&&>(a);
    }
};

template <class T = void>
struct logical_not : unary_function<T, bool> {
    constexpr bool operator()(const T& a) const { return !a; }
};
template <>
struct logical_not<void> {
    using is_transparent = void;
    template <class A>
    constexpr auto operator()(A&& a) const noexcept(noexcept(!static_cast<A&&>(a)))
        -> decltype(!static_cast<A&&>(a)) {
        return !static_cast<A&&>(a);
    }
};

template <class T = void>
struct bit_not : unary_function<T, T> {
    constexpr T operator()(const T& a) const { return ~a; }
};
template <>
struct bit_not<void> {
    using is_transparent = void;
    template <class A>
    constexpr auto operator()(A&& a) const noexcept(noexcept(~static_cast<A&&>(a)))
        -> decltype(~static_cast<A&&>(a)) {
        return ~static_cast<A&&>(a);
    }
};

#if __cplusplus >= 202002L
struct identity {
    using is_transparent = void;
    template <class T> constexpr T&& operator()(T&& value) const noexcept { return static_cast<T&&>(value); }
};
#endif

namespace detail {

// What algorithms use by default. These fail loudly, so that the error names the operator that a type lacks.
struct by_less {
    template <class A, class B> constexpr bool operator()(A&& a, B&& b) const { return bool(a < b); }
};
struct by_equality {
    template <class A, class B> constexpr bool operator()(A&& a, B&& b) const { return bool(a == b); }
};

}  // namespace detail
}  // namespace std
