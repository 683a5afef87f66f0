// Loops that are taken several iterations at a time give what they give one at a time, in the cases where a test in
// front of the loop has to notice something.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <vector>

#define KERNEL __attribute__((noinline))

template <class T> void show(const char* name, const std::vector<T>& values) {
    unsigned long hash = 0;
    for (T value : values) hash = hash * 31 + long(value);
    std::printf("%s %lx\n", name, hash);
}

std::vector<int> numbers(int count) {
    std::vector<int> values(count);
    for (int i = 0; i < count; ++i) values[i] = i * i % 23 - 9;
    return values;
}

KERNEL void add(int* to, const int* from, int count) {
    for (int i = 0; i < count; ++i) to[i] += from[i];
}

KERNEL void subtract_element(int* row, int k, int count) {
    for (int j = 0; j < count; ++j) row[j] -= row[k] + 1;
}

// The stores reach the bound, and so end the loop early.
struct Text { unsigned char bytes[40]; unsigned char length; unsigned char rest[60]; };
KERNEL void blank(unsigned char* to, const Text& text) {
    for (int i = 0; i < text.length; ++i) to[i] = 7;
}

// Only elements that the program stores to may be written: these are in read-only memory.
KERNEL void clip(int* values, int count) {
    for (int i = 0; i < count; ++i)
        if (values[i] > 100) values[i] = 100;
}

KERNEL void scale_checked(std::vector<int>& values, int count) {
    for (int i = 0; i < count; ++i) values.at(i) *= 3;
}

KERNEL float sum_in_order(const float* values, int count) {
    float total = 0;
    for (int i = 0; i < count; ++i) total += values[i];
    return total;
}

KERNEL int count_then_cut(char* text) {
    int spaces = 0;
    for (unsigned i = 0; i < std::strlen(text); ++i) spaces += text[i] == ' ';
    for (unsigned i = 0; i < std::strlen(text); ++i, spaces += 10)
        if (text[i] == ',') text[i + 1] = 0;
    return spaces;
}

int main() {
    for (int distance : {-9, -1, 0, 1, 3, 7, 8}) {
        std::vector<int> values = numbers(100);
        add(&values[20 + distance], &values[20], 70);
        show("overlap", values);
    }
    for (int k : {0, 1, 8, 9, 50, 98, 99}) {
        std::vector<int> values = numbers(100);
        subtract_element(values.data(), k, 100);
        show("element", values);
    }

    Text text{{}, 90, {}};
    blank(reinterpret_cast<unsigned char*>(&text), text);
    std::printf("%d %d\n", text.length, text.rest[0]);

    static const int constants[40] = {1, 2, 3};
    clip(const_cast<int*>(constants), 40);

    std::vector<int> values = numbers(30);
    try {
        scale_checked(values, 50);
    } catch (const std::out_of_range&) {
        show("thrown", values);
    }

    std::vector<float> mixed(64, 1);
    mixed[0] = 1e8;
    char line[] = "one two, three four";
    std::printf("%.1f %d\n", sum_in_order(mixed.data(), 64), count_then_cut(line));
}
