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

}  // namespace std::detail
