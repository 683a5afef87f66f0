#include <iostream>

struct Account {
    int balance;
};

int withdraw(Account* account, int amount) {
    return account->balance -= amount;
}

int main() {
    Account* savings = new Account{100};
    std::cout << "left: " << withdraw(savings, 30) << '\n';
    delete savings;
    std::cout << "once more";
    withdraw(savings, 5);
}
