/* What can be asked of a file: see include/bits/file_operations.h. */
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "filesystem.h"

enum { NOT_FOUND = -1, NO_TYPE, REGULAR, DIRECTORY, SYMLINK, BLOCK, CHARACTER, FIFO, SOCKET, UNKNOWN_TYPE };
enum { UNKNOWN_PERMISSIONS = 0xffff };

typedef struct Status {
    int type;
    unsigned permissions;
} Status;

static int type_of(mode_t mode) {
    switch (mode & S_IFMT) {
    case S_IFREG: return REGULAR;
    case S_IFDIR: return DIRECTORY;
    case S_IFLNK: return SYMLINK;
    case S_IFBLK: return BLOCK;
    case S_IFCHR: return CHARACTER;
    case S_IFIFO: return FIFO;
    case S_IFSOCK: return SOCKET;
    default: return UNKNOWN_TYPE;
    }
}

static bool means_absent(int error) {
    return error == ENOENT || error == ENOTDIR;
}

/* That a file is absent is an answer, so it is not thrown. */
static Status status_by(int (*examine)(const char *, struct stat *), Report report) {
    struct stat facts;
    int error = error_of(examine(report.first->data, &facts));
    if (report.code || !means_absent(error)) __minicpp_fs_conclude(&report, error);
    if (error) return (Status){means_absent(error) ? NOT_FOUND : NO_TYPE, UNKNOWN_PERMISSIONS};
    return (Status){type_of(facts.st_mode), facts.st_mode & 07777};
}

Status __minicpp_fs_status(const String *path, ErrorCode *code) {
    return status_by(stat, (Report){code, "status", path});
}

Status __minicpp_fs_symlink_status(const String *path, ErrorCode *code) {
    return status_by(lstat, (Report){code, "symlink_status", path});
}

uintmax_t __minicpp_fs_file_size(const String *path, ErrorCode *code) {
    struct stat facts;
    int error = error_of(stat(path->data, &facts));
    if (!error && !S_ISREG(facts.st_mode)) error = S_ISDIR(facts.st_mode) ? EISDIR : ENOTSUP;
    return __minicpp_fs_conclude(&(Report){code, "cannot get file size", path}, error) ? (uintmax_t)facts.st_size
                                                                                       : UINTMAX_MAX;
}

uintmax_t __minicpp_fs_hard_link_count(const String *path, ErrorCode *code) {
    struct stat facts;
    int error = error_of(stat(path->data, &facts));
    return __minicpp_fs_conclude(&(Report){code, "cannot get link count", path}, error) ? facts.st_nlink : UINTMAX_MAX;
}

long __minicpp_fs_last_write_time(const String *path, ErrorCode *code) {
    struct stat facts;
    long time = 0;
    int error = error_of(stat(path->data, &facts));
    if (!error && (__builtin_mul_overflow(facts.st_mtim.tv_sec, 1000000000L, &time) ||
                   __builtin_add_overflow(time, facts.st_mtim.tv_nsec, &time))) {
        error = EOVERFLOW;
    }
    return __minicpp_fs_conclude(&(Report){code, "cannot get file time", path}, error) ? time : LONG_MIN;
}

bool __minicpp_fs_equivalent(const String *a, const String *b, ErrorCode *code) {
    struct stat of_a, of_b;
    int error = error_of(stat(a->data, &of_a)) ?: error_of(stat(b->data, &of_b));
    return __minicpp_fs_conclude(&(Report){code, "cannot check file equivalence", a, b}, error) &&
           of_a.st_dev == of_b.st_dev && of_a.st_ino == of_b.st_ino;
}

bool __minicpp_fs_is_empty(const String *path, ErrorCode *code) {
    Report report = {code, "cannot check if file is empty", path};
    struct stat facts;
    if (!__minicpp_fs_conclude(&report, error_of(stat(path->data, &facts)))) return false;
    if (!S_ISDIR(facts.st_mode)) return __minicpp_fs_file_size(path, code) == 0;
    DIR *folder = opendir(path->data);
    if (!folder) return __minicpp_fs_conclude(&report, errno);
    int count = 0;
    for (struct dirent *entry; count == 0 && (entry = readdir(folder));) count += !is_dot_or_dot_dot(entry->d_name);
    closedir(folder);
    return count == 0;
}

typedef struct Space {
    uintmax_t capacity, free, available;
} Space;

Space __minicpp_fs_space(const String *path, ErrorCode *code) {
    struct statvfs facts;
    int error = error_of(statvfs(path->data, &facts));
    if (!__minicpp_fs_conclude(&(Report){code, "cannot get free space", path}, error)) return (Space){-1, -1, -1};
    return (Space){facts.f_blocks * facts.f_frsize, facts.f_bfree * facts.f_frsize, facts.f_bavail * facts.f_frsize};
}

/* ---- Questions whose answer is a path ---- */

/* `text` is null if there was an error, which is then in errno. */
static String *answer(String *result, const char *text, Report report) {
    return __minicpp_fs_conclude(&report, text ? 0 : errno) ? make_path(result, text, strlen(text))
                                                            : make_path(result, "", 0);
}

String *__minicpp_fs_current_path(String *result, ErrorCode *code) {
    char text[PATH_MAX];
    return answer(result, getcwd(text, sizeof text), (Report){code, "cannot get current path"});
}

String *__minicpp_fs_absolute(String *result, const String *path, ErrorCode *code) {
    char text[PATH_MAX];
    errno = EINVAL;
    const char *start = path->size == 0 ? NULL : path->data[0] == '/' ? "/" : getcwd(text, sizeof text);
    answer(result, start, (Report){code, "cannot make absolute path", path});
    if (start) __minicpp_path_append_text(result, path->data, path->size);
    return result;
}

String *__minicpp_fs_canonical(String *result, const String *path, ErrorCode *code) {
    char text[PATH_MAX];
    return answer(result, realpath(path->data, text), (Report){code, "cannot make canonical path", path});
}

/* Resolves the longest start that exists, and adds the rest as it stands. */
String *__minicpp_fs_weakly_canonical(String *result, const String *path, ErrorCode *code) {
    char text[PATH_MAX] = "";
    OWNED String start = EMPTY_PATH(start);
    make_path(&start, path->data, path->size);
    while (start.size > 0 && !realpath(start.data, text)) {
        if (!means_absent(errno)) return answer(result, NULL, (Report){code, "cannot make canonical path", path});
        const char *separator = memrchr(start.data, '/', start.size - 1);
        truncate_path(&start, separator ? separator - start.data + 1 : 0);
    }
    size_t resolved = start.size;
    truncate_path(&start, 0);
    if (resolved > 0) __minicpp_path_append_text(&start, text, strlen(text));
    if (resolved < path->size) __minicpp_path_append_text(&start, path->data + resolved, path->size - resolved);
    __minicpp_fs_conclude(&(Report){code}, 0);
    return __minicpp_path_normal(result, &start);
}

String *__minicpp_fs_read_symlink(String *result, const String *path, ErrorCode *code) {
    char text[PATH_MAX + 1] = "";
    return answer(result, readlink(path->data, text, PATH_MAX) < 0 ? NULL : text, (Report){code, "read_symlink", path});
}

String *__minicpp_fs_temp_directory_path(String *result, ErrorCode *code) {
    const char *text = getenv("TMPDIR") ?: getenv("TMP") ?: getenv("TEMP") ?: getenv("TEMPDIR") ?: "/tmp";
    struct stat facts;
    errno = ENOTDIR;
    return answer(result, stat(text, &facts) == 0 && S_ISDIR(facts.st_mode) ? text : NULL,
                  (Report){code, "temp_directory_path"});
}
