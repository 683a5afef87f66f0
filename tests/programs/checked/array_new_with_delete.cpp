// An array needs delete[], with or without a cookie.
// flags: --checked
struct Item { ~Item() {} };

int main() {
    Item* items = new Item[3];
    delete items;
}
