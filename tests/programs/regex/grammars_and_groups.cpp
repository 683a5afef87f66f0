// What each construct of each grammar matches, and which error each bad pattern gives.
#include <iostream>
#include <list>
#include <regex>

void show(const char* pattern, const char* text, std::regex::flag_type flags = std::regex::ECMAScript) {
    std::cout << pattern << " ->";
    try {
        std::cmatch found;
        if (!std::regex_search(text, found, std::regex(pattern, flags))) std::cout << " none";
        for (std::size_t group = 0; group < found.size(); ++group) {
            if (found[group].matched) std::cout << ' ' << found.position(group) << '<' << found[group] << '>';
            else std::cout << " -";
        }
    } catch (const std::regex_error& error) {
        std::cout << " error " << error.code();
    }
    std::cout << '\n';
}

int main() {
    show("b+", "abbbc");
    show("b+?", "abbbc");
    show("(a|ab)(c|bcd)(d*)", "abcd");
    show("(a|ab)(c|bcd)?", "abc", std::regex::extended);
    show("(\\w+) \\1", "so it it goes");
    show("\\bcat\\B", "cat cats");
    show("a(?=b)", "ac ab");
    show("a(?!b)(.)", "ab ac");
    show("(?:ab){2,3}", "ababababab");
    show("(ab){2,3}?", "ababababab");
    show("(x)?y|z", "y");
    show("(a*)*b", "aaab");
    show("[^\\d\\s]+", "12 ab3");
    show("[[:upper:][:digit:]]{2}", "aB3");
    show("\\x41\\u0042\\t", "AB\t");
    show("STRASSE", "Strasse", std::regex::icase);
    show("^b$", "a\nb\nc", std::regex::ECMAScript | std::regex::multiline);
    show("^b$", "a\nb\nc");
    show("\\(a*\\)b\\{2\\}+", "aabb+", std::regex::basic);
    show("[]a]+", "b]a", std::regex::extended);
    show("cat\ndog", "hotdog", std::regex::egrep);
    show("(a)(b)", "ab", std::regex::nosubs);
    for (const char* bad : {"(a", "a)", "[a", "a{2", "a{3,2}", "*a", "[z-a]", "[[:nope:]]", "a\\", "(a)\\2"}) show(bad, "");

    const std::string text = "one, two;three";
    const std::regex separator("[,;] *");
    for (std::sregex_token_iterator word(text.begin(), text.end(), separator, -1), end; word != end; ++word) std::cout << *word << '|';
    std::cout << std::regex_replace(text, std::regex("(\\w)(\\w*)"), "$2$1[$&]$$") << '\n';
    std::cout << std::regex_replace("abc", std::regex("x*"), "-") << '\n';
    std::cout << std::regex_replace(text, std::regex("t(.)"), "\\1&", std::regex_constants::format_sed) << '\n';

    const std::list<char> linked(text.begin(), text.end());
    std::cout << std::regex_search(linked.begin(), linked.end(), std::regex("o;t")) << std::regex_match(L"\u03b1\u03b2", std::wregex(L"[\u03b1-\u03c9]+")) << '\n';
}
