/* Everything that changes the length of a std::basic_string. Capacities grow as with g++'s library, so a program that
 * prints them, or counts its allocations, sees the same numbers. */
#include "basic_string.h"

/* As a count of characters to copy: up to the terminator. */
static const size_t NULL_TERMINATED = -1;

static size_t max_size(size_t width) {
    return characters_in(PTRDIFF_MAX / 2, width);
}

static size_t count_of(const char *text, size_t count, size_t width) {
    if (count != NULL_TERMINATED) return count;
    if (LIKELY(width == 1)) return strlen(text);
    for (count = 0; load_character(text + count * width, width);) count++;
    return count;
}

static void fill(char *to, size_t count, unsigned character, size_t width) {
    if (width == 1) {
        memset(to, character, count);
    } else {
        for (size_t index = 0; index < count; index++) store_character(to + index * width, character, width);
    }
}

/* ---- Construction and destruction ---- */

/* Constructs `string` with `size` characters that the caller must then write. */
static inline char *construct_unwritten(String *string, size_t size, size_t width) {
    if (size < characters_in(sizeof string->local, width)) {
        string->data = string->local;
    } else {
        if (size > max_size(width)) __minicpp_throw_length_error("basic_string::_M_create");
        string->heap_bytes = (size + 1) * width;
        string->data = operator_new(string->heap_bytes);
    }
    set_size(string, size, width);
    return string->data;
}

void __minicpp_string_construct(String *string, const char *text, size_t count, size_t width) {
    if (UNLIKELY(!text && count)) __minicpp_throw_logic_error("basic_string: construction from null is not valid");
    count = count_of(text, count, width);
    move_bytes(construct_unwritten(string, count, width), text, count * width);
}

void __minicpp_string_construct_filled(String *string, size_t count, unsigned character, size_t width) {
    fill(construct_unwritten(string, count, width), count, character, width);
}

void __minicpp_string_construct_joined(String *string, const char *left, size_t left_count, const char *right,
                                       size_t right_count, size_t width) {
    left_count = count_of(left, left_count, width);
    right_count = count_of(right, right_count, width);
    char *data = construct_unwritten(string, left_count + right_count, width);
    move_bytes(data, left, left_count * width);
    move_bytes(data + left_count * width, right, right_count * width);
}

void __minicpp_string_construct_moved(String *string, String *source) {
    *string = *source;
    if (is_local(source)) string->data = string->local;
    *source = (String){.data = source->local};
}

void __minicpp_string_destroy(String *string) {
    if (!is_local(string)) operator_delete_sized(string->data, string->heap_bytes);
}

void __minicpp_string_swap(String *left, String *right) {
    String held;
    __minicpp_string_construct_moved(&held, left);
    __minicpp_string_construct_moved(left, right);
    __minicpp_string_construct_moved(right, &held);
}

void __minicpp_string_assign_moved(String *string, String *source, size_t width) {
    if (string == source) return;
    if (is_local(source)) {
        /* A short text fits whatever storage there is, which is worth keeping. */
        memcpy(string->data, source->local, sizeof source->local);
        string->size = source->size;
        set_size(source, 0, width);
    } else {
        __minicpp_string_destroy(string);
        __minicpp_string_construct_moved(string, source);
    }
}

/* ---- Storage ---- */

static size_t grown_capacity(const String *string, size_t needed, size_t width) {
    size_t doubled = 2 * capacity(string, width);
    return needed < doubled ? doubled : needed;
}

/* As replace, but into new storage of `new_capacity`. If allocation throws, nothing has changed. */
static void rebuild(String *string, size_t new_capacity, size_t position, size_t removed, const char *text,
                    size_t added, size_t width) {
    String fresh;
    char *data = construct_unwritten(&fresh, new_capacity, width);
    size_t tail = string->size - position - removed;
    move_bytes(data, string->data, position * width);
    if (text) move_bytes(data + position * width, text, added * width);
    move_bytes(data + (position + added) * width, string->data + (position + removed) * width, tail * width);
    set_size(&fresh, position + added + tail, width);
    __minicpp_string_destroy(string);
    __minicpp_string_construct_moved(string, &fresh);
}

