// What can be asked of files and done to them. Each operation either throws, or sets the error_code that it is given.
#pragma once
#include <bits/file_status.h>

namespace std {

// The runtime's functions throw if the error_code is null.
namespace detail::files {
using copy_options = filesystem::copy_options;
using file_status = filesystem::file_status;
using file_time_type = filesystem::file_time_type;
using path = filesystem::path;
using perm_options = filesystem::perm_options;
using perms = filesystem::perms;
using space_info = filesystem::space_info;

file_status status(const path& name, error_code*) asm("__minicpp_fs_status");
file_status symlink_status(const path& name, error_code*) asm("__minicpp_fs_symlink_status");
path absolute(const path& name, error_code*) asm("__minicpp_fs_absolute");
path canonical(const path& name, error_code*) asm("__minicpp_fs_canonical");
path weakly_canonical(const path& name, error_code*) asm("__minicpp_fs_weakly_canonical");
path read_symlink(const path& name, error_code*) asm("__minicpp_fs_read_symlink");
path current_path(error_code*) asm("__minicpp_fs_current_path");
void change_directory(const path& name, error_code*) asm("__minicpp_fs_change_directory");
path temp_directory_path(error_code*) asm("__minicpp_fs_temp_directory_path");
void copy(const path& from, const path& to, copy_options options, error_code*) asm("__minicpp_fs_copy");
bool copy_file(const path& from, const path& to, copy_options options, error_code*) asm("__minicpp_fs_copy_file");
void copy_symlink(const path& from, const path& to, error_code*) asm("__minicpp_fs_copy_symlink");
bool create_directory(const path& name, error_code*) asm("__minicpp_fs_create_directory");
bool create_directory_like(const path& name, const path& model, error_code*) asm("__minicpp_fs_create_directory_like");
bool create_directories(const path& name, error_code*) asm("__minicpp_fs_create_directories");
void create_symlink(const path& target, const path& link, error_code*) asm("__minicpp_fs_create_symlink");
void create_hard_link(const path& target, const path& link, error_code*) asm("__minicpp_fs_create_hard_link");
bool equivalent(const path& a, const path& b, error_code*) asm("__minicpp_fs_equivalent");
uintmax_t file_size(const path& name, error_code*) asm("__minicpp_fs_file_size");
uintmax_t hard_link_count(const path& name, error_code*) asm("__minicpp_fs_hard_link_count");
bool is_empty(const path& name, error_code*) asm("__minicpp_fs_is_empty");
file_time_type last_write_time(const path& name, error_code*) asm("__minicpp_fs_last_write_time");
void set_write_time(const path& name, file_time_type time, error_code*) asm("__minicpp_fs_set_write_time");
void permissions(const path& name, perms rights, perm_options options, error_code*) asm("__minicpp_fs_permissions");
bool remove(const path& name, error_code*) asm("__minicpp_fs_remove");
uintmax_t remove_all(const path& name, error_code*) asm("__minicpp_fs_remove_all");
void rename(const path& from, const path& to, error_code*) asm("__minicpp_fs_rename");
void resize_file(const path& name, uintmax_t size, error_code*) asm("__minicpp_fs_resize_file");
space_info space(const path& name, error_code*) asm("__minicpp_fs_space");
}  // namespace detail::files

namespace filesystem {

inline file_status status(const path& name) { return detail::files::status(name, nullptr); }
file_status status(const path& name, error_code&) noexcept asm("__minicpp_fs_status");

inline file_status symlink_status(const path& name) { return detail::files::symlink_status(name, nullptr); }
file_status symlink_status(const path& name, error_code&) noexcept asm("__minicpp_fs_symlink_status");

inline path absolute(const path& name) { return detail::files::absolute(name, nullptr); }
path absolute(const path& name, error_code&) asm("__minicpp_fs_absolute");

inline path canonical(const path& name) { return detail::files::canonical(name, nullptr); }
path canonical(const path& name, error_code&) asm("__minicpp_fs_canonical");

inline path weakly_canonical(const path& name) { return detail::files::weakly_canonical(name, nullptr); }
path weakly_canonical(const path& name, error_code&) asm("__minicpp_fs_weakly_canonical");

inline path read_symlink(const path& name) { return detail::files::read_symlink(name, nullptr); }
path read_symlink(const path& name, error_code&) asm("__minicpp_fs_read_symlink");

inline path current_path() { return detail::files::current_path(nullptr); }
path current_path(error_code&) asm("__minicpp_fs_current_path");

inline void current_path(const path& name) { detail::files::change_directory(name, nullptr); }
void current_path(const path& name, error_code&) noexcept asm("__minicpp_fs_change_directory");

inline path temp_directory_path() { return detail::files::temp_directory_path(nullptr); }
path temp_directory_path(error_code&) asm("__minicpp_fs_temp_directory_path");

inline void copy(const path& from, const path& to, copy_options options = {}) {
    detail::files::copy(from, to, options, nullptr);
}
void copy(const path& from, const path& to, copy_options options, error_code&) asm("__minicpp_fs_copy");
inline void copy(const path& from, const path& to, error_code& error) { filesystem::copy(from, to, {}, error); }

inline bool copy_file(const path& from, const path& to, copy_options options = {}) {
    return detail::files::copy_file(from, to, options, nullptr);
}
bool copy_file(const path& from, const path& to, copy_options options, error_code&) asm("__minicpp_fs_copy_file");
inline bool copy_file(const path& from, const path& to, error_code& error) {
    return filesystem::copy_file(from, to, {}, error);
}

inline void copy_symlink(const path& from, const path& to) { detail::files::copy_symlink(from, to, nullptr); }
void copy_symlink(const path& from, const path& to, error_code&) noexcept asm("__minicpp_fs_copy_symlink");

inline bool create_directory(const path& name) { return detail::files::create_directory(name, nullptr); }
bool create_directory(const path& name, error_code&) noexcept asm("__minicpp_fs_create_directory");

inline bool create_directory(const path& name, const path& model) {
    return detail::files::create_directory_like(name, model, nullptr);
}
bool create_directory(const path& name, const path& model, error_code&) noexcept
    asm("__minicpp_fs_create_directory_like");

inline bool create_directories(const path& name) { return detail::files::create_directories(name, nullptr); }
bool create_directories(const path& name, error_code&) asm("__minicpp_fs_create_directories");

inline void create_symlink(const path& target, const path& link) {
    detail::files::create_symlink(target, link, nullptr);
}
void create_symlink(const path& target, const path& link, error_code&) noexcept asm("__minicpp_fs_create_symlink");

inline void create_directory_symlink(const path& target, const path& link) {
    detail::files::create_symlink(target, link, nullptr);
}
void create_directory_symlink(const path& target, const path& link, error_code&) noexcept
    asm("__minicpp_fs_create_symlink");

inline void create_hard_link(const path& target, const path& link) {
    detail::files::create_hard_link(target, link, nullptr);
}
void create_hard_link(const path& target, const path& link, error_code&) noexcept asm("__minicpp_fs_create_hard_link");

inline bool equivalent(const path& a, const path& b) { return detail::files::equivalent(a, b, nullptr); }
bool equivalent(const path& a, const path& b, error_code&) noexcept asm("__minicpp_fs_equivalent");

inline uintmax_t file_size(const path& name) { return detail::files::file_size(name, nullptr); }
uintmax_t file_size(const path& name, error_code&) noexcept asm("__minicpp_fs_file_size");

inline uintmax_t hard_link_count(const path& name) { return detail::files::hard_link_count(name, nullptr); }
uintmax_t hard_link_count(const path& name, error_code&) noexcept asm("__minicpp_fs_hard_link_count");

inline bool is_empty(const path& name) { return detail::files::is_empty(name, nullptr); }
bool is_empty(const path& name, error_code&) asm("__minicpp_fs_is_empty");

inline file_time_type last_write_time(const path& name) { return detail::files::last_write_time(name, nullptr); }
file_time_type last_write_time(const path& name, error_code&) noexcept asm("__minicpp_fs_last_write_time");

inline void last_write_time(const path& name, file_time_type time) {
    detail::files::set_write_time(name, time, nullptr);
}
void last_write_time(const path& name, file_time_type time, error_code&) noexcept asm("__minicpp_fs_set_write_time");

inline void permissions(const path& name, perms rights, perm_options options = perm_options::replace) {
    detail::files::permissions(name, rights, options, nullptr);
}
void permissions(const path& name, perms rights, perm_options options, error_code&) asm("__minicpp_fs_permissions");
inline void permissions(const path& name, perms rights, error_code& error) noexcept {
    filesystem::permissions(name, rights, perm_options::replace, error);
}

inline bool remove(const path& name) { return detail::files::remove(name, nullptr); }
bool remove(const path& name, error_code&) noexcept asm("__minicpp_fs_remove");

inline uintmax_t remove_all(const path& name) { return detail::files::remove_all(name, nullptr); }
uintmax_t remove_all(const path& name, error_code&) asm("__minicpp_fs_remove_all");

inline void rename(const path& from, const path& to) { detail::files::rename(from, to, nullptr); }
void rename(const path& from, const path& to, error_code&) noexcept asm("__minicpp_fs_rename");

inline void resize_file(const path& name, uintmax_t size) { detail::files::resize_file(name, size, nullptr); }
void resize_file(const path& name, uintmax_t size, error_code&) noexcept asm("__minicpp_fs_resize_file");

inline space_info space(const path& name) { return detail::files::space(name, nullptr); }
space_info space(const path& name, error_code&) noexcept asm("__minicpp_fs_space");

inline bool status_known(file_status state) noexcept { return state.type() != file_type::none; }

inline bool exists(file_status state) noexcept { return state.type() > file_type::none; }
inline bool exists(const path& name) { return filesystem::exists(filesystem::status(name)); }
inline bool exists(const path& name, error_code& error) noexcept {
    file_status state = filesystem::status(name, error);
    if (filesystem::status_known(state)) error.clear();
    return filesystem::exists(state);
}

inline bool is_block_file(file_status state) noexcept { return state.type() == file_type::block; }
inline bool is_block_file(const path& name) { return filesystem::is_block_file(filesystem::status(name)); }
inline bool is_block_file(const path& name, error_code& error) noexcept {
    return filesystem::is_block_file(filesystem::status(name, error));
}

inline bool is_character_file(file_status state) noexcept { return state.type() == file_type::character; }
inline bool is_character_file(const path& name) { return filesystem::is_character_file(filesystem::status(name)); }
inline bool is_character_file(const path& name, error_code& error) noexcept {
    return filesystem::is_character_file(filesystem::status(name, error));
}

inline bool is_directory(file_status state) noexcept { return state.type() == file_type::directory; }
inline bool is_directory(const path& name) { return filesystem::is_directory(filesystem::status(name)); }
inline bool is_directory(const path& name, error_code& error) noexcept {
    return filesystem::is_directory(filesystem::status(name, error));
}

inline bool is_fifo(file_status state) noexcept { return state.type() == file_type::fifo; }
inline bool is_fifo(const path& name) { return filesystem::is_fifo(filesystem::status(name)); }
inline bool is_fifo(const path& name, error_code& error) noexcept {
    return filesystem::is_fifo(filesystem::status(name, error));
}

inline bool is_regular_file(file_status state) noexcept { return state.type() == file_type::regular; }
inline bool is_regular_file(const path& name) { return filesystem::is_regular_file(filesystem::status(name)); }
inline bool is_regular_file(const path& name, error_code& error) noexcept {
    return filesystem::is_regular_file(filesystem::status(name, error));
}

inline bool is_socket(file_status state) noexcept { return state.type() == file_type::socket; }
inline bool is_socket(const path& name) { return filesystem::is_socket(filesystem::status(name)); }
inline bool is_socket(const path& name, error_code& error) noexcept {
    return filesystem::is_socket(filesystem::status(name, error));
}

inline bool is_symlink(file_status state) noexcept { return state.type() == file_type::symlink; }
inline bool is_symlink(const path& name) { return filesystem::is_symlink(filesystem::symlink_status(name)); }
inline bool is_symlink(const path& name, error_code& error) noexcept {
    return filesystem::is_symlink(filesystem::symlink_status(name, error));
}

inline bool is_other(file_status state) noexcept { return state.type() > file_type::symlink; }
inline bool is_other(const path& name) { return filesystem::is_other(filesystem::status(name)); }
inline bool is_other(const path& name, error_code& error) noexcept {
    return filesystem::is_other(filesystem::status(name, error));
}

inline path relative(const path& name, const path& base = filesystem::current_path()) {
    return filesystem::weakly_canonical(name).lexically_relative(filesystem::weakly_canonical(base));
}
inline path relative(const path& name, const path& base, error_code& error) {
    path whole = filesystem::weakly_canonical(name, error);
    path whole_base = error ? path() : filesystem::weakly_canonical(base, error);
    return error ? path() : whole.lexically_relative(whole_base);
}
inline path relative(const path& name, error_code& error) { return filesystem::relative(name, ".", error); }

inline path proximate(const path& name, const path& base = filesystem::current_path()) {
    return filesystem::weakly_canonical(name).lexically_proximate(filesystem::weakly_canonical(base));
}
inline path proximate(const path& name, const path& base, error_code& error) {
    path whole = filesystem::weakly_canonical(name, error);
    path whole_base = error ? path() : filesystem::weakly_canonical(base, error);
    return error ? path() : whole.lexically_proximate(whole_base);
}
inline path proximate(const path& name, error_code& error) { return filesystem::proximate(name, ".", error); }

}  // namespace filesystem
}  // namespace std
