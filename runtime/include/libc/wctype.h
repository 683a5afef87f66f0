// Stands in for glibc's <wctype.h>.
#pragma once
#include <libc/features.h>

extern "C" {
int iswalnum(wint_t) noexcept;
int iswalpha(wint_t) noexcept;
int iswblank(wint_t) noexcept;
int iswcntrl(wint_t) noexcept;
int iswdigit(wint_t) noexcept;
int iswgraph(wint_t) noexcept;
int iswlower(wint_t) noexcept;
int iswprint(wint_t) noexcept;
int iswpunct(wint_t) noexcept;
int iswspace(wint_t) noexcept;
int iswupper(wint_t) noexcept;
int iswxdigit(wint_t) noexcept;
wint_t towlower(wint_t) noexcept;
wint_t towupper(wint_t) noexcept;
}
