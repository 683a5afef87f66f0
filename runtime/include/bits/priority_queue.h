// Greatest out first.
#pragma once
#include <bits/format_ranges.h>
#include <bits/heap.h>
#include <vector>

namespace std {
inline namespace __minicpp {

template <class T, class Container = vector<T>, class Compare = less<typename Container::value_type>>
class priority_queue {
    static_assert(__is_same(T, typename Container::value_type), "the container must hold the type of the elements");

    template <class Allocator> using if_usable = detail::if_uses_allocator<Container, Allocator>;

protected:
    Container c;
    Compare comp;

public:
    using container_type = Container;
    using value_type = typename Container::value_type;
    using size_type = typename Container::size_type;
    using reference = typename Container::reference;
    using const_reference = typename Container::const_reference;
    using value_compare = Compare;

    priority_queue() noexcept(__is_nothrow_constructible(Container) && __is_nothrow_constructible(Compare))
        : c(), comp() {}
    explicit priority_queue(const Compare& order) : c(), comp(order) {}
    template <detail::range_of<T> Range, class... Settings>
    priority_queue(detail::from_range_tag, Range&& range, const Settings&... settings) : priority_queue(settings...) {
        push_range(range);
    }
    priority_queue(const Compare& order, const Container& elements) : c(elements), comp(order) { arrange(); }
    priority_queue(const Compare& order, Container&& elements) : c(std::move(elements)), comp(order) { arrange(); }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    priority_queue(Iterator first, Iterator last, const Compare& order = Compare()) : c(first, last), comp(order) {
        arrange();
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    priority_queue(Iterator first, Iterator last, const Compare& order, Container elements)
        : c(std::move(elements)), comp(order) {
        c.insert(c.end(), first, last);
        arrange();
    }

    // The same again, with an allocator for the container.
    template <class Allocator, if_usable<Allocator> = 0>
    explicit priority_queue(const Allocator& source) : c(source), comp() {}
    template <class Allocator, if_usable<Allocator> = 0>
    priority_queue(const Compare& order, const Allocator& source) : c(source), comp(order) {}
    template <class Allocator, if_usable<Allocator> = 0>
    priority_queue(const Compare& order, Container elements, const Allocator& source)
        : c(std::move(elements), source), comp(order) {
        arrange();
    }
    template <class Allocator, if_usable<Allocator> = 0>
    priority_queue(const priority_queue& other, const Allocator& source) : c(other.c, source), comp(other.comp) {}
    template <class Allocator, if_usable<Allocator> = 0>
    priority_queue(priority_queue&& other, const Allocator& source)
        : c(std::move(other.c), source), comp(std::move(other.comp)) {}
    template <class Iterator, class Allocator, class = detail::if_iterator<Iterator>, if_usable<Allocator> = 0>
    priority_queue(Iterator first, Iterator last, const Allocator& source)
        : priority_queue(first, last, Compare(), source) {}
    template <class Iterator, class Allocator, class = detail::if_iterator<Iterator>, if_usable<Allocator> = 0>
    priority_queue(Iterator first, Iterator last, const Compare& order, const Allocator& source)
        : priority_queue(first, last, order, Container(source)) {}
    template <class Iterator, class Allocator, class = detail::if_iterator<Iterator>, if_usable<Allocator> = 0>
    priority_queue(Iterator first, Iterator last, const Compare& order, Container elements, const Allocator& source)
        : priority_queue(first, last, order, Container(std::move(elements), source)) {}

    bool empty() const { return c.empty(); }
    size_type size() const { return c.size(); }
    const_reference top() const {
        if constexpr (detail::checked) detail::check(!c.empty(), "priority_queue::top on an empty priority_queue");
        return c.front();
    }

    template <detail::range_of<T> Range>
    void push_range(Range&& range) {
        detail::append_range(c, range);
        arrange();
    }
    void push(const value_type& value) { emplace(value); }
    void push(value_type&& value) { emplace(static_cast<value_type&&>(value)); }
    template <class... Args>
    void emplace(Args&&... args) {
        c.emplace_back(static_cast<Args&&>(args)...);
        detail::heap::push(detail::bare_iterator(c.begin()), c.size(), comp);
    }
    void pop() {
        if constexpr (detail::checked) detail::check(!c.empty(), "priority_queue::pop on an empty priority_queue");
        detail::heap::pop(detail::bare_iterator(c.begin()), c.size(), comp);
        c.pop_back();
    }
    void swap(priority_queue& other) noexcept(is_nothrow_swappable_v<Container> && is_nothrow_swappable_v<Compare>) {
        using std::swap;
        swap(c, other.c);
        if constexpr (!__is_empty(Compare)) swap(comp, other.comp);
    }

private:
    void arrange() { std::make_heap(c.begin(), c.end(), comp); }
};

template <class Compare, class Container, class = detail::unless_allocator<Compare>,
          class = detail::unless_allocator<Container>>
priority_queue(Compare, Container) -> priority_queue<typename Container::value_type, Container, Compare>;
template <class Compare, class Container, class Allocator, class = detail::unless_allocator<Compare>,
          detail::if_uses_allocator<Container, Allocator> = 0>
priority_queue(Compare, Container, Allocator) -> priority_queue<typename Container::value_type, Container, Compare>;
template <class Iterator, class Compare = less<detail::value_of<Iterator>>,
          class Container = vector<detail::value_of<Iterator>>, class = detail::if_iterator<Iterator>,
          class = detail::unless_allocator<Compare>, class = detail::unless_allocator<Container>>
priority_queue(Iterator, Iterator, Compare = Compare(), Container = Container())
    -> priority_queue<detail::value_of<Iterator>, Container, Compare>;
template <class Iterator, class Allocator, class T = detail::value_of<Iterator>, class = detail::if_allocator<Allocator>>
priority_queue(Iterator, Iterator, Allocator) -> priority_queue<T, vector<T, Allocator>>;
template <class Iterator, class Compare, class Allocator, class T = detail::value_of<Iterator>,
          class = detail::unless_allocator<Compare>, class = detail::if_allocator<Allocator>>
priority_queue(Iterator, Iterator, Compare, Allocator) -> priority_queue<T, vector<T, Allocator>, Compare>;
template <class Iterator, class Compare, class Container, class Allocator, class = detail::if_iterator<Iterator>,
          class = detail::unless_allocator<Compare>, detail::if_uses_allocator<Container, Allocator> = 0>
priority_queue(Iterator, Iterator, Compare, Container, Allocator)
    -> priority_queue<typename Container::value_type, Container, Compare>;
template <class T, class Container, class Compare, class Allocator, detail::if_uses_allocator<Container, Allocator> = 0>
priority_queue(priority_queue<T, Container, Compare>, Allocator) -> priority_queue<T, Container, Compare>;
#if __cplusplus >= 202302L
template <ranges::input_range R, class Compare = less<ranges::range_value_t<R>>,
          class Allocator = allocator<ranges::range_value_t<R>>, class = detail::unless_allocator<Compare>,
          class = detail::if_allocator<Allocator>>
priority_queue(from_range_t, R&&, Compare = Compare(), Allocator = Allocator())
    -> priority_queue<ranges::range_value_t<R>, vector<ranges::range_value_t<R>, Allocator>, Compare>;
template <ranges::input_range R, class Allocator, class = detail::if_allocator<Allocator>>
priority_queue(from_range_t, R&&, Allocator)
    -> priority_queue<ranges::range_value_t<R>, vector<ranges::range_value_t<R>, Allocator>>;
#endif

}  // namespace __minicpp

template <class T, class Container, class Compare>
enable_if_t<is_swappable_v<Container> && is_swappable_v<Compare>> swap(
    priority_queue<T, Container, Compare>& a, priority_queue<T, Container, Compare>& b) noexcept(noexcept(a.swap(b))) {
    a.swap(b);
}

template <class T, class Container, class Compare, class Allocator>
struct uses_allocator<priority_queue<T, Container, Compare>, Allocator> : uses_allocator<Container, Allocator> {};

#if __cplusplus >= 202302L
template <class Char, class T, formattable<Char> Container, class Compare>
struct formatter<priority_queue<T, Container, Compare>, Char>
    : detail::adaptor_formatter<priority_queue<T, Container, Compare>, Container, Char> {};
#endif

}  // namespace std
