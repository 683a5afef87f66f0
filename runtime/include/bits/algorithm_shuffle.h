// Random orders and samples. A seed gives the same result as with g++.
#pragma once
#include <bits/algorithm_base.h>
#include <bits/random_index.h>
#include <concepts>
#include <cstdlib>

namespace std {

template <class Iterator, class Engine>
void shuffle(Iterator first, Iterator last, Engine&& engine) {
    size_t size = last - first;
    if (size == 0) return;
    size_t singles_end = detail::draws_two_at_once(engine, size) ? 2 - size % 2 : size;
    auto exchange = [&](ptrdiff_t a, ptrdiff_t b) { detail::swap_at(first + a, first + b); };
    size_t i = 1;
    for (; i < singles_end; ++i) exchange(i, detail::draw_up_to(engine, i));
    for (; i < size; i += 2) {
        size_t both = detail::draw_up_to(engine, (i + 1) * (i + 2) - 1);
        exchange(i, both / (i + 2));
        exchange(i + 1, both % (i + 2));
    }
}

template <class Iterator, class Generator>
void random_shuffle(Iterator first, Iterator last, Generator&& draw_below) {
    for (ptrdiff_t i = 1; i < last - first; ++i) {
        ptrdiff_t other = draw_below(i + 1);
        if (other != i) swap(first[i], first[other]);
    }
}

template <class Iterator>
void random_shuffle(Iterator first, Iterator last) {
    std::random_shuffle(first, last, [](ptrdiff_t count) { return std::rand() % count; });
}

namespace detail {

// Each element is taken with probability wanted / left.
template <class Input, class Output, class Engine>
Output sample_in_order(Input first, size_t left, Output out, size_t wanted, Engine& engine) {
    if (left == 0) return out;
    bool in_twos = detail::draws_two_at_once(engine, left);
    auto consider = [&](size_t draw) {
        if (draw < wanted) *out = *first, (void)++out, --wanted;
        ++first;
        --left;
    };
    for (wanted = std::min(wanted, left); wanted > 0;) {
        size_t second = in_twos && left >= 2 ? left - 1 : 0;
        size_t draw = detail::draw_up_to(engine, second ? left * second - 1 : left - 1);
        consider(second ? draw / second : draw);
        if (second) consider(draw % second);
    }
    return out;
}

// Each later element replaces a chosen one with falling probability.
template <class Input, class End, class Output, class Engine>
Output sample_by_reservoir(Input first, End last, Output out, size_t wanted, Engine& engine) {
    size_t seen = 0;
    for (; first != last; ++first, (void)++seen) {
        size_t slot = seen < wanted ? seen : detail::draw_up_to(engine, seen);
        if (slot < wanted) out[slot] = *first;
    }
    return out + std::min(seen, wanted);
}

}  // namespace detail

#if __cplusplus >= 201703L
template <class Input, class Output, class Size, class Engine>
Output sample(Input first, Input last, Output out, Size count, Engine&& engine) {
    if constexpr (detail::is_multipass<Input>)
        return detail::sample_in_order(first, std::distance(first, last), out, count, engine);
    else return detail::sample_by_reservoir(first, last, out, count, engine);
}
#endif

#if __cplusplus >= 202002L
template <class G>
concept uniform_random_bit_generator = invocable<G&> && unsigned_integral<invoke_result_t<G&>> && requires {
    { G::min() } -> same_as<invoke_result_t<G&>>;
    { G::max() } -> same_as<invoke_result_t<G&>>;
    requires bool_constant<(G::min() < G::max())>::value;
};
#endif

}  // namespace std
