/* abi::__cxa_demangle: mangled names (Itanium C++ ABI 5.1) back to C++, spelled as g++'s library spells them.
 *
 * A recursive descent that builds text as it goes. It reads every type and ordinary symbol; of the expressions in
 * dependent signatures it reads only the simplest, and reports the rest as invalid. */
#include <ctype.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

enum { OUT_OF_MEMORY = -1, INVALID_NAME = -2, INVALID_ARGUMENT = -3 };
enum { MAX_DEPTH = 1024, MAX_MEMORY = 64 << 20 };

typedef enum Shape { PLAIN, FUNCTION, ARRAY, LVALUE_REFERENCE, RVALUE_REFERENCE, PACK } Shape;

/* A name, type or template argument. A declarator goes between the two halves: `void (*` and `)(int)`. */
typedef struct Node {
    const char *left, *right;
    Shape shape;
    /* The elements of a pack, or what a reference refers to. */
    struct Node *inner;
    /* The next in a list of arguments. */
    struct Node *next;
} Node;

/* What an encoding must know about its name. */
typedef struct NameFacts {
    const char *qualifiers;
    bool is_template, lacks_return_type;
} NameFacts;

typedef struct Allocation {
    struct Allocation *previous;
} Allocation;

typedef struct Parser {
    const char *cursor;
    Node *substitutions;
    size_t substitution_count, substitution_capacity;
    Node *template_arguments;
    /* The name that a constructor or destructor would have here. */
    const char *class_name;
    /* While expanding a pack: the element wanted, and the size of the pack met. Otherwise the index is -1. */
    long pack_index, pack_size;
    bool is_in_lambda_signature;
    unsigned depth;
    Allocation *allocations;
    size_t memory_used;
    int status;
    jmp_buf on_failure;
} Parser;

static Node parse_type(Parser *parser);
static Node parse_name(Parser *parser, NameFacts *facts);
static Node parse_template_argument(Parser *parser);
static const char *parse_encoding(Parser *parser, bool shows_return_type);

/* ---- Text and memory ---- */

static _Noreturn void fail(Parser *parser, int status) {
    parser->status = status;
    longjmp(parser->on_failure, 1);
}

static void *allocate(Parser *parser, size_t size) {
    parser->memory_used += size;
    Allocation *allocation = parser->memory_used < MAX_MEMORY ? malloc(sizeof(Allocation) + size) : NULL;
    if (!allocation) fail(parser, OUT_OF_MEMORY);
    allocation->previous = parser->allocations;
    parser->allocations = allocation;
    return allocation + 1;
}

