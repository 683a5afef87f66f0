// flags: -fsanitize=address
// `exit` may be called while only a half-evaluated expression, an exception or the library leads to a block.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

int quit() { std::exit(0); }
std::string text() { return std::string(60, 'x'); }

struct Pair { int *first, *second; };
struct Table { int* rows[20]; };
struct Error { std::string message = text(); };
struct QuitsWhenMade { int* block = new int; QuitsWhenMade() { quit(); } };
struct QuitsWhenDestroyed { int* block = new int; ~QuitsWhenDestroyed() { quit(); } };

Pair makePair() { return {new int, new int}; }
Table makeTable() { Table table{}; table.rows[13] = new int; return table; }
std::vector<int> makeRow() { std::vector<int> row(9); quit(); return row; }
template <class T> void take(int, T, int) {}
void quitWith(Table) { quit(); }
void quitWith(int&) { quit(); }

void sortAndQuit() {
    std::vector<std::unique_ptr<int>> numbers;
    for (int number : {3, 2, 1}) numbers.push_back(std::make_unique<int>(number));
    int comparisons = 0;
    std::sort(numbers.begin(), numbers.end(), [&](auto& a, auto& b) { return ++comparisons == 2 ? quit() : *a < *b; });
}

void (*const ways[])() = {
    [] { new QuitsWhenMade; },
    [] { delete new QuitsWhenDestroyed; },
    [] { std::vector<QuitsWhenMade>().emplace_back(); },
    [] { take(quit(), new int, 0); },
    [] { take(quit(), text(), 0); },
    [] { take(quit(), makePair(), 0); },
    [] { quitWith(makeTable()); },
    [] { quitWith(*new int); },
    [] { makeRow(); },
    [] { for (char letter : text()) if (letter) quit(); },
    [] { auto [first, second] = makePair(); quit(); },
    [] { try { throw Error(); } catch (Error&) { quit(); } },
    [] { try { throw std::runtime_error(text()); } catch (...) { quit(); } },
    [] { try { QuitsWhenDestroyed guard; throw Error(); } catch (...) {} },
    [] { auto address = reinterpret_cast<unsigned long>(new int); quit(); },
    [] { alignas(std::string) char bytes[sizeof(std::string)]; new (bytes) std::string(text()); quit(); },
    sortAndQuit,
};

int main() {
    for (auto way : ways) {
        std::fflush(stdout);
        if (fork() == 0) {
            way();
            _exit(2);
        }
        int status;
        wait(&status);
        std::printf("%d ", status);
    }
    std::puts("");
}
