/* std::print to a C stream. */
#include <errno.h>
#include <stdio.h>

#include "format.h"
#include "library/exceptions/system_error.h"

void __minicpp_print(FILE *file, const char *text, size_t size, const Argument *arguments, size_t count,
                     bool ends_line) {
    __attribute__((cleanup(__minicpp_string_destroy))) String output = {.data = output.local};
    __minicpp_format(text, size, &(Context){&output, arguments, count, NULL, 1});
    if (ends_line) __minicpp_string_push_back(&output, '\n', 1);
    if (fwrite(output.data, 1, output.size, file) < output.size) __minicpp_throw_system_error(EIO);
}
