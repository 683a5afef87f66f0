// A resource reaches the elements of nested containers, and gets back all that it gave.
#include <algorithm>
#include <execution>
#include <iostream>
#include <map>
#include <memory_resource>
#include <scoped_allocator>
#include <string>
#include <unordered_map>
#include <vector>

struct Counting : std::pmr::memory_resource {
    long bytes_out = 0, calls = 0;

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        bytes_out += bytes, ++calls;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        bytes_out -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

void fill(std::pmr::memory_resource* resource) {
    std::pmr::unordered_map<std::pmr::string, std::pmr::vector<std::pmr::string>> index(resource);
    for (int i = 0; i < 300; ++i) index[std::pmr::string(20 + i % 7, 'k', resource)].emplace_back(i, 'v');
    const auto& words = index.at(std::pmr::string(20, 'k', resource));
    std::cout << words.size() << (words.back().get_allocator().resource() == resource) << ' ';
}

int main() {
    std::pmr::set_default_resource(std::pmr::null_memory_resource());
    Counting upstream;
    fill(&upstream);
    const long direct_calls = upstream.calls;
    {
        char buffer[256];
        std::pmr::monotonic_buffer_resource arena(buffer, sizeof buffer, &upstream);
        std::pmr::unsynchronized_pool_resource pool(&upstream);
        fill(&arena), fill(&pool), fill(&pool);
        std::cout << (reinterpret_cast<std::size_t>(arena.allocate(1, 512)) % 512) << ' ';
    }
    std::cout << upstream.bytes_out << (upstream.calls < 2 * direct_calls) << '\n';
    try {
        std::pmr::vector<int> numbers(100);
    } catch (const std::bad_alloc&) {
        std::cout << "no memory by default\n";
    }

    using Row = std::vector<int, std::pmr::polymorphic_allocator<int>>;
    std::vector<Row, std::scoped_allocator_adaptor<std::allocator<Row>, Row::allocator_type>> rows(std::scoped_allocator_adaptor<std::allocator<Row>, Row::allocator_type>(std::allocator<Row>(), &upstream));
    Row& row = rows.emplace_back(3, 5);
    std::sort(std::execution::seq, row.begin(), row.end());
    std::cout << upstream.bytes_out << ' ' << std::reduce(std::execution::seq, row.begin(), row.end()) << '\n';
}
