#include <iostream>
#include <memory>
#include <set>
#include <unordered_set>
#include <vector>

struct Named {
    std::string name;
    explicit Named(std::string text = "unnamed") : name(text) {}
    virtual ~Named() { std::cout << "end of " << name << '\n'; }
};
struct Padding {
    virtual ~Padding() = default;
    long space = 0;
};
struct Pet : Padding, Named, std::enable_shared_from_this<Pet> {
    using Named::Named;
};
struct Link {
    int value;
    std::unique_ptr<Link> next;
};
struct alignas(64) Wide {
    char byte;
};

void unique_owners() {
    std::unique_ptr<Named> a = std::make_unique<Pet>("rex"), b;
    b = std::move(a);
    std::cout << (a == nullptr) << (nullptr != b) << bool(a) << (*b).name << '\n';
    b.reset(new Named("tom"));
    b = nullptr;
    auto numbers = std::make_unique<int[]>(3);
    std::unique_ptr<Named[]> many(new Named[2]);
    auto announce = [](int* p) { std::cout << "deleting " << *p << '\n', delete p; };
    std::unique_ptr<int, decltype(announce)> custom(new int(numbers[2]), announce);
    std::unique_ptr<void, void (*)(void*)> raw(std::malloc(4), std::free);
    std::cout << sizeof custom << ' ' << sizeof raw << ' ' << std::shared_ptr<int>() << '\n';

    std::unique_ptr<Link> head;
    for (int i = 0; i < 3; ++i) head.reset(new Link{i, std::move(head)});
    for (; head; head = std::move(head->next)) std::cout << head->value;
    std::vector<std::unique_ptr<Named>> list;
    for (const char* name : {"x", "y", "z"}) list.insert(list.begin(), std::make_unique<Pet>(name));
    list.erase(list.begin() + 1);
}

void shared_owners() {
    auto pet = std::make_shared<Pet>("fido");
    std::shared_ptr<Named> named = pet;
    std::weak_ptr<Named> watcher = pet;
    std::shared_ptr<std::string> part(pet, &pet->name);
    std::cout << pet.use_count() << (named == pet) << *part << (pet->shared_from_this() == watcher.lock()) << '\n';
    std::cout << std::dynamic_pointer_cast<Padding>(named)->space << std::static_pointer_cast<Pet>(named)->name << '\n';
    std::set<std::weak_ptr<Named>, std::owner_less<std::weak_ptr<Named>>> watchers = {watcher, named};
    std::cout << watchers.size() << std::unordered_set<std::shared_ptr<Named>>{named, pet}.size() << '\n';
    pet.reset(), named = nullptr, part = {};
    std::cout << watcher.expired() << !watcher.lock() << '\n';
    try {
        std::shared_ptr<Named> revived(watcher);
    } catch (const std::bad_weak_ptr& error) {
        std::cout << error.what() << '\n';
    }
    named = std::make_unique<Pet>("promoted");
    std::cout << static_cast<Pet&>(*named).weak_from_this().use_count() << '\n';
    std::shared_ptr<void> erased(new Named("erased"));
    std::shared_ptr<Named[]> array(new Named[1]);
    std::shared_ptr<const int> constant = std::allocate_shared<int>(std::allocator<int>(), 5);
    std::cout << array[0].name << *std::const_pointer_cast<int>(constant)
              << (std::size_t)std::make_shared<Wide>().get() % 64 << '\n';
}

int main() {
    unique_owners();
    shared_owners();
    std::allocator<std::string> heap;
    std::string* words = heap.allocate(3);
    std::allocator_traits<decltype(heap)>::construct(heap, words, 20, 'w');
    std::uninitialized_fill_n(words + 1, 2, words[0]);
    std::cout << words[2] << '\n';
    std::destroy(words, words + 3);
    heap.deallocate(words, 3);
}
