/* The directory iterators: see include/filesystem. */
#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "filesystem.h"

enum { FOLLOW_SYMLINKS = 1, SKIP_DENIED = 2 };

typedef struct Folder {
    struct Folder *parent;
    DIR *entries;
    /* How much of the current path names this folder. */
    size_t path_size;
} Folder;

typedef struct Walk {
    String path;
    unsigned options;
    int depth;
    bool will_descend, is_recursive;
    /* The current entry's d_type. */
    unsigned char type;
    int references;
    Folder *innermost;
} Walk;

static void leave(Walk *walk) {
    Folder *folder = walk->innermost;
    walk->innermost = folder->parent;
    walk->depth--;
    closedir(folder->entries);
    free(folder);
}

Walk *__minicpp_walk_share(Walk *walk) {
    if (walk) __atomic_add_fetch(&walk->references, 1, __ATOMIC_RELAXED);
    return walk;
}

void __minicpp_walk_release(Walk *walk) {
    if (!walk || __atomic_sub_fetch(&walk->references, 1, __ATOMIC_ACQ_REL) > 0) return;
    while (walk->innermost) leave(walk);
    __minicpp_string_destroy(&walk->path);
    operator_delete_sized(walk, sizeof *walk);
}

/* Opens the folder that the current path names. Yields errno. */
static int enter(Walk *walk) {
    DIR *entries = opendir(walk->path.data);
    if (!entries) return errno == EACCES && walk->options & SKIP_DENIED ? 0 : errno;
    Folder *folder = malloc(sizeof *folder);
    if (!folder) return closedir(entries), ENOMEM;
    *folder = (Folder){walk->innermost, entries, walk->path.size};
    walk->innermost = folder;
    walk->depth++;
    return 0;
}

/* Moves to the next entry, leaving the folders that have no more. Yields errno. */
static int step(Walk *walk) {
    while (walk->innermost) {
        errno = 0;
        struct dirent *entry = readdir(walk->innermost->entries);
        if (!entry && errno) return errno;
        if (!entry) leave(walk);
        if (!entry || is_dot_or_dot_dot(entry->d_name)) continue;
        truncate_path(&walk->path, walk->innermost->path_size);
        __minicpp_path_append_text(&walk->path, entry->d_name, strlen(entry->d_name));
        walk->type = entry->d_type;
        walk->will_descend = walk->is_recursive;
        break;
    }
    return 0;
}

/* The iterator becomes the end, if the walk is over or has failed. */
static void conclude(Walk **iterator, int error, Report report) {
    if (error || !(*iterator)->innermost) {
        __minicpp_walk_release(*iterator);
        *iterator = NULL;
    }
    __minicpp_fs_conclude(&report, error);
}

Walk *__minicpp_walk_open(const String *path, unsigned options, bool is_recursive, ErrorCode *code) {
    Walk *walk = operator_new(sizeof *walk);
    *walk = (Walk){.options = options, .depth = -1, .is_recursive = is_recursive, .references = 1};
    make_path(&walk->path, path->data, path->size);
    const char *what = is_recursive ? "recursive directory iterator cannot open directory"
                                    : "directory iterator cannot open directory";
    conclude(&walk, enter(walk) ?: step(walk), (Report){code, what, path});
    return walk;
}

static bool is_at_folder(const Walk *walk) {
    bool follows = walk->options & FOLLOW_SYMLINKS;
    if (walk->type != DT_UNKNOWN && !(walk->type == DT_LNK && follows)) return walk->type == DT_DIR;
    struct stat facts;
    return (follows ? stat : lstat)(walk->path.data, &facts) == 0 && S_ISDIR(facts.st_mode);
}

void __minicpp_walk_advance(Walk **iterator, ErrorCode *code) {
    Walk *walk = *iterator;
    int error = walk->will_descend && is_at_folder(walk) ? enter(walk) : 0;
    conclude(iterator, error ?: step(walk), (Report){code, "directory iterator cannot advance"});
}

void __minicpp_walk_leave_folder(Walk **iterator, ErrorCode *code) {
    leave(*iterator);
    conclude(iterator, step(*iterator), (Report){code, "recursive directory iterator cannot pop"});
}
