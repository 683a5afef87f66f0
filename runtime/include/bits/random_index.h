// Drawing a whole number without bias, from the same engine outputs as g++ does.
#pragma once
#include <bits/size_types.h>

namespace std {
namespace detail {

// Lemire's method: the high half of a full-width draw times `count`, redrawn in the few cases
// that would favour some results.
template <class Word, class Wide, class Engine>
Word scale_full_word(Engine& engine, Word count) {
    for (;;) {
        Wide product = Wide(engine()) * count;
        if (Word(product) >= count || Word(product) >= -count % count) return product >> (8 * sizeof(Word));
    }
}

// A number from 0 to `most`, both included.
template <class Engine>
size_t draw_up_to(Engine& engine, size_t most) {
    constexpr size_t span = Engine::max() - Engine::min();
    if (most == span) return engine() - Engine::min();
    if constexpr (span == size_t(-1)) {
        return detail::scale_full_word<size_t, unsigned __int128>(engine, most + 1);
    } else {
        // One draw is too short, so it becomes the last digit of a longer number.
        while (most > span) {
            size_t high = (span + 1) * detail::draw_up_to(engine, most / (span + 1));
            size_t result = high + (engine() - Engine::min());
            if (result <= most && result >= high) return result;
        }
        if constexpr (span == 0xffffffff && Engine::min() == 0) {
            return detail::scale_full_word<unsigned, size_t>(engine, most + 1);
        } else {
            for (size_t width = span / (most + 1);;) {
                size_t result = (engine() - Engine::min()) / width;
                if (result <= most) return result;
            }
        }
    }
}

// Whether a single draw is long enough to give two numbers below `count`.
template <class Engine>
bool draws_two_at_once(Engine&, size_t count) {
    return size_t(Engine::max() - Engine::min()) / count >= count;
}

}  // namespace detail
}  // namespace std
