#include <functional>
#include <iostream>
#include <memory>
using namespace std::placeholders;

struct Account {
    int balance = 10;
    int deposit(int amount) { return balance += amount; }
    int peek() const { return balance; }
};
int subtract(int a, int b) { return a - b; }
void bump(int& n) { ++n; }
int run(std::function<int(int)> f) { return f(1); }
int run(std::function<int(int, int)> f) { return f(1, 2); }

int main() {
    std::function<int(int, int)> f = subtract, g;
    std::cout << f(5, 2) << bool(g) << (g == nullptr) << (*f.target<int (*)(int, int)>() == subtract) << '\n';
    try {
        g(1, 2);
    } catch (const std::bad_function_call& error) {
        std::cout << error.what() << '\n';
    }
    std::string tag(30, 't');
    g = [tag, calls = 0](int a, int b) mutable { return a + b + int(tag.size()) + ++calls; };
    f = g;
    std::cout << g(0, 0) << g(0, 0) << f(0, 0) << '\n';
    std::function<long(int)> factorial = [&](int n) { return n < 2 ? 1 : n * factorial(n - 1); };
    std::function<void(int, int)> discarding = std::plus<int>();
    std::function<void(int, int)> still_empty = std::function<int(int, int)>();
    discarding(1, 2);
    std::function<int(std::unique_ptr<int>)> consume = [](std::unique_ptr<int> p) { return *p; };
    std::function deduced = [](double x) { return x / 2; };
    std::cout << factorial(10) << bool(still_empty) << consume(std::make_unique<int>(8)) << deduced(3) << '\n';
    std::cout << run([](int a) { return a; }) << run([](int a, int b) { return a + b; }) << '\n';

    std::cout << run(std::bind(subtract, _2, _1)) << '\n';

    Account account;
    std::function<int(Account&, int)> method = &Account::deposit;
    std::cout << method(account, 1) << std::invoke(&Account::peek, &account)
              << std::invoke(&Account::balance, std::ref(account))
              << std::mem_fn(&Account::peek)(std::make_shared<Account>()) << '\n';

    int counter = 0;
    std::bind(bump, std::ref(counter))();
    std::bind(bump, counter)();
    std::function<int(int)> pay = std::bind(&Account::deposit, &account, _1);
    std::cout << counter << std::bind(subtract, _2, _1)(1, 9) << std::bind(subtract, std::bind(subtract, _1, 1), 2)(7)
              << pay(4) << std::bind<long>(std::divides<double>(), _1, 2)(5) << std::not_fn(std::less<>())(1, 2)
              << '\n';

    std::vector<int> v = {3, 8, 1};
    std::vector<std::reference_wrapper<int>> views(v.begin(), v.end());
    std::sort(views.begin(), views.end(), std::greater<int>());
    views[0].get() = 9;
    std::cout << v[1] << std::count_if(v.begin(), v.end(), std::not1(std::bind2nd(std::less<int>(), 3)))
              << std::bind1st(std::ptr_fun(subtract), 5)(1) << std::mem_fun_ref(&Account::peek)(account) << '\n';
    std::cout << std::hash<int>()(-1) << ' ' << std::hash<double>()(1.5) << '\n';
}
