/* Converts between UTF-8 and the encodings whose units have 2 or 4 bytes. */
#include "basic_string.h"

enum { HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00, SECOND_PLANE = 0x10000 };

void __minicpp_append_as_utf8(String *text, const char *source, size_t count, size_t width) {
    if (width == 1) return __minicpp_string_append(text, source, count, 1);
    for (size_t index = 0; index < count; index++) {
        unsigned code = load_character(source + index * width, width);
        if (width == 2 && (code & ~0x3ff) == HIGH_SURROGATES && index + 1 < count) {
            code = SECOND_PLANE + ((code & 0x3ff) << 10 | (load_character(source + ++index * width, width) & 0x3ff));
        }
        int trailing = (code >= 0x80) + (code >= 0x800) + (code >= SECOND_PLANE);
        __minicpp_string_push_back(text, (trailing ? 0xff80 >> trailing & 0xff : 0) | code >> 6 * trailing, 1);
        while (trailing-- > 0) __minicpp_string_push_back(text, 0x80 | (code >> 6 * trailing & 0x3f), 1);
    }
}

void __minicpp_append_from_utf8(String *target, const String *text, size_t width) {
    if (width == 1) return __minicpp_string_append(target, text->data, text->size, 1);
    for (const unsigned char *next = (unsigned char *)text->data, *end = next + text->size; next < end;) {
        int trailing = (*next >= 0xc0) + (*next >= 0xe0) + (*next >= 0xf0);
        unsigned code = *next++ & (trailing ? 0x3f >> trailing : 0xff);
        for (; trailing > 0 && (*next & 0xc0) == 0x80; trailing--) code = code << 6 | (*next++ & 0x3f);
        if (width == 2 && code >= SECOND_PLANE) {
            __minicpp_string_push_back(target, HIGH_SURROGATES | (code - SECOND_PLANE) >> 10, width);
            code = LOW_SURROGATES | (code & 0x3ff);
        }
        __minicpp_string_push_back(target, code, width);
    }
}
