// Matching a whole text against a regular expression, and searching in one.
#pragma once
#include <bits/basic_regex.h>
#include <bits/match_results.h>

namespace std {
namespace detail {

// Room for the start and the end of each group.
struct group_bounds {
    long few[32];
    long* all;

    explicit group_bounds(size_t groups) : all(groups <= 16 ? few : new long[2 * groups]) {}
    group_bounds(const group_bounds&) = delete;
    ~group_bounds() {
        if (all != few) delete[] all;
    }
};

struct regex_access {
    // The runtime needs adjacent characters, so any others are copied.
    template <class Iterator, class Char, class T>
    static bool search(Iterator first, Iterator last, const basic_regex<Char, T>& pattern, unsigned flags,
                       bool is_whole, long* bounds) {
        if constexpr (__is_same(const typename contiguous<Iterator>::element, const Char)) {
            return regex_program::search(pattern.program, detail::bare_iterator(first), last - first, flags, is_whole,
                                         bounds);
        } else {
            bool has_previous = false;
            if constexpr (is_bidirectional<Iterator>) {
                if ((has_previous = flags & regex_constants::match_prev_avail)) --first;
            }
            const basic_string<Char> copy(first, last);
            return search(copy.begin() + has_previous, copy.end(), pattern, flags, is_whole, bounds);
        }
    }

    template <class Iterator, class Regex>
    static bool test(Iterator first, Iterator last, const Regex& pattern, unsigned flags, bool is_whole) {
        return search(first, last, pattern, flags, is_whole, group_bounds(pattern.mark_count() + 1).all);
    }

    template <class Iterator>
    static void set(sub_match<Iterator>& part, Iterator first, Iterator last, bool is_matched) {
        part.first = first;
        part.second = last;
        part.matched = is_matched;
    }

    template <class Iterator, class Results, class Regex>
    static bool run(Iterator first, Iterator last, Results& results, const Regex& pattern, unsigned flags,
                    bool is_whole) {
        size_t count = pattern.mark_count() + 1;
        group_bounds bounds(count);
        bool is_found = search(first, last, pattern, flags, is_whole, bounds.all);
        results.is_ready = true;
        results.origin = first;
        set(results.unmatched, last, last, false);
        results.before = results.after = results.unmatched;
        results.groups.clear();
        if (!is_found) return false;
        for (const long* bound = bounds.all; count > 0; --count, bound += 2) {
            sub_match<Iterator>& group = results.groups.emplace_back(results.unmatched);
            if (bound[1] >= 0) set(group, std::next(first, bound[0]), std::next(first, bound[1]), true);
        }
        set(results.before, first, results[0].first, first != results[0].first);
        set(results.after, results[0].second, last, results[0].second != last);
        return true;
    }

    // For a search that goes on after an earlier match, which ended at `gap`.
    template <class Iterator>
    static void continue_from(match_results<Iterator>& results, Iterator origin, Iterator gap) {
        results.origin = origin;
        set(results.before, gap, results[0].first, gap != results[0].first);
    }
};

}  // namespace detail

template <class Iterator, class A, class Char, class T>
bool regex_match(Iterator first, Iterator last, match_results<Iterator, A>& results,
                 const basic_regex<Char, T>& pattern, detail::match_flags flags = {}) {
    return detail::regex_access::run(first, last, results, pattern, flags, true);
}
template <class Iterator, class Char, class T>
bool regex_match(Iterator first, Iterator last, const basic_regex<Char, T>& pattern, detail::match_flags flags = {}) {
    return detail::regex_access::test(first, last, pattern, flags, true);
}
template <class Char, class A, class T>
bool regex_match(const Char* text, match_results<const Char*, A>& results, const basic_regex<Char, T>& pattern,
                 detail::match_flags flags = {}) {
    return std::regex_match(text, text + char_traits<Char>::length(text), results, pattern, flags);
}
template <class Char, class T>
bool regex_match(const Char* text, const basic_regex<Char, T>& pattern, detail::match_flags flags = {}) {
    return std::regex_match(text, text + char_traits<Char>::length(text), pattern, flags);
}
template <class Char, class ST, class SA, class A, class T>
bool regex_match(const basic_string<Char, ST, SA>& text,
                 match_results<typename basic_string<Char, ST, SA>::const_iterator, A>& results,
                 const basic_regex<Char, T>& pattern, detail::match_flags flags = {}) {
    return std::regex_match(text.begin(), text.end(), results, pattern, flags);
}
template <class Char, class ST, class SA, class T>
bool regex_match(const basic_string<Char, ST, SA>& text, const basic_regex<Char, T>& pattern,
                 detail::match_flags flags = {}) {
    return std::regex_match(text.begin(), text.end(), pattern, flags);
}
// The results would outlive the string.
template <class Char, class ST, class SA, class A, class T>
bool regex_match(const basic_string<Char, ST, SA>&&,
                 match_results<typename basic_string<Char, ST, SA>::const_iterator, A>&, const basic_regex<Char, T>&,
                 detail::match_flags = {}) = delete;

template <class Iterator, class A, class Char, class T>
bool regex_search(Iterator first, Iterator last, match_results<Iterator, A>& results,
                  const basic_regex<Char, T>& pattern, detail::match_flags flags = {}) {
    return detail::regex_access::run(first, last, results, pattern, flags, false);
}
template <class Iterator, class Char, class T>
bool regex_search(Iterator first, Iterator last, const basic_regex<Char, T>& pattern, detail::match_flags flags = {}) {
    return detail::regex_access::test(first, last, pattern, flags, false);
}
template <class Char, class A, class T>
bool regex_search(const Char* text, match_results<const Char*, A>& results, const basic_regex<Char, T>& pattern,
                  detail::match_flags flags = {}) {
    return std::regex_search(text, text + char_traits<Char>::length(text), results, pattern, flags);
}
template <class Char, class T>
bool regex_search(const Char* text, const basic_regex<Char, T>& pattern, detail::match_flags flags = {}) {
    return std::regex_search(text, text + char_traits<Char>::length(text), pattern, flags);
}
template <class Char, class ST, class SA, class A, class T>
bool regex_search(const basic_string<Char, ST, SA>& text,
                  match_results<typename basic_string<Char, ST, SA>::const_iterator, A>& results,
                  const basic_regex<Char, T>& pattern, detail::match_flags flags = {}) {
    return std::regex_search(text.begin(), text.end(), results, pattern, flags);
}
template <class Char, class ST, class SA, class T>
bool regex_search(const basic_string<Char, ST, SA>& text, const basic_regex<Char, T>& pattern,
                  detail::match_flags flags = {}) {
    return std::regex_search(text.begin(), text.end(), pattern, flags);
}
// The results would outlive the string.
template <class Char, class ST, class SA, class A, class T>
bool regex_search(const basic_string<Char, ST, SA>&&,
                  match_results<typename basic_string<Char, ST, SA>::const_iterator, A>&, const basic_regex<Char, T>&,
                  detail::match_flags = {}) = delete;

}  // namespace std
