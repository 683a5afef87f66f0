/* Creating, copying, changing and removing files: see include/bits/file_operations.h. The static functions yield errno.
 */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "filesystem.h"

#define CONCLUDE(error, ...) __minicpp_fs_conclude(&(Report){code, __VA_ARGS__}, error)

/* ---- Simple changes ---- */

void __minicpp_fs_change_directory(const String *path, ErrorCode *code) {
    CONCLUDE(error_of(chdir(path->data)), "cannot set current path");
}

void __minicpp_fs_create_symlink(const String *target, const String *name, ErrorCode *code) {
    CONCLUDE(error_of(symlinkat(target->data, AT_FDCWD, name->data)), "cannot create symlink", target, name);
}

void __minicpp_fs_create_hard_link(const String *target, const String *name, ErrorCode *code) {
    CONCLUDE(error_of(linkat(AT_FDCWD, target->data, AT_FDCWD, name->data, 0)), "cannot create hard link", target,
             name);
}

void __minicpp_fs_rename(const String *from, const String *to, ErrorCode *code) {
    CONCLUDE(error_of(rename(from->data, to->data)), "cannot rename", from, to);
}

void __minicpp_fs_resize_file(const String *path, uintmax_t size, ErrorCode *code) {
    CONCLUDE(error_of(truncate64(path->data, size)), "cannot resize file", path);
}

void __minicpp_fs_set_write_time(const String *path, long time, ErrorCode *code) {
    long fraction = (time % 1000000000 + 1000000000) % 1000000000;
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}, {time / 1000000000 - (time % 1000000000 < 0), fraction}};
    CONCLUDE(error_of(utimensat(AT_FDCWD, path->data, times, 0)), "cannot set file time", path);
}

void __minicpp_fs_permissions(const String *path, unsigned rights, unsigned options, ErrorCode *code) {
    enum { REPLACE = 1, ADD = 2, REMOVE = 4, NO_FOLLOW = 8 };
    int flags = options & NO_FOLLOW ? AT_SYMLINK_NOFOLLOW : 0, how = options & ~NO_FOLLOW;
    struct stat facts;
    int error =
        how == REPLACE || how == ADD || how == REMOVE ? error_of(fstatat(AT_FDCWD, path->data, &facts, flags)) : EINVAL;
    if (!error) {
        mode_t mode = how == ADD ? facts.st_mode | rights : how == REMOVE ? facts.st_mode & ~rights : rights;
        error = error_of(fchmodat(AT_FDCWD, path->data, mode & 07777, S_ISLNK(facts.st_mode) ? flags : 0));
    }
    CONCLUDE(error, "cannot set permissions", path);
}

/* ---- Creating folders ---- */

/* One that is there already is no error. */
static int make_folder(const char *name, mode_t mode, bool *is_new) {
    struct stat facts;
    int error = error_of(mkdir(name, mode));
    *is_new |= !error;
    return error == EEXIST && stat(name, &facts) == 0 && S_ISDIR(facts.st_mode) ? 0 : error;
}

bool __minicpp_fs_create_directory(const String *path, ErrorCode *code) {
    bool is_new = false;
    return CONCLUDE(make_folder(path->data, 0777, &is_new), "cannot create directory", path) && is_new;
}

bool __minicpp_fs_create_directory_like(const String *path, const String *model, ErrorCode *code) {
    bool is_new = false;
    struct stat facts;
    int error = error_of(stat(model->data, &facts))
                    ?: !S_ISDIR(facts.st_mode) ? ENOTDIR
                                               : make_folder(path->data, facts.st_mode, &is_new);
    return CONCLUDE(error, "cannot create directory", path, model) && is_new;
}

bool __minicpp_fs_create_directories(const String *path, ErrorCode *code) {
    OWNED String start = EMPTY_PATH(start);
    bool is_new = false;
    int error = path->size ? 0 : EINVAL;
    while (!error && start.size < path->size) {
        size_t step = strcspn(path->data + start.size + 1, "/") + 1;
        __minicpp_string_append(&start, path->data + start.size, step, 1);
        error = make_folder(start.data, 0777, &is_new);
    }
    return CONCLUDE(error == EEXIST ? ENOTDIR : error, "cannot create directories", path) && is_new;
}

/* ---- Removing ---- */

bool __minicpp_fs_remove(const String *path, ErrorCode *code) {
    int error = error_of(remove(path->data));
    return CONCLUDE(error == ENOENT ? 0 : error, "cannot remove", path) && !error;
}

/* Works from open folders and follows no link, so that it never leaves the tree, even if that changes meanwhile. */
static int remove_tree(int parent, const char *name, uintmax_t *count) {
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC), error = 0;
    if (descriptor < 0 && errno != ENOTDIR && errno != ELOOP) return errno == ENOENT ? 0 : errno;
    if (descriptor >= 0) {
        DIR *folder = fdopendir(descriptor);
        if (!folder) return ENOMEM;
        for (struct dirent *entry; !error && (entry = readdir(folder));) {
            if (!is_dot_or_dot_dot(entry->d_name)) error = remove_tree(descriptor, entry->d_name, count);
        }
        closedir(folder);
    }
    error = error ?: error_of(unlinkat(parent, name, descriptor >= 0 ? AT_REMOVEDIR : 0));
    *count += !error;
    return error == ENOENT || error == ENOTDIR ? 0 : error;
}

