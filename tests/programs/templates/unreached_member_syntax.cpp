// A member that nothing calls is never instantiated, but it must still be C++.
template <class T> struct Stack {
    T top;
    void push(T value) { top = value; }
    T pop() {
        T result = top // error: expected ';'
        return result;
    }
};

int main() {
    Stack<int> stack;
    stack.push(1);
}
