// A class template befriends classes that are first declared after it.
#include <cstdio>

template <class T>
class Cell {
    T value = 7;
    template <class U> friend class Reader;
    friend class Writer;
};

template <class T>
struct Reader {
    T read(const Cell<T>& cell) { return cell.value; }
};

struct Writer {
    void write(Cell<int>& cell) { cell.value = 9; }
};

int main() {
    Cell<int> cell;
    Writer().write(cell);
    std::printf("%d %ld\n", Reader<int>().read(cell), Reader<long>().read({}));
}
