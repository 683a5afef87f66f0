// The class valarray, and selections from one.
#pragma once
#include <algorithm>
#include <bits/checks.h>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

namespace std {
inline namespace __minicpp {

template <class T> class valarray;
class gslice;

class slice {
    size_t first, count, step;

public:
    slice() : slice(0, 0, 0) {}
    friend bool operator==(const slice&, const slice&) = default;
    slice(size_t start, size_t size, size_t stride) : first(start), count(size), step(stride) {}

    size_t start() const { return first; }
    size_t size() const { return count; }
    size_t stride() const { return step; }
};

}  // namespace __minicpp

namespace detail {

struct shift_left {
    template <class T> T operator()(const T& a, const T& b) const { return a << b; }
};
struct shift_right {
    template <class T> T operator()(const T& a, const T& b) const { return a >> b; }
};

template <class A, class B>
void check_same_size(const A& a, const B& b) noexcept {
    detail::check(a.size() == b.size(), "valarrays of different sizes are combined");
}

// The compound assignments of a valarray, and of a selection from one.
template <class Target, class T>
struct elementwise_assignments {
    Target& operator+=(const valarray<T>& other) { return update(other, plus<>()); }
    Target& operator+=(const T& value) { return update(value, plus<>()); }
    Target& operator-=(const valarray<T>& other) { return update(other, minus<>()); }
    Target& operator-=(const T& value) { return update(value, minus<>()); }
    Target& operator*=(const valarray<T>& other) { return update(other, multiplies<>()); }
    Target& operator*=(const T& value) { return update(value, multiplies<>()); }
    Target& operator/=(const valarray<T>& other) { return update(other, divides<>()); }
    Target& operator/=(const T& value) { return update(value, divides<>()); }
    Target& operator%=(const valarray<T>& other) { return update(other, modulus<>()); }
    Target& operator%=(const T& value) { return update(value, modulus<>()); }
    Target& operator&=(const valarray<T>& other) { return update(other, bit_and<>()); }
    Target& operator&=(const T& value) { return update(value, bit_and<>()); }
    Target& operator|=(const valarray<T>& other) { return update(other, bit_or<>()); }
    Target& operator|=(const T& value) { return update(value, bit_or<>()); }
    Target& operator^=(const valarray<T>& other) { return update(other, bit_xor<>()); }
    Target& operator^=(const T& value) { return update(value, bit_xor<>()); }
    Target& operator<<=(const valarray<T>& other) { return update(other, detail::shift_left()); }
    Target& operator<<=(const T& value) { return update(value, detail::shift_left()); }
    Target& operator>>=(const valarray<T>& other) { return update(other, detail::shift_right()); }
    Target& operator>>=(const T& value) { return update(value, detail::shift_right()); }

private:
    template <class Operation>
    Target& update(const valarray<T>& other, Operation operation) {
        if constexpr (checked) detail::check_same_size(static_cast<Target&>(*this), other);
        Target& self = static_cast<Target&>(*this);
        for (size_t i = 0; i < self.size(); ++i) self[i] = operation(self[i], other[i]);
        return self;
    }
    template <class Operation>
    Target& update(T value, Operation operation) {
        Target& self = static_cast<Target&>(*this);
        for (size_t i = 0; i < self.size(); ++i) self[i] = operation(self[i], value);
        return self;
    }
};

// The elements that a slice, a mask or a list of indices picks.
template <class T>
struct selection : elementwise_assignments<selection<T>, T> {
    using value_type = T;

    vector<T*> picked;

    selection() = default;
    selection(const selection&) = default;

    size_t size() const { return picked.size(); }
    T& operator[](size_t index) const { return *picked[index]; }

