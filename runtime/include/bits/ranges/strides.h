// The iterator of the views that step several elements at a time.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202302L
namespace std {

namespace detail {

// It yields the element where it stands or, if `YieldsRun`, all those that its next step would pass.
template <class Base, bool YieldsRun,
          class Reference =
              conditional_t<YieldsRun, ranges::subrange<ranges::iterator_t<Base>>, ranges::range_reference_t<Base>>>
struct striding_iterator : iterator_adaptor<striding_iterator<Base, YieldsRun>, ranges::iterator_t<Base>,
                                            at_random, Reference> {
    using difference = ranges::range_difference_t<Base>;

    ranges::sentinel_t<Base> last = ranges::sentinel_t<Base>();
    // `missing` is how far short the step that reached the end fell.
    difference stride = 0, missing = 0;

    striding_iterator() = default;
    constexpr striding_iterator(Base& base, ranges::iterator_t<Base> start, difference step, difference short_by = 0)
        : striding_iterator::iterator_adaptor(std::move(start)), last(ranges::end(base)), stride(step),
          missing(short_by) {}
    template <iterates_as_const<Base> Other>
    constexpr striding_iterator(striding_iterator<Other, YieldsRun> other)
        : striding_iterator::iterator_adaptor(std::move(other.current)), last(other.last), stride(other.stride),
          missing(other.missing) {}

    static constexpr auto end_of(Base& base, difference step) {
        if constexpr (ranges::common_range<Base> && ranges::sized_range<Base> && ranges::forward_range<Base>) {
            return striding_iterator(base, ranges::end(base), step, (step - ranges::distance(base) % step) % step);
        } else {
            return default_sentinel;
        }
    }

    constexpr Reference operator*() const {
        if constexpr (YieldsRun) return {this->current, ranges::next(this->current, stride, last)};
        else return *this->current;
    }
    constexpr void next() { advance(1); }
    constexpr void previous() { advance(-1); }
    constexpr void advance(difference steps) {
        if (steps > 0) missing = ranges::advance(this->current, steps * stride, last);
        if (steps < 0) ranges::advance(this->current, steps * stride + missing), missing = 0;
    }
    constexpr difference distance_from(const striding_iterator& other) const
        requires sized_sentinel_for<ranges::iterator_t<Base>, ranges::iterator_t<Base>> {
        return (this->current - other.current + missing - other.missing) / stride;
    }
    constexpr bool operator==(default_sentinel_t) const { return this->current == last; }
};

}  // namespace detail

}  // namespace std
#endif
