// An error inside the user's template names the instantiations that led there.
template <class Item> int weight(const Item &item) {
    return item.weight; // error
}
template <class Item> int twice(const Item &item) { return 2 * weight(item); }

int main() { return twice(3); }
