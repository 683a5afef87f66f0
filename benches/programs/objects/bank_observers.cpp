// Shared ownership: accounts with a virtual base tell observers of each transfer, and refuse some by throwing.
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Refused : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Account {
public:
    using Observer = std::function<void(const Account&, long)>;
    virtual ~Account() = default;
    virtual long fee(long) const { return 0; }
    virtual long limit() const { return 0; }
    long balance() const { return balance_; }
    void watch(Observer observer) { observers_.push_back(std::move(observer)); }
    void change(long amount) {
        if (amount < 0) amount -= fee(-amount);
        if (balance_ + amount < -limit()) throw Refused("not enough money");
        balance_ += amount;
        for (const Observer& observer : observers_) observer(*this, amount);
    }

private:
    long balance_ = 40000;
    std::vector<Observer> observers_;
};

struct Savings : virtual Account {
    long fee(long amount) const override { return amount > 900 ? 1 : 0; }
};
struct Credit : virtual Account {
    long limit() const override { return 5000 + balance() / 10; }
};
struct Premium : Savings, Credit {};

struct Command {
    virtual ~Command() = default;
    virtual void run() = 0;
};

struct Transfer : Command {
    std::shared_ptr<Account> from, to;
    long amount;
    Transfer(std::shared_ptr<Account> a, std::shared_ptr<Account> b, long n) : from(a), to(b), amount(n) {}
    void run() override {
        from->change(-amount);
        to->change(amount);
    }
};

struct Deposit : Command {
    std::weak_ptr<Account> account;
    explicit Deposit(const std::shared_ptr<Account>& a) : account(a) {}
    void run() override {
        if (auto open = account.lock()) open->change(3);
    }
};

int main() {
    unsigned state = 9;
    auto roll = [&state](unsigned bound) { return ((state = state * 134775813u + 1) >> 9) % bound; };
    long turnover = 0, overdrawn = 0, refusals = 0;
    std::map<int, std::shared_ptr<Account>> accounts;
    for (int number = 0; number < 24; ++number) {
        auto& account = accounts[number];
        if (number % 3 == 0) account = std::make_shared<Savings>();
        else if (number % 3 == 1) account = std::make_shared<Credit>();
        else account = std::make_shared<Premium>();
        account->watch([&](const Account&, long amount) { turnover += amount > 0 ? amount : 0; });
        account->watch([&](const Account& changed, long) { overdrawn += changed.balance() < 0; });
    }
    std::vector<std::unique_ptr<Command>> batch;
    for (int day = 0; day < 30000; ++day, batch.clear()) {
        for (int i = 0; i < 50; ++i) {
            auto first = accounts.at(roll(24));
            auto second = accounts.at(roll(24));
            if (i % 4) batch.push_back(std::make_unique<Transfer>(first, second, roll(1000)));
            else batch.push_back(std::make_unique<Deposit>(first));
        }
        for (auto& command : batch) {
            try {
                command->run();
            } catch (const Refused&) {
                ++refusals;
            }
        }
    }
    std::printf("turnover %ld\noverdrawn %ld\nrefusals %ld\n", turnover, overdrawn, refusals);
}
