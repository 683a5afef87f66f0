template <int N> struct Size {};
template <class T> concept Small = sizeof(T) <= 4;

template <class A, class B> auto sum(A a, B b) -> decltype(a + b) { return a + b; }
template <int N> int next(Size<N>*, Size<N + 1>*) { return N + 1; }
template <class... T> int count(Size<sizeof...(T)>*, T...) { return sizeof...(T); }
template <Small T> int small(T value) { return value; }

template long sum(int, long);
template int next<1>(Size<1>*, Size<2>*);
template int count(Size<2>*, int, int);
template int small(int);
