// The shape of a multidimensional array: its lengths, each known to the type or only at run time.
#pragma once
#include <array>
#include <limits>
#include <span>

#if __cplusplus >= 202302L
namespace std {

namespace detail {
template <class From, class Index>
concept index_like = __is_convertible(From, Index) && __is_nothrow_constructible(Index, From);
}

inline namespace __minicpp {

template <class Index, size_t... Lengths>
class extents {
    static constexpr size_t dimensions = sizeof...(Lengths);
    static constexpr size_t stored = (0 + ... + (Lengths == dynamic_extent));

    [[no_unique_address]] array<Index, stored> dynamic{};

    static constexpr size_t slot_of(size_t dimension) noexcept {
        size_t slot = 0;
        for (size_t earlier = 0; earlier < dimension; ++earlier) slot += static_extent(earlier) == dynamic_extent;
        return slot;
    }
    // Takes either all the lengths, or only those that the type leaves open.
    template <size_t Count, class Length>
    constexpr void take(Length length_at) noexcept {
        for (size_t i = 0; i < Count; ++i) {
            if (Count == stored) dynamic[i] = Index(length_at(i));
            else if (static_extent(i) == dynamic_extent) dynamic[slot_of(i)] = Index(length_at(i));
        }
    }

public:
    using index_type = Index;
    using size_type = make_unsigned_t<Index>;
    using rank_type = size_t;

    static constexpr size_t rank() noexcept { return dimensions; }
    static constexpr size_t rank_dynamic() noexcept { return stored; }
    static constexpr size_t static_extent(size_t dimension) noexcept {
        const size_t lengths[] = {Lengths..., 0};
        return lengths[dimension];
    }
    constexpr Index extent(size_t dimension) const noexcept {
        if (stored == dimensions) return dynamic[dimension];
        size_t length = static_extent(dimension);
        return length == dynamic_extent ? dynamic[slot_of(dimension)] : Index(length);
    }

    constexpr extents() noexcept = default;
    template <class Other, size_t... Others>
        requires(sizeof...(Others) == dimensions &&
                 ((Others == dynamic_extent || Lengths == dynamic_extent || Others == Lengths) && ...))
    constexpr explicit(((Lengths != dynamic_extent && Others == dynamic_extent) || ...) ||
                       size_t(numeric_limits<Index>::max()) < size_t(numeric_limits<Other>::max()))
        extents(const extents<Other, Others...>& other) noexcept {
        take<dimensions>([&](size_t i) { return other.extent(i); });
    }
    template <detail::index_like<Index>... Others>
        requires(sizeof...(Others) == stored || sizeof...(Others) == dimensions)
    constexpr explicit extents(Others... lengths) noexcept {
        const Index all[] = {Index(std::move(lengths))..., 0};
        take<sizeof...(Others)>([&](size_t i) { return all[i]; });
    }
    template <class Other, size_t N>
        requires(detail::index_like<const Other&, Index> && (N == stored || N == dimensions))
    constexpr explicit(N != stored) extents(span<Other, N> lengths) noexcept {
        take<N>([&](size_t i) -> const Other& { return lengths[i]; });
    }
    template <class Other, size_t N>
        requires(detail::index_like<const Other&, Index> && (N == stored || N == dimensions))
    constexpr explicit(N != stored) extents(const array<Other, N>& lengths) noexcept {
        take<N>([&](size_t i) -> const Other& { return lengths[i]; });
    }

    template <class Other, size_t... Others>
    friend constexpr bool operator==(const extents& a, const extents<Other, Others...>& b) noexcept {
        if (sizeof...(Others) != sizeof...(Lengths)) return false;
        for (size_t i = 0; i < sizeof...(Others); ++i) {
            if (size_t(a.extent(i)) != size_t(b.extent(i))) return false;
        }
        return true;
    }
};

template <convertible_to<size_t>... Lengths>
explicit extents(Lengths...) -> extents<size_t, (sizeof(Lengths) ? dynamic_extent : 0)...>;

}  // namespace __minicpp

namespace detail {
template <class Index, class Dimensions> struct all_dynamic;
template <class Index, size_t... Dimensions>
struct all_dynamic<Index, index_sequence<Dimensions...>> {
    using type = extents<Index, (Dimensions | dynamic_extent)...>;
};

// The product of the lengths of the dimensions from `first` up to `last`.
template <class Extents>
constexpr typename Extents::index_type volume(const Extents& shape, size_t first, size_t last) noexcept {
    typename Extents::index_type product = 1;
    for (; first < last; ++first) product *= shape.extent(first);
    return product;
}
}  // namespace detail

template <class Index, size_t Rank> using dextents =
    typename detail::all_dynamic<Index, make_index_sequence<Rank>>::type;

}  // namespace std
#endif
