/* What std::format must know of Unicode: UTF-8, and which characters are two columns wide. */
#include "format.h"

Decoded __minicpp_decode_utf8(const char *text, const char *end) {
    unsigned char lead = *text;
    Decoded lone_byte = {lead, 1, lead < 0x80};
    int size = lead >= 0xf8 ? 1 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
    if (size == 1 || size > end - text) return lone_byte;
    uint32_t code = lead & 0x7f >> size;
    for (int index = 1; index < size; index++) {
        if ((text[index] & 0xc0) != 0x80) return lone_byte;
        code = code << 6 | (text[index] & 0x3f);
    }
    static const uint32_t least[] = {[2] = 0x80, 0x800, 0x10000};
    return code < least[size] ? lone_byte : (Decoded){code, size, code <= 0x10ffff && code >> 11 != 0xd800 >> 11};
}

void __minicpp_append_utf8(String *output, uint32_t code) {
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4];
    for (int index = more; index > 0; index--, code >>= 6) bytes[index] = 0x80 | (code & 0x3f);
    bytes[0] = more == 0 ? code : 0xff80 >> more | code;
    __minicpp_string_append(output, bytes, more + 1, 1);
}

int __minicpp_display_width(uint32_t code) {
    /* The list of [format.string.std] in C++20. */
    static const uint32_t wide[][2] = {
        {0x1100, 0x115f}, {0x2329, 0x232a},   {0x2e80, 0x303e},   {0x3040, 0xa4cf},   {0xac00, 0xd7a3},
        {0xf900, 0xfaff}, {0xfe10, 0xfe19},   {0xfe30, 0xfe6f},   {0xff00, 0xff60},   {0xffe0, 0xffe6},
        {0x1f300, 0x1f64f}, {0x1f900, 0x1f9ff}, {0x20000, 0x2fffd}, {0x30000, 0x3fffd},
    };
    for (size_t index = 0; index < sizeof wide / sizeof *wide && code >= wide[index][0]; index++) {
        if (code <= wide[index][1]) return 2;
    }
    return 1;
}