    const selection& operator=(const selection& other) const {
        *this = valarray<T>(other);
        return *this;
    }
    void operator=(const valarray<T>& values) const {
        for (size_t i = 0; i < size(); ++i) *picked[i] = values[i];
    }
    void operator=(const T& value) const {
        for (T* element : picked) *element = value;
    }
};

// Builds a valarray whose element i is `compute(i)`.
template <class T, class Function>
valarray<T> tabulate(size_t count, Function compute) {
    valarray<T> result(count);
    for (size_t i = 0; i < count; ++i) result[i] = compute(i);
    return result;
}

// Either operand of a binary operation may be a single value.
template <class T> const T& operand_at(const valarray<T>& values, size_t index) { return values[index]; }
template <class T> const T& operand_at(const detail::undeduced<T>& value, size_t) { return value; }

template <class Result, class T, class A, class B, class Operation>
valarray<Result> combine_elements(size_t count, const A& a, const B& b, Operation operation) {
    if constexpr (checked && __is_same(A, B)) detail::check_same_size(a, b);
    return detail::tabulate<Result>(
        count, [&](size_t i) { return operation(detail::operand_at<T>(a, i), detail::operand_at<T>(b, i)); });
}

}  // namespace detail

template <class T> using slice_array = detail::selection<T>;
template <class T> using gslice_array = detail::selection<T>;
template <class T> using mask_array = detail::selection<T>;
template <class T> using indirect_array = detail::selection<T>;

inline namespace __minicpp {

template <class T>
class valarray : public detail::elementwise_assignments<valarray<T>, T> {
    unique_ptr<T[]> elements;
    size_t length = 0;

public:
    using value_type = T;

    valarray() noexcept {}
    explicit valarray(size_t count) : elements(new T[count]()), length(count) {}
    valarray(const T& value, size_t count) : valarray(count) { *this = value; }
    valarray(const T* values, size_t count) : valarray(count) { std::copy(values, values + count, elements.get()); }
    valarray(initializer_list<T> values) : valarray(values.begin(), values.size()) {}
    valarray(const valarray& other) : valarray(static_cast<const T*>(other.elements.get()), other.length) {}
    valarray(valarray&& other) noexcept { swap(other); }
    valarray(const detail::selection<T>& part)
        : valarray(detail::tabulate<T>(part.size(), [&](size_t i) { return part[i]; })) {}

    valarray& operator=(const valarray& other) { return *this = valarray(other); }
    valarray& operator=(valarray&& other) noexcept {
        valarray(std::move(other)).swap(*this);
        return *this;
    }
    valarray& operator=(initializer_list<T> values) { return *this = valarray(values); }
    valarray& operator=(const T& value) {
        std::fill_n(elements.get(), length, value);
        return *this;
    }

    size_t size() const noexcept { return length; }
    void resize(size_t count, T value = T()) { *this = valarray(value, count); }
    void swap(valarray& other) noexcept {
        elements.swap(other.elements);
        std::swap(length, other.length);
    }

    T* begin() noexcept { return elements.get(); }
    T* end() noexcept { return elements.get() + length; }
    const T* begin() const noexcept { return elements.get(); }
    const T* end() const noexcept { return elements.get() + length; }

    T& operator[](size_t index) noexcept {
        if constexpr (detail::checked) detail::check_index("valarray::operator[]", index, length);
        return elements.get()[index];
    }
    const T& operator[](size_t index) const noexcept { return (*const_cast<valarray*>(this))[index]; }

    detail::selection<T> operator[](slice part) {
        detail::selection<T> result;
        for (size_t i = 0; i < part.size(); ++i) result.picked.push_back(begin() + part.start() + i * part.stride());
        return result;
    }
    detail::selection<T> operator[](const valarray<bool>& mask) {
        detail::selection<T> result;
        for (size_t i = 0; i < mask.size(); ++i) {
            if (mask[i]) result.picked.push_back(begin() + i);
        }
        return result;
    }
    detail::selection<T> operator[](const valarray<size_t>& indices) {
        detail::selection<T> result;
        for (size_t index : indices) result.picked.push_back(begin() + index);
        return result;
    }
    // These are templates so that a gslice need not be complete yet.
    template <class Slice, enable_if_t<__is_same(Slice, gslice), int> = 0>
    detail::selection<T> operator[](const Slice& part) {
        const valarray<size_t> counts = part.size(), steps = part.stride();
        detail::selection<T> result;
        if (counts.size() > 0) result.picked.push_back(begin() + part.start());
        for (size_t dimension = 0; dimension < counts.size(); ++dimension) {
            for (T* corner : std::exchange(result.picked, {})) {
                for (size_t i = 0; i < counts[dimension]; ++i) result.picked.push_back(corner + i * steps[dimension]);
            }
        }
        return result;
    }
    template <class Slice, enable_if_t<__is_same(Slice, gslice), int> = 0>
    valarray operator[](const Slice& part) const { return (*const_cast<valarray*>(this))[part]; }
    valarray operator[](slice part) const { return (*const_cast<valarray*>(this))[part]; }
    valarray operator[](const valarray<bool>& mask) const { return (*const_cast<valarray*>(this))[mask]; }
    valarray operator[](const valarray<size_t>& indices) const { return (*const_cast<valarray*>(this))[indices]; }

    T sum() const& {
        T total = length ? (*this)[0] : T();
        for (size_t i = 1; i < length; ++i) total += (*this)[i];
        return total;
    }
    // g++ adds up an expression such as `(a * b).sum()` from its end, which rounds differently.
    T sum() && {
        T total = length ? (*this)[length - 1] : T();
        for (size_t i = length; i > 1; --i) total += (*this)[i - 2];
        return total;
    }
    T min() const { return *std::min_element(begin(), end()); }
    T max() const { return *std::max_element(begin(), end()); }

    valarray shift(int distance) const {
        return detail::tabulate<T>(length,
                                   [&](size_t i) { return i + distance < length ? (*this)[i + distance] : T(); });
    }
    valarray cshift(int distance) const {
        return detail::tabulate<T>(length,
                                   [&](size_t i) { return (*this)[(i + length + distance % long(length)) % length]; });
    }
    valarray apply(T (*f)(T)) const { return mapped<T>(f); }
    valarray apply(T (*f)(const T&)) const { return mapped<T>(f); }

    valarray operator+() const { return *this; }
    valarray operator-() const { return mapped<T>(negate<>()); }
    valarray operator~() const { return mapped<T>(bit_not<>()); }
    valarray<bool> operator!() const { return mapped<bool>(logical_not<>()); }

private:
    template <class Result, class Function>
    valarray<Result> mapped(Function f) const {
        return detail::tabulate<Result>(length, [&](size_t i) { return f((*this)[i]); });
    }
};

template <class T, size_t N> valarray(const T (&)[N], size_t) -> valarray<T>;

}  // namespace __minicpp
}  // namespace std
