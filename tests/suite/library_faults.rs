//! Misuses of the library that `--checked` reports, and correct code that looks like them.

use crate::faults::expect_reports;
use crate::support::Folder;

const PRELUDE: &str = r#"
#include <bits/stdc++.h>
using namespace std;
vector<int> low{1, 2, 3}, high{4, 5, 6}, mixed{3, 1, 2};
"#;

#[test]
fn iterators_of_vectors_and_strings() {
    let cases = [
        (
            "vector<int> v; v.reserve(3); fill_n(v.begin(), 3, 0);",
            "end() of a vector of size 0",
        ),
        (
            "vector<string> v(1); v.reserve(4); return v.end()->size();",
            "end() of a vector of size 1",
        ),
        (
            "low.reserve(9); sort(low.begin(), low.begin() + 5);",
            "index 4 of a vector of size 3",
        ),
        (
            "vector<int> v; copy(low.begin(), low.end(), v.begin());",
            "an empty vector",
        ),
        (
            "vector<string> v(1); return to_address(v.end()) != v.data() + 1;",
            "",
        ),
        (
            "low.reserve(9); auto i = low.begin(); low.push_back(4); return i[3] - 4;",
            "",
        ),
        (
            "auto i = low.begin(); high.push_back(7); low.swap(high); return i[2] - 3;",
            "",
        ),
        (
            "low.reserve(9); for (int x : span(low)) low.push_back(x);",
            "",
        ),
        (
            "low.insert(high.begin(), 1);",
            "inserting at an iterator that is outside",
        ),
        (
            "low.erase(low.begin(), low.begin() + 4);",
            "erasing at an iterator that is outside",
        ),
        (
            "low.insert(low.end(), low.begin(), low.end());",
            "that same vector",
        ),
        (
            "low.reserve(9); return *low.end().base();",
            "past the last element",
        ),
        (
            "auto i = low.begin() + 1; low.erase(low.begin()); low.erase(i);",
            "invalid iterator",
        ),
        (
            "int& last = low.back(); low.pop_back(); return last;",
            "has been removed",
        ),
        (
            "int unset; vector<int> v; v.push_back(unset); v.push_back(1); v.pop_back(); auto copy = v;",
            "",
        ),
        (
            "vector<bool> v(3); return v.begin()[3];",
            "end() of a vector of size 3",
        ),
        (
            "string s = \"ab\", t; copy(s.begin(), s.end(), t.begin());",
            "index 1 of a string of size 0",
        ),
        (
            "string s = \"aab\"; auto i = s.begin(); s.erase(i); ++i;",
            "invalid iterator",
        ),
        (
            "string s = \"aab\"; for (auto i = s.begin(); i != s.end();) i = s.erase(i);",
            "",
        ),
        (
            "string s = \"ab\", t = s; string joined(s.begin(), t.end());",
            "not in the same container",
        ),
    ];
    expect_reports(PRELUDE, &cases);
}

#[test]
fn iterators_of_deques() {
    let cases = [
        (
            "deque<int> d{1, 2}; return *d.end();",
            "end() of a deque of size 2",
        ),
        (
            "deque<int> d{1, 2}; d.pop_front(); return d.begin()[-1];",
            "index -1 of a deque of size 1",
        ),
        (
            "deque<int> d{1, 2}; auto i = d.begin(); d.push_back(3); return *i;",
            "invalid iterator",
        ),
        (
            "deque<int> d{1, 2, 3}; auto i = d.begin(); d.erase(i + 1); return *i;",
            "invalid iterator",
        ),
        (
            "deque<int> d{1, 2}; auto i = d.end(); d.pop_back(); return i == d.end();",
            "invalid iterator",
        ),
        (
            "deque<int> d{1, 2}; auto i = d.end(); d.pop_front(); return i != d.end();",
            "",
        ),
        (
            "deque<int> d{1, 2, 3}; auto i = d.begin() + 1; d.erase(d.begin()); d.pop_back(); return *i - 2;",
            "",
        ),
        (
            "deque<int> d{1}; int& first = d.front(); d.push_front(0); return first - 1;",
            "",
        ),
        (
            "deque<int> d{1}, e{1}; return d.begin() == e.begin();",
            "different containers",
        ),
        (
            "deque<int> d{1}; d.erase(d.end());",
            "erasing end() from a deque",
        ),
    ];
    expect_reports(PRELUDE, &cases);
}

