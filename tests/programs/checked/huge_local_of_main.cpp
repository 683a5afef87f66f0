// flags: --checked
int main(int count, char**) {
    int table[200000000];
    table[count] = count;
    return table[1];
}
