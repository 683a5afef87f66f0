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
    SIZE_T = "size_t",
    NULLPTR_T = "nullptr_t",
    ALIGN_VAL_T = "align_val_t",
    BAD_CAST = "bad_cast",
    BAD_TYPEID = "bad_typeid",
    STRONG_ORDERING = "strong_ordering",
    WEAK_ORDERING = "weak_ordering",
    PARTIAL_ORDERING = "partial_ordering",
    ALIGNED = "aligned",
    PACKED = "packed",
    NORETURN = "noreturn",
    NODISCARD = "nodiscard",
    MAYBE_UNUSED = "maybe_unused",
    FALLTHROUGH = "fallthrough",
    DEPRECATED = "deprecated",
    NO_UNIQUE_ADDRESS = "no_unique_address",
    UNUSED = "unused",
    NOINLINE = "noinline",
    ALWAYS_INLINE = "always_inline",
    WEAK = "weak",
    CONSTRUCTOR = "constructor",
    DESTRUCTOR = "destructor",
    FUNC = "__func__",
    FUNCTION = "__FUNCTION__",
    PRETTY_FUNCTION = "__PRETTY_FUNCTION__",
    BUILTIN_VA_LIST = "__builtin_va_list",
    BUILTIN_VA_ARG = "__builtin_va_arg",
    BUILTIN_OFFSETOF = "__builtin_offsetof",
    INT128_T = "__int128_t",
    UINT128_T = "__uint128_t",
    DETAIL = "detail",
    MINICPP = "minicpp",
    MAKE_INTEGER_SEQ = "__make_integer_seq",
    TYPE_PACK_ELEMENT = "__type_pack_element",
    INVOKER = "_FUN",
    THIS_FIELD = "__this",
    CONSTRUCTOR_KEY = "(constructor)",
    DESTRUCTOR_KEY = "(destructor)",
    CONVERSION_KEY = "(conversion)",
    ASSIGN = "operator=",
    CALL = "operator()",
    ARROW = "operator->",
    NEW = "operatornew",
    NEW_ARRAY = "operatornew[]",
    DELETE = "operatordelete",
    DELETE_ARRAY = "operatordelete[]",
    DEFINED = "defined",
    VA_ARGS = "__VA_ARGS__",
    VA_OPT = "__VA_OPT__",
    FILE_MACRO = "__FILE__",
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
