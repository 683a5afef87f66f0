// Every short path, taken apart and put together. The digests are those of g++'s library.
#include <filesystem>
#include <iostream>
#include <vector>

namespace fs = std::filesystem;

struct Digest {
    unsigned long value = 0;
    void add(const fs::path& name) {
        for (char character : name.generic_string() + '|') value = value * 131 + character;
    }
};

int main() {
    std::vector<std::string> texts = {""};
    for (std::size_t index = 0; texts[index].size() < 5; ++index) {
        for (char next : {'a', '.', '/'}) texts.push_back(texts[index] + next);
    }
    Digest parts, elements, normal, joined, relative;
    for (const fs::path name : texts) {
        // How g++ spells what follows from a root of several separators is its own choice.
        if (name.native().size() > 1 && !name.has_relative_path()) continue;
        for (const fs::path& part : {name.root_directory(), name.relative_path(), name.parent_path(), name.filename(), name.stem(),
                                     name.extension(), fs::path(name).replace_extension("x"), fs::path(name).remove_filename()}) {
            parts.add(part);
        }
        for (const fs::path& element : name) elements.add(element.has_root_directory() ? "/" : element);
        for (auto position = name.end(); position != name.begin();) elements.add(*--position);
        normal.add(name.lexically_normal());
        for (std::size_t other = 0; other < 40; ++other) {
            if (texts[other] == "//" || texts[other] == "///") continue;
            joined.add(name / texts[other]);
            joined.add(name < texts[other] ? "<" : name == texts[other] ? "=" : ">");
            relative.add(name.lexically_relative(texts[other]));
        }
    }
    for (const Digest& digest : {parts, elements, normal, joined, relative}) std::cout << digest.value << '\n';
    std::cout << fs::path(U"caf\u00e9/\U0001F600") << ' ' << fs::path("\U0001F600").u16string().size() << '\n';
}
