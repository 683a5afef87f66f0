/* What the files behind --checked share. */
#pragma once

#include "frames.h"

/* Flushes the program's output and starts a report, "FILE:LINE: error: CAUSE". Notes may follow on stderr.
 * `place` is null for the line of the latest call that the user's code made. */
void __minicpp_begin_report(const char *place, const char *format, ...) __attribute__((cold, format(printf, 2, 3)));

/* Prints the call stack and aborts. */
_Noreturn void __minicpp_end_report(void);

void __minicpp_list_leaks(void);

/* An address this low comes from a null pointer, perhaps with the offset of a member. */
enum { NULL_PAGE_SIZE = 4096 };
