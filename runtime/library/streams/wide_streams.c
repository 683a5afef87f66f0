/* wcin, wcout, wcerr and wclog. They convert by the C locale's encoding and use C's streams as bytes, so they mix
 * freely with the narrow streams. */
#include <limits.h>

#include "standard_streams.h"

typedef struct WideBuffer {
    Buffer base;
    FILE **file;
    /* The get area: the one character last decoded. */
    wchar_t character;
} WideBuffer;

long __minicpp_buffer_fail();
Position __minicpp_buffer_cannot_seek();
int __minicpp_buffer_uflow(Buffer *buffer);

static FILE *file_of(Buffer *buffer) {
    return *((WideBuffer *)buffer)->file;
}

static int flush(Buffer *buffer) {
    return fflush(file_of(buffer));
}

static int decode_character(Buffer *buffer) {
    wchar_t *character = &((WideBuffer *)buffer)->character;
    mbstate_t state = {0};
    for (int byte; (byte = getc(file_of(buffer))) != EOF;) {
        long size = mbrtowc(character, &(char){byte}, 1, &state);
        if (size == -1) break;
        if (size == -2) continue;
        buffer->get = (Area){(char *)character, (char *)character, (char *)(character + 1)};
        return *character;
    }
    return EOF;
}

static int encode_character(Buffer *buffer, int character) {
    if (character == EOF) return flush(buffer);
    char bytes[MB_LEN_MAX];
    long size = wcrtomb(bytes, character, &(mbstate_t){0});
    if (size == -1) bytes[0] = '?', size = 1;
    return fwrite(bytes, size, 1, file_of(buffer)) == 1 ? character : EOF;
}

STREAM_CLASSES("w");

static const BufferVtable buffer_vtable = {
    {0, &buffer_type},
    {{keep_alive, keep_alive}, __minicpp_buffer_imbue, __minicpp_buffer_setbuf, __minicpp_buffer_cannot_seek,
     __minicpp_buffer_cannot_seek, flush, __minicpp_buffer_showmanyc, __minicpp_buffer_xsgetn, decode_character,
     __minicpp_buffer_uflow, (void *)__minicpp_buffer_fail, __minicpp_buffer_xsputn, encode_character},
};

static WideBuffer input = {{&buffer_vtable.functions, .width = sizeof(wchar_t)}, .file = &stdin};
static WideBuffer output = {{&buffer_vtable.functions, .width = sizeof(wchar_t)}, .file = &stdout};
static WideBuffer errors = {{&buffer_vtable.functions, .width = sizeof(wchar_t)}, .file = &stderr};

StandardOstream __minicpp_wcout = STANDARD_STREAM(ostream, &output.base, 0, NULL);
StandardOstream __minicpp_wcerr = STANDARD_STREAM(ostream, &errors.base, UNITBUF, &__minicpp_wcout.derived);
StandardOstream __minicpp_wclog = STANDARD_STREAM(ostream, &errors.base, 0, NULL);
StandardIstream __minicpp_wcin = STANDARD_STREAM(istream, &input.base, 0, &__minicpp_wcout.derived);
