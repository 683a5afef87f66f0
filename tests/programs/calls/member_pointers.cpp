// Pointers to members across bases, with virtual functions, thunks and null values.
#include <cstdarg>
#include <cstdio>

struct Left {
    int left = 1;
    virtual int which() const { return 10 + left; }
    virtual Left* self() { return this; }
};

struct Right {
    int right = 2;
    int plain() const { return 20 + right; }
    virtual int other() const { return 30 + right; }
    virtual Right* find(bool) { return this; }
    virtual int add(int, ...) { return 0; }
};

struct Both : Left, Right {
    int own = 3;
    int other() const override { return 40 + own; }
    Both* find(bool exists) override { return exists ? this : nullptr; }
    int add(int count, ...) override {
        va_list terms;
        va_start(terms, count);
        int total = own;
        while (count--) total += va_arg(terms, int);
        va_end(terms);
        return total;
    }
};

struct Nulls {
    int before;
    int Both::*data;
    int (Both::*function)() const;
    int Both::*row[2];
};

Nulls zeroed;
int Both::*const converted = &Right::right;
int (Both::*const table[])() const = {&Both::which, &Both::plain, &Right::other, &Both::other};

void show(const Nulls& nulls) { std::printf("%d %d %d\n", !nulls.data, !nulls.function, nulls.row[1] == nullptr); }

int main() {
    Both both;
    for (auto function : table) std::printf("%d ", (both.*function)());
    std::printf("%d\n", both.*converted);

    int Right::*data = nullptr;
    int (Right::*function)() const = nullptr;
    int Both::*moved_data = data;
    int (Both::*moved_function)() const = function;
    std::printf("%d %d\n", moved_data == nullptr, moved_function == nullptr);
    moved_data = data = &Right::right;
    moved_function = function = &Right::plain;
    std::printf("%d %d %d\n", both.*moved_data, moved_function == table[1], moved_function != table[2]);

    Right* right = &both;
    data = static_cast<int Right::*>(&Both::own);
    function = static_cast<int (Right::*)() const>(table[0]);
    std::printf("%d %d\n", right->*data, (right->*function)());
    std::printf("%d %d %d\n", right->find(true) == right, right->find(false) == nullptr, right->add(2, 10, 20));

    Nulls* allocated = new Nulls[2]();
    show(zeroed), show(Nulls()), show({1}), show(allocated[1]);
    delete[] allocated;
}
