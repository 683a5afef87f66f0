/* What happens in place of undefined behaviour when a function ends without returning its value. */
#include <stdio.h>
#include <stdlib.h>

#include "runtime.h"

void __minicpp_missing_return(const char *place, const char *function) {
    fflush(stdout);
    fprintf(stderr, "%s: error: '%s' reached its end without returning a value\n", place, function);
    abort();
}
