// A position in a stream.
#pragma once
#include <iosfwd>

namespace std {
inline namespace __minicpp {

template <class State>
class fpos {
    streamoff offset_;
    State state_;

public:
    fpos(streamoff offset = 0) noexcept : offset_(offset), state_() {}
    operator streamoff() const noexcept { return offset_; }

    State state() const { return state_; }
    void state(State replacement) { state_ = replacement; }

    fpos& operator+=(streamoff distance) noexcept {
        offset_ += distance;
        return *this;
    }
    fpos& operator-=(streamoff distance) noexcept { return *this += -distance; }
    // Templates, so that an `int` picks these over the built-in operators. Comparisons are the built-in ones.
    template <class Distance, class = decltype(~Distance())>
    auto operator+(Distance distance) const noexcept {
        return fpos(*this) += distance;
    }
    template <class Distance, class = decltype(~Distance())>
    auto operator-(Distance distance) const noexcept {
        if constexpr (__is_same(Distance, fpos)) return offset_ - distance.offset_;
        else return fpos(*this) -= distance;
    }
};

}  // namespace __minicpp
}  // namespace std
