// A contest program: it includes the whole library and uses little of it.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int count = 0;
    cin >> count;
    vector<int> scores(count);
    for (int& score : scores) cin >> score;
    sort(scores.begin(), scores.end());
    cout << (scores.empty() ? 0 : scores[count / 2]) << endl;
}
