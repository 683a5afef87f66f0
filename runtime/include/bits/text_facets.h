// The facets that order texts, and that look up messages.
#pragma once
#include <bits/facet.h>

namespace std {
inline namespace __minicpp {

template <class Char>
class collate : public locale::facet {
public:
    using char_type = Char;
    using string_type = basic_string<Char>;
    static inline locale::id id{locale::collate, detail::classic_facet<collate>};

    explicit collate(size_t references = 0) : locale::facet(references) {}

    int compare(const Char* a, const Char* a_end, const Char* b, const Char* b_end) const {
        return do_compare(a, a_end, b, b_end);
    }
    string_type transform(const Char* first, const Char* last) const { return do_transform(first, last); }
    long hash(const Char* first, const Char* last) const { return do_hash(first, last); }

protected:
    virtual int do_compare(const Char* a, const Char* a_end, const Char* b, const Char* b_end) const {
        int order = detail::compare_texts<char_traits<Char>>(a, a_end - a, b, b_end - b);
        return (order > 0) - (order < 0);
    }
    virtual string_type do_transform(const Char* first, const Char* last) const { return string_type(first, last); }
    virtual long do_hash(const Char* first, const Char* last) const {
        return detail::hash_bytes(first, (last - first) * sizeof(Char));
    }
};

template <class Char>
class collate_byname : public detail::named_facet<collate<Char>> {
public:
    using detail::named_facet<collate<Char>>::named_facet;
};

struct messages_base {
    using catalog = int;
};

// The classic locale has no catalogues.
template <class Char>
class messages : public locale::facet, public messages_base {
public:
    using char_type = Char;
    using string_type = basic_string<Char>;
    static inline locale::id id{locale::messages, detail::classic_facet<messages>};

    explicit messages(size_t references = 0) : locale::facet(references) {}

    catalog open(const string& name, const locale& loc) const { return do_open(name, loc); }
    string_type get(catalog source, int set, int message, const string_type& otherwise) const {
        return do_get(source, set, message, otherwise);
    }
    void close(catalog source) const { return do_close(source); }

protected:
    virtual catalog do_open(const string&, const locale&) const { return -1; }
    virtual string_type do_get(catalog, int, int, const string_type& otherwise) const { return otherwise; }
    virtual void do_close(catalog) const {}
};

template <class Char>
class messages_byname : public detail::named_facet<messages<Char>> {
public:
    using detail::named_facet<messages<Char>>::named_facet;
};

}  // namespace __minicpp
}  // namespace std
