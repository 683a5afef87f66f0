// flags: --checked
int at(const int* values, int index) { return values[index]; }

int main() {
    int values[3] = {}, index;
    return at(values, index);
}
