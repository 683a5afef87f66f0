/* std::filesystem::path: all that depends on the text alone. */
#include "filesystem.h"

/* ---- Elements: the root, each name, and an empty one if a name is followed by the last separator ---- */

enum { END = -1 };

typedef struct Part {
    long start;
    size_t size;
} Part;

static bool is_absolute(const String *path) {
    return path->data[0] == '/';
}

static size_t skip_separators(const String *path, size_t place) {
    while (path->data[place] == '/') place++;
    return place;
}

static Part element_at(const String *path, size_t start) {
    if (path->data[start] == '/') return (Part){start, 1};
    const char *end = memchr(path->data + start, '/', path->size - start);
    return (Part){start, end ? (size_t)(end - path->data) - start : path->size - start};
}

static Part first_element(const String *path) {
    return path->size ? element_at(path, 0) : (Part){END, 0};
}

static Part next_element(const String *path, Part element) {
    size_t end = element.start + element.size, next = skip_separators(path, end);
    bool is_last = end == path->size || (next == path->size && path->data[element.start] == '/');
    return is_last ? (Part){END, 0} : element_at(path, next);
}

static bool is_text(const String *path, Part part, const char *text) {
    return part.size == strlen(text) && memcmp(path->data + part.start, text, part.size) == 0;
}

static int compare_elements(const String *a, Part in_a, const String *b, Part in_b) {
    int order = memcmp(a->data + in_a.start, b->data + in_b.start, in_a.size < in_b.size ? in_a.size : in_b.size);
    return order ? order : (in_a.size > in_b.size) - (in_a.size < in_b.size);
}

typedef struct Iterator {
    const String *whole;
    long start;
    String element;
} Iterator;

static Iterator *move_to(Iterator *iterator, Part element) {
    iterator->start = element.start;
    truncate_path(&iterator->element, 0);
    if (element.start != END)
        __minicpp_string_append(&iterator->element, iterator->whole->data + element.start, element.size, 1);
    return iterator;
}

Iterator *__minicpp_path_next(Iterator *iterator) {
    const String *path = iterator->whole;
    return move_to(iterator, iterator->start == END ? first_element(path)
                                                    : next_element(path, element_at(path, iterator->start)));
}

Iterator *__minicpp_path_previous(Iterator *iterator) {
    const String *path = iterator->whole;
    size_t place = iterator->start == END ? path->size : (size_t)iterator->start;
    if (place <= skip_separators(path, 0)) return move_to(iterator, first_element(path));
    while (iterator->start != END && path->data[place - 1] == '/') place--;
    while (place > 0 && path->data[place - 1] != '/') place--;
    return move_to(iterator, element_at(path, place));
}

int __minicpp_path_compare(const String *a, const String *b) {
    if (is_absolute(a) != is_absolute(b)) return is_absolute(a) - is_absolute(b);
    Part in_a = first_element(a), in_b = first_element(b);
    for (; in_a.start != END && in_b.start != END; in_a = next_element(a, in_a), in_b = next_element(b, in_b)) {
        int order = compare_elements(a, in_a, b, in_b);
        if (order) return order;
    }
    return (in_a.start != END) - (in_b.start != END);
}

size_t __minicpp_hash_bytes(const void *bytes, size_t size);

size_t __minicpp_path_hash(const String *path) {
    size_t hash = 0;
    for (Part element = first_element(path); element.start != END; element = next_element(path, element)) {
        hash = hash * 31 + __minicpp_hash_bytes(path->data + element.start, element.size);
    }
    return hash;
}

/* ---- Parts ---- */

typedef enum PartKind { ROOT_DIRECTORY, RELATIVE_PATH, PARENT_PATH, FILENAME, STEM, EXTENSION } PartKind;

