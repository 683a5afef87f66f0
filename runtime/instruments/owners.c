/* --checked: whether an iterator that is being used stands at an element. See include/bits/checks.h.
 *
 * An iterator does not know its container. So a container that hands one out notes itself as the owner of its storage,
 * under the tag which that has in the shadow. Unchecked code may change or move the container without a word, so a note
 * only says where to look: the container's own fields decide. Without a note, nothing is reported. */
#include <stdio.h>
#include <sys/single_threaded.h>

#include "checked.h"
#include "library/containers/deque.h"
#include "library/containers/ring.h"
#include "library/containers/vector.h"
#include "library/strings/basic_string.h"

/* As `container_kind` in checks.h. */
typedef enum Kind { VECTOR, VECTOR_OF_BOOL, STRING, DEQUE, LIST, KIND_COUNT } Kind;

typedef struct VectorOfBool {
    Vector words;
    size_t length;
} VectorOfBool;

typedef struct List {
    RingLink end;
    size_t length;
} List;

typedef struct Note {
    const void *container;
    /* The tag of the container itself, which shows when its memory has gone to another object. */
    uint8_t tag;
} Note;

static Note notes[KIND_COUNT][UINT8_MAX + 1];

void __minicpp_check_note_owner(Kind kind, const void *container, const void *storage) {
    /* Another thread could be changing the fields while they are read. */
    if (!__libc_single_threaded) return;
    uint8_t tag = shade_of(storage)->tag;
    if (tag) notes[kind][tag] = (Note){container, shade_of(container)->tag};
}

/* A live container that may own the storage at `address`, or null. */
static inline const void *likely_owner(Kind kind, const void *address) {
    Note note = notes[kind][shade_of(address)->tag];
    if (!note.tag || !__libc_single_threaded) return NULL;
    Shade shade = *shade_of(note.container);
    return shade.tag == note.tag && !shade.forbidden ? note.container : NULL;
}

/* ---- Containers whose elements have an index ---- */

static _Noreturn void report_no_element(const char *container, ptrdiff_t index, size_t size, size_t capacity) {
    if ((size_t)index == size) {
        __minicpp_begin_report(NULL, "dereferencing end() of a %s of size %zu", container, size);
    } else {
        __minicpp_begin_report(NULL, "dereferencing an iterator at index %td of a %s of size %zu", index, container,
                               size);
    }
    if (size == 0 && capacity > 0) {
        fprintf(stderr, "  its capacity is %zu, but only resize or an insertion makes elements\n", capacity);
    }
    __minicpp_end_report();
}

static void check_has_storage(const void *address, const char *container) {
    if (LIKELY((uintptr_t)address >= NULL_PAGE_SIZE)) return;
    __minicpp_begin_report(NULL, "dereferencing an iterator of an empty %s, or of none", container);
    __minicpp_end_report();
}

/* A vector that moves as bytes leaves a copy of its fields behind. That is seen to die only with the standard's heap. */
static bool owns_whole_block(const Vector *vector) {
    const Object *block = __minicpp_object_around(vector->elements);
    return block && block->form == BY_OPERATOR_CALL && !block->is_dead && start_of(block) == vector->elements &&
           vector->elements + block->size == vector->storage_end;
}

void __minicpp_check_vector_element(const char *address, size_t width) {
    check_has_storage(address, "vector");
    const Vector *vector = likely_owner(VECTOR, address);
    if (LIKELY(!vector || address < vector->elements_end || address > vector->storage_end)) return;
    if (!owns_whole_block(vector)) return;
    const char *first = vector->elements;
    report_no_element("vector", (address - first) / width, (vector->elements_end - first) / width,
                      (vector->storage_end - first) / width);
}

void __minicpp_check_string_element(const char *address, size_t width) {
    const String *string = likely_owner(STRING, address);
    if (!string) return;
    size_t offset = address - string->data;
    size_t room = is_local(string) ? sizeof string->local : string->heap_bytes;
    if (LIKELY(offset < string->size * width || offset >= room)) return;
    report_no_element("string", offset / width, string->size, 0);
}

void __minicpp_check_bit_element(const char *words, size_t index) {
    check_has_storage(words, "vector");
    const VectorOfBool *vector = likely_owner(VECTOR_OF_BOOL, words);
    if (LIKELY(!vector || vector->words.elements != words || index < vector->length)) return;
    report_no_element("vector", index, vector->length, 0);
}

void __minicpp_check_deque_element(void **blocks, size_t position) {
    check_has_storage(blocks, "deque");
    const BlockTable *table = likely_owner(DEQUE, blocks);
    if (LIKELY(!table || table->blocks != blocks || (table->start <= position && position < table->finish))) return;
    report_no_element("deque", position - table->start, table->finish - table->start, 0);
}

/* ---- Nodes. `misuse` says what it means if `link` is the end, as in "incrementing end()". ---- */

static size_t links_besides(const RingLink *link) {
    size_t count = 0;
    for (const RingLink *next = link->next; next != link; next = next->next) count++;
    return count;
}

void __minicpp_check_list_node(const RingLink *link, const char *misuse) {
    const List *list = likely_owner(LIST, link);
    /* A node may have taken the place of a list that was destroyed. */
    if (LIKELY(!list || &list->end != link || list->length != links_besides(link))) return;
    __minicpp_begin_report(NULL, "%s of a list", misuse);
    __minicpp_end_report();
}

/* A tree needs no note, since its shape tells. A node that has been erased is reported when it is read. */
void __minicpp_check_tree_node(const RingLink *link, const char *misuse) {
    if (LIKELY(!__libc_single_threaded || shade_of(link)->forbidden || !__minicpp_tree_is_end(link))) return;
    __minicpp_begin_report(NULL, "%s of a map or set", misuse);
    __minicpp_end_report();
}

/* Every chain ends with a null pointer. */
void __minicpp_check_end_of_chain_misused(const char *misuse) {
    __minicpp_begin_report(NULL, "%s of an unordered container or a forward_list", misuse);
    __minicpp_end_report();
}
