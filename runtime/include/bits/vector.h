// The general vector. Its capacity doubles, and it builds, moves and destroys elements in the same
// order as g++'s, because programs that trace their constructors show that order.
#pragma once
#include <bits/container_base.h>
#include <bits/uninitialized.h>

namespace std {
namespace detail {

// The capacity that a vector of `size` elements grows to when it needs `extra` more.
size_t grown_capacity(size_t size, size_t extra, size_t max_size) asm("__minicpp_vector_grown_capacity");
// Moves a vector's bytes to larger storage, and returns a gap of `count` elements at `position`.
void* grow_with_gap(void* vector, void* position, size_t count,
                    size_t element_size) asm("__minicpp_vector_grow_with_gap");

}  // namespace detail

inline namespace __minicpp {

template <class T, class Allocator = allocator<T>>
class vector : public detail::container_base<vector<T, Allocator>, T, detail::pointer_iterator<T>,
                                             detail::pointer_iterator<const T>> {
    // The runtime's `struct vector` has the same three fields.
    T* elements = nullptr;
    T* elements_end = nullptr;
    T* storage_end = nullptr;
    [[no_unique_address]] Allocator heap;

    static constexpr bool custom = detail::is_custom<Allocator>;

    static_assert(__is_same(T, typename Allocator::value_type), "the allocator must be for the type of the elements");

public:
    using allocator_type = Allocator;
    using pointer = typename allocator_traits<Allocator>::pointer;
    using const_pointer = typename allocator_traits<Allocator>::const_pointer;
    using iterator = detail::pointer_iterator<T>;
    using const_iterator = detail::pointer_iterator<const T>;

    // The constructors delegate, so that the destructor frees the storage if an element throws.
    constexpr vector() noexcept(__is_nothrow_constructible(Allocator)) : heap() {}
    constexpr explicit vector(const Allocator& source) noexcept : heap(source) {}
    constexpr explicit vector(size_t count, const Allocator& source = Allocator()) : vector(source) {
        allocate(count);
        elements_end = detail::construct_each(heap, elements, count);
    }
    constexpr vector(size_t count, const T& value, const Allocator& source = Allocator()) : vector(source) {
        allocate(count);
        elements_end = detail::construct_each(heap, elements, count, value);
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr vector(Iterator first, Iterator last, const Allocator& source = Allocator()) : vector(source) {
        if constexpr (detail::checked) detail::check_range(first, last);
        if constexpr (detail::is_multipass<Iterator>) {
            allocate(std::distance(first, last));
            elements_end = detail::construct_from<decltype(*first)>(heap, first, last, elements);
        } else {
            for (; first != last; ++first) emplace_back(*first);
        }
    }
    template <detail::range_of<T> Range>
    constexpr vector(detail::from_range_tag, Range&& range, const Allocator& source = Allocator()) : vector(source) {
        append_range(range);
    }
    constexpr vector(initializer_list<T> values, const Allocator& source = Allocator()) : vector(source) {
        copy_from(values.begin(), values.end());
    }
    constexpr vector(const vector& other) : vector(detail::heap_for_copy(other.heap)) {
        copy_from(other.elements, other.elements_end);
    }
    constexpr vector(vector&& other) noexcept
        : elements(other.elements), elements_end(other.elements_end), storage_end(other.storage_end),
          heap(static_cast<Allocator&&>(other.heap)) {
        other.elements = other.elements_end = other.storage_end = nullptr;
    }
    constexpr vector(const vector& other, const detail::undeduced<Allocator>& source) : vector(source) {
        copy_from(other.elements, other.elements_end);
    }
    constexpr vector(vector&& other,
                     const detail::undeduced<Allocator>& source) noexcept(detail::is_always_equal<Allocator>)
        : vector(source) {
        if (heap == other.heap) swap_storage(other);
        else
            vector(std::make_move_iterator(other.begin()), std::make_move_iterator(other.end()), heap)
                .swap_storage(*this);
    }
    constexpr ~vector() {
        if constexpr (custom || !__is_trivially_destructible(T)) detail::destroy_elements(heap, elements, elements_end);
        if (elements) detail::deallocate_with(heap, elements, storage_end - elements);
    }

    constexpr vector& operator=(const vector& other) {
        if constexpr (detail::follows_copies<Allocator>) {
            if (heap != other.heap) vector(heap).swap_storage(*this);
            heap = other.heap;
        }
        if (this != __builtin_addressof(other)) assign<const T*>(other.elements, other.elements_end);
        return *this;
    }
    // The old elements die last, since `other` may be part of one.
    constexpr vector& operator=(vector&& other) noexcept(detail::moves_storage<Allocator>) {
        if constexpr (!detail::moves_storage<Allocator>) {
            if (heap != other.heap) {
                assign(std::make_move_iterator(other.begin()), std::make_move_iterator(other.end()));
                return *this;
            }
        }
        vector old(heap);
        old.swap_storage(*this);
        swap_storage(other);
        if constexpr (detail::follows_moves<Allocator>) heap = std::move(other.heap);
        return *this;
    }
    constexpr vector& operator=(initializer_list<T> values) {
        assign(values.begin(), values.end());
        return *this;
    }

    constexpr void assign(size_t count, const T& value) {
        if (count > capacity()) {
            vector(count, value, heap).swap_storage(*this);
        } else if (count > size()) {
            std::fill(elements, elements_end, value);
            elements_end = detail::construct_each(heap, elements_end, count - size(), value);
        } else {
            std::fill(elements, elements + count, value);
            truncate(elements + count);
        }
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr void assign(Iterator first, Iterator last) {
        if constexpr (detail::checked) detail::check_range(first, last);
        if constexpr (detail::is_multipass<Iterator>) {
            size_t count = std::distance(first, last);
            if (count > capacity()) {
                vector(first, last, heap).swap_storage(*this);
            } else if (count > size()) {
                Iterator middle = std::next(first, size());
                std::copy(first, middle, elements);
                elements_end = detail::construct_from<decltype(*first)>(heap, middle, last, elements_end);
            } else {
                truncate(std::copy(first, last, elements));
            }
        } else {
            clear();
            for (; first != last; ++first) emplace_back(*first);
        }
    }
    constexpr void assign(initializer_list<T> values) { assign(values.begin(), values.end()); }
    constexpr Allocator get_allocator() const noexcept { return heap; }

    constexpr iterator begin() noexcept {
        if constexpr (detail::checked) note_owner();
        return iterator(elements);
    }
    constexpr iterator end() noexcept {
        if constexpr (detail::checked) mark_end();
        return iterator(elements_end);
    }
    constexpr const_iterator begin() const noexcept {
        if constexpr (detail::checked) note_owner();
        return const_iterator(elements);
    }
    constexpr const_iterator end() const noexcept {
        if constexpr (detail::checked) mark_end();
        return const_iterator(elements_end);
    }

    constexpr bool empty() const noexcept { return elements == elements_end; }
    constexpr size_t size() const noexcept { return elements_end - elements; }
    constexpr size_t max_size() const noexcept { return detail::most_objects<T>(heap); }
    constexpr size_t capacity() const noexcept { return storage_end - elements; }

    constexpr void reserve(size_t count) {
        if (count > detail::most_objects<T>(heap)) detail::throw_length_error("vector::reserve");
        if (count > capacity()) move_to(detail::allocate_with<T>(heap, count), count, elements_end, 0);
    }
    constexpr void shrink_to_fit() {
        if (elements_end == storage_end) return;
        try {
            vector exact(heap);
            exact.allocate(size());
            for (T& element : *this) exact.emplace_back(std::move_if_noexcept(element));
            swap_storage(exact);
        } catch (...) {
            // It was only a request.
        }
    }
    constexpr void resize(size_t count) { resize_with(count); }
    constexpr void resize(size_t count, const T& value) { resize_with(count, value); }

    constexpr T& operator[](size_t index) noexcept {
        if constexpr (detail::checked) detail::check_index("vector::operator[]", index, size());
        return elements[index];
    }
    constexpr const T& operator[](size_t index) const noexcept {
        if constexpr (detail::checked) detail::check_index("vector::operator[]", index, size());
        return elements[index];
    }
    constexpr T& at(size_t index) { return *checked_address(index); }
    constexpr const T& at(size_t index) const { return *checked_address(index); }
    constexpr T& front() noexcept {
        if constexpr (detail::checked) detail::check(!empty(), "vector::front on an empty vector");
        return *elements;
    }
    constexpr const T& front() const noexcept { return const_cast<vector*>(this)->front(); }
    constexpr T& back() noexcept {
        if constexpr (detail::checked) detail::check(!empty(), "vector::back on an empty vector");
        return elements_end[-1];
    }
    constexpr const T& back() const noexcept { return const_cast<vector*>(this)->back(); }
    constexpr T* data() noexcept { return elements; }
    constexpr const T* data() const noexcept { return elements; }

    constexpr void push_back(const T& value) { emplace_back(value); }
    constexpr void push_back(T&& value) { emplace_back(static_cast<T&&>(value)); }
    template <class... Args>
    constexpr T& emplace_back(Args&&... args) {
        T* place = elements_end;
        if (__builtin_expect(place == storage_end, 0)) {
            if constexpr (!custom && sizeof...(Args) == 1 && __is_trivially_copyable(T) && sizeof(T) <= 32) {
                // With a copy for this rare case, the argument can stay in registers.
                T value(static_cast<Args&&>(args)...);
                return *grow_and_emplace(place, static_cast<T&&>(value));
            } else {
                return *grow_and_emplace(place, static_cast<Args&&>(args)...);
            }
        }
        if constexpr (custom) detail::construct_with(heap, place, static_cast<Args&&>(args)...);
        else ::new ((void*)place) T(static_cast<Args&&>(args)...);
        if constexpr (detail::checked) invalidate_from(place);
        elements_end = place + 1;
        return *place;
    }
    constexpr void pop_back() noexcept {
        if constexpr (detail::checked) detail::check(!empty(), "vector::pop_back on an empty vector");
        if constexpr (detail::checked) invalidate_from(elements_end - 1);
        if constexpr (custom) detail::destroy_with(heap, --elements_end);
        else (--elements_end)->~T();
        if constexpr (detail::checked && !custom) {
            if (detail::can_mark_vacant<T> && !__builtin_is_constant_evaluated()) {
                detail::mark_removed(elements, elements_end, sizeof(T));
            }
        }
    }

    template <class... Args>
    constexpr iterator emplace(const_iterator position, Args&&... args) {
        if constexpr (detail::checked) check_insertion(position);
        T* place = const_cast<T*>(position.address);
        if (elements_end == storage_end) {
            return iterator(grow_and_emplace(place, static_cast<Args&&>(args)...));
        }
        // The arguments may refer to elements that are about to shift, so the value comes first.
        if (place == elements_end) emplace_back(static_cast<Args&&>(args)...);
        else if constexpr (custom)
            shift_in(place, detail::held_aside<T, Allocator>(heap, static_cast<Args&&>(args)...).take());
        else shift_in(place, T(static_cast<Args&&>(args)...));
        return iterator(place);
    }
    constexpr iterator insert(const_iterator position, const T& value) { return emplace(position, value); }
    constexpr iterator insert(const_iterator position, T&& value) {
        if constexpr (detail::checked) check_insertion(position);
        T* place = const_cast<T*>(position.address);
        if (elements_end == storage_end) place = grow_and_emplace(place, static_cast<T&&>(value));
        else if (place != elements_end) shift_in(place, static_cast<T&&>(value));
        else emplace_back(static_cast<T&&>(value));
        return iterator(place);
    }
    constexpr iterator insert(const_iterator position, size_t count, const T& value) {
        if constexpr (detail::checked) check_insertion(position);
        T* place = const_cast<T*>(position.address);
        if (count > spare()) return iterator(grow_and_fill(place, count, value));
        if (count == 0) return iterator(place);
        const T copy(value);
        T* old_end = elements_end;
        size_t reused = std::min<size_t>(count, old_end - place);
        elements_end = detail::construct_each(heap, old_end, count - reused, copy);
        shift_up(place, old_end, reused);
        std::fill(place, place + reused, copy);
        return iterator(place);
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr iterator insert(const_iterator position, Iterator first, Iterator last) {
        if constexpr (detail::checked) check_insertion(position), check_inserted_range(first, last);
        T* place = const_cast<T*>(position.address);
        if constexpr (detail::is_multipass<Iterator>) {
            size_t count = std::distance(first, last);
            if (count > spare()) return iterator(grow_and_copy(place, count, first, last));
            if (count == 0) return iterator(place);
            T* old_end = elements_end;
            size_t reused = std::min<size_t>(count, old_end - place);
            Iterator middle = std::next(first, reused);
            elements_end = detail::construct_from<decltype(*first)>(heap, middle, last, old_end);
            shift_up(place, old_end, reused);
            std::copy(first, middle, place);
            return iterator(place);
        } else {
            vector read(first, last, heap);
            return insert(position, move_iterator<T*>(read.elements), move_iterator<T*>(read.elements_end));
        }
    }
    constexpr iterator insert(const_iterator position, initializer_list<T> values) {
        return insert(position, values.begin(), values.end());
    }

    template <detail::range_of<T> Range>
    constexpr void assign_range(Range&& range) {
        clear();
        append_range(range);
    }
    template <detail::range_of<T> Range>
    constexpr void append_range(Range&& range) {
        // Growing first lets the range be this very vector.
        if constexpr (requires { range.size(); }) {
            size_t extra = range.size();
            if (extra > spare()) reserve(size() + std::max(size(), extra));
        }
        for (auto&& element : range) emplace_back(static_cast<decltype(element)>(element));
    }
    template <detail::range_of<T> Range>
    constexpr iterator insert_range(const_iterator position, Range&& range) {
        vector read(detail::from_range_tag(), range, get_allocator());
        return insert(position, std::make_move_iterator(read.begin()), std::make_move_iterator(read.end()));
    }

    constexpr iterator erase(const_iterator position) {
        T* place = const_cast<T*>(position.address);
        if constexpr (detail::checked) {
            check_erasure(position);
            detail::check(place != elements_end, "erasing end() from a vector");
            invalidate_from(place);
        }
        truncate(std::move(place + 1, elements_end, place));
        return iterator(place);
    }
    constexpr iterator erase(const_iterator first, const_iterator last) {
        if constexpr (detail::checked) check_erasure(first), check_erasure(last), first.check_reaches(last);
        T* place = const_cast<T*>(first.address);
        T* rest = const_cast<T*>(last.address);
        if (place == rest) return iterator(place);
        if constexpr (detail::checked) invalidate_from(place);
        truncate(std::move(rest, elements_end, place));
        return iterator(place);
    }
    constexpr void clear() noexcept { truncate(elements); }

    constexpr void swap(vector& other) noexcept {
        swap_storage(other);
        if constexpr (detail::follows_swaps<Allocator>) detail::swap_heaps(heap, other.heap);
    }

private:
    template <class, class> friend class vector;

    constexpr void swap_storage(vector& other) noexcept {
        T* const saved[] = {elements, elements_end, storage_end};
        elements = other.elements;
        elements_end = other.elements_end;
        storage_end = other.storage_end;
        other.elements = saved[0];
        other.elements_end = saved[1];
        other.storage_end = saved[2];
    }

    constexpr size_t spare() const noexcept { return storage_end - elements_end; }

    constexpr T* checked_address(size_t index) const {
        if (index >= size()) {
            detail::throw_out_of_range("vector::_M_range_check: __n (which is %zu) >= this->size() (which is %zu)",
                                       index, size());
        }
        return elements + index;
    }

    // Gives a vector without storage room for exactly `count` elements.
    constexpr void allocate(size_t count) {
        if (count == 0) return;
        if (count > detail::most_objects<T>(heap)) {
            detail::throw_length_error("cannot create std::vector larger than max_size()");
        }
        elements = elements_end = detail::allocate_with<T>(heap, count);
        storage_end = elements + count;
    }

    constexpr void copy_from(const T* first, const T* last) {
        allocate(last - first);
        elements_end = detail::construct_from<const T&>(heap, first, last, elements);
    }

    constexpr void invalidate_from(T* first) const noexcept {
        if (!__builtin_is_constant_evaluated()) detail::invalidate_iterators(first, elements_end, elements, storage_end);
    }

    constexpr void note_owner() const noexcept {
        if (!custom && !__builtin_is_constant_evaluated()) {
            detail::note_owner(detail::container_kind::vector, &elements, elements);
        }
    }

    constexpr void check_position(const_iterator position, const char* what) const noexcept {
        detail::check(elements <= position.address && position.address <= elements_end, what);
    }
    constexpr void check_insertion(const_iterator position) const noexcept {
        check_position(position, "inserting at an iterator that is outside this vector");
    }
    constexpr void check_erasure(const_iterator position) const noexcept {
        check_position(position, "erasing at an iterator that is outside this vector");
    }
    template <class Iterator>
    constexpr void check_inserted_range(const Iterator& first, const Iterator& last) const noexcept {
        detail::check_range(first, last);
        if constexpr (__is_same(Iterator, iterator) || __is_same(Iterator, const_iterator)) {
            if (__builtin_is_constant_evaluated() || first == last) return;
            detail::check(first.address < elements || first.address >= elements_end,
                          "inserting a range of a vector into that same vector");
        }
    }

    // Elements that are not trivial may call `end` while they are being built or destroyed in that very place.
    constexpr void mark_end() const noexcept {
        note_owner();
        if (!custom && detail::can_mark_vacant<T> && !__builtin_is_constant_evaluated() && spare() != 0) {
            detail::mark_end(elements, elements_end, sizeof(T));
        }
    }

    constexpr void truncate(T* new_end) noexcept {
        if constexpr (detail::checked) {
            if (new_end != elements_end) invalidate_from(new_end);
        }
        if constexpr (custom || !__is_trivially_destructible(T)) detail::destroy_elements(heap, new_end, elements_end);
        elements_end = new_end;
    }

    template <class... Args>
    constexpr void resize_with(size_t count, const Args&... args) {
        if (count <= size()) truncate(elements + count);
        else if (count > capacity()) grow_and_fill(elements_end, count - size(), args...);
        else elements_end = detail::construct_each(heap, elements_end, count - size(), args...);
    }

    // Vacates `count` elements at `place`. The last `count` before `old_end` go to the end.
    constexpr void shift_up(T* place, T* old_end, size_t count) {
        if constexpr (detail::checked) invalidate_from(place);
        elements_end = detail::construct_from<T&&>(heap, old_end - count, old_end, elements_end);
        std::move_backward(place, old_end - count, old_end);
    }

    constexpr void shift_in(T* place, T&& value) {
        shift_up(place, elements_end, 1);
        *place = static_cast<T&&>(value);
    }

    constexpr size_t room_for(size_t extra) const {
        size_t count = elements_end - elements;
        if (__builtin_is_constant_evaluated()) return count + (count > extra ? count : extra);
        return detail::grown_capacity(count, extra, detail::most_objects<T>(heap));
    }

    // Each way of growing builds the new elements first, while arguments that refer to old
    // elements are still valid.
    template <class... Args>
    [[gnu::noinline]] constexpr T* grow_and_emplace(T* position, Args&&... args) {
        if constexpr (!custom && detail::relocates_as_bytes<T> && alignof(T) <= 16) {
            T value(static_cast<Args&&>(args)...);
            if (__builtin_is_constant_evaluated()) return grow_in_constant(position, value);
            return ::new (detail::grow_with_gap(&elements, position, 1, sizeof(T))) T(static_cast<T&&>(value));
        } else {
            size_t room = room_for(1);
            T* storage = detail::allocate_with<T>(heap, room);
            T* gap = storage + (position - elements);
            try {
                if constexpr (custom) detail::construct_with(heap, gap, static_cast<Args&&>(args)...);
                else ::new ((void*)gap) T(static_cast<Args&&>(args)...);
            } catch (...) {
                detail::deallocate_with(heap, storage, room);
                throw;
            }
            move_to(storage, room, position, 1);
            return gap;
        }
    }

    constexpr T* grow_in_constant(T* position, T& value) {
        T* source = __builtin_addressof(value);
        return grow_and_copy(position, 1, move_iterator<T*>(source), move_iterator<T*>(source + 1));
    }

    template <class... Args>
    constexpr T* grow_and_fill(T* position, size_t count, const Args&... args) {
        size_t room = room_for(count);
        T* storage = detail::allocate_with<T>(heap, room);
        T* gap = storage + (position - elements);
        try {
            detail::construct_each(heap, gap, count, args...);
        } catch (...) {
            detail::deallocate_with(heap, storage, room);
            throw;
        }
        move_to(storage, room, position, count);
        return gap;
    }

    template <class Iterator>
    constexpr T* grow_and_copy(T* position, size_t count, Iterator first, Iterator last) {
        size_t room = room_for(count);
        T* storage = detail::allocate_with<T>(heap, room);
        T* gap = storage + (position - elements);
        try {
            detail::construct_from<decltype(*first)>(heap, first, last, gap);
        } catch (...) {
            detail::deallocate_with(heap, storage, room);
            throw;
        }
        move_to(storage, room, position, count);
        return gap;
    }

    constexpr void relocate_each(T* place, T* position, size_t count) noexcept {
        for (T* element = elements; element != elements_end; ++element, ++place) {
            if (element == position) place += count;
            ::new ((void*)place) T(static_cast<T&&>(*element));
            element->~T();
        }
    }

    // Moves all elements to `storage`, around the `count` new ones already built for `position`.
    constexpr void move_to(T* storage, size_t room, T* position, size_t count) {
        T* gap = storage + (position - elements);
        if constexpr (!custom && detail::relocates_as_bytes<T>) {
            if (__builtin_is_constant_evaluated()) {
                relocate_each(storage, position, count);
            } else {
                detail::move_bytes(storage, elements, (char*)position - (char*)elements);
                detail::move_bytes(gap + count, position, (char*)elements_end - (char*)position);
            }
        } else if constexpr (!custom && __is_nothrow_constructible(T, T&&)) {
            relocate_each(storage, position, count);
        } else {
            T* built = gap;
            try {
                detail::construct_from<detail::safely_moved<T>>(heap, elements, position, storage);
                built = storage;
                detail::construct_from<detail::safely_moved<T>>(heap, position, elements_end, gap + count);
            } catch (...) {
                detail::destroy_elements(heap, built, gap + count);
                detail::deallocate_with(heap, storage, room);
                throw;
            }
            detail::destroy_elements(heap, elements, elements_end);
        }
        elements_end = gap + count + (elements_end - position);
        if (elements) detail::deallocate_with(heap, elements, storage_end - elements);
        elements = storage;
        storage_end = storage + room;
    }
};

template <class Iterator, class Allocator = allocator<detail::value_of<Iterator>>,
          class = detail::if_iterator<Iterator>, class = detail::if_allocator<Allocator>>
vector(Iterator, Iterator, Allocator = Allocator()) -> vector<detail::value_of<Iterator>, Allocator>;
#if __cplusplus >= 202302L
template <ranges::input_range Range, class Allocator = allocator<ranges::range_value_t<Range>>,
          class = detail::if_allocator<Allocator>>
vector(from_range_t, Range&&, Allocator = Allocator()) -> vector<ranges::range_value_t<Range>, Allocator>;
#endif

}  // namespace __minicpp

template <class T, class Allocator>
constexpr void swap(vector<T, Allocator>& a, vector<T, Allocator>& b) noexcept {
    a.swap(b);
}

#if __cplusplus >= 202002L
template <class T, class Allocator, class Predicate>
constexpr size_t erase_if(vector<T, Allocator>& elements, Predicate unwanted) {
    return detail::erase_and_close_if(elements, unwanted);
}
template <class T, class Allocator, class U = T>
constexpr size_t erase(vector<T, Allocator>& elements, const U& value) {
    return std::erase_if(elements, [&](const auto& element) { return element == value; });
}
#endif

namespace pmr {
template <class T> using vector = std::vector<T, polymorphic_allocator<T>>;
}

namespace detail {
template <class T> inline constexpr bool relocates_as_bytes<vector<T, allocator<T>>> = true;
}

}  // namespace std
