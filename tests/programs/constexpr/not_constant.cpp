// Each message says what keeps the expression from being constant.
int changing = 1;
const int table[] = {1};
int plain() { return 1; }
const int late = plain();
constexpr int forever(int n) { return forever(n + 1); }
constexpr int positive(int n) { return n > 0 ? n : throw n; }

constexpr int a = changing;     // error: 'changing' is not const
constexpr int b = table[0];     // error: 'table' is const, but not constexpr
constexpr int c = plain();      // error: 'plain' is not constexpr
constexpr int d = late;         // error: 'late' is not initialised with a constant
constexpr int e = forever(0);   // error: limit of 512 nested calls
constexpr int f = positive(-1); // error: 'throw'

void local(int n) {
    constexpr int g = n; // error: 'n' is a parameter
}

int main() {
    int x = 0;
    constexpr int *h = &x; // error: the address of 'x'
}
