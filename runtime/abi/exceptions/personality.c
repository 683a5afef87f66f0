/* The personality routine. The unwinder calls it twice for each frame that has landing pads: once while it searches
 * for a handler, and once while it unwinds. It answers from the frame's language-specific data area (LSDA):
 *
 *   header        encodings, and where the type table ends
 *   call sites    {start, length, landing pad, first action}, sorted by start
 *   actions       linked lists of type filters: above 0 a catch clause, 0 a cleanup, below 0 a specification
 *   type table    the type_info for filter n, counting backwards from the end */
#include "exception.h"

/* ---- DWARF pointer encodings ---- */

enum {
    ENCODING_FORMAT = 0x0f,
    ENCODING_ULEB128 = 0x01,
    ENCODING_UNSIGNED_4 = 0x03,
    ENCODING_SLEB128 = 0x09,
    ENCODING_SIGNED = 0x08,
    ENCODING_BASE = 0x70,
    ENCODING_PC_RELATIVE = 0x10,
    ENCODING_INDIRECT = 0x80,
    ENCODING_OMITTED = 0xff,
};

static inline int64_t read_leb128(const uint8_t **cursor, bool is_signed) {
    uint64_t value = 0;
    unsigned shift = 0;
    uint8_t byte;
    do {
        byte = *(*cursor)++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        shift += 7;
    } while (byte & 0x80);
    if (is_signed && byte & 0x40 && shift < 64) value |= ~(uint64_t)0 << shift;
    return value;
}

static size_t encoded_size(uint8_t encoding) {
    unsigned size_code = encoding & 7;
    return size_code == 2 ? 2 : size_code == 3 ? 4 : 8;
}

static uintptr_t read_encoded(const uint8_t **cursor, uint8_t encoding) {
    const uint8_t *start = *cursor;
    uint8_t format = encoding & ENCODING_FORMAT;
    uintptr_t value = 0;
    if (format == ENCODING_ULEB128 || format == ENCODING_SLEB128) {
        value = read_leb128(cursor, format == ENCODING_SLEB128);
    } else {
        size_t size = encoded_size(encoding), spare_bits = 64 - 8 * size;
        for (size_t index = 0; index < size; index++) value |= (uintptr_t)*(*cursor)++ << 8 * index;
        if (format & ENCODING_SIGNED) value = (intptr_t)(value << spare_bits) >> spare_bits;
    }
    if (value == 0) return 0;
    if ((encoding & ENCODING_BASE) == ENCODING_PC_RELATIVE) value += (uintptr_t)start;
    return encoding & ENCODING_INDIRECT ? *(const uintptr_t *)value : value;
}

/* The call-site table is read row by row on every throw, so its two usual encodings have a short cut. */
static inline uintptr_t read_offset(const uint8_t **cursor, uint8_t encoding) {
    if (encoding == ENCODING_ULEB128) return read_leb128(cursor, false);
    if (encoding != ENCODING_UNSIGNED_4) return read_encoded(cursor, encoding);
    uint32_t value;
    memcpy(&value, *cursor, sizeof value);
    *cursor += sizeof value;
    return value;
}

/* ---- The tables ---- */

typedef struct CallSite {
    /* Zero if the frame has nothing to do. */
    uintptr_t landing_pad;
    /* Null if the landing pad only cleans up. */
    const uint8_t *first_action;
    const uint8_t *type_table_end;
    uint8_t type_encoding;
} CallSite;

/* Returns false if the frame's current call has no row, which means that it must not throw. */
static bool find_call_site(const uint8_t *cursor, struct _Unwind_Context *context, CallSite *site) {
    int is_before_instruction;
    uintptr_t function = _Unwind_GetRegionStart(context);
    uintptr_t offset = _Unwind_GetIPInfo(context, &is_before_instruction) - function;
    /* A return address may already belong to the next row. */
    if (!is_before_instruction) offset--;

    uint8_t encoding = *cursor++;
    uintptr_t landing_pad_base = encoding == ENCODING_OMITTED ? function : read_encoded(&cursor, encoding);
    site->type_encoding = *cursor++;
    if (site->type_encoding != ENCODING_OMITTED) {
        size_t distance = read_leb128(&cursor, false);
        site->type_table_end = cursor + distance;
    }
    encoding = *cursor++;
    size_t table_size = read_leb128(&cursor, false);

    for (const uint8_t *actions = cursor + table_size; cursor < actions;) {
        uintptr_t start = read_offset(&cursor, encoding);
        uintptr_t length = read_offset(&cursor, encoding);
        uintptr_t landing_pad = read_offset(&cursor, encoding);
        size_t action = read_leb128(&cursor, false);
        if (offset - start >= length) continue;
        site->landing_pad = landing_pad ? landing_pad_base + landing_pad : 0;
        site->first_action = action ? actions + action - 1 : NULL;
        return true;
    }
    return false;
}

static bool clause_catches(const CallSite *site, int64_t filter, Exception *exception) {
    const uint8_t *entry = site->type_table_end - filter * encoded_size(site->type_encoding);
    const TypeInfo *handler = (const TypeInfo *)read_encoded(&entry, site->type_encoding);
    if (!exception) return !handler;
    exception->adjusted_object = thrown_object(exception);
    return !handler || __minicpp_handler_matches(handler, exception->primary->type, &exception->adjusted_object);
}

static bool specification_allows(const CallSite *site, int64_t filter, Exception *exception) {
    const uint8_t *list = site->type_table_end - filter - 1;
    for (int64_t allowed; (allowed = read_leb128(&list, false));) {
        if (clause_catches(site, allowed, exception)) return true;
    }
    return false;
}

/* Returns the filter of the first action that stops the exception, or 0. */
static int64_t find_handler(const CallSite *site, Exception *exception, bool *has_cleanup) {
    *has_cleanup = !site->first_action;
    for (const uint8_t *action = site->first_action; action;) {
        int64_t filter = read_leb128(&action, true);
        if (filter > 0 && clause_catches(site, filter, exception)) return filter;
        if (filter < 0 && !specification_allows(site, filter, exception)) return filter;
        *has_cleanup |= filter == 0;
        const uint8_t *link = action;
        int64_t distance = read_leb128(&action, true);
        action = distance ? link + distance : NULL;
    }
    return 0;
}

_Unwind_Reason_Code __gxx_personality_v0(int version, _Unwind_Action actions, _Unwind_Exception_Class class,
                                         struct _Unwind_Exception *unwind, struct _Unwind_Context *context) {
    (void)version, (void)class;
    const uint8_t *lsda = _Unwind_GetLanguageSpecificData(context);
    if (!lsda) return _URC_CONTINUE_UNWIND;

    CallSite site = {0};
    if (!find_call_site(lsda, context, &site)) {
        /* As with g++, the frames below a noexcept function are unwound first. */
        if (actions & _UA_SEARCH_PHASE) return _URC_HANDLER_FOUND;
        __minicpp_terminate_with(unwind);
    }
    if (!site.landing_pad) return _URC_CONTINUE_UNWIND;

    bool has_cleanup;
    int64_t filter = find_handler(&site, from_unwind_header(unwind), &has_cleanup);
    if (actions & _UA_SEARCH_PHASE) return filter ? _URC_HANDLER_FOUND : _URC_CONTINUE_UNWIND;
    if (!filter && !has_cleanup) return _URC_CONTINUE_UNWIND;

    _Unwind_SetGR(context, __builtin_eh_return_data_regno(0), (uintptr_t)unwind);
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(1), filter);
    _Unwind_SetIP(context, site.landing_pad);
    return _URC_INSTALL_CONTEXT;
}
