#include <cstdio>
template <class T> struct Box { virtual bool operator<(const T&) const { return true; } };
struct A {};
int main() {
    const char* text = "</script><script>document.title = 'taken'</script><!-- {{script}}";
    Box<A>* box = new Box<A>;
    std::printf("%s\nmarkup.cpp:3: construct A#1\n", text);
    return *box < A();
}
