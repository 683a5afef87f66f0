// Objects that hold a pattern, for `search` to look for.
#pragma once
#include <bits/algorithm_search.h>
#include <unordered_map>

namespace std {
inline namespace __minicpp {

template <class Pattern, class Equal = equal_to<>>
class default_searcher {
    Pattern first, last;
    Equal same;

public:
    constexpr default_searcher(Pattern start, Pattern end, Equal equal = Equal())
        : first(start), last(end), same(equal) {}

    template <class Iterator>
    constexpr pair<Iterator, Iterator> operator()(Iterator start, Iterator end) const {
        Iterator found = std::search(start, end, first, last, same);
        return {found, found == end ? end : std::next(found, std::distance(first, last))};
    }
};

// After a mismatch, the element under the pattern's end says how far the pattern can slide.
template <class Pattern, class Hash = hash<detail::value_of<Pattern>>, class Equal = equal_to<>>
class boyer_moore_horspool_searcher {
    Pattern first;
    ptrdiff_t length;
    unordered_map<detail::value_of<Pattern>, ptrdiff_t, Hash, Equal> slides;

public:
    boyer_moore_horspool_searcher(Pattern start, Pattern end, Hash hash = Hash(), Equal equal = Equal())
        : first(start), length(end - start), slides(0, hash, equal) {
        for (ptrdiff_t index = 0; index + 1 < length; ++index) slides[first[index]] = length - 1 - index;
    }

    template <class Iterator>
    pair<Iterator, Iterator> operator()(Iterator start, Iterator end) const {
        while (end - start >= length) {
            if (std::equal(start, start + length, first, slides.key_eq())) return {start, start + length};
            auto slide = slides.find(start[length - 1]);
            start += slide == slides.end() ? length : slide->second;
        }
        return {end, end};
    }
};

// Horspool's simplification finds the same matches within the same bounds.
template <class Pattern, class Hash = hash<detail::value_of<Pattern>>, class Equal = equal_to<>>
class boyer_moore_searcher : public boyer_moore_horspool_searcher<Pattern, Hash, Equal> {
public:
    boyer_moore_searcher(Pattern start, Pattern end, Hash hash = Hash(), Equal equal = Equal())
        : boyer_moore_horspool_searcher<Pattern, Hash, Equal>(start, end, hash, equal) {}
};

}  // namespace __minicpp
}  // namespace std
