//! The known functions, one to a row.

use super::Atomic::{self, *};
use super::AtomicForm::{self, Addresses, Sync, Values};
use super::AtomicOperator::*;
use super::Family::{self, Floating, Integer, Sized};
use super::Fold::{self, Binary, Unary};
use super::Heap::{self, *};
use super::Meaning::{self, *};
use super::Writes::{self, Errno, Nothing, Shadow};
use super::{KnownFunction, Spelling, VectorBuiltin};

pub(super) static TABLE: &[KnownFunction] = &[
    // The language.
    builtin("addressof", AddressOf),
    builtin("launder", Launder),
    builtin("expect", Expect),
    builtin("prefetch", Prefetch),
    builtin("constant_p", ConstantP),
    builtin("is_constant_evaluated", IsConstantEvaluated),
    builtin("unreachable", Unreachable),
    builtin("trap", Trap),
    builtin("alloca", Alloca),
    builtin("va_start", VaStart),
    builtin("va_copy", VaCopy),
    builtin("va_end", VaEnd),
    builtin("va_arg", Syntax),
    builtin("offsetof", Syntax),
    builtin("bit_cast", Syntax),
    builtin("LINE", Line),
    builtin("COLUMN", Column),
    builtin("FILE", File),
    builtin("FUNCTION", Function),
    builtin("source_location", SourceLocation),
    builtin("assume_aligned", InLibrary),
    builtin("object_size", InLibrary),
    builtin("dynamic_object_size", InLibrary),
    builtin("is_checked", IsChecked),
    builtin("standard_year", StandardYear),
    // Integers.
    builtin("popcount", PopulationCount).family(Integer),
    builtin("parity", Parity).family(Integer),
    builtin("clz", CountLeadingZeros).family(Integer),
    builtin("ctz", CountTrailingZeros).family(Integer),
    builtin("bswap", ByteSwap).family(Sized),
    builtin("add_overflow", AddOverflow),
    builtin("sub_overflow", SubtractOverflow),
    builtin("mul_overflow", MultiplyOverflow),
    builtin("add_overflow_p", InLibrary),
    builtin("sub_overflow_p", InLibrary),
    builtin("mul_overflow_p", InLibrary),
    builtin("bswap128", InLibrary),
    pure("ffs").means(FirstSet).family(Integer),
    pure("abs").means(IntegerAbsolute),
    pure("labs").means(IntegerAbsolute),
    pure("llabs").means(IntegerAbsolute),
    // Floating point.
    builtin("inf", Infinity).family(Floating),
    builtin("huge_val", Infinity).family(Floating),
    builtin("nan", QuietNan).family(Floating),
    builtin("nans", SignalingNan).family(Floating),
    builtin("fpclassify", InLibrary),
    builtin("isnormal", InLibrary),
    builtin("signbit", InLibrary),
    builtin("isinf_sign", InLibrary),
    builtin("isgreater", InLibrary),
    builtin("isgreaterequal", InLibrary),
    builtin("isless", InLibrary),
    builtin("islessequal", InLibrary),
    builtin("islessgreater", InLibrary),
    builtin("isunordered", InLibrary),
    builtin("ia32_pause", InLibrary),
    builtin("ia32_rdtsc", InLibrary),
    builtin("powi", InLibrary).family(Floating),
    builtin("isinf", IsInfinite),
    builtin("isnan", IsNan),
    builtin("isfinite", IsFinite),
    exact("fabs", Unary(f64::abs)).means(FloatAbsolute),
    exact("floor", Unary(f64::floor)).means(Floor),
    exact("ceil", Unary(f64::ceil)).means(Ceiling),
    exact("round", Unary(f64::round)),
    exact("trunc", Unary(f64::trunc)),
    exact("fmin", Binary(f64::min)),
    exact("fmax", Binary(f64::max)),
    exact("copysign", Binary(f64::copysign)),
    mathematical("sqrt", Unary(f64::sqrt)).means(SquareRoot),
    mathematical("cbrt", Unary(f64::cbrt)),
    mathematical("exp", Unary(f64::exp)),
    mathematical("exp2", Unary(f64::exp2)),
    mathematical("log", Unary(f64::ln)),
    mathematical("log2", Unary(f64::log2)),
    mathematical("log10", Unary(f64::log10)),
    mathematical("sin", Unary(f64::sin)),
    mathematical("cos", Unary(f64::cos)),
    mathematical("tan", Unary(f64::tan)),
    mathematical("asin", Unary(f64::asin)),
    mathematical("acos", Unary(f64::acos)),
    mathematical("atan", Unary(f64::atan)),
    mathematical("sinh", Unary(f64::sinh)),
    mathematical("cosh", Unary(f64::cosh)),
    mathematical("tanh", Unary(f64::tanh)),
    mathematical("pow", Binary(f64::powf)),
    mathematical("atan2", Binary(f64::atan2)),
    mathematical("hypot", Binary(f64::hypot)),
    mathematical("fmod", Binary(std::ops::Rem::rem)),
    mathematical("expm1", Unary(f64::exp_m1)),
    mathematical("log1p", Unary(f64::ln_1p)),
    mathematical("rint", Unary(f64::round_ties_even)),
    mathematical("nearbyint", Unary(f64::round_ties_even)),
    floating("asinh").writes(Errno),
    floating("acosh").writes(Errno),
    floating("atanh").writes(Errno),
    floating("erf").writes(Errno),
    floating("erfc").writes(Errno),
    floating("tgamma").writes(Errno),
    floating("logb").writes(Errno),
    floating("ilogb").writes(Errno),
    floating("lrint").writes(Errno),
    floating("llrint").writes(Errno),
    floating("lround").writes(Errno),
    floating("llround").writes(Errno),
    floating("fdim").writes(Errno),
    floating("fma").writes(Errno),
    floating("ldexp").writes(Errno),
    floating("scalbn").writes(Errno),
    floating("scalbln").writes(Errno),
    floating("nextafter").writes(Errno),
    floating("nexttoward").writes(Errno),
    floating("remainder").writes(Errno),
    floating("lgamma"),
    floating("frexp"),
    floating("modf"),
    floating("remquo"),
    // Complex numbers.
    reserved("__real", RealPart),
    reserved("__real__", RealPart),
    reserved("__imag", ImaginaryPart),
    reserved("__imag__", ImaginaryPart),
    builtin("creal", InLibrary).family(Floating),
    builtin("cimag", InLibrary).family(Floating),
    builtin("conj", InLibrary).family(Floating),
    builtin("cabs", InLibrary).family(Floating),
    builtin("carg", InLibrary).family(Floating),
    builtin("cpow", InLibrary).family(Floating),
    builtin("cproj", InLibrary).family(Floating),
    builtin("csqrt", InLibrary).family(Floating),
    builtin("cexp", InLibrary).family(Floating),
    builtin("clog", InLibrary).family(Floating),
    builtin("csin", InLibrary).family(Floating),
    builtin("ccos", InLibrary).family(Floating),
    builtin("ctan", InLibrary).family(Floating),
    builtin("csinh", InLibrary).family(Floating),
    builtin("ccosh", InLibrary).family(Floating),
    builtin("ctanh", InLibrary).family(Floating),
    builtin("casin", InLibrary).family(Floating),
    builtin("cacos", InLibrary).family(Floating),
    builtin("catan", InLibrary).family(Floating),
    builtin("casinh", InLibrary).family(Floating),
    builtin("cacosh", InLibrary).family(Floating),
    builtin("catanh", InLibrary).family(Floating),
    // Vectors.
    builtin("convertvector", Syntax),
    builtin("shuffle", Shuffle),
    builtin("shufflevector", ShuffleByList),
    vector("vector_sqrt", VectorBuiltin::SquareRoot),
    vector("vector_floor", VectorBuiltin::Floor),
    vector("vector_ceil", VectorBuiltin::Ceiling),
    vector("vector_nearest", VectorBuiltin::Nearest),
    vector("vector_add_saturating", VectorBuiltin::AddSaturating),
    vector(
        "vector_subtract_saturating",
        VectorBuiltin::SubtractSaturating,
    ),
    vector("vector_average", VectorBuiltin::Average),
    vector("vector_multiply_high", VectorBuiltin::MultiplyHigh),
    vector("vector_multiply_pairs", VectorBuiltin::MultiplyPairs),
    vector("vector_pack_signed", VectorBuiltin::PackSigned),
    vector("vector_pack_unsigned", VectorBuiltin::PackUnsigned),
    vector("vector_sign_bits", VectorBuiltin::SignBits),
    // Characters, strings and bytes.
    pure("toupper"),
    pure("tolower"),
    pure("isalpha"),
    pure("isdigit"),
    pure("isalnum"),
    pure("isspace"),
    pure("isupper"),
    pure("islower"),
    pure("strlen").means(StringLength),
    pure("strcmp").means(StringCompare),
    pure("strncmp"),
    pure("strchr"),
    pure("strrchr"),
    pure("strstr"),
    pure("strpbrk"),
    pure("memcmp"),
    pure("memchr"),
    library("memcpy").means(Copy),
    library("memset").means(Fill),
    library("memmove"),
    library("strcpy"),
    library("strncpy"),
    library("strcat"),
    // The heap. The mangled names are `new`, `new[]`, `delete`, `delete[]` and `set_new_handler`.
    library("malloc").heap(TriesToAllocate).writes(Errno),
    library("calloc").heap(TriesToAllocate).writes(Errno),
    library("free").heap(Frees),
    symbol("_Znwm").heap(Allocates).writes(Nothing),
    symbol("_Znam").heap(Allocates).writes(Nothing),
    symbol("_ZdlPv").heap(Frees).writes(Nothing).never_throws(),
    symbol("_ZdlPvm").heap(Frees).writes(Nothing).never_throws(),
    symbol("_ZdaPv").heap(Frees).writes(Nothing).never_throws(),
    symbol("_ZdaPvm").heap(Frees).writes(Nothing).never_throws(),
    symbol("_ZSt15set_new_handlerPFvvE").heap(InstallsHandler),
    // Control.
    library("abort"),
    library("exit"),
    symbol("setjmp").returns_twice(),
    symbol("_setjmp").returns_twice(),
    symbol("sigsetjmp").returns_twice(),
    symbol("__sigsetjmp").returns_twice(),
    symbol("getcontext").returns_twice(),
    symbol("vfork").returns_twice(),
    symbol("mprotect").may_unprotect_memory(),
    symbol("pkey_mprotect").may_unprotect_memory(),
    symbol("syscall").may_unprotect_memory(),
    symbol("dlopen").may_unprotect_memory(),
    // The runtime.
    symbol("__minicpp_dynamic_cast")
        .writes(Nothing)
        .never_throws(),
    symbol("__minicpp_hash_bytes")
        .writes(Nothing)
        .never_throws(),
    check("__minicpp_check_read"),
    check("__minicpp_check_aligned_read"),
    check("__minicpp_check_write"),
    check("__minicpp_check_aligned_write"),
    check("__minicpp_check_object"),
    check("__minicpp_check_vptr"),
    check("__minicpp_check_copy"),
    check("__minicpp_check_range"),
    check("__minicpp_check_not_dangling"),
    check("__minicpp_check_file"),
    check("__minicpp_check_same_container"),
    check("__minicpp_check_same_ring"),
    check("__minicpp_check_range_ends"),
    check("__minicpp_check_note_owner"),
    check("__minicpp_check_mark_end"),
    check("__minicpp_check_vector_element"),
    check("__minicpp_check_string_element"),
    check("__minicpp_check_bit_element"),
    check("__minicpp_check_deque_element"),
    check("__minicpp_check_list_node"),
    check("__minicpp_check_tree_node"),
    check("__minicpp_pass_on_origin"),
    check("__minicpp_mark_piece"),
    check("__minicpp_begin_local"),
    check("__minicpp_end_local"),
    // Atomic operations.
    atomic("__atomic_load_n", Load, Values),
    atomic("__atomic_load", Load, Addresses),
    atomic("__atomic_store_n", Store, Values),
    atomic("__atomic_store", Store, Addresses),
    atomic("__atomic_exchange_n", Exchange, Values),
    atomic("__atomic_exchange", Exchange, Addresses),
    atomic("__atomic_compare_exchange_n", CompareExchange, Values),
    atomic("__atomic_compare_exchange", CompareExchange, Addresses),
    atomic("__atomic_fetch_add", FetchAndUpdate(Add), Values),
    atomic("__atomic_fetch_sub", FetchAndUpdate(Subtract), Values),
    atomic("__atomic_fetch_and", FetchAndUpdate(And), Values),
    atomic("__atomic_fetch_or", FetchAndUpdate(Or), Values),
    atomic("__atomic_fetch_xor", FetchAndUpdate(Xor), Values),
    atomic("__atomic_fetch_nand", FetchAndUpdate(Nand), Values),
    atomic("__atomic_add_fetch", UpdateAndFetch(Add), Values),
    atomic("__atomic_sub_fetch", UpdateAndFetch(Subtract), Values),
    atomic("__atomic_and_fetch", UpdateAndFetch(And), Values),
    atomic("__atomic_or_fetch", UpdateAndFetch(Or), Values),
    atomic("__atomic_xor_fetch", UpdateAndFetch(Xor), Values),
    atomic("__atomic_nand_fetch", UpdateAndFetch(Nand), Values),
    atomic("__atomic_test_and_set", TestAndSet, Values),
    atomic("__atomic_clear", Clear, Values),
    atomic("__atomic_thread_fence", ThreadFence, Values),
    atomic("__atomic_signal_fence", SignalFence, Values),
    reserved("__atomic_is_lock_free", IsLockFree),
    reserved("__atomic_always_lock_free", IsLockFree),
    atomic("__sync_fetch_and_add", FetchAndUpdate(Add), Sync),
    atomic("__sync_fetch_and_sub", FetchAndUpdate(Subtract), Sync),
    atomic("__sync_fetch_and_and", FetchAndUpdate(And), Sync),
    atomic("__sync_fetch_and_or", FetchAndUpdate(Or), Sync),
    atomic("__sync_fetch_and_xor", FetchAndUpdate(Xor), Sync),
    atomic("__sync_fetch_and_nand", FetchAndUpdate(Nand), Sync),
    atomic("__sync_add_and_fetch", UpdateAndFetch(Add), Sync),
    atomic("__sync_sub_and_fetch", UpdateAndFetch(Subtract), Sync),
    atomic("__sync_and_and_fetch", UpdateAndFetch(And), Sync),
    atomic("__sync_or_and_fetch", UpdateAndFetch(Or), Sync),
    atomic("__sync_xor_and_fetch", UpdateAndFetch(Xor), Sync),
    atomic("__sync_nand_and_fetch", UpdateAndFetch(Nand), Sync),
    atomic("__sync_bool_compare_and_swap", SwapIfEqual, Sync),
    atomic("__sync_val_compare_and_swap", FetchAndSwapIfEqual, Sync),
    atomic("__sync_lock_test_and_set", Exchange, Sync),
    atomic("__sync_lock_release", Clear, Sync),
    atomic("__sync_synchronize", ThreadFence, Sync),
    // Traits.
    reserved("__has_trivial_destructor", Syntax),
    reserved("__has_virtual_destructor", Syntax),
    reserved("__is_abstract", Syntax),
    reserved("__is_aggregate", Syntax),
    reserved("__is_array", Syntax),
    reserved("__is_assignable", Syntax),
    reserved("__is_base_of", Syntax),
    reserved("__is_class", Syntax),
    reserved("__is_const", Syntax),
    reserved("__is_constructible", Syntax),
    reserved("__is_convertible", Syntax),
    reserved("__is_empty", Syntax),
    reserved("__is_enum", Syntax),
    reserved("__is_final", Syntax),
    reserved("__is_function", Syntax),
    reserved("__is_literal_type", Syntax),
    reserved("__is_member_function_pointer", Syntax),
    reserved("__is_member_object_pointer", Syntax),
    reserved("__is_member_pointer", Syntax),
    reserved("__is_nothrow_assignable", Syntax),
    reserved("__is_nothrow_constructible", Syntax),
    reserved("__is_object", Syntax),
    reserved("__is_pod", Syntax),
    reserved("__is_pointer", Syntax),
    reserved("__is_polymorphic", Syntax),
    reserved("__is_reference", Syntax),
    reserved("__is_same", Syntax),
    reserved("__is_standard_layout", Syntax),
    reserved("__is_trivial", Syntax),
    reserved("__is_trivially_assignable", Syntax),
    reserved("__is_trivially_constructible", Syntax),
    reserved("__is_trivially_copyable", Syntax),
    reserved("__is_union", Syntax),
    reserved("__is_volatile", Syntax),
    reserved("__is_scoped_enum", Syntax),
    reserved("__reference_constructs_from_temporary", Syntax),
    reserved("__reference_converts_from_temporary", Syntax),
    reserved("__decay", Syntax),
    reserved("__remove_cv", Syntax),
    reserved("__remove_cvref", Syntax),
    reserved("__underlying_type", Syntax),
    reserved("__make_integer_seq", Syntax),
    reserved("__type_pack_element", Syntax),
];

