// Creating, copying, walking and removing, with errors both thrown and returned.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>

namespace fs = std::filesystem;

void list(const fs::path& root) {
    std::set<std::string> lines;
    for (fs::recursive_directory_iterator entry(root), end; entry != end; ++entry) {
        std::string kind = entry->is_symlink() ? "@" : entry->is_directory() ? "/" : ":" + std::to_string(entry->file_size());
        lines.insert(fs::relative(entry->path().parent_path(), root).string() + " " + entry->path().filename().string() + kind + std::to_string(entry.depth()));
    }
    for (const std::string& line : lines) std::cout << line << '\n';
}

int main() {
    const fs::path root = "shelf";
    std::cout << fs::create_directories(root / "a" / "b") << fs::create_directories(root / "a") << '\n';
    std::ofstream(root / "a" / "note.txt") << "hello";
    fs::create_symlink("a", root / "link");
    fs::copy(root / "a", root / "copy", fs::copy_options::recursive);
    fs::resize_file(root / "copy" / "note.txt", 2);
    std::cout << fs::copy_file(root / "a/note.txt", root / "copy/note.txt", fs::copy_options::skip_existing) << '\n';
    fs::rename(root / "copy" / "b", root / "moved");
    list(root);

    std::cout << fs::equivalent(root / "link/note.txt", root / "a/note.txt") << fs::read_symlink(root / "link") << fs::is_empty(root / "moved")
              << fs::weakly_canonical(root / "link/none/../x").lexically_relative(fs::current_path()) << '\n';
    fs::permissions(root / "a/note.txt", fs::perms::owner_all);
    fs::permissions(root / "a/note.txt", fs::perms::owner_exec, fs::perm_options::remove);
    std::cout << std::oct << unsigned(fs::status(root / "a/note.txt").permissions()) << std::dec << '\n';

    std::error_code error;
    std::cout << fs::remove(root / "a", error) << (error == std::errc::directory_not_empty) << fs::exists("none", error) << bool(error) << '\n';
    try {
        fs::rename("none", "other");
    } catch (const fs::filesystem_error& failure) {
        std::cout << failure.what() << ' ' << failure.path2() << ' ' << failure.code().value() << '\n';
    }
    try {
        fs::directory_iterator missing("none");
    } catch (const std::system_error& failure) {
        std::cout << failure.what() << '\n';
    }
    std::cout << fs::remove_all(root) << ' ' << fs::remove_all(root) << '\n';
}
