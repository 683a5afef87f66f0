// The engines, whose every output the standard fixes.
#pragma once
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace std {
namespace detail {

void twist(unsigned long* state, size_t size, size_t shift, unsigned long low_mask, unsigned long xor_mask) noexcept
    asm("__minicpp_twist");
void spread_seeds(const unsigned* seeds, size_t seed_count, unsigned* words, size_t count) noexcept
    asm("__minicpp_spread_seeds");
unsigned read_random_device() noexcept asm("__minicpp_random_device");

constexpr unsigned long low_bits(size_t count) { return count >= 64 ? ~0UL : (1UL << count) - 1; }

// Tells a seed sequence from a number, and from an engine to be copied.
template <class Sequence>
using if_seed_sequence = decltype(std::declval<Sequence&>().generate((unsigned*)nullptr, (unsigned*)nullptr));

// Fills `words` with numbers of Bits bits each, made of one or two 32-bit seeds.
template <size_t Bits, size_t Count, class Sequence>
void generate_words(Sequence& sequence, unsigned long* words) {
    constexpr size_t parts = (Bits + 31) / 32;
    unsigned seeds[Count * parts];
    sequence.generate(seeds, seeds + Count * parts);
    for (size_t i = 0; i < Count; ++i) {
        unsigned long high = parts == 2 ? seeds[i * parts + parts - 1] : 0;
        words[i] = (high << 32 | seeds[i * parts]) & detail::low_bits(Bits);
    }
}

// What every engine derives from its call operator.
template <class Engine, class Word>
struct engine_base {
    using result_type = Word;

    void discard(unsigned long long count) {
        for (; count > 0; --count) static_cast<Engine&>(*this)();
    }
    friend bool operator!=(const Engine& a, const Engine& b) { return !(a == b); }

    // The text is the numbers that the engine's `visit_state` names, in decimal, with spaces between them.
    template <class Char, class Traits>
    friend basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const Engine& engine) {
        const char* separator = "";
        const_cast<Engine&>(engine).visit_state([&](auto& number) {
            out << separator << std::to_string(number).c_str();
            separator = " ";
        });
        return out;
    }
    template <class Char, class Traits>
    friend basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in, Engine& engine) {
        auto flags = in.flags(in.dec | in.skipws);
        Engine read = engine;
        read.visit_state([&](auto& number) { in >> number; });
        if (in) engine = read;
        in.flags(flags);
        return in;
    }
};

}  // namespace detail

