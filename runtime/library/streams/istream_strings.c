/* Input to std::basic_string: `>>` and getline. Narrow text is taken a whole run of the get area at a time. */
#include "streams.h"

static size_t narrow_run(const Reader *reader) {
    return reader->width == 1 && reader->window->next < reader->window->end ? reader->window->end - reader->window->next
                                                                            : 0;
}

/* Takes `count` characters of the get area or, if that is 0, the one just peeked at. */
static void take_into(String *result, Reader *reader, size_t count) {
    if (count == 0) return __minicpp_string_push_back(result, take(reader), reader->width);
    __minicpp_string_append(result, reader->window->next, count, 1);
    reader->window->next += count;
}

Istream *__minicpp_read_string(Istream *in, String *result) {
    Reader reader;
    if (!__minicpp_begin_input(in, &reader, true)) return in;
    set_size(result, 0, reader.width);
    size_t limit = reader.stream->width > 0 ? reader.stream->width : PTRDIFF_MAX;
    while (result->size < limit) {
        int character = peek(&reader);
        if (character == EOF || is_space(reader.stream, character)) break;
        size_t run = narrow_run(&reader), count = 0;
        if (run > limit - result->size) run = limit - result->size;
        while (count < run && !is_space(reader.stream, (unsigned char)reader.window->next[count])) count++;
        take_into(result, &reader, count);
    }
    reader.stream->width = 0;
    if (result->size == 0) reader.state |= FAILBIT;
    return end_input(in, &reader);
}

Istream *__minicpp_getline(Istream *in, String *result, int delimiter) {
    Reader reader;
    if (!__minicpp_begin_input(in, &reader, false)) return in;
    set_size(result, 0, reader.width);
    delimiter = to_int_type(delimiter, reader.width);
    int character;
    while ((character = peek(&reader)) != EOF && character != delimiter) {
        size_t run = narrow_run(&reader);
        const char *found = run ? memchr(reader.window->next, delimiter, run) : NULL;
        take_into(result, &reader, found ? (size_t)(found - reader.window->next) : run);
    }
    if (character != EOF) take(&reader);
    if (character == EOF && result->size == 0) reader.state |= FAILBIT;
    return end_input(in, &reader);
}
