// Random edits and searches on narrow and wide strings, with positions out of range and sources inside the string.
#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>

#include "random_choices.h"

template <class String>
String random_text() {
    String text;
    for (unsigned count = below(3) ? below(6) : below(24); count > 0; --count) text.push_back('a' + below(4));
    return text;
}

int sign(int order) { return (order > 0) - (order < 0); }

template <class String>
long apply(unsigned operation, String& s) {
    using Char = typename String::value_type;
    String other = random_text<String>();
    std::basic_string_view<Char> view = other;
    size_t at = below(s.size() + 2), count = below(8) ? below(7) : String::npos, few = below(5);
    size_t inside = below(s.size() + 1), span = below(s.size() - inside + 1), place = below(s.size() + 1);
    Char letter = 'a' + below(5);

    switch (operation) {
    case 0: return (s += other).size();
    case 1: return (s += letter).size();
    case 2: return s.append(s, at, count).size();
    case 3: return s.append(few, letter).append(view).size();
    case 4: return s.insert(at, other).size();
    case 5: return s.insert(at, s.data() + inside, span).size();
    case 6: return s.insert(at, few, letter).size();
    case 7: return *s.insert(s.begin() + place, letter);
    case 8: {
        auto first = s.insert(s.begin() + place, other.rbegin(), other.rend());
        return first - s.begin();
    }
    case 9: return s.erase(at, count).size();
    case 10: return *s.erase(s.begin() + inside, s.begin() + inside + span).base();
    case 11: return s.replace(at, count, other.c_str()).size();
    case 12: return s.replace(at, count, s.data() + inside, span).size();
    case 13: return s.replace(at, count, few, letter).size();
    case 14: return s.replace(s.begin() + inside, s.begin() + inside + span, other).size();
    case 15: return s.assign(s, at, count).size();
    case 16: return (s = s.substr(at, count)).size();
    case 17: return s.resize(below(40), letter), s.size();
    case 18: return s.swap(other), other.size();
    case 19: return (s = std::move(other)).size();
    case 20: return (s = letter + other + s.c_str() + letter).size();
    case 21: return s.shrink_to_fit(), s.capacity();
    case 22: return s.at(at);
    case 23: return s.find(other.substr(0, few), at);
    case 24: return s.rfind(other.substr(0, few).c_str(), count);
    case 25: return s.find(letter, at) * 100 + s.rfind(letter, at);
    case 26: return s.find_first_of(view, at) * 100 + s.find_last_of(other, count);
    case 27: return s.find_first_not_of(other, at) * 100 + s.find_last_not_of(letter);
    case 28: return sign(s.compare(at, count, other));
    case 29: return (s < other) + 2 * (s == other) + 4 * (other.c_str() >= s) + 8 * (view != s);
    case 30: return std::hash<String>()(s) % 1000;
    default: return s.clear(), s.empty();
    }
}

template <class String>
void run(int steps) {
    String s;
    for (int step = 0; step < steps; ++step) {
        unsigned operation = s.size() > 60 ? 16 : below(32);
        try {
            long result = apply(operation, s);
            std::printf("%u: %ld %s\n", operation, result, std::string(s.c_str(), s.c_str() + s.size()).c_str());
        } catch (const std::out_of_range& error) {
            std::printf("%u: %s\n", operation, error.what());
        }
    }
}

int main() {
    run<std::string>(STEPS);
    run<std::wstring>(STEPS / 3);

    std::string growing;
    for (size_t capacity = 0; growing.size() < 500; growing += 'x') {
        if (growing.capacity() != capacity) std::printf("capacity %zu\n", capacity = growing.capacity());
    }
}
