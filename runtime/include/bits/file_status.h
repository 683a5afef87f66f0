// The types, permissions and options of files, and the exception of <filesystem>. The runtime has the same values.
#pragma once
#include <bits/chrono_clocks.h>
#include <bits/path.h>

namespace std {
namespace filesystem {

enum class file_type : int {
    not_found = -1,
    none,
    regular,
    directory,
    symlink,
    block,
    character,
    fifo,
    socket,
    unknown
};

enum class perms : unsigned {
    none = 0,
    owner_read = 0400,
    owner_write = 0200,
    owner_exec = 0100,
    owner_all = 0700,
    group_read = 040,
    group_write = 020,
    group_exec = 010,
    group_all = 070,
    others_read = 04,
    others_write = 02,
    others_exec = 01,
    others_all = 07,
    all = 0777,
    set_uid = 04000,
    set_gid = 02000,
    sticky_bit = 01000,
    mask = 07777,
    unknown = 0xffff,
};

enum class perm_options : unsigned { replace = 1, add = 2, remove = 4, nofollow = 8 };
enum class directory_options : unsigned { none = 0, follow_directory_symlink = 1, skip_permission_denied = 2 };

enum class copy_options : unsigned {
    none = 0,
    skip_existing = 1 << 0,
    overwrite_existing = 1 << 1,
    update_existing = 1 << 2,
    recursive = 1 << 3,
    copy_symlinks = 1 << 4,
    skip_symlinks = 1 << 5,
    directories_only = 1 << 6,
    create_symlinks = 1 << 7,
    create_hard_links = 1 << 8,
};

using std::operator|, std::operator&, std::operator^, std::operator~;
using std::operator|=, std::operator&=, std::operator^=;

using file_time_type = chrono::time_point<detail::file_clock>;

struct space_info {
    uintmax_t capacity, free, available;

    friend bool operator==(const space_info&, const space_info&) = default;
};

inline namespace __minicpp {

class file_status {
    file_type kind;
    perms rights;

public:
    file_status() noexcept : file_status(file_type::none) {}
    explicit file_status(file_type its_type, perms its_permissions = perms::unknown) noexcept
        : kind(its_type), rights(its_permissions) {}

    file_type type() const noexcept { return kind; }
    void type(file_type replacement) noexcept { kind = replacement; }
    perms permissions() const noexcept { return rights; }
    void permissions(perms replacement) noexcept { rights = replacement; }

    friend bool operator==(file_status a, file_status b) noexcept { return a.kind == b.kind && a.rights == b.rights; }
};

// The runtime has the same struct.
class filesystem_error : public system_error {
    path first, second;
    string message;

public:
    filesystem_error(const string& what, error_code code)
        : system_error(code, what), message("filesystem error: " + string(system_error::what())) {}
    filesystem_error(const string& what, const path& subject, error_code code) : filesystem_error(what, code) {
        first = subject;
        message += " [" + first.native() + "]";
    }
    filesystem_error(const string& what, const path& subject, const path& other, error_code code)
        : filesystem_error(what, subject, code) {
        second = other;
        message += " [" + second.native() + "]";
    }

    const path& path1() const noexcept { return first; }
    const path& path2() const noexcept { return second; }
    const char* what() const noexcept override { return message.c_str(); }
};

}  // namespace __minicpp
}  // namespace filesystem

namespace detail {
template <> inline constexpr bool is_bitmask<filesystem::perms> = true;
template <> inline constexpr bool is_bitmask<filesystem::perm_options> = true;
template <> inline constexpr bool is_bitmask<filesystem::copy_options> = true;
template <> inline constexpr bool is_bitmask<filesystem::directory_options> = true;
}  // namespace detail
}  // namespace std
