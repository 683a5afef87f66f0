// flags: --checked
char at(const char* text, int index) { return text[index]; }

int main() { return at("abc", 3) + at("abc", 4); }
