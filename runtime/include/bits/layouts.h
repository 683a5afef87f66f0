// The ways to map the indices of a multidimensional array to one offset.
#pragma once
#include <bits/extents.h>

#if __cplusplus >= 202302L
namespace std {

namespace detail {
template <class Extents, bool LastIsAdjacent> class dense_mapping;
template <class Extents> class strided_mapping;
}  // namespace detail

struct layout_left {
    template <class Extents> using mapping = detail::dense_mapping<Extents, false>;
};
struct layout_right {
    template <class Extents> using mapping = detail::dense_mapping<Extents, true>;
};
struct layout_stride {
    template <class Extents> using mapping = detail::strided_mapping<Extents>;
};

namespace detail {

template <class Extents>
class mapping_base {
protected:
    [[no_unique_address]] Extents shape;

    constexpr explicit mapping_base(const Extents& shape) noexcept : shape(shape) {}

public:
    using extents_type = Extents;
    using index_type = typename Extents::index_type;
    using size_type = typename Extents::size_type;
    using rank_type = size_t;

    constexpr const Extents& extents() const noexcept { return shape; }
    static constexpr bool is_always_unique() noexcept { return true; }
    static constexpr bool is_always_strided() noexcept { return true; }
    static constexpr bool is_unique() noexcept { return true; }
    static constexpr bool is_strided() noexcept { return true; }
};

template <class Extents, bool LastIsAdjacent>
class dense_mapping : public mapping_base<Extents> {
    using base = mapping_base<Extents>;
    using index = typename Extents::index_type;
    static constexpr size_t rank = Extents::rank();

    template <size_t... Dimensions>
    constexpr index offset(index_sequence<Dimensions...>, const index* at) const noexcept {
        index sum = 0;
        if constexpr (LastIsAdjacent) ((sum = sum * this->shape.extent(Dimensions) + at[Dimensions]), ...);
        else ((sum = sum * this->shape.extent(rank - 1 - Dimensions) + at[rank - 1 - Dimensions]), ...);
        return sum;
    }

public:
    using layout_type = conditional_t<LastIsAdjacent, layout_right, layout_left>;

    constexpr dense_mapping() noexcept : base(Extents()) {}
    constexpr dense_mapping(const Extents& shape) noexcept : base(shape) {}
    template <class Other, bool Order>
        requires(__is_constructible(Extents, Other) && (Order == LastIsAdjacent || rank <= 1))
    constexpr explicit(!__is_convertible(Other, Extents))
        dense_mapping(const dense_mapping<Other, Order>& other) noexcept
        : base(Extents(other.extents())) {}
    template <class Other> requires(__is_constructible(Extents, Other))
    constexpr explicit(rank > 0) dense_mapping(const strided_mapping<Other>& other) noexcept
        : base(Extents(other.extents())) {}

    template <index_like<index>... Indices> requires(sizeof...(Indices) == rank)
    constexpr index operator()(Indices... indices) const noexcept {
        const index at[] = {index(std::move(indices))..., 0};
        return offset(make_index_sequence<rank>(), at);
    }
    constexpr index required_span_size() const noexcept { return detail::volume(this->shape, 0, rank); }
    constexpr index stride(size_t dimension) const noexcept requires(rank > 0) {
        return LastIsAdjacent ? detail::volume(this->shape, dimension + 1, rank)
                              : detail::volume(this->shape, 0, dimension);
    }
    static constexpr bool is_always_exhaustive() noexcept { return true; }
    static constexpr bool is_exhaustive() noexcept { return true; }

    template <class Other> requires(Other::rank() == rank)
    constexpr bool operator==(const dense_mapping<Other, LastIsAdjacent>& other) const noexcept {
        return this->shape == other.extents();
    }
};

template <class Mapping>
concept regularly_spaced = Mapping::is_always_strided() && Mapping::is_always_unique();

template <class Extents>
class strided_mapping : public mapping_base<Extents> {
    using base = mapping_base<Extents>;
    using index = typename Extents::index_type;
    static constexpr size_t rank = Extents::rank();

    array<index, rank> steps{};

public:
    using layout_type = layout_stride;

    constexpr strided_mapping() noexcept : strided_mapping(dense_mapping<Extents, true>()) {}
    template <class Other> requires index_like<const Other&, index>
    constexpr strided_mapping(const Extents& shape, span<Other, rank> strides) noexcept : base(shape) {
        for (size_t i = 0; i < rank; ++i) steps[i] = index(static_cast<const Other&>(strides[i]));
    }
    template <class Other> requires index_like<const Other&, index>
    constexpr strided_mapping(const Extents& shape, const array<Other, rank>& strides) noexcept
        : strided_mapping(shape, span<const Other, rank>(strides)) {}
    template <regularly_spaced Other> requires(__is_constructible(Extents, typename Other::extents_type))
    constexpr explicit(!__is_convertible(typename Other::extents_type, Extents) ||
                       !__is_base_of(mapping_base<typename Other::extents_type>, Other))
        strided_mapping(const Other& other) noexcept
        : base(Extents(other.extents())) {
        if constexpr (rank > 0) {
            for (size_t i = 0; i < rank; ++i) steps[i] = index(other.stride(i));
        }
    }

    template <index_like<index>... Indices> requires(sizeof...(Indices) == rank)
    constexpr index operator()(Indices... indices) const noexcept {
        index sum = 0;
        [[maybe_unused]] size_t dimension = 0;
        ((sum += index(std::move(indices)) * steps[dimension++]), ...);
        return sum;
    }
    constexpr index required_span_size() const noexcept {
        if (detail::volume(this->shape, 0, rank) == 0) return 0;
        index size = 1;
        for (size_t i = 0; i < rank; ++i) size += (this->shape.extent(i) - 1) * steps[i];
        return size;
    }
    constexpr index stride(size_t dimension) const noexcept { return steps[dimension]; }
    constexpr array<index, rank> strides() const noexcept { return steps; }
    static constexpr bool is_always_exhaustive() noexcept { return false; }
    constexpr bool is_exhaustive() const noexcept {
        return required_span_size() == detail::volume(this->shape, 0, rank);
    }

    template <regularly_spaced Other> requires(Other::extents_type::rank() == rank)
    constexpr bool operator==(const Other& other) const noexcept {
        if constexpr (rank > 0) {
            for (size_t i = 0; i < rank; ++i) {
                if (size_t(steps[i]) != size_t(other.stride(i))) return false;
            }
        }
        return this->shape == other.extents();
    }
};

}  // namespace detail

}  // namespace std
#endif
