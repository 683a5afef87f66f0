// A program's allocator sees each element built and destroyed.
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <list>
#include <map>
#include <vector>

template <class T>
struct Announcing {
    using value_type = T;

    Announcing() = default;
    template <class U> Announcing(const Announcing<U>&) {}
    T* allocate(std::size_t count) { return static_cast<T*>(std::malloc(count * sizeof(T))); }
    void deallocate(T* storage, std::size_t) { std::free(storage); }
    template <class U, class... Args>
    void construct(U* place, Args&&... args) {
        std::putchar('+');
        new (place) U(std::forward<Args>(args)...);
    }
    template <class U>
    void destroy(U* object) {
        std::putchar('-');
        object->~U();
    }
    bool operator==(const Announcing&) const { return true; }
    bool operator!=(const Announcing&) const { return false; }
};

template <class Sequence>
void exercise() {
    {
        Sequence numbers(2);
        numbers.push_back(3);
        Sequence copy = numbers;
        copy.pop_back();
    }
    std::puts("");
}

int main() {
    exercise<std::vector<int, Announcing<int>>>();
    exercise<std::deque<int, Announcing<int>>>();
    exercise<std::list<int, Announcing<int>>>();
    std::map<int, int, std::less<int>, Announcing<std::pair<const int, int>>> squares;
    squares[2] = 4;
    squares.clear();
    std::printf(" %zu\n", squares.size());
}
