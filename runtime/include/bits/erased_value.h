// A copyable value of any type, for std::function and std::any.
#pragma once
#include <new>
#include <type_traits>
#include <typeinfo>

namespace std {
namespace detail {

// The functions are null for a type that is stored in place.
struct erased_type {
    const type_info* type;
    void* (*clone)(const void* object);
    void (*destroy)(void* object) noexcept;
};

// Only values that copy as bytes are stored in place, so that moving never runs user code.
template <class T>
inline constexpr bool is_stored_in_place =
    sizeof(T) <= 2 * sizeof(void*) && alignof(T) <= alignof(void*) && __is_trivially_copyable(T);

template <class T>
void* clone_erased(const void* object) {
    return ::new T(*static_cast<const T*>(object));
}
template <class T>
void destroy_erased(void* object) noexcept {
    ::delete static_cast<T*>(object);
}

struct erased_value {
    void* words[2] = {nullptr, nullptr};  // The value itself, or a pointer to it.
    const erased_type* kind = nullptr;

    erased_value() = default;
    erased_value(const erased_value& other) : words{other.words[0], other.words[1]}, kind(other.kind) {
        if (kind && kind->clone) words[0] = kind->clone(words[0]);
    }
    erased_value(erased_value&& other) noexcept : words{other.words[0], other.words[1]}, kind(other.kind) {
        other.kind = nullptr;
    }
    ~erased_value() {
        if (kind && kind->destroy) kind->destroy(words[0]);
    }

    // The value must be empty.
    template <class T, class... Args>
    void create(Args&&... args) {
        static_assert(__is_constructible(T, const T&), "std::function and std::any need a copyable value");
        if constexpr (is_stored_in_place<T>) {
            static const erased_type description = {&typeid(T), nullptr, nullptr};
            ::new ((void*)words) T(static_cast<Args&&>(args)...);
            kind = &description;
        } else {
            static const erased_type description = {&typeid(T), clone_erased<T>, destroy_erased<T>};
            words[0] = ::new T(static_cast<Args&&>(args)...);
            kind = &description;
        }
    }

    template <class T>
    T* as() const noexcept {
        if constexpr (is_stored_in_place<T>) return (T*)words;
        else return (T*)words[0];
    }
    template <class T>
    T* as_if_held() const noexcept {
        return kind && *kind->type == typeid(T) ? as<T>() : nullptr;
    }
    const type_info& type() const noexcept { return kind ? *kind->type : typeid(void); }

    void swap(erased_value& other) noexcept {
        std::swap(words[0], other.words[0]);
        std::swap(words[1], other.words[1]);
        std::swap(kind, other.kind);
    }
};

}  // namespace detail
}  // namespace std
