// The same random operations on vector, deque, list and forward_list, and others on bitset.
#include <bitset>
#include <deque>
#include <forward_list>
#include <list>
#include <vector>

#include "tracked.h"

template <class Sequence>
void change(Sequence& s, Digest& digest) {
    using T = typename Sequence::value_type;
    T value = T(below(3) ? below(100) : 0);
    std::size_t index = below(s.size() + 1), count = below(5) ? below(6) : below(150);
    auto position = std::next(s.begin(), index);
    std::vector<int> source(count);
    for (int& number : source) number = below(50);
    switch (below(18)) {
        case 0: s.push_back(value); break;
        case 1: s.emplace_back(below(9)); break;
        case 2:
            if (!s.empty()) s.pop_back();
            break;
        case 3: digest.add(*s.insert(position, value)); break;
        case 4: digest.add(*s.insert(position, T(7))); break;
        case 5:
            position = s.insert(position, count, value);
            digest.add(std::distance(s.begin(), position));
            break;
        case 6: s.insert(position, source.begin(), source.end()); break;
        case 7:
            if (position != s.end()) s.erase(position);
            break;
        case 8: s.erase(position, std::next(position, below(s.size() - index + 1))); break;
        case 9: s.resize(below(2 * s.size() + 3) % 400); break;
        case 10: s.resize(s.size() + count, value); break;
        case 11:
            if (!s.empty()) s.insert(position, s.back());
            break;
        case 12:
            if (!s.empty()) s.push_back(s.front());
            break;
        case 13: s.assign(source.begin(), source.end()); break;
        case 14: s.assign(count, value); break;
        case 15: {
            Sequence copy(count);
            copy = s;
            digest.add(copy == s);
            s = std::move(copy);
            break;
        }
        case 16: {
            Sequence other(source.begin(), source.end());
            digest.add(other < s);
            s.swap(other);
            break;
        }
        case 17: s.insert(position, {T(1), T(0), T(3)}); break;
    }
}

template <class Sequence, class Extra>
void exercise(const char* name, Extra extra) {
    Digest digest;
    Sequence s;
    for (int step = 0; step < 1500; ++step) {
        change(s, digest);
        extra(s, digest);
        digest.add_all(s);
        for (auto it = s.crbegin(); it != s.crend(); ++it) digest.add(*it);
    }
    std::printf("%s: %zu elements, %lx\n", name, s.size(), digest.value);
}

bool by_tens(int a, int b) { return a / 10 < b / 10; }

template <class List>
void reorder(List& s) {
    switch (below(9)) {
        case 0: s.sort(by_tens); break;
        case 1: s.reverse(); break;
        case 2: s.unique(); break;
        case 3:
            if (!s.empty()) s.remove(s.front());
            break;
        case 4:
            s.sort(by_tens);
            s.merge(List{3, 1, 25, 47, 41, 99}, by_tens);
            break;
        case 5: s.push_front(below(100)); break;
    }
}

void exercise_forward_list() {
    Digest digest;
    std::forward_list<Tracked<true>> s, other;
    for (int step = 0; step < 1500; ++step) {
        auto before = std::next(s.before_begin(), below(std::distance(s.begin(), s.end()) + 1));
        switch (below(7)) {
            case 0: digest.add(*s.insert_after(before, {int(below(100)), 5, 60})); break;
            case 1:
                if (std::next(before) != s.end()) s.erase_after(before);
                break;
            case 2: s.resize(below(40), 8); break;
            case 3: other.splice_after(other.before_begin(), s, before, s.end()); break;
            case 4: s.splice_after(before, other); break;
            case 5:
                if (!other.empty()) s.splice_after(before, other, other.before_begin());
                break;
            case 6: other = s; break;
        }
        reorder(s);
        digest.add_all(s);
    }
    std::printf("forward_list: %lx\n", digest.value);
}

template <std::size_t N>
void exercise_bitset() {
    Digest digest;
    std::bitset<N> bits;
    for (int step = 0; step < 500; ++step) {
        switch (below(4)) {
            case 0: bits.flip(below(N)); break;
            case 1: bits ^= bits << below(N + 9); break;
            case 2: bits ^= ~bits >> below(N + 9); break;
            case 3: bits &= ~(bits << 64) | bits >> 1; break;
        }
        digest.add_all(bits.to_string());
        digest.add(bits.count());
    }
    std::printf("bitset<%zu>: %lx\n", N, digest.value);
}

int main() {
    auto capacities = [](auto& v, Digest& digest) {
        if (below(20) == 0) v.reserve(below(300));
        if (below(20) == 0) v.shrink_to_fit();
        digest.add(v.capacity());
    };
    exercise<std::vector<int>>("vector of int", capacities);
    exercise<std::vector<Tracked<true>>>("vector that moves", capacities);
    exercise<std::vector<Tracked<false>>>("vector that copies", capacities);
    exercise<std::vector<bool>>("vector of bool", [](auto& v, Digest&) {
        if (below(9) == 0) v.flip();
    });
    exercise<std::deque<Tracked<true>>>("deque", [](auto& d, Digest& digest) {
        for (int n = below(40); n > 0; --n) d.push_front(n);
        for (int n = below(40); n > 0 && !d.empty(); --n) d.pop_front();
        if (!d.empty()) digest.add(d[below(d.size())]);
    });
    exercise<std::list<Tracked<true>>>("list", [](auto& l, Digest&) {
        reorder(l);
        if (l.size() > 2) l.splice(l.begin(), l, std::next(l.begin(), 1 + below(l.size() - 1)), l.end());
    });
    exercise_forward_list();
    exercise_bitset<9>();
    exercise_bitset<128>();
    exercise_bitset<200>();
    std::printf("alive: %d %d\n", Tracked<true>::alive, Tracked<false>::alive);
}
