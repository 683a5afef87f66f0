/* Throws std::regex_error. */
#include "library/exceptions/derived_error.h"
#include "program.h"

static const SingleBaseTypeInfo error_type = DERIVED_CLASS("NSt9__minicpp11regex_errorE", runtime_error_type);
static const ExceptionVtable error_vtable = DERIVED_VTABLE(error_type, runtime_error);

const char *__minicpp_describe_regex_error(RegexError code) {
    switch (code) {
    case BAD_COLLATE: return "Invalid collating element in regular expression";
    case BAD_CLASS: return "Invalid character class in regular expression";
    case BAD_ESCAPE: return "Invalid escape in regular expression";
    case BAD_BACKREFERENCE: return "Invalid back reference in regular expression";
    case BAD_BRACKET: return "Mismatched '[' and ']' in regular expression";
    case BAD_PARENTHESIS: return "Mismatched '(' and ')' in regular expression";
    case BAD_BRACE: return "Mismatched '{' and '}' in regular expression";
    case BAD_COUNT: return "Invalid range in '{}' in regular expression";
    case BAD_RANGE: return "Invalid character range in regular expression";
    case NO_SPACE: return "Insufficient memory to compile regular expression";
    case BAD_REPEAT: return "Invalid '?', '*', or '+' in regular expression";
    case TOO_COMPLEX: return "Complexity of regex match exceeds implementation limits";
    default: return "Insufficient memory to determine regex match";
    }
}

void __minicpp_throw_regex_error(RegexError code) {
    struct {
        void *runtime_error[2];
        RegexError code;
    } *error = begin_error(sizeof *error, &error_vtable, runtime_error_construct, __minicpp_describe_regex_error(code));
    error->code = code;
    throw_error(error);
}
