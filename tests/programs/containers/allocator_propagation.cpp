// Each container obeys its allocator's wishes on copying, moving and swapping, and returns every block to its source.
#include <cstdlib>
#include <deque>
#include <forward_list>
#include <iostream>
#include <list>
#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

long blocks_out[10];

template <class T, bool Follows>
struct Numbered {
    using value_type = T;
    using propagate_on_container_copy_assignment = std::bool_constant<Follows>;
    using propagate_on_container_move_assignment = std::bool_constant<Follows>;
    using propagate_on_container_swap = std::bool_constant<Follows>;
    template <class U> struct rebind { using other = Numbered<U, Follows>; };

    int number;
    Numbered(int its_number = 0) : number(its_number) {}
    template <class U> Numbered(const Numbered<U, Follows>& other) : number(other.number) {}
    Numbered select_on_container_copy_construction() const { return 9; }

    T* allocate(std::size_t count) {
        ++blocks_out[number];
        return static_cast<T*>(std::malloc(count * sizeof(T)));
    }
    void deallocate(T* block, std::size_t) {
        --blocks_out[number];
        std::free(block);
    }
    template <class U> bool operator==(const Numbered<U, Follows>& other) const { return number == other.number; }
    template <class U> bool operator!=(const Numbered<U, Follows>& other) const { return number != other.number; }
};

template <class Container>
Container filled(int number) {
    const std::string letters = "the quick brown fox jumps over the lazy dog";
    Container result{typename Container::allocator_type(number)};
    Container source(result.get_allocator());
    source = {letters[number], 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n', 'o', 'p', 'q'};
    result.swap(source);
    return result;
}

template <class Container>
void exercise() {
    {
        Container first = filled<Container>(1), second = filled<Container>(2), third = filled<Container>(3);
        Container copy(first);
        second = first;
        third = filled<Container>(4);
        Container elsewhere(filled<Container>(1), typename Container::allocator_type(5));
        for (Container* each : {&copy, &second, &third, &elsewhere}) std::cout << each->get_allocator().number;
        std::cout << (second == first) << (elsewhere == first) << (third == filled<Container>(4));
    }
    for (long count : blocks_out) {
        if (count != 0) std::cout << " leaks";
    }
    std::cout << ' ';
}

template <bool Follows>
void exercise_all() {
    using Letters = Numbered<char, Follows>;
    exercise<std::vector<char, Letters>>();
    exercise<std::deque<char, Letters>>();
    exercise<std::list<char, Letters>>();
    exercise<std::forward_list<char, Letters>>();
    exercise<std::set<char, std::less<char>, Letters>>();
    exercise<std::unordered_set<char, std::hash<char>, std::equal_to<char>, Letters>>();
    exercise<std::basic_string<char, std::char_traits<char>, Letters>>();
    std::cout << '\n';
}

int main() {
    exercise_all<false>();
    exercise_all<true>();
}