uintmax_t __minicpp_fs_remove_all(const String *path, ErrorCode *code) {
    uintmax_t count = 0;
    return CONCLUDE(remove_tree(AT_FDCWD, path->data, &count), "cannot remove all", path) ? count : UINTMAX_MAX;
}

/* ---- Copying ---- */

enum {
    SKIP_EXISTING = 1 << 0,
    OVERWRITE_EXISTING = 1 << 1,
    UPDATE_EXISTING = 1 << 2,
    RECURSIVE = 1 << 3,
    COPY_SYMLINKS = 1 << 4,
    SKIP_SYMLINKS = 1 << 5,
    DIRECTORIES_ONLY = 1 << 6,
    CREATE_SYMLINKS = 1 << 7,
    CREATE_HARD_LINKS = 1 << 8,
    /* Without RECURSIVE, a copy with no options goes one level down. */
    IS_NESTED = 1 << 9,
};

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_newer(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

static int copy_contents(const char *from, const char *to, mode_t mode) {
    FILE *source = fopen(from, "re"), *target = source ? fopen(to, "we") : NULL;
    int error = target ? error_of(fchmod(fileno(target), mode & 07777)) : errno;
    char block[1 << 14];
    for (size_t size; !error && (size = fread(block, 1, sizeof block, source)) > 0;) {
        if (fwrite(block, 1, size, target) < size) error = errno;
    }
    if (!error && ferror(source)) error = errno;
    if (target && fclose(target) != 0) error = error ?: errno;
    if (source) fclose(source);
    return error;
}

static int copy_file(const char *from, const char *to, unsigned options, bool *is_copied) {
    struct stat source, target;
    if (stat(from, &source) < 0) return errno;
    bool exists = stat(to, &target) == 0;
    if (!S_ISREG(source.st_mode) || (exists && !S_ISREG(target.st_mode))) return EINVAL;
    if (exists &&
        (is_same_file(&source, &target) || !(options & (SKIP_EXISTING | OVERWRITE_EXISTING | UPDATE_EXISTING))))
        return EEXIST;
    if (exists && (options & SKIP_EXISTING || (options & UPDATE_EXISTING && !is_newer(source.st_mtim, target.st_mtim))))
        return 0;
    *is_copied = true;
    return copy_contents(from, to, source.st_mode);
}

static int copy_symlink(const char *from, const char *to) {
    char target[PATH_MAX + 1] = "";
    return error_of(readlink(from, target, PATH_MAX)) ?: error_of(symlinkat(target, AT_FDCWD, to));
}

static String *inside(String *result, const char *folder, const char *name) {
    __minicpp_path_append_text(make_path(result, folder, strlen(folder)), name, strlen(name));
    return result;
}

static int copy(const char *from, const char *to, unsigned options);

static int copy_entries(const char *from, const char *to, unsigned options) {
    DIR *folder = opendir(from);
    if (!folder) return errno;
    int error = 0;
    for (struct dirent *entry; !error && (entry = readdir(folder));) {
        if (is_dot_or_dot_dot(entry->d_name)) continue;
        OWNED String source = EMPTY_PATH(source);
        OWNED String target = EMPTY_PATH(target);
        error = copy(inside(&source, from, entry->d_name)->data, inside(&target, to, entry->d_name)->data,
                     options | IS_NESTED);
    }
    closedir(folder);
    return error;
}

static int copy(const char *from, const char *to, unsigned options) {
    struct stat source, target;
    if ((options & (CREATE_SYMLINKS | SKIP_SYMLINKS | COPY_SYMLINKS) ? lstat : stat)(from, &source) < 0) return errno;
    bool exists = (options & (CREATE_SYMLINKS | SKIP_SYMLINKS) ? lstat : stat)(to, &target) == 0, unused = false;
    if (exists && is_same_file(&source, &target)) return EEXIST;

    if (S_ISLNK(source.st_mode)) {
        if (options & SKIP_SYMLINKS) return 0;
        return !exists && options & COPY_SYMLINKS ? copy_symlink(from, to) : EINVAL;
    } else if (S_ISDIR(source.st_mode)) {
        if ((exists && !S_ISDIR(target.st_mode)) || options & CREATE_SYMLINKS) return EISDIR;
        if (options != 0 && !(options & RECURSIVE)) return 0;
        return make_folder(to, source.st_mode, &unused) ?: copy_entries(from, to, options);
    }
    if (!S_ISREG(source.st_mode)) return EINVAL;
    if (options & DIRECTORIES_ONLY) return 0;
    if (options & CREATE_SYMLINKS) return error_of(symlinkat(from, AT_FDCWD, to));
    if (options & CREATE_HARD_LINKS) return error_of(linkat(AT_FDCWD, from, AT_FDCWD, to, 0));
    OWNED String in_folder = EMPTY_PATH(in_folder);
    return copy_file(from, exists && S_ISDIR(target.st_mode) ? inside(&in_folder, to, basename(from))->data : to,
                     options, &unused);
}

void __minicpp_fs_copy(const String *from, const String *to, unsigned options, ErrorCode *code) {
    CONCLUDE(copy(from->data, to->data, options), "cannot copy", from, to);
}

bool __minicpp_fs_copy_file(const String *from, const String *to, unsigned options, ErrorCode *code) {
    bool is_copied = false;
    return CONCLUDE(copy_file(from->data, to->data, options, &is_copied), "cannot copy file", from, to) && is_copied;
}

void __minicpp_fs_copy_symlink(const String *from, const String *to, ErrorCode *code) {
    CONCLUDE(copy_symlink(from->data, to->data), "cannot copy symlink", from, to);
}
