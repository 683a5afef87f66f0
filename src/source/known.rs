//! Names that the compiler itself looks for. To add one, add a line to the list.

use super::Symbol;

macro_rules! known_symbols {
    ($($name:ident = $spelling:literal,)*) => {
        /// The spellings, which `build.rs` interns first and in this order.
        pub const SPELLINGS: &[&str] = &[$($spelling),*];

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name),* }

        $(pub const $name: Symbol = Symbol::from_index(Position::$name as usize);)*
    };
}

known_symbols! {
    EMPTY = "",
    MAIN = "main",
    STD = "std",
    FINAL = "final",
    OVERRIDE = "override",
    BEGIN = "begin",
    END = "end",
    GET = "get",
    VALUE = "value",
    TYPE = "type",
    INITIALIZER_LIST = "initializer_list",
    TYPE_INFO = "type_info",
    TUPLE_SIZE = "tuple_size",
    TUPLE_ELEMENT = "tuple_element",

    ALIGN_VAL_T = "align_val_t",
    DESTROYING_DELETE_T = "destroying_delete_t",
    ALLOCATOR = "allocator",
    STRONG_ORDERING = "strong_ordering",
    WEAK_ORDERING = "weak_ordering",
    PARTIAL_ORDERING = "partial_ordering",
    FUNC = "__func__",
    FUNCTION = "__FUNCTION__",
    PRETTY_FUNCTION = "__PRETTY_FUNCTION__",
    BUILTIN_VA_LIST = "__builtin_va_list",
    BUILTIN_CONVERTVECTOR = "__builtin_convertvector",
    BUILTIN_VA_ARG = "__builtin_va_arg",
    BUILTIN_OFFSETOF = "__builtin_offsetof",
    BUILTIN_BIT_CAST = "__builtin_bit_cast",
    UNDERLYING_TYPE = "__underlying_type",
    REMOVE_REFERENCE = "__remove_reference_t",
    REMOVE_CV = "__remove_cv",
    REMOVE_CVREF = "__remove_cvref",
    DECAY = "__decay",
    DETAIL = "detail",
    MINICPP = "__minicpp",
    MAKE_INTEGER_SEQ = "__make_integer_seq",
    TYPE_PACK_ELEMENT = "__type_pack_element",
    INVOKER = "_FUN",
    THIS_FIELD = "__this",
    CONSTRUCTOR_KEY = "(constructor)",
    DESTRUCTOR_KEY = "(destructor)",
    CONVERSION_KEY = "(conversion)",
    ASSIGN = "operator=",
    CALL = "operator()", EQUAL = "operator==", NOT_EQUAL = "operator!=", THREE_WAY = "operator<=>",
    ARROW = "operator->",
    NEW = "operatornew",
    NEW_ARRAY = "operatornew[]",
    DELETE = "operatordelete",
    DELETE_ARRAY = "operatordelete[]",
    DEFINED = "defined",
    VA_ARGS = "__VA_ARGS__",
    VA_OPT = "__VA_OPT__",
    FILE_MACRO = "__FILE__",
    FILE_NAME_MACRO = "__FILE_NAME__",
    BASE_FILE_MACRO = "__BASE_FILE__",
    INCLUDE_LEVEL_MACRO = "__INCLUDE_LEVEL__",
    HAS_INCLUDE_NEXT = "__has_include_next",
    MODULE = "module",
    IMPORT = "import",
    LINE_MACRO = "__LINE__",
    DATE_MACRO = "__DATE__",
    TIME_MACRO = "__TIME__",
    COUNTER_MACRO = "__COUNTER__",
    HAS_INCLUDE = "__has_include",
    HAS_CPP_ATTRIBUTE = "__has_cpp_attribute",
    HAS_ATTRIBUTE = "__has_attribute",
    HAS_BUILTIN = "__has_builtin",
    PRAGMA_OPERATOR = "_Pragma",
}
