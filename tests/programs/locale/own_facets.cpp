// A program's facets change how streams write and read numbers, words, money and times.
#include <iomanip>
#include <iostream>
#include <locale>
#include <sstream>
#include <vector>

struct Lakhs : std::numpunct<char> {
    ~Lakhs() override { std::cout << "facet deleted\n"; }
    char do_thousands_sep() const override { return '\''; }
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3\2"; }
    std::string do_truename() const override { return "yes"; }
};

struct Semicolons : std::ctype<char> {
    static const mask* make_table() {
        static std::vector<mask> table(classic_table(), classic_table() + table_size);
        table[';'] |= space;
        table[' '] &= ~space;
        return table.data();
    }
    Semicolons() : ctype(make_table()) {}
};

struct Crowns : std::moneypunct<char> {
    std::string do_curr_symbol() const override { return "kr"; }
    std::string do_negative_sign() const override { return "()"; }
    std::string do_grouping() const override { return "\3"; }
    int do_frac_digits() const override { return 2; }
    pattern do_neg_format() const override { return {{sign, value, space, symbol}}; }
};

struct Greeting : std::locale::facet {
    static std::locale::id id;
    const char* word = "hej";
};
std::locale::id Greeting::id;

int main() {
    {
        std::stringstream text;
        text.imbue(std::locale(text.getloc(), new Lakhs));
        text << 123456789 << ' ' << std::fixed << -1234.5 << ' ' << std::boolalpha << true << ' ' << std::internal << std::setw(9) << -1000;
        long whole;
        double real;
        bool flag;
        text >> whole >> real >> flag;
        std::cout << text.str() << " / " << whole << ' ' << real << ' ' << flag << '\n';
        text.str("12'34 ");
        std::cout << bool(text >> whole) << text.getloc().name() << '\n';
    }

    std::istringstream record("Ada Lovelace;36");
    record.imbue(std::locale(record.getloc(), new Semicolons));
    std::string name;
    int age;
    record >> name >> age;
    std::cout << name << '/' << age << record.eof() << '\n';

    const std::locale old = std::locale::global(std::locale(std::locale(), new Crowns));
    std::stringstream bill;
    long double amount;
    bill << std::showbase << std::put_money(-123456.0L);
    bill >> std::get_money(amount);
    std::cout << bill.str() << ' ' << amount << '\n';
    std::locale::global(old);

    std::tm when = {};
    std::istringstream("Monday 29 feb 2016, 07:05 PM") >> std::get_time(&when, "%A %d %b %Y, %I:%M %p");
    std::cout << std::put_time(&when, "%F %T %a") << '\n';

    const std::locale greeting(old, new Greeting);
    std::cout << std::has_facet<Greeting>(old) << std::use_facet<Greeting>(greeting).word << std::toupper('a', old)
              << std::isalpha(L'x', old) << old(std::string("a"), std::string("b")) << (old == std::locale::classic()) << '\n';
    try {
        std::use_facet<Greeting>(old);
    } catch (const std::bad_cast&) {
        std::cout << "no such facet\n";
    }
}
