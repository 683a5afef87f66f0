// Streams over buffers that a program derives itself, redirection, sentries, stored words and exception masks.
#include <cctype>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <vector>

class Shouting : public std::streambuf {
    std::streambuf* target;

    int_type overflow(int_type c) override { return target->sputc(std::toupper(c)); }
    int sync() override { return target->sputn("<sync>", 6) == 6 ? 0 : -1; }

public:
    explicit Shouting(std::streambuf* target) : target(target) {}
};

class ShoutingStream : public std::ostream {
    Shouting buffer;

public:
    explicit ShoutingStream(std::ostream& target) : std::ostream(&buffer), buffer(target.rdbuf()) {}
};

// Gives "0 1 2 ... " two characters at a time, and then throws.
class Counting : public std::streambuf {
    char pair[2] = {'0' - 1, ' '};

    int_type underflow() override {
        if (++pair[0] == '4') throw std::runtime_error("ran out");
        setg(pair, pair, pair + 2);
        return traits_type::to_int_type(pair[0]);
    }
};

const int unit_index = std::ios_base::xalloc();

std::ostream& metric(std::ostream& out) {
    out.iword(unit_index) = 1;
    return out;
}

struct Length {
    int value;
};

std::ostream& operator<<(std::ostream& out, Length length) {
    if (std::ostream::sentry ready{out}) out << length.value << (out.iword(unit_index) ? "m" : "ft");
    return out;
}

int main() {
    ShoutingStream loud(std::cout);
    loud << "quiet " << std::hex << 255 << std::setw(4) << 'x' << std::endl;
    loud << std::unitbuf << "each" << std::nounitbuf << '\n';

    std::ostringstream captured;
    std::streambuf* original = std::cout.rdbuf(captured.rdbuf());
    std::cout << Length{3} << metric << ' ' << Length{4};
    std::cout.rdbuf(original);
    std::cout << "captured " << captured.str() << '\n';

    std::ios saved(nullptr);
    saved.copyfmt(std::cout);
    std::cout << std::fixed << std::setprecision(2) << 1.0 << ' ';
    std::cout.copyfmt(saved);
    std::cout << 1.0 << ' ' << Length{5} << " saved is bad: " << saved.bad() << '\n';

    for (bool wants_exception : {false, true}) {
        Counting counting;
        std::istream in(&counting);
        if (wants_exception) in.exceptions(std::ios::badbit);
        try {
            for (int value; in >> value;) std::cout << value;
        } catch (const std::runtime_error& error) {
            std::cout << ' ' << error.what();
        }
        std::cout << " bad " << in.bad() << " eof " << in.eof() << '\n';
    }

    try {
        std::ifstream missing;
        missing.exceptions(std::ios::failbit);
        missing.open("/no/such/file");
    } catch (const std::ios_base::failure& error) {
        std::cout << error.what() << ' ' << error.code() << '\n';
    }

    std::vector<std::stringstream> streams;
    for (int i = 0; i < 3; ++i) streams.emplace_back() << std::hex << 10 + i;
    for (auto& stream : streams) std::cout << (stream << 15, stream.str()) << ' ';

    std::ostream* any = &captured;
    std::cout << !!dynamic_cast<std::ostringstream*>(any) << !!dynamic_cast<std::ostringstream*>(&std::cout);
    std::cout << !!dynamic_cast<std::ostream*>(static_cast<std::ios_base*>(&std::cout)) << '\n';

    std::wstringstream wide(L"12 wide words");
    int number;
    std::wstring word;
    wide >> number >> word;
    std::wostringstream joined;
    joined << std::setw(6) << std::setfill(L'.') << word << ' ' << number * 1.5 << " narrow" << L'!';
    for (wchar_t character : joined.str()) std::cout << char(character);
    std::cout << '\n';
}
