// flags: --checked
int main(int count, char**) {
    int values[count + 2];
    int* past = values + count + 2;
    *past = 1;
}
