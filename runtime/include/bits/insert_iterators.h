// Output iterators that grow a container.
#pragma once
#include <bits/iterator_traits.h>
#include <bits/ranges/access.h>

namespace std {

namespace detail {
#if __cplusplus >= 202002L
template <class Container> using position_in = ranges::iterator_t<Container>;
#else
template <class Container> using position_in = typename Container::iterator;
#endif
}  // namespace detail

inline namespace __minicpp {

template <class Container>
class back_insert_iterator : public iterator<output_iterator_tag, void, void, void, void> {
    using element = typename Container::value_type;

protected:
    Container* container;

public:
    using container_type = Container;
    using difference_type = detail::output_difference;

    constexpr explicit back_insert_iterator(Container& target) : container(__builtin_addressof(target)) {}

    constexpr back_insert_iterator& operator=(const element& value) {
        container->push_back(value);
        return *this;
    }
    constexpr back_insert_iterator& operator=(element&& value) {
        container->push_back(static_cast<element&&>(value));
        return *this;
    }
    constexpr back_insert_iterator& operator*() { return *this; }
    constexpr back_insert_iterator& operator++() { return *this; }
    constexpr back_insert_iterator& operator++(int) { return *this; }
};

template <class Container>
class front_insert_iterator : public iterator<output_iterator_tag, void, void, void, void> {
    using element = typename Container::value_type;

protected:
    Container* container;

public:
    using container_type = Container;
    using difference_type = detail::output_difference;

    constexpr explicit front_insert_iterator(Container& target) : container(__builtin_addressof(target)) {}

    constexpr front_insert_iterator& operator=(const element& value) {
        container->push_front(value);
        return *this;
    }
    constexpr front_insert_iterator& operator=(element&& value) {
        container->push_front(static_cast<element&&>(value));
        return *this;
    }
    constexpr front_insert_iterator& operator*() { return *this; }
    constexpr front_insert_iterator& operator++() { return *this; }
    constexpr front_insert_iterator& operator++(int) { return *this; }
};

template <class Container>
class insert_iterator : public iterator<output_iterator_tag, void, void, void, void> {
    using element = typename Container::value_type;

protected:
    Container* container;
    detail::position_in<Container> iter;

public:
    using container_type = Container;
    using difference_type = detail::output_difference;

    constexpr insert_iterator(Container& target, detail::position_in<Container> position)
        : container(__builtin_addressof(target)), iter(position) {}

    constexpr insert_iterator& operator=(const element& value) {
        iter = container->insert(iter, value);
        ++iter;
        return *this;
    }
    constexpr insert_iterator& operator=(element&& value) {
        iter = container->insert(iter, static_cast<element&&>(value));
        ++iter;
        return *this;
    }
    constexpr insert_iterator& operator*() { return *this; }
    constexpr insert_iterator& operator++() { return *this; }
    constexpr insert_iterator& operator++(int) { return *this; }
};

}  // namespace __minicpp

template <class Container>
constexpr back_insert_iterator<Container> back_inserter(Container& target) {
    return back_insert_iterator<Container>(target);
}

template <class Container>
constexpr front_insert_iterator<Container> front_inserter(Container& target) {
    return front_insert_iterator<Container>(target);
}

template <class Container>
constexpr insert_iterator<Container> inserter(Container& target, detail::position_in<Container> position) {
    return insert_iterator<Container>(target, position);
}

}  // namespace std
