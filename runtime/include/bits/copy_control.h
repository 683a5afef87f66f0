// A base class that makes optional and variant as copyable as what they hold.
#pragma once

namespace std {
namespace detail {

// Owner keeps the bases of nested owners distinct, so that they take no room.
template <class Owner, bool Copyable> struct copy_control {};

template <class Owner>
struct copy_control<Owner, false> {
    copy_control() = default;
    copy_control(copy_control&&) = default;
    copy_control& operator=(copy_control&&) = default;
};

}  // namespace detail
}  // namespace std
