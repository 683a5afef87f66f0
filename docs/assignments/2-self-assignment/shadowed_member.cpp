struct Account {
    int balance;
    explicit Account(int balance) {
        balance = balance;  // warning: assigned to itself
    }
    void keep() {
        this->balance = balance;  // warning: assigned to itself
    }

    // These are correct, and get no warning.
    void set(int balance) { this->balance = balance; }
    void copy(const Account& other) { balance = other.balance; }
    void twice() { balance += balance; }
};

int main() {}
