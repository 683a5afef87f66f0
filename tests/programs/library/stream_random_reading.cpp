// Random reads, writes and seeks on a string stream and a file stream, with the state after each.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <unistd.h>

#include "random_choices.h"

using std::cout;
using std::ios;

std::string random_input() {
    const char* pieces[] = {" ",    " ",   " ",     "\n",         "\n",
                            "0",    "7",   "12",    "089",        "-",
                            "+",    ".",   "e",     "0x",         "1f",
                            "3.25", "e-3", "1e999", "true",       "fals",
                            "word", ",",   "65536", "2147483648", "99999999999999999999"};
    std::string text;
    for (unsigned count = below(14); count > 0; --count) text += one_of(pieces);
    return text;
}

template <class T>
void extract(std::istream& in, T value) {
    in >> value;
    cout << value;
}

void read_something(std::istream& in, unsigned operation) {
    char text[16] = "?";
    std::string line = "?";
    unsigned count = below(6);
    switch (operation) {
    case 0: return extract(in, short(1));
    case 1: return extract(in, 1);
    case 2: return extract(in, 1u);
    case 3: return extract(in, 1L);
    case 4: return extract(in, 1ULL);
    case 5: return extract(in, 1.0f);
    case 6: return extract(in, 1.0);
    case 7: return extract(in >> (count % 2 ? std::boolalpha : std::noboolalpha), true);
    case 8: return extract(in, '?');
    case 9: return extract(in >> std::setw(count), line);
    case 10: in >> std::setw(count + 2) >> text, cout << text; return;
    case 11: std::getline(in, line, count % 2 ? '\n' : ','), cout << std::quoted(line); return;
    case 12: in >> std::setbase(one_of({0, 8, 10, 10, 16})) >> (count ? std::skipws : std::noskipws); return;
    case 13: in >> std::ws; return;
    case 14: cout << in.tellg(); return;
    case 15: in.seekg(count); return;
    case 16: in.seekg(-long(count), count % 2 ? ios::cur : ios::end); return;
    case 17: cout << in.get(); break;
    case 18: cout << in.peek(); break;
    case 19: in.get(text, count + 1), cout << text; break;
    case 20: in.getline(text, count + 1), cout << text; break;
    case 21: in.read(text, count), cout << text; break;
    case 22: in.ignore(count, ' '); break;
    default: in.unget(); break;
    }
    cout << " gcount " << in.gcount();
}

void exercise(std::iostream& stream, bool writes) {
    for (int step = 0; step < 6; ++step) {
        unsigned operation = below(writes ? 27 : 24);
        cout << operation << ": ";
        if (operation < 24) read_something(stream, operation);
        if (operation == 24) stream << std::setw(0) << below(1000) << ' ';
        if (operation == 25) stream.seekp(below(8));
        if (operation == 26) cout << stream.tellp();
        cout << " state " << stream.rdstate() << "; ";
        if (below(4)) stream.clear();
    }
}

int main() {
    char path[] = "/tmp/stream_random_reading_XXXXXX";
    close(mkstemp(path));
    cout << std::setprecision(17);
    for (int round = 0; round < STEPS / 4; ++round) {
        ios::openmode start = below(2) ? ios::ate : ios::in;
        std::stringstream text(random_input(), ios::in | ios::out | start);
        exercise(text, true);
        cout << std::quoted(text.str()) << '\n';

        std::ofstream(path) << random_input();
        std::fstream file(path);
        exercise(file, false);
        file.clear();
        file.seekp(below(6));
        file << "end" << std::flush;
        cout << std::ifstream(path).rdbuf() << '\n';
    }
    std::remove(path);
}
