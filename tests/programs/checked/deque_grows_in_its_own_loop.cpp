// flags: --checked
// An insertion into a deque invalidates all of its iterators, though no element moves.
#include <cstdio>
#include <deque>

int main() {
    std::deque<int> jobs = {1, 2, 3};
    for (int job : jobs) { // fault
        std::printf("%d\n", job);
        if (job == 2) jobs.push_back(4);
    }
}
