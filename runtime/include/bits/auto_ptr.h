// The owner that old textbooks use, whose copy takes the object away from its source.
#pragma once

namespace std {
inline namespace __minicpp {

// Carries the object out of a temporary, which the copy constructor cannot bind to.
template <class T>
struct auto_ptr_ref {
    T* object;
};

template <class T>
class auto_ptr {
    T* object;

public:
    using element_type = T;

    explicit auto_ptr(T* owned = nullptr) noexcept : object(owned) {}
    auto_ptr(auto_ptr& other) noexcept : object(other.release()) {}
    template <class U> auto_ptr(auto_ptr<U>& other) noexcept : object(other.release()) {}
    auto_ptr(auto_ptr_ref<T> carrier) noexcept : object(carrier.object) {}
    ~auto_ptr() { delete object; }

    template <class U>
    auto_ptr& operator=(auto_ptr<U>& other) noexcept {
        return *this = auto_ptr_ref<T>{other.release()};
    }
    auto_ptr& operator=(auto_ptr& other) noexcept { return *this = auto_ptr_ref<T>{other.release()}; }
    auto_ptr& operator=(auto_ptr_ref<T> carrier) noexcept {
        reset(carrier.object);
        return *this;
    }
    template <class U> operator auto_ptr_ref<U>() noexcept { return {release()}; }

    T& operator*() const noexcept { return *object; }
    T* operator->() const noexcept { return object; }
    T* get() const noexcept { return object; }
    T* release() noexcept {
        T* old = object;
        object = nullptr;
        return old;
    }
    void reset(T* replacement = nullptr) noexcept {
        if (replacement != object) delete object;
        object = replacement;
    }
};

}  // namespace __minicpp
}  // namespace std
