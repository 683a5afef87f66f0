/* Dates and times in the classic locale, for the facets time_put and time_get. */
#include <time.h>

#include "library/numbers/digits.h"
#include "library/strings/basic_string.h"

String *__minicpp_format_classic_time(String *result, const struct tm *time, char conversion, char modifier) {
    char format[] = {'%', modifier ? modifier : conversion, modifier ? conversion : 0, 0}, text[128];
    __minicpp_string_construct(result, text, strftime_l(text, sizeof text, format, time, classic_locale()), 1);
    return result;
}

typedef struct Field {
    int digits, least, most;
    const char *const *names;
    const char *parts;
} Field;

static const char *const DAYS[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
static const char *const MONTHS[] = {"January", "February", "March",     "April",   "May",      "June",
                                     "July",    "August",   "September", "October", "November", "December"};
static const char *const HALVES[] = {"AM", "PM"};

static const struct {
    const char *conversions;
    Field field;
} FIELDS[] = {
    {"aA", {.most = 6, .names = DAYS}},
    {"bBh", {.most = 11, .names = MONTHS}},
    {"p", {.most = 1, .names = HALVES}},
    {"de", {2, 1, 31}},
    {"H", {2, 0, 23}},
    {"I", {2, 1, 12}},
    {"j", {3, 1, 366}},
    {"m", {2, 1, 12}},
    {"M", {2, 0, 59}},
    {"S", {2, 0, 60}},
    {"w", {1, 0, 6}},
    {"y", {2, 0, 99}},
    {"Y", {4, 0, 9999}},
    {"c", {.parts = "%a %b %e %T %Y"}},
    {"Dx", {.parts = "%m/%d/%y"}},
    {"F", {.parts = "%Y-%m-%d"}},
    {"nt", {.parts = " "}},
    {"r", {.parts = "%I:%M:%S %p"}},
    {"R", {.parts = "%H:%M"}},
    {"TX", {.parts = "%H:%M:%S"}},
    {"%", {.parts = "%%"}},
};

/* Null for an unknown conversion. */
const Field *__minicpp_time_field(char conversion) {
    for (size_t index = 0; conversion && index < sizeof FIELDS / sizeof *FIELDS; index++) {
        if (strchr(FIELDS[index].conversions, conversion)) return &FIELDS[index].field;
    }
    return NULL;
}

void __minicpp_store_time_field(struct tm *time, char conversion, int value) {
    switch (conversion) {
    case 'a': case 'A': case 'w': time->tm_wday = value; break;
    case 'b': case 'B': case 'h': time->tm_mon = value; break;
    case 'd': case 'e': time->tm_mday = value; break;
    case 'p': time->tm_hour = time->tm_hour % 12 + 12 * value; break;
    case 'H': time->tm_hour = value; break;
    case 'I': time->tm_hour = value % 12; break;
    case 'j': time->tm_yday = value - 1; break;
    case 'm': time->tm_mon = value - 1; break;
    case 'M': time->tm_min = value; break;
    case 'S': time->tm_sec = value; break;
    case 'y': time->tm_year = value < 69 ? value + 100 : value; break;
    case 'Y': time->tm_year = value - 1900; break;
    }
}

void __minicpp_complete_time(struct tm *time) {
    struct tm date = {.tm_year = time->tm_year, .tm_mon = time->tm_mon, .tm_mday = time->tm_mday};
    timegm(&date);
    time->tm_wday = date.tm_wday;
    time->tm_yday = date.tm_yday;
}
