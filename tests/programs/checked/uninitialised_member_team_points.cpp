// flags: --checked
// Awards league points to a team and prints the total.
#include <iostream>
#include <memory>
#include <string>

class Team {
public:
    explicit Team(const std::string& title) : name(title) {}

    void recordWin() { points += 3; }

    void print() const {
        std::cout << name << ": " << points << '\n';
    }

private:
    std::string name;
    int points;
};

volatile int wins = 4;

int main() {
    auto team = std::make_unique<Team>("Harbour Rovers");
    for (int i = 0; i < wins; ++i) {
        team->recordWin();
    }
    team->print();
    return 0;
}