#[test]
fn iterators_of_nodes() {
    let cases = [
        (
            "list<int> l{1}; return *l.end();",
            "dereferencing end() of a list",
        ),
        (
            "list<int> l{1}; --l.begin();",
            "decrementing begin() of a list",
        ),
        (
            "list<int> l{1}; next(l.begin(), 2);",
            "incrementing end() of a list",
        ),
        (
            "list<int> l{1}, m{2}; l.insert(m.begin(), 3);",
            "different containers",
        ),
        (
            "list<int> l{1}, m{2}; l.splice(l.end(), m, l.begin());",
            "different containers",
        ),
        (
            "auto l = make_unique<list<long>>(1, 1); return *--l->end() - 1;",
            "",
        ),
        (
            "set<int> s{1}; s.end()++;",
            "incrementing end() of a map or set",
        ),
        (
            "map<int, int> m{{1, 1}}; m.begin()--;",
            "decrementing begin() of a map or set",
        ),
        (
            "set<int> s{1, 2}; auto i = s.begin(); s.erase(1); return *i;",
            "use after delete",
        ),
        (
            "unordered_map<int, int> m; return m.find(1)->second;",
            "dereferencing end() of an unordered",
        ),
        (
            "unordered_set<int> s{0}; auto i = s.begin(); while (s.size() < 99) s.insert(s.size()); ++i;",
            "invalid iterator",
        ),
        (
            "unordered_set<int> s{0}; s.reserve(99); auto i = s.begin(); while (s.size() < 99) s.insert(s.size()); return *i;",
            "",
        ),
    ];
    expect_reports(PRELUDE, &cases);
}

#[test]
fn preconditions_of_algorithms_and_views() {
    let cases = [
        (
            "sort(low.begin(), high.end());",
            "not in the same container",
        ),
        (
            "return accumulate(low.end(), low.begin(), 0);",
            "comes before its beginning",
        ),
        (
            "return binary_search(mixed.begin(), mixed.end(), 1);",
            "not sorted",
        ),
        (
            "return ranges::binary_search(low, 2, greater());",
            "not sorted",
        ),
        (
            "vector<int> v{2, 1, 5, 9, 7}; return !binary_search(v.begin(), v.end(), 5);",
            "",
        ),
        (
            "vector<int> v; ranges::set_union(low, mixed, back_inserter(v));",
            "not sorted",
        ),
        (
            "return includes(mixed.begin(), mixed.end(), low.begin(), low.end());",
            "not sorted",
        ),
        (
            "int calls = 0; lower_bound(low.begin(), low.end(), 2, [&](int a, int b) { return ++calls, a < b; }); return calls - 2;",
            "",
        ),
        ("pop_heap(low.begin(), low.end());", "not a heap"),
        ("return clamp(1, 5, 2);", "upper bound below its lower"),
        ("return span(low).subspan(2, 2).size();", "past the end"),
        ("span<int, 4> four(low);", "fixed extent"),
        (
            "string_view(\"ab\").remove_suffix(3);",
            "more than the size",
        ),
        (
            "uniform_int_distribution<int> die(6, 1);",
            "maximum below its minimum",
        ),
        ("views::iota(low[1], low[0]);", "bound below its start"),
        ("valarray<int> a(2), b(3); a += b;", "different sizes"),
    ];
    expect_reports(PRELUDE, &cases);
}

#[test]
fn arithmetic_on_the_programs_numbers() {
    let cases = [
        (
            "chrono::duration<int> most(INT_MAX); most += most;",
            "signed overflow",
        ),
        (
            "chrono::nanoseconds all = chrono::hours::max();",
            "signed overflow",
        ),
        (
            "chrono::ceil<chrono::seconds>(chrono::nanoseconds::min()); chrono::round<chrono::hours>(chrono::hours::max());",
            "",
        ),
        (
            "format(\"{} {} {}\", chrono::hours::max(), chrono::seconds::min(), chrono::system_clock::time_point::min());",
            "",
        ),
        (
            "return format(\"{}\", chrono::duration<int>::min()) != \"-2147483648s\";",
            "",
        ),
        ("this_thread::sleep_until(chrono::sys_seconds::min());", ""),
        ("complex<int> z(50000, 0); z *= z;", "signed overflow"),
        (
            "return pow(complex<int>(1000, 0), 3).real() != 1000000000;",
            "",
        ),
        ("return valarray<int>(INT_MAX, 2).sum();", "signed overflow"),
        ("return negate<int>()(INT_MIN);", "signed overflow"),
    ];
    expect_reports(PRELUDE, &cases);
}

#[test]
fn unchecked_code_may_change_a_container() {
    let shared = "#include <bits/stdc++.h>\nusing namespace std;\n\
        struct All { vector<int> v{1, 2}; deque<int> d{1, 2}; string s = \"a\"; list<int> l{1}; };\n\
        void grow(All& all);\n";
    let unchecked = "void grow(All& all) { all.v.push_back(3); all.d.push_back(3); all.s += 'b'; all.l.push_back(3); }";
    let checked = "int main() { All all; all.v.pop_back(); all.d.pop_back();\n\
        auto v = all.v.begin(); auto l = all.l.begin(); all.d.end(); all.s.end();\n\
        grow(all); cout << v[1] << all.d.begin()[1] << all.s.begin()[1] << *++l; }";
    Folder::with(&[
        ("grow.cpp", &format!("{shared}{unchecked}")),
        ("main.cpp", &format!("{shared}{checked}")),
    ])
    .run("minicpp -O2 -c grow.cpp && minicpp --checked main.cpp grow.o -o a && ./a")
    .prints("33b3");
}