static Part part_of(const String *path, PartKind kind) {
    size_t relative = skip_separators(path, 0), name = path->size;
    while (name > 0 && path->data[name - 1] != '/') name--;
    Part filename = {name, path->size - name};
    const char *dot = filename.size > 1 && !is_text(path, filename, "..")
                          ? memrchr(path->data + name + 1, '.', filename.size - 1)
                          : NULL;
    size_t extension = dot ? (size_t)(dot - path->data) : path->size, parent_end = name;
    while (parent_end > relative && path->data[parent_end - 1] == '/') parent_end--;
    switch (kind) {
    case ROOT_DIRECTORY: return (Part){0, relative > 0};
    case RELATIVE_PATH: return (Part){relative, path->size - relative};
    case PARENT_PATH: return (Part){0, parent_end == relative && relative < path->size ? relative > 0 : parent_end};
    case FILENAME: return filename;
    case STEM: return (Part){name, extension - name};
    default: return (Part){extension, path->size - extension};
    }
}

String *__minicpp_path_part(String *result, const String *path, PartKind kind) {
    Part part = part_of(path, kind);
    return make_path(result, path->data + part.start, part.size);
}

bool __minicpp_path_has_part(const String *path, PartKind kind) {
    return part_of(path, kind).size > 0;
}

/* ---- Changing ---- */

void __minicpp_path_append_text(String *path, const char *text, size_t size) {
    if (size > 0 && *text == '/') truncate_path(path, 0);
    if (path->size > 0 && path->data[path->size - 1] != '/') __minicpp_string_push_back(path, '/', 1);
    __minicpp_string_append(path, text, size, 1);
}

String *__minicpp_path_append(String *path, const String *other) {
    OWNED String copy = EMPTY_PATH(copy);
    if (other == path) other = make_path(&copy, other->data, other->size);
    __minicpp_path_append_text(path, other->data, other->size);
    return path;
}

String *__minicpp_path_remove_filename(String *path) {
    truncate_path(path, part_of(path, FILENAME).start);
    return path;
}

String *__minicpp_path_replace_extension(String *path, const String *replacement) {
    truncate_path(path, part_of(path, EXTENSION).start);
    if (replacement->size > 0 && replacement->data[0] != '.') __minicpp_string_push_back(path, '.', 1);
    __minicpp_string_append(path, replacement->data, replacement->size, 1);
    return path;
}

static void append_element(String *result, const String *path, Part element) {
    __minicpp_path_append_text(result, path->data + element.start, element.size);
}

String *__minicpp_path_generic(String *result, const String *path) {
    make_path(result, "", 0);
    for (Part element = first_element(path); element.start != END; element = next_element(path, element)) {
        append_element(result, path, element);
    }
    return result;
}

String *__minicpp_path_normal(String *result, const String *path) {
    make_path(result, "", 0);
    /* The names that a ".." can cancel, and whether the last step has left the result at a folder. */
    size_t depth = 0;
    bool ends_in_folder = false;
    for (Part element = first_element(path); element.start != END; element = next_element(path, element)) {
        bool is_up = is_text(path, element, "..");
        ends_in_folder = is_up || element.size == 0 || is_text(path, element, ".");
        if (is_up && depth > 0) {
            depth--;
            truncate_path(result, part_of(result, PARENT_PATH).size);
        } else if (is_up ? !is_absolute(path) : !ends_in_folder) {
            depth += !is_up && !is_text(path, element, "/");
            append_element(result, path, element);
        }
    }
    if (ends_in_folder && depth > 0) __minicpp_string_push_back(result, '/', 1);
    if (result->size == 0 && path->size > 0) __minicpp_string_push_back(result, '.', 1);
    return result;
}

String *__minicpp_path_relative(String *result, const String *path, const String *base) {
    make_path(result, "", 0);
    if (is_absolute(path) != is_absolute(base)) return result;
    Part own = first_element(path), other = first_element(base);
    while (own.start != END && other.start != END && compare_elements(path, own, base, other) == 0) {
        own = next_element(path, own), other = next_element(base, other);
    }
    long steps_up = 0;
    for (; other.start != END; other = next_element(base, other)) {
        steps_up += is_text(base, other, "..") ? -1 : other.size > 0 && !is_text(base, other, ".");
    }
    if (steps_up < 0) return result;
    if (steps_up == 0 && own.size == 0) __minicpp_string_push_back(result, '.', 1);
    if (steps_up == 0 && own.size == 0) return result;
    for (; steps_up > 0; steps_up--) __minicpp_path_append_text(result, "..", 2);
    for (; own.start != END; own = next_element(path, own)) append_element(result, path, own);
    return result;
}