inline namespace __minicpp {

class seed_seq {
    vector<unsigned> seeds;

public:
    using result_type = unsigned;

    seed_seq() noexcept {}
    template <class T> requires __is_integral(T)
    seed_seq(initializer_list<T> values) : seeds(values.begin(), values.end()) {}
    template <class Iterator> seed_seq(Iterator first, Iterator last) : seeds(first, last) {}
    seed_seq(const seed_seq&) = delete;

    template <class Iterator>
    void generate(Iterator first, Iterator last) {
        vector<unsigned> words(last - first);
        detail::spread_seeds(seeds.data(), seeds.size(), words.data(), words.size());
        std::copy(words.begin(), words.end(), first);
    }
    size_t size() const noexcept { return seeds.size(); }
    template <class Output> void param(Output out) const { std::copy(seeds.begin(), seeds.end(), out); }
};

class random_device {
public:
    using result_type = unsigned;

    random_device() noexcept {}
    explicit random_device(const string&) noexcept {}
    random_device(const random_device&) = delete;

    unsigned operator()() noexcept { return detail::read_random_device(); }
    double entropy() const noexcept { return 32; }
    static constexpr unsigned min() { return 0; }
    static constexpr unsigned max() { return ~0U; }
};

// A modulus of 0 stands for one more than the largest Word.
template <class Word, Word Multiplier, Word Increment, Word Modulus>
class linear_congruential_engine
    : public detail::engine_base<linear_congruential_engine<Word, Multiplier, Increment, Modulus>, Word> {
    Word state;

    template <class Wide>
    static Word reduce(Wide value) {
        if constexpr (Modulus == 0) return Word(value);
        else return Word(value % Modulus);
    }

public:
    static constexpr Word multiplier = Multiplier;
    static constexpr Word increment = Increment;
    static constexpr Word modulus = Modulus;
    static constexpr Word default_seed = 1;
    static constexpr Word min() { return Increment == 0; }
    static constexpr Word max() { return Modulus - 1; }

    linear_congruential_engine() { seed(); }
    explicit linear_congruential_engine(Word value) { seed(value); }
    template <class Sequence, class = detail::if_seed_sequence<Sequence>>
    explicit linear_congruential_engine(Sequence& sequence) {
        seed(sequence);
    }

    void seed(Word value = default_seed) {
        state = reduce(value);
        if (state == 0 && reduce(Increment) == 0) state = 1;
    }
    template <class Sequence, class = detail::if_seed_sequence<Sequence>>
    void seed(Sequence& sequence) {
        constexpr size_t parts = max() > 0xffffffff ? 2 : 1;
        unsigned long words[3 + parts];
        detail::generate_words<32, 3 + parts>(sequence, words);
        seed(reduce(parts == 2 ? words[2 + parts] << 32 | words[3] : words[3]));
    }

    Word operator()() {
        using wide = conditional_t<(Modulus > 0xffffffff), unsigned __int128, unsigned long>;
        return state = reduce(wide(state) * Multiplier + Increment);
    }
    bool operator==(const linear_congruential_engine& other) const { return state == other.state; }
    template <class Visitor> void visit_state(Visitor visit) { visit(state); }
};

// The parameters have the standard's letters.
template <class Word, size_t W, size_t N, size_t M, size_t R, Word A, size_t U, Word D, size_t S, Word B, size_t T,
          Word C, size_t L, Word F>
class mersenne_twister_engine
    : public detail::engine_base<mersenne_twister_engine<Word, W, N, M, R, A, U, D, S, B, T, C, L, F>, Word> {
    static constexpr unsigned long word_mask = detail::low_bits(W);

    unsigned long state[N];
    size_t used;

public:
    static constexpr size_t word_size = W;
    static constexpr size_t state_size = N, shift_size = M, mask_bits = R;
    static constexpr size_t tempering_u = U, tempering_s = S, tempering_t = T, tempering_l = L;
    static constexpr Word xor_mask = A, tempering_d = D, tempering_b = B, tempering_c = C, initialization_multiplier = F;
    static constexpr Word default_seed = 5489;
    static constexpr Word min() { return 0; }
    static constexpr Word max() { return word_mask; }

    mersenne_twister_engine() { seed(); }
    explicit mersenne_twister_engine(Word value) { seed(value); }
    template <class Sequence, class = detail::if_seed_sequence<Sequence>>
    explicit mersenne_twister_engine(Sequence& sequence) {
        seed(sequence);
    }

    void seed(Word value = default_seed) {
        state[0] = value & word_mask;
        for (size_t i = 1; i < N; ++i) state[i] = (F * (state[i - 1] ^ state[i - 1] >> (W - 2)) + i) & word_mask;
        used = N;
    }
    template <class Sequence, class = detail::if_seed_sequence<Sequence>>
    void seed(Sequence& sequence) {
        detail::generate_words<W, N>(sequence, state);
        // A state of all zeros would never change.
        unsigned long any_bits = state[0] >> R;
        for (size_t i = 1; i < N; ++i) any_bits |= state[i];
        if (any_bits == 0) state[0] = 1UL << (W - 1);
        used = N;
    }

    Word operator()() {
        if (used >= N) {
            detail::twist(state, N, M, detail::low_bits(R), A);
            used = 0;
        }
        unsigned long word = state[used++];
        word ^= word >> U & D;
        word ^= word << S & B;
        word ^= word << T & C;
        return word ^ word >> L;
    }
    bool operator==(const mersenne_twister_engine& other) const {
        return used == other.used && std::equal(state, state + N, other.state);
    }
    template <class Visitor>
    void visit_state(Visitor visit) {
        for (unsigned long& word : state) visit(word);
        visit(used);
    }
};

template <class Word, size_t Bits, size_t ShortLag, size_t LongLag>
class subtract_with_carry_engine
    : public detail::engine_base<subtract_with_carry_engine<Word, Bits, ShortLag, LongLag>, Word> {
    unsigned long state[LongLag];
    size_t oldest;
    bool borrow;

    // Seeds a number through a small congruential engine.
    struct number_sequence {
        linear_congruential_engine<unsigned long, 40014, 0, 2147483563> source;
        void generate(unsigned* first, unsigned* last) {
            while (first != last) *first++ = source();
        }
    };

public:
    static constexpr size_t word_size = Bits, short_lag = ShortLag, long_lag = LongLag;
    static constexpr Word default_seed = 19780503;
    static constexpr Word min() { return 0; }
    static constexpr Word max() { return detail::low_bits(Bits); }

    subtract_with_carry_engine() { seed(); }
    explicit subtract_with_carry_engine(Word value) { seed(value); }
    template <class Sequence, class = detail::if_seed_sequence<Sequence>>
    explicit subtract_with_carry_engine(Sequence& sequence) {
        seed(sequence);
    }

    void seed(Word value = default_seed) {
        number_sequence sequence;
        sequence.source.seed(value == 0 ? default_seed : value);
        seed(sequence);
    }
    template <class Sequence, class = detail::if_seed_sequence<Sequence>>
    void seed(Sequence& sequence) {
        detail::generate_words<Bits, LongLag>(sequence, state);
        borrow = state[LongLag - 1] == 0;
        oldest = 0;
    }

    Word operator()() {
        unsigned long recent = state[(oldest + LongLag - ShortLag) % LongLag];
        unsigned long word = (recent - state[oldest] - borrow) & max();
        borrow = recent < state[oldest] || recent - state[oldest] < borrow;
        state[oldest] = word;
        oldest = (oldest + 1) % LongLag;
        return word;
    }
    bool operator==(const subtract_with_carry_engine& other) const {
        return oldest == other.oldest && borrow == other.borrow && std::equal(state, state + LongLag, other.state);
    }
    template <class Visitor>
    void visit_state(Visitor visit) {
        for (unsigned long& word : state) visit(word);
        visit(borrow);
        visit(oldest);
    }
};

// Keeps the first Kept outputs of every Block.
template <class Engine, size_t Block, size_t Kept>
class discard_block_engine
    : public detail::engine_base<discard_block_engine<Engine, Block, Kept>, typename Engine::result_type> {
    using word = typename Engine::result_type;

    Engine source;
    size_t used = 0;

public:
    static constexpr word min() { return Engine::min(); }
    static constexpr word max() { return Engine::max(); }

    static constexpr size_t block_size = Block, used_block = Kept;

    discard_block_engine() {}
    explicit discard_block_engine(const Engine& source) : source(source) {}
    explicit discard_block_engine(word value) : source(value) {}
    template <class Sequence, class = detail::if_seed_sequence<Sequence>>
    explicit discard_block_engine(Sequence& sequence) : source(sequence) {}

    template <class... Seed> void seed(Seed&&... value) { *this = discard_block_engine(value...); }
    const Engine& base() const noexcept { return source; }

    word operator()() {
        if (used == Kept) source.discard(Block - Kept);
        used = used % Kept + 1;
        return source();
    }
    bool operator==(const discard_block_engine& other) const { return used == other.used && source == other.source; }
    template <class Visitor>
    void visit_state(Visitor visit) {
        source.visit_state(visit);
        visit(used);
    }
};

// Joins the low bits of several outputs into a word of Bits bits.
template <class Engine, size_t Bits, class Word>
class independent_bits_engine : public detail::engine_base<independent_bits_engine<Engine, Bits, Word>, Word> {
    using wide = unsigned __int128;
    static constexpr wide range = wide(Engine::max() - Engine::min()) + 1;

    Engine source;

    // The outputs below this give each value of `bits` bits equally often.
    static constexpr wide fair_limit(size_t bits) { return range >> bits << bits; }
    static constexpr size_t count_parts() {
        size_t available = 0;
        while (range >> (available + 1)) ++available;
        size_t parts = (Bits + available - 1) / available;
        wide limit = fair_limit(Bits / parts);
        return range - limit <= limit / parts ? parts : parts + 1;
    }

public:
    static constexpr Word min() { return 0; }
    static constexpr Word max() { return Word(detail::low_bits(Bits)); }

    independent_bits_engine() {}
    explicit independent_bits_engine(const Engine& source) : source(source) {}
    explicit independent_bits_engine(Word value) : source(value) {}
    template <class Sequence, class = detail::if_seed_sequence<Sequence>>
    explicit independent_bits_engine(Sequence& sequence) : source(sequence) {}

    template <class... Seed> void seed(Seed&&... value) { source.seed(value...); }
    const Engine& base() const noexcept { return source; }

    Word operator()() {
        constexpr size_t parts = count_parts();
        wide joined = 0;
        for (size_t part = 0; part < parts; ++part) {
            size_t bits = Bits / parts + (part >= parts - Bits % parts);
            wide drawn;
            do drawn = source() - Engine::min();
            while (drawn >= fair_limit(bits));
            joined = joined << bits | (drawn & detail::low_bits(bits));
        }
        return Word(joined);
    }
    bool operator==(const independent_bits_engine& other) const { return source == other.source; }
    template <class Visitor> void visit_state(Visitor visit) { source.visit_state(visit); }
};

// Each output picks the next one from a table.
template <class Engine, size_t Size>
class shuffle_order_engine
    : public detail::engine_base<shuffle_order_engine<Engine, Size>, typename Engine::result_type> {
    using word = typename Engine::result_type;

    Engine source;
    word table[Size];
    word latest;

    void fill_table() {
        for (word& entry : table) entry = source();
        latest = source();
    }

public:
    static constexpr word min() { return Engine::min(); }
    static constexpr word max() { return Engine::max(); }

    static constexpr size_t table_size = Size;

    shuffle_order_engine() { fill_table(); }
    explicit shuffle_order_engine(const Engine& source) : source(source) { fill_table(); }
    explicit shuffle_order_engine(word value) { seed(value); }
    template <class Sequence, class = detail::if_seed_sequence<Sequence>>
    explicit shuffle_order_engine(Sequence& sequence) {
        seed(sequence);
    }

    template <class... Seed>
    void seed(Seed&&... value) {
        source.seed(value...);
        fill_table();
    }
    const Engine& base() const noexcept { return source; }

    word operator()() {
        using wide = conditional_t<(Engine::max() > 0xffffffff), unsigned __int128, unsigned long>;
        word& entry = table[size_t(wide(latest - min()) * Size / (wide(max() - min()) + 1))];
        latest = entry;
        entry = source();
        return latest;
    }
    bool operator==(const shuffle_order_engine& other) const {
        return source == other.source && latest == other.latest && std::equal(table, table + Size, other.table);
    }
    template <class Visitor>
    void visit_state(Visitor visit) {
        source.visit_state(visit);
        for (word& entry : table) visit(entry);
        visit(latest);
    }
};

}  // namespace __minicpp

using minstd_rand0 = linear_congruential_engine<unsigned long, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<unsigned long, 48271, 0, 2147483647>;
using mt19937 = mersenne_twister_engine<unsigned long, 32, 624, 397, 31, 0x9908b0df, 11, 0xffffffff, 7, 0x9d2c5680, 15,
                                        0xefc60000, 18, 1812433253>;
using mt19937_64 = mersenne_twister_engine<unsigned long, 64, 312, 156, 31, 0xb5026f5aa96619e9, 29, 0x5555555555555555,
                                           17, 0x71d67fffeda60000, 37, 0xfff7eee000000000, 43, 6364136223846793005>;
using ranlux24_base = subtract_with_carry_engine<unsigned long, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<unsigned long, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;
using knuth_b = shuffle_order_engine<minstd_rand0, 256>;
using default_random_engine = minstd_rand0;

}  // namespace std
