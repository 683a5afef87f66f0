// A program's own allocator for a generator's frame, and its own traits for a regular expression.
// flags: -std=c++23
#include <charconv>
#include <generator>
#include <memory_resource>
#include <print>
#include <regex>

struct Counting : std::pmr::memory_resource {
    long blocks = 0, bytes = 0;

    void* do_allocate(size_t size, size_t) override { return ++blocks, bytes += size, operator new(size); }
    void do_deallocate(void* block, size_t size, size_t) override { bytes -= size, operator delete(block); }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

std::pmr::generator<int> count_to(std::allocator_arg_t, std::pmr::polymorphic_allocator<>, int last) {
    for (int number = 1; number <= last; ++number) co_yield number;
}

struct Dice {
    int faces;

    std::generator<int> roll(std::allocator_arg_t, std::pmr::polymorphic_allocator<>) const { co_yield faces; }
};

// Takes a zero for the letter O, and knows the vowels.
struct Lenient : std::regex_traits<char> {
    static constexpr char_class_type vowel = std::ctype_base::punct;

    char translate(char character) const { return character == '0' ? 'O' : character; }
    template <class I> char_class_type lookup_classname(I first, I last, bool ignores_case = false) const {
        return std::string(first, last) == "vowel" ? vowel : regex_traits::lookup_classname(first, last, ignores_case);
    }
    bool isctype(char character, char_class_type classes) const {
        return classes == vowel ? std::string_view("aeiou").contains(character) : regex_traits::isctype(character, classes);
    }
};

int main() {
    Counting memory;
    int sum = 0;
    Dice dice{20};
    for (int number : count_to(std::allocator_arg, &memory, 4)) sum += number;
    for (int number : dice.roll(std::allocator_arg, &memory)) sum += number;
    std::println("sum {}, {} frames, {} bytes left", sum, memory.blocks, memory.bytes);

    std::basic_regex<char, Lenient> code(R"(BOX[[:vowel:]]+\d)", std::regex::collate);
    for (const char* text : {"BOXae1", "B0Xu2", "BOXz3"}) std::println("{} {}", text, std::regex_match(text, code));

    // Both headers read digits.
    int value = 0;
    std::string_view digits = "7f";
    std::from_chars(digits.begin(), digits.end(), value, 16);
    std::println("{} {}", value, std::regex_traits<char>().value('f', 16));
}
