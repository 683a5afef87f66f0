// The facets that write and read amounts of money, which are counted in the currency's smallest unit.
#pragma once
#include <bits/ctype.h>

namespace std {
inline namespace __minicpp {

struct money_base {
    enum part { none, space, symbol, sign, value };
    struct pattern {
        char field[4];
    };
};

template <class Char, bool International = false>
class moneypunct : public locale::facet, public money_base {
public:
    using char_type = Char;
    using string_type = basic_string<Char>;
    static constexpr bool intl = International;
    static inline locale::id id{locale::monetary, detail::classic_facet<moneypunct>};

    explicit moneypunct(size_t references = 0) : locale::facet(references) {}

    Char decimal_point() const { return do_decimal_point(); }
    Char thousands_sep() const { return do_thousands_sep(); }
    string grouping() const { return do_grouping(); }
    string_type curr_symbol() const { return do_curr_symbol(); }
    string_type positive_sign() const { return do_positive_sign(); }
    string_type negative_sign() const { return do_negative_sign(); }
    int frac_digits() const { return do_frac_digits(); }
    pattern pos_format() const { return do_pos_format(); }
    pattern neg_format() const { return do_neg_format(); }

protected:
    virtual Char do_decimal_point() const { return '.'; }
    virtual Char do_thousands_sep() const { return ','; }
    virtual string do_grouping() const { return string(); }
    virtual string_type do_curr_symbol() const { return string_type(); }
    virtual string_type do_positive_sign() const { return string_type(); }
    virtual string_type do_negative_sign() const { return string_type(); }
    virtual int do_frac_digits() const { return 0; }
    virtual pattern do_pos_format() const { return {{symbol, sign, none, value}}; }
    virtual pattern do_neg_format() const { return {{symbol, sign, none, value}}; }
};

template <class Char, bool International = false>
class moneypunct_byname : public detail::named_facet<moneypunct<Char, International>> {
public:
    using detail::named_facet<moneypunct<Char, International>>::named_facet;
};

template <class Char, class Output = ostreambuf_iterator<Char>>
class money_put : public locale::facet {
public:
    using char_type = Char;
    using iter_type = Output;
    using string_type = basic_string<Char>;
    static inline locale::id id{locale::monetary, detail::classic_facet<money_put>};

    explicit money_put(size_t references = 0) : locale::facet(references) {}

    Output put(Output out, bool international, ios_base& stream, Char fill, long double amount) const {
        return do_put(out, international, stream, fill, amount);
    }
    Output put(Output out, bool international, ios_base& stream, Char fill, const string_type& amount) const {
        return do_put(out, international, stream, fill, amount);
    }

protected:
    virtual Output do_put(Output out, bool international, ios_base& stream, Char fill, long double amount) const {
        string digits(std::snprintf(nullptr, 0, "%.0Lf", amount), '0');
        std::snprintf(digits.data(), digits.size() + 1, "%.0Lf", amount);
        return money_put::do_put(out, international, stream, fill, detail::widened<Char>(digits.c_str()));
    }
    virtual Output do_put(Output out, bool international, ios_base& stream, Char fill,
                          const string_type& amount) const {
        return international ? put_amount<true>(out, stream, fill, amount)
                             : put_amount<false>(out, stream, fill, amount);
    }

private:
    template <class Punctuation>
    static string_type punctuated(const Punctuation& punctuation, string_type digits) {
        size_t fraction = std::max(punctuation.frac_digits(), 0);
        if (digits.size() < fraction) digits.insert(0, fraction - digits.size(), '0');
        size_t whole = digits.size() - fraction;
        if (fraction > 0) digits.insert(whole, 1, punctuation.decimal_point());
        for (size_t after = 1; after < whole; ++after) {
            if (detail::starts_group(punctuation.grouping(), after))
                digits.insert(whole - after, 1, punctuation.thousands_sep());
        }
        return digits;
    }

    template <bool International>
    static Output put_amount(Output out, ios_base& stream, Char fill, const string_type& amount) {
        const auto& punctuation = std::use_facet<moneypunct<Char, International>>(stream.getloc());
        bool is_negative = amount[0] == '-';
        size_t count = 0;
        while (std::isdigit(amount[is_negative + count], stream.getloc())) ++count;
        const string_type sign = is_negative ? punctuation.negative_sign() : punctuation.positive_sign();

        string_type text;
        size_t gap = 0;
        for (char part : (is_negative ? punctuation.neg_format() : punctuation.pos_format()).field) {
            if (part == money_base::none || part == money_base::space) gap = text.size();
            if (part == money_base::space) text += fill;
            if (part == money_base::symbol && stream.flags() & ios_base::showbase) text += punctuation.curr_symbol();
            if (part == money_base::sign) text.append(sign, 0, 1);
            if (part == money_base::value) text += punctuated(punctuation, amount.substr(is_negative, count));
        }
        if (sign.size() > 1) text.append(sign, 1);
        return detail::put_padded(out, stream, fill, text, gap);
    }
};

template <class Char, class Input = istreambuf_iterator<Char>>
class money_get : public locale::facet {
    using state = ios_base::iostate;

public:
    using char_type = Char;
    using iter_type = Input;
    using string_type = basic_string<Char>;
    static inline locale::id id{locale::monetary, detail::classic_facet<money_get>};

    explicit money_get(size_t references = 0) : locale::facet(references) {}

    Input get(Input in, Input end, bool international, ios_base& stream, state& error, long double& amount) const {
        return do_get(in, end, international, stream, error, amount);
    }
    Input get(Input in, Input end, bool international, ios_base& stream, state& error, string_type& amount) const {
        return do_get(in, end, international, stream, error, amount);
    }

protected:
    virtual Input do_get(Input in, Input end, bool international, ios_base& stream, state& error,
                         long double& amount) const {
        string digits = read(in, end, international, stream, error);
        if (!digits.empty()) amount = std::strtold(digits.c_str(), nullptr);
        return in;
    }
    virtual Input do_get(Input in, Input end, bool international, ios_base& stream, state& error,
                         string_type& amount) const {
        string digits = read(in, end, international, stream, error);
        if (!digits.empty()) amount = detail::widened<Char>(digits.c_str());
        return in;
    }

private:
    // These yield an optional '-' and digits, or nothing on failure.
    static string read(Input& in, Input end, bool international, ios_base& stream, state& error) {
        string digits = international ? read_amount<true>(in, end, stream) : read_amount<false>(in, end, stream);
        if (digits.empty()) error |= ios_base::failbit;
        if (in == end) error |= ios_base::eofbit;
        return digits;
    }

    template <class Punctuation>
    static string read_value(Input& in, Input end, const Punctuation& punctuation) {
        string digits, sizes(1, 0);
        auto is_at_digit = [&] { return in != end && *in >= '0' && *in <= '9'; };
        for (; in != end; ++in) {
            if (is_at_digit()) digits += char(*in), ++sizes.back();
            else if (*in == punctuation.thousands_sep() && !punctuation.grouping().empty()) sizes += char(0);
            else break;
        }
        if (punctuation.frac_digits() > 0 && in != end && *in == punctuation.decimal_point()) {
            int count = 0;
            for (++in; is_at_digit(); ++in, ++count) digits += char(*in);
            if (count != punctuation.frac_digits()) return string();
        }
        if (digits.empty() || !detail::fits_grouping(punctuation.grouping(), sizes)) return string();
        return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
    }

    // Takes as much of `text` as the input has, from `start` on, and yields where that ends.
    static size_t take(Input& in, Input end, const string_type& text, size_t start) {
        for (; start < text.size() && in != end && *in == text[start]; ++in) ++start;
        return start;
    }

    template <bool International>
    static string read_amount(Input& in, Input end, ios_base& stream) {
        const auto& punctuation = std::use_facet<moneypunct<Char, International>>(stream.getloc());
        const string_type symbol = punctuation.curr_symbol(), plus = punctuation.positive_sign(),
                          minus = punctuation.negative_sign();
        const money_base::pattern format = punctuation.neg_format();
        bool needs_symbol = stream.flags() & ios_base::showbase;
        const string_type* sign = &plus;
        string digits;
        for (int index = 0; index < 4; ++index) {
            char part = format.field[index];
            auto is_at_space = [&] { return in != end && std::isspace(Char(*in), stream.getloc()); };
            if (part == money_base::value) {
                if ((digits = read_value(in, end, punctuation)).empty()) return digits;
            } else if (part == money_base::sign) {
                if (!plus.empty() && in != end && *in == plus[0]) ++in;
                else if (!minus.empty() && in != end && *in == minus[0]) ++in, sign = &minus;
                else if (!plus.empty() && !minus.empty()) return string();
                else if (!plus.empty()) sign = &minus;
            } else if (part == money_base::symbol) {
                bool is_last = index == 3 || (index == 2 && format.field[3] == money_base::none);
                if (!needs_symbol && is_last && sign->size() <= 1) continue;
                size_t taken = take(in, end, symbol, 0);
                if (taken < symbol.size() && (taken > 0 || needs_symbol)) return string();
            } else if (index < 3) {
                if (part == money_base::space && !is_at_space()) return string();
                while (is_at_space()) ++in;
            }
        }
        if (sign->size() > 1 && take(in, end, *sign, 1) < sign->size()) return string();
        return sign == &minus && digits != "0" ? '-' + digits : digits;
    }
};

}  // namespace __minicpp
}  // namespace std
