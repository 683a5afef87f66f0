// The state that every stream has. The runtime's streams.h describes the same layout and constants to C.
#pragma once
#include <bits/bitmask.h>
#include <bits/locale.h>
#include <system_error>

namespace std {

// These are outside ios_base, so that their operators are found by argument-dependent lookup.
inline namespace __minicpp {
enum __fmtflags : int {};
enum __iostate : int {};
enum __openmode : int {};
}  // namespace __minicpp

namespace detail {

template <> inline constexpr bool is_bitmask<__fmtflags> = true;
template <> inline constexpr bool is_bitmask<__iostate> = true;
template <> inline constexpr bool is_bitmask<__openmode> = true;

[[noreturn]] void throw_stream_state() asm("__minicpp_throw_stream_state");

struct ios_word {
    long integer;
    void* pointer;
};

}  // namespace detail

inline namespace __minicpp {

class ios_base {
public:
    using fmtflags = __fmtflags;
    static constexpr fmtflags boolalpha = fmtflags(0x1);
    static constexpr fmtflags dec = fmtflags(0x2);
    static constexpr fmtflags fixed = fmtflags(0x4);
    static constexpr fmtflags hex = fmtflags(0x8);
    static constexpr fmtflags internal = fmtflags(0x10);
    static constexpr fmtflags left = fmtflags(0x20);
    static constexpr fmtflags oct = fmtflags(0x40);
    static constexpr fmtflags right = fmtflags(0x80);
    static constexpr fmtflags scientific = fmtflags(0x100);
    static constexpr fmtflags showbase = fmtflags(0x200);
    static constexpr fmtflags showpoint = fmtflags(0x400);
    static constexpr fmtflags showpos = fmtflags(0x800);
    static constexpr fmtflags skipws = fmtflags(0x1000);
    static constexpr fmtflags unitbuf = fmtflags(0x2000);
    static constexpr fmtflags uppercase = fmtflags(0x4000);
    static constexpr fmtflags adjustfield = fmtflags(0xb0);
    static constexpr fmtflags basefield = fmtflags(0x4a);
    static constexpr fmtflags floatfield = fmtflags(0x104);

    using iostate = __iostate;
    static constexpr iostate goodbit = iostate(0);
    static constexpr iostate badbit = iostate(1);
    static constexpr iostate eofbit = iostate(2);
    static constexpr iostate failbit = iostate(4);

    using openmode = __openmode;
    static constexpr openmode app = openmode(1);
    static constexpr openmode ate = openmode(2);
    static constexpr openmode binary = openmode(4);
    static constexpr openmode in = openmode(8);
    static constexpr openmode out = openmode(16);
    static constexpr openmode trunc = openmode(32);
    static constexpr openmode noreplace = openmode(64);

    enum seekdir : int { beg, cur, end };
    enum event { erase_event, imbue_event, copyfmt_event };
    using event_callback = void (*)(event, ios_base&, int index);

    class failure : public system_error {
    public:
        explicit failure(const string& what, const error_code& code = io_errc::stream) : system_error(code, what) {}
        explicit failure(const char* what, const error_code& code = io_errc::stream) : system_error(code, what) {}
    };
    // The standard streams need no initialising.
    class Init {};

    ios_base(const ios_base&) = delete;
    ios_base& operator=(const ios_base&) = delete;
    virtual ~ios_base();

    fmtflags flags() const noexcept { return fmtflags(flags_); }
    fmtflags flags(fmtflags flags) noexcept { return setf(flags, fmtflags(-1)); }
    fmtflags setf(fmtflags flags) noexcept { return setf(flags, flags); }
    fmtflags setf(fmtflags flags, fmtflags mask) noexcept asm("__minicpp_ios_setf");
    void unsetf(fmtflags flags) noexcept { flags_ &= ~int(flags); }

    streamsize precision() const noexcept { return precision_; }
    streamsize precision(streamsize precision) noexcept {
        streamsize old = precision_;
        precision_ = precision;
        return old;
    }
    streamsize width() const noexcept { return width_; }
    streamsize width(streamsize width) noexcept {
        streamsize old = width_;
        width_ = width;
        return old;
    }

    static int xalloc() noexcept asm("__minicpp_ios_xalloc");
    long& iword(int index) { return word_at(index).integer; }
    void*& pword(int index) { return word_at(index).pointer; }

    locale imbue(const locale& chosen) asm("__minicpp_ios_imbue");
    locale getloc() const asm("__minicpp_ios_getloc");
    void register_callback(event_callback callback, int index) asm("__minicpp_ios_register_callback");

    static bool sync_with_stdio(bool wanted = true) noexcept asm("__minicpp_sync_with_stdio");

private:
    template <class, class> friend class basic_ios;
    detail::ios_word& word_at(int index) asm("__minicpp_ios_word");

    void* buffer_;
    int state_, flags_;
    streamsize width_, precision_;
    void* tie_;
    int fill_, exceptions_;
    void (*throw_failure_)();
    void* words_;
    size_t word_count_;
    void* locale_;
    void* callbacks_;

protected:
    ios_base() noexcept;
};

}  // namespace __minicpp

ios_base& boolalpha(ios_base&) asm("__minicpp_boolalpha");
ios_base& noboolalpha(ios_base&) asm("__minicpp_noboolalpha");
ios_base& showbase(ios_base&) asm("__minicpp_showbase");
ios_base& noshowbase(ios_base&) asm("__minicpp_noshowbase");
ios_base& showpoint(ios_base&) asm("__minicpp_showpoint");
ios_base& noshowpoint(ios_base&) asm("__minicpp_noshowpoint");
ios_base& showpos(ios_base&) asm("__minicpp_showpos");
ios_base& noshowpos(ios_base&) asm("__minicpp_noshowpos");
ios_base& skipws(ios_base&) asm("__minicpp_skipws");
ios_base& noskipws(ios_base&) asm("__minicpp_noskipws");
ios_base& unitbuf(ios_base&) asm("__minicpp_unitbuf");
ios_base& nounitbuf(ios_base&) asm("__minicpp_nounitbuf");
ios_base& uppercase(ios_base&) asm("__minicpp_uppercase");
ios_base& nouppercase(ios_base&) asm("__minicpp_nouppercase");
ios_base& internal(ios_base&) asm("__minicpp_internal");
ios_base& left(ios_base&) asm("__minicpp_left");
ios_base& right(ios_base&) asm("__minicpp_right");
ios_base& dec(ios_base&) asm("__minicpp_dec");
ios_base& hex(ios_base&) asm("__minicpp_hex");
ios_base& oct(ios_base&) asm("__minicpp_oct");
ios_base& fixed(ios_base&) asm("__minicpp_fixed");
ios_base& scientific(ios_base&) asm("__minicpp_scientific");
ios_base& hexfloat(ios_base&) asm("__minicpp_hexfloat");
ios_base& defaultfloat(ios_base&) asm("__minicpp_defaultfloat");

}  // namespace std
