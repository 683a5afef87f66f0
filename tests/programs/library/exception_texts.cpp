// The texts of the exceptions that the library throws.
#include <bits/stdc++.h>
using namespace std;

#define SHOW(...)                                                  \
    try {                                                          \
        __VA_ARGS__;                                               \
        printf("%s: nothing\n", #__VA_ARGS__);                     \
    } catch (const exception& error) {                             \
        printf("%s: %s\n", #__VA_ARGS__, error.what());            \
    }

int main() {
    string s = "abc";
    string_view view = s;
    size_t huge = -1;
    SHOW(s.at(3));
    SHOW(s.substr(4));
    SHOW(s.insert(4, "x"));
    SHOW(s.insert(4, s));
    SHOW(s.erase(4));
    SHOW(s.replace(4, 1, "x"));
    SHOW(s.compare(4, 1, s));
    SHOW(string(s, 4));
    SHOW(s.resize(huge));
    SHOW(s.reserve(huge));
    SHOW(string(huge, 'x'));
    SHOW(s.append(huge, 'x'));
    SHOW(view.at(3));
    SHOW(view.substr(4));
    SHOW(stoi("x"));
    SHOW(stoi("2147483648"));
    SHOW(stod("1e999"));
    SHOW(vector<int>(2).at(-1));
    SHOW(vector<int> v(huge));
    SHOW(vector<int> v(huge, 1));
    SHOW(vector<int>().resize(huge));
    SHOW(vector<int>().reserve(huge));
    SHOW(vector<int> v(huge >> 4));
    SHOW(vector<bool>(2).at(2));
    SHOW(array<int, 2>().at(2));
    SHOW(deque<int>(2).at(2));
    SHOW(map<int, int>().at(2));
    SHOW(unordered_map<int, int>().at(2));
    SHOW(bitset<4>().test(4));
    SHOW(bitset<4>().set(4));
    SHOW(bitset<4>("12"));
    SHOW(bitset<99>().set().to_ulong());
    SHOW(optional<int>().value());
    SHOW(get<1>(variant<int, char>()));
    SHOW(any_cast<int>(any()));
    SHOW(function<void()>()());
    SHOW(shared_ptr<int>(weak_ptr<int>()).get());
    SHOW(ifstream in; in.exceptions(ios::failbit); in.open("/no/such/file"));
    SHOW(istringstream in("x"); in.exceptions(ios::failbit); int n; in >> n);
    SHOW(throw system_error(make_error_code(errc::invalid_argument), "here"));
    SHOW(throw bad_exception());
}
