// Contest strings: the prefix function, rolling hashes, edit distance, a trie and long multiplication.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>
using namespace std;

unsigned seed = 31;
string randomText(int length, int letters) {
    string text;
    while (length--) text += 'a' + ((seed = seed * 1103515245u + 12345) >> 16) % letters;
    return text;
}

long long sumOfBorders(const string& s) {
    vector<int> border(s.size());
    long long sum = 0;
    for (size_t i = 1; i < s.size(); i++) {
        int k = border[i - 1];
        while (k > 0 && s[i] != s[k]) k = border[k - 1];
        if (s[i] == s[k]) k++;
        sum += border[i] = k;
    }
    return sum;
}

int editDistance(const string& a, const string& b) {
    int n = a.size(), m = b.size();
    vector<vector<int>> cost(n + 1, vector<int>(m + 1));
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            if (i == 0 || j == 0) cost[i][j] = i + j;
            else cost[i][j] = min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
        }
    return cost[n][m];
}

int trie[400000][4], nodes = 1;
void insert(const string& text, int start) {
    int node = 0;
    for (int i = start; i < start + 9; i++) {
        int& child = trie[node][text[i] - 'a'];
        if (!child) child = nodes++;
        node = child;
    }
}

int factorialDigitSum(int n) {
    vector<int> digits{1};
    for (int factor = 2; factor <= n; factor++) {
        int carry = 0;
        for (size_t i = 0; i < digits.size() || carry; i++) {
            if (i == digits.size()) digits.push_back(0);
            carry += digits[i] * factor;
            digits[i] = carry % 10;
            carry /= 10;
        }
    }
    int sum = 0;
    for (int digit : digits) sum += digit;
    return sum;
}

int main() {
    string text = randomText(2000000, 4);
    printf("borders %lld\n", sumOfBorders(text));
    unsigned long long hash = 0;
    for (char letter : text) hash = (hash * 131 + letter) % 1000000007;
    int edits = 0;
    for (int round = 0; round < 60; round++) edits += editDistance(text.substr(round, 500), text.substr(9000 * round, 500));
    for (int start = 0; start < 1000000; start++) insert(text, start);
    printf("hash %llu\nedits %d\nnodes %d\n", hash, edits, nodes);
    printf("digits %d\n", factorialDigitSum(2500));
}
