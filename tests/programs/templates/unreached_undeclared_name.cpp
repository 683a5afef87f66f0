// Two-phase lookup: a plain name is looked up where the template is defined, and never in a dependent base.
template <class T> struct Base { T size; };

template <class T> struct Derived : Base<T> {
    T twice() const;
};

template <class T> T Derived<T>::twice() const {
    return size * 2; // error: 'size' is not declared
}

int main() {}
