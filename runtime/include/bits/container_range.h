// The ranges that a container can be filled from.
#pragma once
#include <bits/ranges/access.h>

namespace std::detail {

#if __cplusplus >= 202002L
template <class R, class T>
concept range_of = ranges::input_range<R> && convertible_to<ranges::range_reference_t<R>, T>;
#else
template <class R, class T> concept range_of = true;
#endif

// For the adaptors, whose container may be a program's own.
template <class Container, class R>
void append_range(Container& elements, R& range) {
    if constexpr (requires { elements.append_range(range); }) {
        elements.append_range(range);
    } else {
        for (auto&& element : range) elements.push_back(static_cast<decltype(element)>(element));
    }
}

}  // namespace std::detail