void __minicpp_string_reserve(String *string, size_t wanted, size_t width) {
    if (wanted > capacity(string, width)) rebuild(string, grown_capacity(string, wanted, width), 0, 0, NULL, 0, width);
}

void __minicpp_string_shrink_to_fit(String *string, size_t width) {
    if (!is_local(string) && string->size < capacity(string, width))
        rebuild(string, string->size, 0, 0, NULL, 0, width);
}

/* ---- Editing ---- */

size_t __minicpp_string_clamp(size_t size, size_t position, size_t count, const char *function) {
    if (position > size) {
        __minicpp_throw_out_of_range("%s: __pos (which is %zu) > this->size() (which is %zu)", function, position,
                                     size);
    }
    return count < size - position ? count : size - position;
}

void __minicpp_string_construct_part(String *string, const String *source, size_t position, size_t count,
                                     const char *function, size_t width) {
    count = __minicpp_string_clamp(source->size, position, count, function);
    move_bytes(construct_unwritten(string, count, width), source->data + position * width, count * width);
}

/* Replaces `removed` characters at `position` by `added` characters of `text`, which may lie within the string.
 * If `text` is null they are left unwritten. */
static void replace(String *string, size_t position, size_t removed, const char *text, size_t added, size_t width) {
    if (added > max_size(width) - (string->size - removed)) {
        __minicpp_throw_length_error(text ? "basic_string::_M_replace" : "basic_string::_M_replace_aux");
    }
    size_t size = string->size - removed + added, room = capacity(string, width);
    if (size > room) return rebuild(string, grown_capacity(string, size, width), position, removed, text, added, width);

    char *gap = string->data + position * width;
    size_t tail = string->size - position - removed;
    bool moves_text = added > removed && tail > 0 && (uintptr_t)text - (uintptr_t)string->data < string->size * width;
    if (moves_text) return rebuild(string, room, position, removed, text, added, width);

    if (text && added <= removed) move_bytes(gap, text, added * width);
    move_bytes(gap + added * width, gap + removed * width, tail * width);
    if (text && added > removed) move_bytes(gap, text, added * width);
    set_size(string, size, width);
}

void __minicpp_string_replace(String *string, size_t position, size_t removed, const char *text, size_t count,
                              size_t width) {
    removed = __minicpp_string_clamp(string->size, position, removed, "basic_string::replace");
    replace(string, position, removed, text, count_of(text, count, width), width);
}

void __minicpp_string_replace_filled(String *string, size_t position, size_t removed, size_t count, unsigned character,
                                     size_t width) {
    removed = __minicpp_string_clamp(string->size, position, removed, "basic_string::replace");
    replace(string, position, removed, NULL, count, width);
    fill(string->data + position * width, count, character, width);
}

void __minicpp_string_erase(String *string, size_t position, size_t count, size_t width) {
    count = __minicpp_string_clamp(string->size, position, count, "basic_string::erase");
    replace(string, position, count, NULL, 0, width);
}

void __minicpp_string_assign(String *string, const char *text, size_t count, size_t width) {
    count = count_of(text, count, width);
    if (UNLIKELY(count > capacity(string, width))) return replace(string, 0, string->size, text, count, width);
    move_bytes(string->data, text, count * width);
    set_size(string, count, width);
}

void __minicpp_string_append(String *string, const char *text, size_t count, size_t width) {
    count = count_of(text, count, width);
    size_t size = string->size;
    if (UNLIKELY(count > capacity(string, width) - size)) return replace(string, size, 0, text, count, width);
    move_bytes(string->data + size * width, text, count * width);
    set_size(string, size + count, width);
}

void __minicpp_string_push_back(String *string, unsigned character, size_t width) {
    size_t size = string->size;
    if (UNLIKELY(width != 1 || size == capacity(string, 1))) {
        return __minicpp_string_replace_filled(string, size, 0, 1, character, width);
    }
    char *data = string->data;
    string->size = size + 1;
    data[size] = character;
    data[size + 1] = 0;
}

void __minicpp_string_resize(String *string, size_t size, unsigned character, size_t width) {
    if (size <= string->size) return set_size(string, size, width);
    __minicpp_string_replace_filled(string, string->size, 0, size - string->size, character, width);
}
