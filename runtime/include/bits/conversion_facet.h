// The facet that converts between a program's characters and the bytes of a file.
#pragma once
#include <bits/facet.h>
#include <cwchar>

namespace std {
inline namespace __minicpp {

struct codecvt_base {
    enum result { ok, partial, error, noconv };
};

}  // namespace __minicpp

namespace detail {

// Text in UTF-8, UTF-16 or UTF-32, as the size of its units says.
template <class Unit>
struct unicode_units {
    static codecvt_base::result read(const Unit*& from, const Unit* end, char32_t& code) {
        code = make_unsigned_t<Unit>(*from);
        int following = 0;
        if constexpr (sizeof(Unit) == 1) {
            if (code >= 0x80 && (code < 0xC2 || code > 0xF4)) return codecvt_base::error;
            following = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
            if (following) code &= 0x3F >> following;
        } else if constexpr (sizeof(Unit) == 2) {
            following = code >> 10 == 0xD800 >> 10;
        }
        for (int index = 1; index <= following; ++index) {
            if (from + index == end) return codecvt_base::partial;
            if (!join(code, make_unsigned_t<Unit>(from[index]))) return codecvt_base::error;
        }
        if (code > 0x10FFFF || code >> 11 == 0xD800 >> 11 || length(code) != following + 1) return codecvt_base::error;
        from += following + 1;
        return codecvt_base::ok;
    }

    static bool join(char32_t& code, char32_t unit) {
        if constexpr (sizeof(Unit) == 1) {
            code = code << 6 | (unit & 0x3F);
            return unit >> 6 == 0x80 >> 6;
        } else {
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit & 0x3FF));
            return unit >> 10 == 0xDC00 >> 10;
        }
    }

    static int length(char32_t code) {
        if constexpr (sizeof(Unit) == 1) return 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        else return 1 + (sizeof(Unit) == 2 && code >= 0x10000);
    }

    static void write(Unit*& to, char32_t code) {
        int following = length(code) - 1;
        if (following == 0) {
            *to++ = Unit(code);
        } else if constexpr (sizeof(Unit) == 1) {
            *to++ = Unit(0xFF80 >> following | code >> 6 * following);
            while (following-- > 0) *to++ = Unit(0x80 | (code >> 6 * following & 0x3F));
        } else {
            *to++ = Unit(0xD800 | (code - 0x10000) >> 10);
            *to++ = Unit(0xDC00 | (code & 0x3FF));
        }
    }
};

// Converts whole characters up to `greatest`, and leaves both pointers after the last.
template <class From, class To>
codecvt_base::result transcode(const From*& from, const From* from_end, To*& to, To* to_end, char32_t greatest) {
    while (from != from_end) {
        const From* next = from;
        char32_t code;
        codecvt_base::result outcome = unicode_units<From>::read(next, from_end, code);
        if (outcome != codecvt_base::ok) return outcome;
        if (code > greatest) return codecvt_base::error;
        if (unicode_units<To>::length(code) > to_end - to) return codecvt_base::partial;
        unicode_units<To>::write(to, code);
        from = next;
    }
    return codecvt_base::ok;
}

}  // namespace detail

inline namespace __minicpp {

template <class Inner, class Outer, class State>
class codecvt : public locale::facet, public codecvt_base {
    static constexpr bool is_identity = __is_same(Inner, Outer);
    // The classic locale's wide characters are ASCII.
    static constexpr char32_t greatest = __is_same(Inner, wchar_t) ? 0x7F : 0x10FFFF;
    static constexpr bool is_one_to_one = is_identity || greatest == 0x7F;

public:
    using intern_type = Inner;
    using extern_type = Outer;
    using state_type = State;
    static inline locale::id id{locale::ctype, detail::classic_facet<codecvt>};

    explicit codecvt(size_t references = 0) : locale::facet(references) {}

    result out(State& state, const Inner* from, const Inner* from_end, const Inner*& from_next, Outer* to,
               Outer* to_end, Outer*& to_next) const {
        return do_out(state, from, from_end, from_next, to, to_end, to_next);
    }
    result in(State& state, const Outer* from, const Outer* from_end, const Outer*& from_next, Inner* to,
              Inner* to_end, Inner*& to_next) const {
        return do_in(state, from, from_end, from_next, to, to_end, to_next);
    }
    result unshift(State& state, Outer* to, Outer* to_end, Outer*& to_next) const {
        return do_unshift(state, to, to_end, to_next);
    }
    int length(State& state, const Outer* from, const Outer* end, size_t limit) const {
        return do_length(state, from, end, limit);
    }
    int encoding() const noexcept { return do_encoding(); }
    bool always_noconv() const noexcept { return do_always_noconv(); }
    int max_length() const noexcept { return do_max_length(); }

protected:
    virtual result do_out(State&, const Inner* from, const Inner* from_end, const Inner*& from_next, Outer* to,
                          Outer* to_end, Outer*& to_next) const {
        from_next = from;
        to_next = to;
        return is_identity ? noconv : detail::transcode(from_next, from_end, to_next, to_end, greatest);
    }
    virtual result do_in(State&, const Outer* from, const Outer* from_end, const Outer*& from_next, Inner* to,
                         Inner* to_end, Inner*& to_next) const {
        from_next = from;
        to_next = to;
        return is_identity ? noconv : detail::transcode(from_next, from_end, to_next, to_end, greatest);
    }
    virtual result do_unshift(State&, Outer* to, Outer*, Outer*& to_next) const {
        to_next = to;
        return noconv;
    }
    virtual int do_length(State&, const Outer* from, const Outer* end, size_t limit) const {
        if (is_identity) return size_t(end - from) < limit ? end - from : limit;
        const Outer* next = from;
        char32_t code;
        for (const Outer* after = next; after != end; next = after) {
            if (detail::unicode_units<Outer>::read(after, end, code) != ok || code > greatest) break;
            size_t units = detail::unicode_units<Inner>::length(code);
            if (units > limit) break;
            limit -= units;
        }
        return next - from;
    }
    virtual int do_encoding() const noexcept { return is_one_to_one; }
    virtual bool do_always_noconv() const noexcept { return is_identity; }
    virtual int do_max_length() const noexcept { return is_one_to_one ? 1 : 4; }
};

template <class Inner, class Outer, class State>
class codecvt_byname : public detail::named_facet<codecvt<Inner, Outer, State>> {
public:
    using detail::named_facet<codecvt<Inner, Outer, State>>::named_facet;
};

}  // namespace __minicpp
}  // namespace std
