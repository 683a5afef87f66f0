// Walking over all the matches in a text, or over chosen parts of them.
#pragma once
#include <bits/regex_search.h>

namespace std {
inline namespace __minicpp {

template <class Iterator, class Char = detail::value_of<Iterator>, class Traits = regex_traits<Char>>
class regex_iterator {
    Iterator text_begin = Iterator(), text_end = Iterator();
    const basic_regex<Char, Traits>* pattern = nullptr;  // Null at the end.
    unsigned flags = 0;
    match_results<Iterator> match;

    bool search_from(Iterator start, unsigned more_flags) {
        if (start != text_begin) more_flags |= regex_constants::match_prev_avail;
        return detail::regex_access::run(start, text_end, match, *pattern, flags | more_flags, false);
    }

public:
    using regex_type = basic_regex<Char, Traits>;
    using value_type = match_results<Iterator>;
    using difference_type = ptrdiff_t;
    using pointer = const value_type*;
    using reference = const value_type&;
    using iterator_category = forward_iterator_tag;

    regex_iterator() {}
    regex_iterator(Iterator first, Iterator last, const regex_type& regex, detail::match_flags options = {})
        : text_begin(first), text_end(last), pattern(&regex), flags(options) {
        if (!search_from(first, 0)) pattern = nullptr;
    }
    regex_iterator(Iterator, Iterator, const regex_type&&, detail::match_flags = {}) = delete;

    reference operator*() const noexcept { return match; }
    pointer operator->() const noexcept { return &match; }

    // After an empty match comes a longer one at the same place or, failing that, any match further on.
    regex_iterator& operator++() {
        constexpr unsigned longer_here = regex_constants::match_not_null | regex_constants::match_continuous;
        Iterator gap = match[0].second;
        bool is_found = match[0].first != gap
                            ? search_from(gap, 0)
                            : gap != text_end && (search_from(gap, longer_here) || search_from(std::next(gap), 0));
        if (is_found) detail::regex_access::continue_from(match, text_begin, gap);
        else pattern = nullptr;
        return *this;
    }
    regex_iterator operator++(int) {
        regex_iterator old = *this;
        ++*this;
        return old;
    }

    bool operator==(const regex_iterator& other) const {
        if (!pattern || pattern != other.pattern) return pattern == other.pattern;
        return text_begin == other.text_begin && text_end == other.text_end && flags == other.flags &&
               match[0].first == other.match[0].first && match[0].second == other.match[0].second;
    }
    bool operator!=(const regex_iterator& other) const { return !(*this == other); }
};

// The group -1 stands for the text between matches.
template <class Iterator, class Char = detail::value_of<Iterator>, class Traits = regex_traits<Char>>
class regex_token_iterator {
    using match_iterator = regex_iterator<Iterator, Char, Traits>;

    match_iterator position;
    vector<int> wanted;
    size_t turn = 0;
    // The text after the last match. It is `matched` only while it is the current token.
    sub_match<Iterator> rest;

    bool has_match() const { return position != match_iterator(); }

    void end_with(Iterator first, Iterator last) {
        for (int group : wanted) {
            if (group == -1) detail::regex_access::set(rest, first, last, true);
        }
    }

public:
    using regex_type = basic_regex<Char, Traits>;
    using value_type = sub_match<Iterator>;
    using difference_type = ptrdiff_t;
    using pointer = const value_type*;
    using reference = const value_type&;
    using iterator_category = forward_iterator_tag;

    regex_token_iterator() {}
    regex_token_iterator(Iterator first, Iterator last, const regex_type& regex, const vector<int>& groups,
                         detail::match_flags flags = {})
        : position(first, last, regex, flags), wanted(groups) {
        if (!has_match()) end_with(first, last);
    }
    regex_token_iterator(Iterator first, Iterator last, const regex_type& regex, int group = 0,
                         detail::match_flags flags = {})
        : regex_token_iterator(first, last, regex, vector<int>(1, group), flags) {}
    regex_token_iterator(Iterator first, Iterator last, const regex_type& regex, initializer_list<int> groups,
                         detail::match_flags flags = {})
        : regex_token_iterator(first, last, regex, vector<int>(groups), flags) {}
    template <size_t N>
    regex_token_iterator(Iterator first, Iterator last, const regex_type& regex, const int (&groups)[N],
                         detail::match_flags flags = {})
        : regex_token_iterator(first, last, regex, vector<int>(groups, groups + N), flags) {}
    template <class Groups = int>
    regex_token_iterator(Iterator, Iterator, const regex_type&&, const Groups& = 0, detail::match_flags = {}) = delete;
    regex_token_iterator(Iterator, Iterator, const regex_type&&, initializer_list<int>,
                         detail::match_flags = {}) = delete;

    reference operator*() const {
        return rest.matched ? rest : wanted[turn] == -1 ? position->prefix() : (*position)[wanted[turn]];
    }
    pointer operator->() const { return &**this; }

    regex_token_iterator& operator++() {
        if (rest.matched) {
            rest.matched = false;
        } else if (++turn == wanted.size()) {
            sub_match<Iterator> suffix = position->suffix();
            turn = 0;
            ++position;
            if (!has_match() && suffix.matched) end_with(suffix.first, suffix.second);
        }
        return *this;
    }
    regex_token_iterator operator++(int) {
        regex_token_iterator old = *this;
        ++*this;
        return old;
    }

    bool operator==(const regex_token_iterator& other) const {
        if (rest.matched || other.rest.matched)
            return rest.matched == other.rest.matched && rest.first == other.rest.first;
        return position == other.position && (!has_match() || (turn == other.turn && wanted == other.wanted));
    }
    bool operator!=(const regex_token_iterator& other) const { return !(*this == other); }
};

}  // namespace __minicpp

using cregex_iterator = regex_iterator<const char*>;
using wcregex_iterator = regex_iterator<const wchar_t*>;
using sregex_iterator = regex_iterator<string::const_iterator>;
using wsregex_iterator = regex_iterator<wstring::const_iterator>;

using cregex_token_iterator = regex_token_iterator<const char*>;
using wcregex_token_iterator = regex_token_iterator<const wchar_t*>;
using sregex_token_iterator = regex_token_iterator<string::const_iterator>;
using wsregex_token_iterator = regex_token_iterator<wstring::const_iterator>;

#if __cplusplus >= 202002L
template <class Iterator, class Char, class Traits>
bool operator==(const regex_iterator<Iterator, Char, Traits>& position, default_sentinel_t) {
    return position == regex_iterator<Iterator, Char, Traits>();
}
template <class Iterator, class Char, class Traits>
bool operator==(const regex_token_iterator<Iterator, Char, Traits>& position, default_sentinel_t) {
    return position == regex_token_iterator<Iterator, Char, Traits>();
}
#endif

}  // namespace std