/// A function that may do anything.
const fn symbol(name: &'static str) -> KnownFunction {
    KnownFunction {
        name,
        spelling: Spelling::Symbol,
        family: Family::Single,
        meaning: None,
        fold: None,
        writes: Writes::Anything,
        can_throw: true,
        returns_twice: false,
        heap: None,
        may_unprotect_memory: false,
    }
}

const fn library(name: &'static str) -> KnownFunction {
    symbol(name).spelled(Spelling::Library).never_throws()
}

/// A function of `--checked` that keeps to the shadow.
const fn check(name: &'static str) -> KnownFunction {
    symbol(name).writes(Shadow).never_throws()
}

/// It only reads memory, so a call whose result is unused may go.
const fn pure(name: &'static str) -> KnownFunction {
    library(name).writes(Nothing)
}

const fn floating(name: &'static str) -> KnownFunction {
    library(name).family(Floating)
}

/// A floating-point function that has a result for every operand.
const fn exact(name: &'static str, fold: Fold) -> KnownFunction {
    let mut row = floating(name).writes(Nothing);
    row.fold = Some(fold);
    row
}

/// A floating-point function that may report an error of domain or range.
const fn mathematical(name: &'static str, fold: Fold) -> KnownFunction {
    exact(name, fold).writes(Errno)
}

