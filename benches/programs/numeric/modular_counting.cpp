// Contest arithmetic: a sieve, powers of a matrix and a number-theoretic transform, modulo a prime.
#include <array>
#include <cstdio>
#include <utility>
#include <vector>
using namespace std;
using ll = long long;

const ll MOD = 998244353;
const int N = 40;
using Matrix = array<array<ll, N>, N>;

ll power(ll base, ll exponent) {
    ll result = 1;
    for (; exponent > 0; exponent /= 2, base = base * base % MOD)
        if (exponent % 2) result = result * base % MOD;
    return result;
}

Matrix multiply(const Matrix& a, const Matrix& b) {
    Matrix c{};
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++) c[i][j] = (c[i][j] + a[i][k] * b[k][j]) % MOD;
    return c;
}

void transform(vector<ll>& a) {
    int n = a.size();
    for (int i = 1, j = 0; i < n; i++) {
        int bit = n >> 1;
        for (; j & bit; bit >>= 1) j ^= bit;
        j ^= bit;
        if (i < j) swap(a[i], a[j]);
    }
    for (int length = 2; length <= n; length <<= 1) {
        ll root = power(3, (MOD - 1) / length);
        for (int start = 0; start < n; start += length) {
            ll twist = 1;
            for (int j = 0; j < length / 2; j++) {
                ll u = a[start + j], v = a[start + j + length / 2] * twist % MOD;
                a[start + j] = u + v < MOD ? u + v : u + v - MOD;
                a[start + j + length / 2] = u - v >= 0 ? u - v : u - v + MOD;
                twist = twist * root % MOD;
            }
        }
    }
}

int main() {
    const int limit = 10000000;
    vector<bool> isComposite(limit + 1);
    vector<ll> primes;
    for (int i = 2; i <= limit; i++) {
        if (isComposite[i]) continue;
        primes.push_back(i);
        for (ll j = 1LL * i * i; j <= limit; j += i) isComposite[j] = true;
    }
    Matrix walks;
    for (int i = 0; i < N * N; i++) walks[i / N][i % N] = primes[i];
    for (int step = 0; step < 150; step++) walks = multiply(walks, walks);
    printf("primes %zu\nwalks %lld\n", primes.size(), walks[3][7]);
    primes.resize(1 << 18);
    for (int round = 0; round < 4; round++) transform(primes);
    printf("transform %lld\n", primes[12345]);
}
