// The friend is a plain function for each instance, and the template below is another thing.
template <class T> struct Box {
    friend void show(const Box &box); // warning: is not a template
    friend void open(const Box &box) {}
};
template <class T> void show(const Box<T> &box) {}

int main() { open(Box<int>()); }
