// The class locale: a set of facets. <locale> has the standard ones, and the runtime's locale.c keeps the sets.
#pragma once
#include <bits/checks.h>
#include <bits/throw.h>
#include <string>
#include <typeinfo>

namespace std {
namespace detail {

// A locale's table of the facets that a program put there. Null stands for the classic locale, whose facets are made
// when they are first asked for.
struct locale_table;
// How the runtime's streams call a program's facets. See bits/stream_facets.h.
struct stream_facets;

locale_table* share_locale(locale_table*) noexcept asm("__minicpp_locale_share");
void release_locale(locale_table*) noexcept asm("__minicpp_locale_release");
locale_table* global_locale() noexcept asm("__minicpp_locale_global");
locale_table* replace_global_locale(locale_table*) noexcept asm("__minicpp_locale_replace_global");
// Throws unless the name stands for the classic locale.
void check_locale_name(const char* name) asm("__minicpp_locale_check_name");
locale_table* add_facet(locale_table*, const void* id, const void* facet, const stream_facets*)
    asm("__minicpp_locale_add_facet");
locale_table* mix_locales(locale_table* base, locale_table* donor, int categories) asm("__minicpp_locale_mix");
const void* find_facet(const locale_table*, const void* id) noexcept asm("__minicpp_locale_find_facet");
[[noreturn]] void throw_bad_cast() asm("__cxa_bad_cast");

// <locale> defines this, along with the facets that need it.
template <class Char> const stream_facets* facets_for_streams();

// The facets that streams consult have this member.
template <class Facet> using stream_character_in = typename Facet::stream_character;

}  // namespace detail

inline namespace __minicpp {

template <class Char> class collate;

class locale {
    detail::locale_table* table;

    explicit locale(detail::locale_table* taken, in_place_t) noexcept : table(taken) {}

    template <class Facet>
    locale with(const Facet* added) const {
        using Char = detail::member_or<detail::stream_character_in, Facet, void>;
        const detail::stream_facets* for_streams = nullptr;
        if constexpr (!__is_void(Char)) for_streams = detail::facets_for_streams<Char>();
        if constexpr (detail::checked) {
            if (static_cast<const facet*>(added)->references == 0) detail::adopt_block(added);
        }
        return locale(detail::add_facet(table, &Facet::id, static_cast<const facet*>(added), for_streams), in_place);
    }

public:
    using category = int;
    static constexpr category none = 0, ctype = 1, numeric = 2, collate = 4, time = 8, monetary = 16, messages = 32,
                              all = 63;

    class facet {
        friend class locale;
        mutable size_t references;

    protected:
        // The last locale that holds a facet deletes it, unless it was made with a count of 1.
        explicit facet(size_t count = 0) noexcept : references(count) {}
        facet(const facet&) = delete;
        facet& operator=(const facet&) = delete;
        virtual ~facet() {}
    };

    // Its address tells a facet's place in a locale.
    class id {
        friend class locale;
        category kind = none;
        const facet* (*classic_facet)() = nullptr;

    public:
        constexpr id() noexcept {}
        constexpr id(category its_kind, const facet* (*classic)()) noexcept : kind(its_kind), classic_facet(classic) {}
        id(const id&) = delete;
        id& operator=(const id&) = delete;
    };

    locale() noexcept : table(detail::global_locale()) {}
    locale(const locale& other) noexcept : table(detail::share_locale(other.table)) {}
    explicit locale(const char* name) : table(nullptr) { detail::check_locale_name(name); }
    explicit locale(const string& name) : locale(name.c_str()) {}
    locale(const locale& base, const locale& donor, category kinds)
        : table(detail::mix_locales(base.table, donor.table, kinds)) {}
    locale(const locale& base, const char* name, category kinds) : locale(base, locale(name), kinds) {}
    locale(const locale& base, const string& name, category kinds) : locale(base, locale(name), kinds) {}
    template <class Facet> locale(const locale& base, Facet* added) : locale(added ? base.with(added) : base) {}
    ~locale() { detail::release_locale(table); }

    const locale& operator=(const locale& other) noexcept {
        locale copy(other);
        std::swap(table, copy.table);
        return *this;
    }

    template <class Facet>
    locale combine(const locale& donor) const {
        const Facet* added = donor.find<Facet>();
        if (!added) detail::throw_runtime_error("locale::_Impl::_M_replace_facet");
        return with(added);
    }

    string name() const { return table ? "*" : "C"; }
    bool operator==(const locale& other) const noexcept { return table == other.table; }
    bool operator!=(const locale& other) const noexcept { return table != other.table; }

    template <class Char, class Traits, class Allocator>
    bool operator()(const basic_string<Char, Traits, Allocator>& a,
                    const basic_string<Char, Traits, Allocator>& b) const {
        return find<std::collate<Char>>()->compare(a.data(), a.data() + a.size(), b.data(), b.data() + b.size()) < 0;
    }

    static locale global(const locale& chosen) { return locale(detail::replace_global_locale(chosen.table), in_place); }
    static const locale& classic() noexcept asm("__minicpp_locale_classic");

    // This is for `use_facet` and `has_facet`. It yields null if there is no such facet.
    template <class Facet>
    const Facet* find() const noexcept {
        const facet* found = static_cast<const facet*>(detail::find_facet(table, &Facet::id));
        if (!found && Facet::id.classic_facet) found = Facet::id.classic_facet();
        return dynamic_cast<const Facet*>(found);
    }
};

}  // namespace __minicpp

template <class Facet> bool has_facet(const locale& source) noexcept { return source.find<Facet>() != nullptr; }

template <class Facet>
const Facet& use_facet(const locale& source) {
    const Facet* found = source.find<Facet>();
    if (!found) detail::throw_bad_cast();
    return *found;
}

}  // namespace std
