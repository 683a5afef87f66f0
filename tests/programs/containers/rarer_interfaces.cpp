// Parts of the standard's interfaces that few programs reach.
#include <algorithm>
#include <any>
#include <atomic>
#include <chrono>
#include <csignal>
#include <deque>
#include <forward_list>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <random>
#include <sstream>
#include <stack>
#include <unordered_set>
#include <variant>
using namespace std;

constexpr variant<int, double, char> half = 0.5;
static_assert(half.index() == 1 && get<double>(half) == 0.5 && holds_alternative<double>(half));
static_assert(visit([](auto value) { return sizeof value; }, half) == 8 && !get_if<0>(&half));
static_assert(variant<int, char>() < variant<int, char>('a') && variant<int, char>(2) == variant<int, char>(2));
static_assert(!is_default_constructible_v<variant<reference_wrapper<int>, int>>);
static_assert(is_same_v<pointer_traits<shared_ptr<int>>::rebind<char>, shared_ptr<char>>);
static_assert(is_same_v<pointer_traits<int*>::element_type, int>);
static_assert(sizeof(aligned_union_t<1, char[9], int>) == 12);
static_assert(!is_copy_assignable_v<tuple<unique_ptr<int>>> && is_nothrow_move_assignable_v<tuple<string, int>>);
static_assert(!allocator_traits<allocator<int>>::propagate_on_container_swap::value);
static_assert(chrono::treat_as_floating_point_v<double> && int(errc::text_file_busy) == ETXTBSY);

struct Descriptor {
    int number = -1;
    Descriptor(nullptr_t = nullptr) {}
    Descriptor(int open) : number(open) {}
    explicit operator bool() const { return number >= 0; }
    friend bool operator==(Descriptor a, Descriptor b) { return a.number == b.number; }
    friend bool operator!=(Descriptor a, Descriptor b) { return a.number != b.number; }
};
struct Closer {
    using pointer = Descriptor;
    void operator()(Descriptor file) const { cout << "close " << file.number << '\n'; }
};

struct Labelled {
    int label;
    void operator()(int* object) const { cout << "deleter " << label << '\n', delete object; }
};

void deleters() {
    unique_ptr<int, Closer> file(0), other = move(file);
    cout << (file == nullptr) << bool(other) << '\n';
    other.reset(4);
    shared_ptr<void> labelled = shared_ptr<int>(new int, Labelled{1});
    get_deleter<Labelled>(labelled)->label = 2;
    cout << !get_deleter<Closer>(labelled) << !get_deleter<Labelled>(make_shared<int>()) << '\n';
}

// Two of these are equal only if they have the same arena.
template <class T>
struct InArena : allocator<T> {
    using is_always_equal = false_type;
    template <class U> struct rebind {
        using other = InArena<U>;
    };
    int arena;
    InArena(int number = 0) : arena(number) {}
    template <class U> InArena(const InArena<U>& other) : arena(other.arena) {}
    bool operator==(const InArena& other) const { return arena == other.arena; }
    bool operator!=(const InArena& other) const { return arena != other.arena; }
};

template <class Container>
void change_arena(Container first) {
    using Allocator = typename Container::allocator_type;
    Container copy(first, Allocator(1));
    const void* element = &*copy.begin();
    Container taken(move(copy), Allocator(1));
    cout << (&*taken.begin() == element);
    Container moved(move(taken), Allocator(2));
    cout << (&*moved.begin() == element) << (moved == first) << moved.get_allocator().arena << ' ';
}

void allocators() {
    change_arena(vector<int, InArena<int>>{1, 2});
    change_arena(deque<int, InArena<int>>{1, 2});
    change_arena(list<int, InArena<int>>{1, 2});
    change_arena(forward_list<int, InArena<int>>{1, 2});
    change_arena(map<int, int, less<int>, InArena<pair<const int, int>>>{{1, 2}, {3, 4}});
    change_arena(unordered_set<int, hash<int>, equal_to<int>, InArena<int>>{1, 2});
    allocator<int> plain;
    cout << stack<int>(plain).size() << queue<int>(plain).size() << priority_queue<int>(plain).size() << '\n';
}

void searchers() {
    string text = "a needle, and a needless needle";
    for (string word : {"needless", "le", "", "pin", "a needle, and a needless needle!"}) {
        cout << search(text.begin(), text.end(), default_searcher(word.begin(), word.end())) - text.begin() << ' '
             << search(text.begin(), text.end(), boyer_moore_searcher(word.begin(), word.end())) - text.begin() << ' '
             << boyer_moore_horspool_searcher(word.begin(), word.end())(text.begin(), text.end()).second - text.begin()
             << '\n';
    }
}

template <class Engine>
void save_and_restore() {
    Engine engine(7), restored;
    engine.discard(30);
    stringstream text;
    text << hex << engine;
    text >> restored;
    cout << hash<string>()(text.str()) << ' ' << (engine == restored) << (engine() == restored()) << '\n';
}

void braced_arguments() {
    optional<vector<int>> maybe = make_optional<vector<int>>({1});
    variant<int, vector<int>> either(in_place_index<1>, {1, 2});
    any anything = make_any<vector<int>>({1, 2, 3});
    cout << maybe->size() << get<1>(either).size() << any_cast<vector<int>&>(anything).size();
    cout << maybe.emplace({4, 5})[1] << either.emplace<vector<int>>({6})[0] << anything.emplace<vector<int>>({7})[0];
    cout << '\n';
}

atomic<int> caught;

void signals() {
    struct sigaction action = {};
    action.sa_sigaction = [](int, siginfo_t* info, void*) { atomic_fetch_add(&caught, info->si_signo); };
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigemptyset(&action.sa_mask);
    sigaction(SIGUSR1, &action, nullptr);
    sigset_t blocked;
    sigfillset(&blocked);
    sigprocmask(SIG_BLOCK, &blocked, nullptr);
    raise(SIGUSR1);
    cout << atomic_load(&caught) << ' ';
    sigprocmask(SIG_UNBLOCK, &blocked, nullptr);
    atomic_flag flag = ATOMIC_FLAG_INIT;
    cout << caught << ' ' << flag.test_and_set() << flag.test_and_set() << '\n';
}

int main() {
    deleters();
    allocators();
    searchers();
    save_and_restore<minstd_rand>();
    save_and_restore<mt19937>();
    save_and_restore<ranlux24>();
    save_and_restore<knuth_b>();
    braced_arguments();
    signals();
}
