// The member exists, and the message says how to reach it.
#include <algorithm>
#include <iostream>
#include <memory>
using namespace std;

class Account {
    int balance;
    void clear();
    friend void audit(const Account &);
};

void clear() { balance = 0; }           // error
void Account::audit(const Account &) {} // error

int count;

void use(Account &account, unique_ptr<Account> &owner) {
    account.clear(); // error
    owner.clear();   // error
    count++;         // error
    ifstream file;   // error
}

int main() {}
