//! What the compiler knows about particular functions: GCC's built-ins, and some of the C library's and the runtime's.
//!
//! `table.rs` has one row for each. The preprocessor answers `__has_builtin` from it, sema finds what a call means and
//! whether it is a constant, and lowering and the optimiser find its effects. It knows nothing of types or the IR.

mod meaning;
mod table;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use meaning::{Atomic, AtomicForm, AtomicOperator, Fold, Meaning, VectorBuiltin};

const BUILTIN_PREFIX: &str = "__builtin_";

/// A row of the table.
#[derive(Clone, Copy)]
pub struct KnownFunction {
    /// Without `__builtin_`, and without the suffix that picks a member of its family.
    pub name: &'static str,
    pub spelling: Spelling,
    pub family: Family,
    /// What it computes, if the compiler may or must do that without a call.
    pub meaning: Option<Meaning>,
    /// How to compute it in a constant expression, where `meaning` does not say.
    pub fold: Option<Fold>,
    pub writes: Writes,
    pub can_throw: bool,
    /// It returns again when `longjmp` is called, or when a child of `vfork` has finished.
    pub returns_twice: bool,
    pub heap: Option<Heap>,
    /// After a call, memory that was read-only may be writable. This is how programs patch vtables.
    pub may_unprotect_memory: bool,
}

/// How a program names the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// A symbol of the C library, which may also be called as `__builtin_NAME`.
    Library,
    /// A symbol that is no built-in, such as one of the runtime's.
    Symbol,
    /// `__builtin_NAME`, for which there is no symbol.
    Prefixed,
    /// Just its name, for which there is no symbol: `__atomic_load_n`, or `__is_class`.
    Reserved,
}

/// The suffixes that a name takes, each for another type of operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Single,
    /// `sqrtf`, `sqrt`, `sqrtl` and `sqrtf128`
    Floating,
    /// `popcount`, `popcountl` and `popcountll`
    Integer,
    /// `bswap16`, `bswap32` and `bswap64`
    Sized,
}

/// The type of operand that a suffix picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Float,
    Double,
    LongDouble,
    Quad,
    Short,
    Int,
    Long,
    LongLong,
}

/// The memory that a call may change, of that which its caller can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writes {
    Nothing,
    Errno,
    /// A check of `--checked`. It changes nothing of the program's, but may end it with a report.
    Shadow,
    Anything,
}

impl Writes {
    /// What two calls may change between them.
    pub fn and(self, other: Writes) -> Writes {
        match (self.min(other), self.max(other)) {
            (Writes::Errno, Writes::Shadow) => Writes::Anything,
            (_, more) => more,
        }
    }
}

/// The part that a function plays in allocation. A program may define any of these itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heap {
    /// The result is not null, and points to storage that nothing else does.
    Allocates,
    /// The same, but the result may be null.
    TriesToAllocate,
    Frees,
    /// It makes `operator new` call the program's own code.
    InstallsHandler,
}

/// A row, and which member of its family a name picks.
#[derive(Clone, Copy)]
pub struct Found {
    pub function: &'static KnownFunction,
    pub operand: Option<Operand>,
}

/// Finds a function by the name that the linker knows.
pub fn by_symbol(symbol: &str) -> Option<Found> {
    find(symbol, &[Spelling::Library, Spelling::Symbol])
}

/// Finds a built-in by the name that a program writes, such as `__builtin_clzll` or `__atomic_load_n`.
pub fn by_identifier(identifier: &str) -> Option<Found> {
    match identifier.strip_prefix(BUILTIN_PREFIX) {
        Some(name) => find(name, &[Spelling::Library, Spelling::Prefixed]),
        None if identifier.starts_with("__") => find(identifier, &[Spelling::Reserved]),
        None => None,
    }
}

/// The answer of `__has_builtin`, for which g++ counts `memcpy` as well as `__builtin_memcpy`.
pub fn has_builtin(identifier: &str) -> bool {
    by_identifier(identifier).is_some() || find(identifier, &[Spelling::Library]).is_some()
}

fn find(name: &str, spellings: &[Spelling]) -> Option<Found> {
    static ROWS: LazyLock<FxHashMap<&str, &KnownFunction>> =
        LazyLock::new(|| table::TABLE.iter().map(|row| (row.name, row)).collect());
    [
        "", "f", "l", "ll", "16", "32", "64", "q", "f32", "f32x", "f64", "f64x", "f128",
    ]
    .into_iter()
    .find_map(|suffix| {
        let function = *ROWS.get(name.strip_suffix(suffix)?)?;
        let operand = function.family.operand_for(suffix);
        let is_member = match function.family {
            Family::Single => suffix.is_empty(),
            _ => operand.is_some(),
        };
        (is_member && spellings.contains(&function.spelling)).then_some(Found { function, operand })
    })
}

impl Family {
    fn operand_for(self, suffix: &str) -> Option<Operand> {
        Some(match (self, suffix) {
            (Family::Floating, "f" | "f32") => Operand::Float,
            (Family::Floating, "" | "f32x" | "f64") => Operand::Double,
            (Family::Floating, "l" | "f64x") => Operand::LongDouble,
            (Family::Floating, "q" | "f128") => Operand::Quad,
            (Family::Sized, "16") => Operand::Short,
            (Family::Integer, "") | (Family::Sized, "32") => Operand::Int,
            (Family::Integer, "l") | (Family::Sized, "64") => Operand::Long,
            (Family::Integer, "ll") => Operand::LongLong,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_has_two_rows() {
        let mut names: Vec<_> = table::TABLE.iter().map(|row| row.name).collect();
        names.sort_unstable();
        assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
    }

    #[test]
    fn a_suffix_picks_the_operand() {
        let operand = |name| by_identifier(name).map(|found| found.operand);
        assert_eq!(operand("__builtin_ceil"), Some(Some(Operand::Double)));
        assert_eq!(operand("__builtin_ceill"), Some(Some(Operand::LongDouble)));
        assert_eq!(operand("__builtin_inff"), Some(Some(Operand::Float)));
        assert_eq!(operand("__builtin_clzll"), Some(Some(Operand::LongLong)));
        assert_eq!(operand("__builtin_bswap16"), Some(Some(Operand::Short)));
        assert_eq!(operand("__builtin_strlen"), Some(None));
        assert_eq!(operand("__builtin_bswap"), None);
        assert_eq!(operand("__builtin_strlenf"), None);
    }

    #[test]
    fn symbols_and_built_ins_are_kept_apart() {
        assert!(by_symbol("popcount").is_none());
        assert!(by_symbol("_Znwm").is_some());
        assert!(has_builtin("memcpy") && has_builtin("__is_same"));
        assert!(!has_builtin("popcount") && !has_builtin("__minicpp_hash_bytes"));
    }
}