const fn builtin(name: &'static str, meaning: Meaning) -> KnownFunction {
    library(name).spelled(Spelling::Prefixed).means(meaning)
}

const fn vector(name: &'static str, operation: VectorBuiltin) -> KnownFunction {
    builtin(name, Vector(operation))
}

const fn reserved(name: &'static str, meaning: Meaning) -> KnownFunction {
    library(name).spelled(Spelling::Reserved).means(meaning)
}

const fn atomic(name: &'static str, operation: Atomic, form: AtomicForm) -> KnownFunction {
    reserved(name, Meaning::Atomic(operation, form))
}

impl KnownFunction {
    const fn spelled(mut self, spelling: Spelling) -> Self {
        self.spelling = spelling;
        self
    }

    const fn family(mut self, family: Family) -> Self {
        self.family = family;
        self
    }

    const fn means(mut self, meaning: Meaning) -> Self {
        self.meaning = Some(meaning);
        self
    }

    const fn writes(mut self, writes: Writes) -> Self {
        self.writes = writes;
        self
    }

    const fn never_throws(mut self) -> Self {
        self.can_throw = false;
        self
    }

    const fn returns_twice(mut self) -> Self {
        self.returns_twice = true;
        self
    }

    const fn heap(mut self, heap: Heap) -> Self {
        self.heap = Some(heap);
        self
    }

    const fn may_unprotect_memory(mut self) -> Self {
        self.may_unprotect_memory = true;
        self
    }
}