__attribute__((format(printf, 2, 3))) static const char *print(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = allocate(parser, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static const char *join(Parser *parser, const char *left, const char *separator, const char *right) {
    return !*left ? right : !*right ? left : print(parser, "%s%s%s", left, separator, right);
}

static bool ends_with(const char *text, char last) {
    return *text && text[strlen(text) - 1] == last;
}

static Node plain(const char *text) {
    return (Node){.left = text, .right = ""};
}

static const char *spell(Parser *parser, Node node) {
    return join(parser, node.left, "", node.right);
}

static Node *store(Parser *parser, Node node) {
    return memcpy(allocate(parser, sizeof node), &node, sizeof node);
}

/* ---- Tokens ---- */

static bool accept(Parser *parser, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(parser->cursor, prefix, length) != 0) return false;
    parser->cursor += length;
    return true;
}

static void expect(Parser *parser, const char *prefix) {
    if (!accept(parser, prefix)) fail(parser, INVALID_NAME);
}

static void descend(Parser *parser) {
    if (++parser->depth > MAX_DEPTH) fail(parser, INVALID_NAME);
}

static size_t parse_number(Parser *parser, unsigned base) {
    size_t value = 0;
    for (char digit; isdigit(digit = *parser->cursor) || (base == 36 && isupper(digit)); parser->cursor++) {
        value = value * base + (isdigit(digit) ? digit - '0' : digit - 'A' + 10);
    }
    return value;
}

/* `_` is 0, `0_` is 1, and so on. */
static size_t parse_index(Parser *parser, unsigned base) {
    size_t index = *parser->cursor == '_' ? 0 : parse_number(parser, base) + 1;
    expect(parser, "_");
    return index;
}

/* A table is one string of `CODE=TEXT;` entries, which gives the linker no pointers to relocate. */
static const char *accept_from(Parser *parser, const char *table) {
    for (const char *entry = table; *entry; entry = strchr(entry, ';') + 1) {
        size_t length = strcspn(entry, "=");
        if (strncmp(parser->cursor, entry, length) != 0) continue;
        parser->cursor += length;
        return print(parser, "%.*s", (int)strcspn(entry + length + 1, ";"), entry + length + 1);
    }
    return NULL;
}

static const char BUILTIN_TYPES[] =
    "v=void;w=wchar_t;b=bool;c=char;a=signed char;h=unsigned char;s=short;t=unsigned short;i=int;j=unsigned int;"
    "l=long;m=unsigned long;x=long long;y=unsigned long long;n=__int128;o=unsigned __int128;f=float;d=double;"
    "e=long double;g=__float128;z=...;Di=char32_t;Ds=char16_t;Du=char8_t;Da=auto;Dc=decltype(auto);"
    "Dn=decltype(nullptr);";

static const char OPERATORS[] =
    "nw= new;na= new[];dl= delete;da= delete[];ps=+;ng=-;ad=&;de=*;co=~;pl=+;mi=-;ml=*;dv=/;rm=%;an=&;or=|;eo=^;"
    "aS==;pL=+=;mI=-=;mL=*=;dV=/=;rM=%=;aN=&=;oR=|=;eO=^=;ls=<<;rs=>>;lS=<<=;rS=>>=;eq===;ne=!=;lt=<;gt=>;le=<=;"
    "ge=>=;ss=<=>;nt=!;aa=&&;oo=||;pp=++;mm=--;cm=,;pm=->*;pt=->;cl=();ix=[];";

static const char ABBREVIATIONS[] = "Sa=allocator;Sb=basic_string;Ss=string;Si=istream;So=ostream;Sd=iostream;";

/* ---- Substitutions and templates ---- */

static Node remember(Parser *parser, Node node) {
    if (parser->substitution_count == parser->substitution_capacity) fail(parser, INVALID_NAME);
    return parser->substitutions[parser->substitution_count++] = node;
}

static Node parse_substitution(Parser *parser) {
    const char *abbreviated = accept_from(parser, ABBREVIATIONS);
    if (abbreviated) {
        parser->class_name = abbreviated;
        return plain(print(parser, "std::%s", abbreviated));
    }
    expect(parser, "S");
    size_t index = parse_index(parser, 36);
    if (index >= parser->substitution_count) fail(parser, INVALID_NAME);
    return parser->substitutions[index];
}

/* Inside a pack expansion, a pack stands for one element at a time. */
static Node select_element(Parser *parser, Node node) {
    if (node.shape != PACK || parser->pack_index < 0) return node;
    Node selected = plain("");
    parser->pack_size = 0;
    for (Node *element = node.inner; element; element = element->next) {
        if (parser->pack_size++ == parser->pack_index) selected = *element;
    }
    return selected;
}

static Node parse_template_parameter(Parser *parser) {
    expect(parser, "T");
    size_t index = parse_index(parser, 10);
    if (parser->is_in_lambda_signature) return plain(print(parser, "auto:%zu", index + 1));
    Node *argument = parser->template_arguments;
    for (; argument && index > 0; index--) argument = argument->next;
    if (!argument) fail(parser, INVALID_NAME);
    return *argument;
}

/* Arguments up to an `E`, as a pack. */
static Node parse_argument_list(Parser *parser) {
    Node list = {.left = "", .right = "", .shape = PACK};
    for (Node **link = &list.inner; !accept(parser, "E"); link = &(*link)->next) {
        *link = store(parser, parse_template_argument(parser));
        (*link)->next = NULL;
        list.left = join(parser, list.left, ", ", spell(parser, **link));
    }
    return list;
}

/* `facts` is non-null for the name of an encoding, whose arguments its template parameters then stand for. */
static Node parse_template_id(Parser *parser, Node name, NameFacts *facts) {
    const char *class_name = parser->class_name;
    expect(parser, "I");
    Node arguments = parse_argument_list(parser);
    parser->class_name = class_name;
    if (facts) {
        parser->template_arguments = arguments.inner;
        facts->is_template = true;
    }
    return plain(print(parser, "%s%s<%s%s>", name.left, ends_with(name.left, '<') ? " " : "", arguments.left,
                       ends_with(arguments.left, '>') ? " " : ""));
}

static const char *parse_literal(Parser *parser) {
    if (accept(parser, "_Z")) return parse_encoding(parser, true);
    if (accept(parser, "b0")) return "false";
    if (accept(parser, "b1")) return "true";
    const char *suffix = accept_from(parser, "i=;j=u;l=l;m=ul;x=ll;y=ull;");
    const char *type = suffix ? "" : spell(parser, parse_type(parser));
    const char *sign = accept(parser, "n") ? "-" : "";
    const char *digits = parser->cursor;
    int length = strcspn(digits, "E");
    parser->cursor += length;
    if (suffix) return print(parser, "%s%.*s%s", sign, length, digits, suffix);
    return length ? print(parser, "(%s)%s%.*s", type, sign, length, digits) : type;
}

static Node parse_template_argument(Parser *parser) {
    descend(parser);
    Node argument;
    if (accept(parser, "J")) {
        argument = parse_argument_list(parser);
    } else if (accept(parser, "L")) {
        argument = plain(parse_literal(parser));
        expect(parser, "E");
    } else if (accept(parser, "XadL_Z")) {
        argument = plain(print(parser, "&%s", parse_name(parser, NULL).left));
        while (!accept(parser, "EE")) parse_template_argument(parser);
    } else if (accept(parser, "X")) {
        argument = *parser->cursor == 'T' ? parse_template_parameter(parser) : parse_template_argument(parser);
        expect(parser, "E");
    } else {
        argument = parse_type(parser);
    }
    parser->depth--;
    return argument;
}

/* ---- Names ---- */

static const char *parse_source_name(Parser *parser) {
    size_t length = parse_number(parser, 10);
    const char *name = parser->cursor;
    if (length == 0 || strnlen(name, length) < length) fail(parser, INVALID_NAME);
    parser->cursor += length;
    return strncmp(name, "_GLOBAL__N", 10) == 0 ? "(anonymous namespace)" : print(parser, "%.*s", (int)length, name);
}

static bool at_end_of_parameters(const char *cursor) {
    return !*cursor || *cursor == 'E' || *cursor == '.' || (strchr("RO", *cursor) && cursor[1] == 'E');
}

static const char *parse_parameters(Parser *parser) {
    const char *list = "";
    if (accept(parser, "v")) return list;
    do {
        list = join(parser, list, ", ", spell(parser, parse_type(parser)));
    } while (!at_end_of_parameters(parser->cursor));
    return list;
}

static const char *parse_closure_name(Parser *parser) {
    bool was_in_signature = parser->is_in_lambda_signature;
    parser->is_in_lambda_signature = true;
    const char *parameters = parse_parameters(parser);
    parser->is_in_lambda_signature = was_in_signature;
    expect(parser, "E");
    return print(parser, "{lambda(%s)#%zu}", parameters, parse_index(parser, 10) + 1);
}

static const char *parse_untagged_name(Parser *parser, bool *lacks_return_type) {
    accept(parser, "L"); /* g++'s mark of internal linkage */
    if (isdigit(*parser->cursor)) return parser->class_name = parse_source_name(parser);
    if (accept(parser, "Ul")) return parse_closure_name(parser);
    if (accept(parser, "Ut")) return print(parser, "{unnamed type#%zu}", parse_index(parser, 10) + 1);
    if (accept(parser, "li")) return print(parser, "operator\"\" %s", parse_source_name(parser));
    const char *symbol = accept_from(parser, OPERATORS);
    if (symbol) return print(parser, "operator%s", symbol);

    *lacks_return_type = true;
    if (accept(parser, "cv")) return print(parser, "operator %s", spell(parser, parse_type(parser)));
    const char *tilde = accept_from(parser, "C1=;C2=;C3=;D0=~;D1=~;D2=~;");
    if (!tilde) fail(parser, INVALID_NAME);
    return print(parser, "%s%s", tilde, parser->class_name);
}

static const char *parse_unqualified_name(Parser *parser, NameFacts *facts) {
    bool lacks_return_type = false;
    const char *name = parse_untagged_name(parser, &lacks_return_type);
    while (accept(parser, "B")) name = print(parser, "%s[abi:%s]", name, parse_source_name(parser));
    if (facts) *facts = (NameFacts){facts->qualifiers, false, lacks_return_type};
    return name;
}

static const char *parse_qualifiers(Parser *parser) {
    bool is_restrict = accept(parser, "r"), is_volatile = accept(parser, "V"), is_const = accept(parser, "K");
    return print(parser, "%s%s%s", is_const ? " const" : "", is_volatile ? " volatile" : "",
                 is_restrict ? " restrict" : "");
}

static const char *parse_reference_qualifier(Parser *parser) {
    return accept(parser, "R") ? " &" : accept(parser, "O") ? " &&" : "";
}

static Node parse_nested_name(Parser *parser, NameFacts *facts) {
    const char *qualifiers = parse_qualifiers(parser);
    qualifiers = join(parser, qualifiers, "", parse_reference_qualifier(parser));
    if (facts) facts->qualifiers = qualifiers;

    Node name = plain(accept(parser, "St") ? "std" : "");
    if (*parser->cursor == 'S') name = parse_substitution(parser);
    while (!accept(parser, "E")) {
        if (accept(parser, "M")) continue; /* the variable whose initialiser holds a lambda */
        if (*parser->cursor == 'I') {
            name = parse_template_id(parser, name, facts);
        } else if (*parser->cursor == 'T') {
            name = select_element(parser, parse_template_parameter(parser));
        } else {
            name = plain(join(parser, name.left, "::", parse_unqualified_name(parser, facts)));
        }
        if (*parser->cursor != 'E') remember(parser, name);
    }
    return name;
}

static Node parse_local_name(Parser *parser, NameFacts *facts) {
    Node *outer_arguments = parser->template_arguments;
    const char *function = parse_encoding(parser, false);
    expect(parser, "E");
    const char *entity = accept(parser, "s") ? "string literal" : parse_name(parser, facts).left;
    if (!facts) parser->template_arguments = outer_arguments;

    /* The discriminator between entities of one name is not shown. */
    if (accept(parser, "__")) {
        parse_index(parser, 10);
    } else if (parser->cursor[0] == '_' && isdigit(parser->cursor[1])) {
        parser->cursor += 2;
    }
    return plain(join(parser, function, "::", entity));
}

static Node parse_unscoped_name(Parser *parser, NameFacts *facts) {
    const char *scope = accept(parser, "St") ? "std" : "";
    if (*parser->cursor == 'S') return parse_template_id(parser, parse_substitution(parser), facts);
    Node name = plain(join(parser, scope, "::", parse_unqualified_name(parser, facts)));
    return *parser->cursor == 'I' ? parse_template_id(parser, remember(parser, name), facts) : name;
}

static Node parse_name(Parser *parser, NameFacts *facts) {
    descend(parser);
    Node name = accept(parser, "N")   ? parse_nested_name(parser, facts)
                : accept(parser, "Z") ? parse_local_name(parser, facts)
                                      : parse_unscoped_name(parser, facts);
    parser->depth--;
    return name;
}

/* ---- Types ---- */

/* Applies `*`, `&` or `Class::*`, in parentheses where it would otherwise bind wrongly. */
static Node add_declarator(Parser *parser, Node type, const char *declarator) {
    if (type.shape != FUNCTION && type.shape != ARRAY) {
        const char *space = strchr("*&", *declarator) ? "" : " ";
        return (Node){.left = print(parser, "%s%s%s", type.left, space, declarator), .right = type.right};
    }
    return (Node){.left = print(parser, "%s%s(%s", type.left, type.shape == ARRAY ? " " : "", declarator),
                  .right = print(parser, ")%s", type.right)};
}

static Node parse_reference(Parser *parser, Shape shape) {
    Node referee = parse_type(parser);
    if (referee.shape == LVALUE_REFERENCE) return referee;
    if (referee.shape == RVALUE_REFERENCE) referee = *referee.inner;
    Node reference = add_declarator(parser, referee, shape == LVALUE_REFERENCE ? "&" : "&&");
    reference.shape = shape;
    reference.inner = store(parser, referee);
    return reference;
}

static Node function_returning(Parser *parser, Node result, const char *parameters, const char *qualifiers) {
    return (Node){.left = *result.right || !*result.left ? result.left : print(parser, "%s ", result.left),
                  .right = print(parser, "(%s)%s%s", parameters, qualifiers, result.right),
                  .shape = FUNCTION};
}

static Node parse_function_type(Parser *parser, const char *qualifiers) {
    const char *specification = accept(parser, "Do") ? " noexcept" : "";
    expect(parser, "F");
    accept(parser, "Y");
    Node result = parse_type(parser);
    const char *parameters = parse_parameters(parser);
    qualifiers = print(parser, "%s%s%s", specification, qualifiers, parse_reference_qualifier(parser));
    expect(parser, "E");
    return function_returning(parser, result, parameters, qualifiers);
}

static Node parse_qualified_type(Parser *parser) {
    const char *qualifiers = parse_qualifiers(parser);
    if (*parser->cursor == 'F' || strncmp(parser->cursor, "Do", 2) == 0) return parse_function_type(parser, qualifiers);
    Node type = parse_type(parser);
    if (type.shape == PLAIN || type.shape == ARRAY) type.left = join(parser, type.left, "", qualifiers);
    return type;
}

static Node parse_array_type(Parser *parser) {
    const char *bound = *parser->cursor == 'T'   ? parse_template_parameter(parser).left
                        : *parser->cursor == '_' ? ""
                                                 : print(parser, "%zu", parse_number(parser, 10));
    expect(parser, "_");
    Node element = parse_type(parser);
    const char *rest = element.shape == ARRAY ? element.right + 1 : element.right;
    return (Node){.left = element.left, .right = print(parser, " [%s]%s", bound, rest), .shape = ARRAY};
}

/* Reads the pattern once for each element of the pack in it. */
static Node parse_pack_expansion(Parser *parser) {
    const char *pattern = parser->cursor, *list = "";
    size_t substitution_count = parser->substitution_count;
    long outer_index = parser->pack_index, outer_size = parser->pack_size;
    parser->pack_index = 0;
    parser->pack_size = 1;
    do {
        parser->cursor = pattern;
        parser->substitution_count = substitution_count;
        const char *element = spell(parser, parse_type(parser));
        if (parser->pack_size > 0) list = join(parser, list, ", ", element);
    } while (++parser->pack_index < parser->pack_size);
    parser->pack_index = outer_index;
    parser->pack_size = outer_size;
    return plain(list);
}

/* Any type that becomes a substitution candidate. */
static Node parse_new_type(Parser *parser) {
    if (accept(parser, "P")) return add_declarator(parser, parse_type(parser), "*");
    if (accept(parser, "R")) return parse_reference(parser, LVALUE_REFERENCE);
    if (accept(parser, "O")) return parse_reference(parser, RVALUE_REFERENCE);
    if (accept(parser, "A")) return parse_array_type(parser);
    if (accept(parser, "Dp")) return parse_pack_expansion(parser);
    if (accept(parser, "C")) return plain(print(parser, "%s _Complex", parse_type(parser).left));
    if (accept(parser, "Dv")) {
        size_t count = parse_number(parser, 10);
        expect(parser, "_");
        return plain(print(parser, "%s __vector(%zu)", parse_type(parser).left, count));
    }
    if (accept(parser, "M")) {
        const char *declarator = print(parser, "%s::*", parse_type(parser).left);
        return add_declarator(parser, parse_type(parser), declarator);
    }
    switch (*parser->cursor) {
    case 'r':
    case 'V':
    case 'K': return parse_qualified_type(parser);
    case 'D':
    case 'F': return parse_function_type(parser, "");
    case 'T': {
        Node parameter = parse_template_parameter(parser);
        return *parser->cursor == 'I' ? parse_template_id(parser, remember(parser, parameter), NULL) : parameter;
    }
    default: return parse_name(parser, NULL);
    }
}

static Node parse_type(Parser *parser) {
    const char *builtin = accept_from(parser, BUILTIN_TYPES);
    if (builtin) return plain(builtin);
    descend(parser);
    Node type;
    if (parser->cursor[0] == 'S' && parser->cursor[1] != 't') {
        type = parse_substitution(parser);
        if (*parser->cursor == 'I') type = remember(parser, parse_template_id(parser, type, NULL));
    } else {
        type = remember(parser, parse_new_type(parser));
    }
    parser->depth--;
    return select_element(parser, type);
}

/* ---- Symbols ---- */

/* Returns whether the adjustment was virtual. */
static bool skip_call_offset(Parser *parser) {
    bool is_virtual = accept(parser, "v");
    if (!is_virtual) expect(parser, "h");
    for (int count = is_virtual ? 2 : 1; count > 0; count--) {
        accept(parser, "n");
        parse_index(parser, 10);
    }
    return is_virtual;
}

static const char *parse_special_name(Parser *parser) {
    const char *title = accept_from(parser, "TV=vtable;TT=VTT;TI=typeinfo;TS=typeinfo name;");
    if (title) return print(parser, "%s for %s", title, spell(parser, parse_type(parser)));
    title = accept_from(parser, "GV=guard variable;TH=TLS init function;TW=TLS wrapper function;");
    if (title) return print(parser, "%s for %s", title, parse_name(parser, NULL).left);
    if (accept(parser, "TC")) {
        const char *complete = parse_type(parser).left;
        parse_index(parser, 10);
        return print(parser, "construction vtable for %s-in-%s", parse_type(parser).left, complete);
    }
    expect(parser, "T");
    bool is_covariant = accept(parser, "c");
    if (is_covariant) skip_call_offset(parser);
    bool is_virtual = skip_call_offset(parser);
    title = is_covariant ? "covariant return" : is_virtual ? "virtual" : "non-virtual";
    return print(parser, "%s thunk to %s", title, parse_encoding(parser, true));
}

static const char *parse_function_or_variable(Parser *parser, bool shows_return_type) {
    NameFacts facts = {.qualifiers = ""};
    const char *name = parse_name(parser, &facts).left;
    if (at_end_of_parameters(parser->cursor)) return name;
    Node result = facts.is_template && !facts.lacks_return_type ? parse_type(parser) : plain("");
    const char *parameters = parse_parameters(parser);
    Node type = function_returning(parser, shows_return_type ? result : plain(""), parameters, facts.qualifiers);
    return print(parser, "%s%s%s", type.left, name, type.right);
}

static const char *parse_encoding(Parser *parser, bool shows_return_type) {
    descend(parser);
    bool is_special = *parser->cursor == 'T' || *parser->cursor == 'G';
    const char *text = is_special ? parse_special_name(parser) : parse_function_or_variable(parser, shows_return_type);
    parser->depth--;
    return text;
}

/* Returns null on failure. */
static const char *demangle(Parser *parser) {
    if (setjmp(parser->on_failure)) return NULL;
    /* No candidate is shorter than one character, and at most two end at the same one. */
    parser->substitution_capacity = 2 * strlen(parser->cursor);
    parser->substitutions = allocate(parser, parser->substitution_capacity * sizeof(Node));
    const char *text = accept(parser, "_Z") ? parse_encoding(parser, true) : spell(parser, parse_type(parser));
    if (*parser->cursor == '.') return print(parser, "%s [clone %s]", text, parser->cursor);
    if (*parser->cursor) fail(parser, INVALID_NAME);
    return text;
}

/* Copies `text` into the caller's buffer, growing that if need be. */
static char *deliver(const char *text, char *buffer, size_t *length) {
    size_t size = strlen(text) + 1;
    if (!buffer || *length < size) {
        if (!(buffer = realloc(buffer, size))) return NULL;
        if (length) *length = size;
    }
    return memcpy(buffer, text, size);
}

char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status) {
    Parser parser = {.cursor = mangled, .class_name = "", .pack_index = -1};
    if (!mangled || (buffer && !length)) parser.status = INVALID_ARGUMENT;
    const char *text = parser.status ? NULL : demangle(&parser);
    char *result = text ? deliver(text, buffer, length) : NULL;
    if (status) *status = text && !result ? OUT_OF_MEMORY : parser.status;
    for (Allocation *allocation = parser.allocations, *previous; allocation; allocation = previous) {
        previous = allocation->previous;
        free(allocation);
    }
    return result;
}
