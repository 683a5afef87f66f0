//! Which warnings are shown, and which of them `-Werror` makes errors.

use crate::diagnostic::{Diagnostic, InGxx, Severity};
use crate::source::{SourceMap, Treatment};

use Trigger::{Always, Name, Pedantic, Wall, Wextra};

/// What turns a warning on, besides its own name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trigger {
    Always,
    Wall,
    Wextra,
    Pedantic,
    /// Nothing else does. For g++, it may have no such warning at all.
    Name,
}

/// Every warning that minicpp has, what turns it on here, and what does in g++.
const WARNINGS: &[(&str, Trigger, Trigger)] = &[
    ("absolute-value", Always, Name),
    ("address", Always, Wall),
    ("array-bounds", Always, Wall),
    ("array-compare", Always, Wall),
    ("attributes", Always, Always),
    ("bitwise-op-parentheses", Wall, Wall),
    ("bool-compare", Always, Wall),
    ("bool-operation", Always, Wall),
    ("c++11-extensions", Always, Always),
    ("c++14-extensions", Always, Always),
    ("c++17-extensions", Always, Always),
    ("c++20-extensions", Always, Always),
    ("c++23-extensions", Always, Always),
    ("c99-extensions", Always, Always),
    ("catch-value", Wall, Wall),
    ("char-subscripts", Wall, Wall),
    ("class-memaccess", Always, Wall),
    ("comment", Always, Wall),
    ("constant-logical-operand", Always, Name),
    ("conversion-null", Always, Always),
    ("cpp", Always, Always),
    ("dangling-else", Always, Wall),
    ("dangling-field", Always, Name),
    ("dangling-gsl", Always, Name),
    ("dangling-pointer", Always, Wall),
    ("dangling-reference", Always, Wextra),
    ("delete-incomplete", Always, Always),
    ("delete-non-virtual-dtor", Always, Wall),
    ("deprecated", Always, Always),
    ("deprecated-copy", Wextra, Wextra),
    ("deprecated-declarations", Always, Always),
    ("deprecated-enum-enum-conversion", Always, Always),
    ("deprecated-enum-float-conversion", Always, Always),
    ("div-by-zero", Always, Always),
    ("empty-body", Always, Wextra),
    ("endif-labels", Always, Always),
    ("enum-compare", Always, Always),
    ("exceptions", Always, Always),
    ("extern-initializer", Always, Always),
    ("extra", Wextra, Wextra),
    ("extra-tokens", Always, Always),
    ("for-loop-analysis", Always, Name),
    ("format", Always, Wall),
    ("format-extra-args", Always, Wall),
    ("format-overflow", Always, Wall),
    ("format-security", Wall, Name),
    ("format-truncation", Wall, Wall),
    ("format-zero-length", Wall, Wall),
    ("free-nonheap-object", Always, Always),
    ("ignored-qualifiers", Wextra, Wextra),
    ("implicit-fallthrough", Wextra, Wextra),
    ("inaccessible-base", Always, Always),
    ("infinite-recursion", Always, Wall),
    ("int-in-bool-context", Wall, Wall),
    ("int-to-pointer-cast", Wall, Always),
    ("literal-conversion", Always, Name),
    ("literal-suffix", Wall, Always),
    ("logical-not-parentheses", Always, Wall),
    ("logical-op-parentheses", Wall, Wall),
    ("macro-redefined", Always, Always),
    ("main", Always, Always),
    ("maybe-uninitialized", Wall, Wall),
    ("memset-elt-size", Always, Wall),
    ("memset-transposed-args", Always, Wall),
    ("misleading-indentation", Wall, Wall),
    ("mismatched-new-delete", Always, Wall),
    ("missing-declarations", Always, Always),
    ("missing-field-initializers", Wextra, Wextra),
    ("multichar", Always, Always),
    ("narrowing", Always, Always),
    ("non-template-friend", Always, Always),
    ("nonnull", Always, Wall),
    ("nonnull-compare", Wall, Wall),
    ("null-arithmetic", Always, Always),
    ("overflow", Always, Always),
    ("overloaded-virtual", Always, Name),
    ("parentheses", Always, Wall),
    ("pedantic", Pedantic, Pedantic),
    ("pessimizing-move", Wall, Wall),
    ("pointer-arith", Always, Always),
    ("pragma-once-outside-header", Always, Always),
    ("pragmas", Always, Always),
    ("range-loop-construct", Wall, Wall),
    ("redundant-move", Wextra, Wextra),
    ("register", Always, Always),
    ("reorder", Always, Wall),
    ("restrict", Always, Wall),
    ("return-local-addr", Always, Always),
    ("return-type", Always, Always),
    ("reversed-operator", Always, Name),
    ("self-assign", Always, Name),
    ("self-move", Wall, Name),
    ("sequence-point", Always, Wall),
    ("shift-count-negative", Always, Always),
    ("shift-count-overflow", Always, Always),
    ("shift-op-parentheses", Wall, Wall),
    ("sign-compare", Wall, Wall),
    ("sizeof-array-argument", Always, Always),
    ("sizeof-array-div", Always, Wall),
    ("sizeof-pointer-div", Always, Wall),
    ("sizeof-pointer-memaccess", Always, Wall),
    ("skipped-declaration", Always, Name),
    ("slicing", Always, Name),
    ("sometimes-uninitialized", Always, Wall),
    ("string-concatenation", Wextra, Name),
    ("string-plus-int", Always, Name),
    ("stringop-overflow", Always, Always),
    ("stringop-truncation", Wall, Wall),
    ("switch", Wall, Wall),
    ("switch-bool", Always, Always),
    ("switch-outside-range", Always, Always),
    ("switch-unreachable", Always, Always),
    ("tautological-compare", Always, Wall),
    ("tautological-overlap-compare", Always, Name),
    ("terminate", Always, Always),
    ("trigraphs", Wall, Always),
    ("type-limits", Always, Wextra),
    ("undefined-inline", Always, Always),
    ("undefined-internal", Always, Always),
    ("uninitialized", Always, Wall),
    ("unknown-escape-sequence", Always, Always),
    ("unknown-pragmas", Wall, Wall),
    ("unused-but-set-parameter", Wextra, Wextra),
    ("unused-but-set-variable", Wall, Wall),
    ("unused-function", Wall, Wall),
    ("unused-label", Always, Wall),
    ("unused-lambda-capture", Wall, Name),
    ("unused-local-typedefs", Wall, Wall),
    ("unused-parameter", Wextra, Wextra),
    ("unused-private-field", Wall, Name),
    ("unused-result", Always, Always),
    ("unused-value", Always, Wall),
    ("unused-variable", Wall, Wall),
    ("use-after-free", Always, Wall),
    ("vexing-parse", Always, Always),
    ("virtual-call-in-construction", Always, Name),
    ("vla", Pedantic, Pedantic),
    ("volatile", Always, Always),
    ("write-strings", Always, Always),
    ("xor-used-as-pow", Always, Name),
];

/// The names that stand for other warnings too.
const GROUPS: &[(&str, &[&str])] = &[
    (
        "format",
        &[
            "format-extra-args",
            "format-overflow",
            "format-truncation",
            "format-zero-length",
        ],
    ),
    ("maybe-uninitialized", &["sometimes-uninitialized"]),
    (
        "parentheses",
        &[
            "bitwise-op-parentheses",
            "dangling-else",
            "logical-op-parentheses",
            "shift-op-parentheses",
        ],
    ),
    (
        "uninitialized",
        &["maybe-uninitialized", "sometimes-uninitialized"],
    ),
    (
        "unused",
        &[
            "unused-but-set-variable",
            "unused-function",
            "unused-label",
            "unused-lambda-capture",
            "unused-local-typedefs",
            "unused-private-field",
            "unused-value",
            "unused-variable",
        ],
    ),
];

/// The warnings about what the standard forbids, which `-pedantic-errors` makes errors.
const ILL_FORMED: [&str; 15] = [
    "c++11-extensions",
    "c++14-extensions",
    "c++17-extensions",
    "c++20-extensions",
    "c++23-extensions",
    "c99-extensions",
    "endif-labels",
    "extra-tokens",
    "macro-redefined",
    "narrowing",
    "pedantic",
    "pointer-arith",
    "register",
    "vla",
    "write-strings",
];

/// What the command line says about warnings.
#[derive(Clone, Debug, Default)]
pub struct Warnings {
    /// `-w`
    pub are_silenced: bool,
    /// `-Werror`
    pub are_errors: bool,
    /// Each `-WNAME` and `-Wno-NAME`, in order.
    pub enabled: Vec<(String, bool)>,
    /// Each `-Werror=NAME` and `-Wno-error=NAME`, in order.
    pub promoted: Vec<(String, bool)>,
    /// `-O1` or more was written out.
    pub gxx_would_optimize: bool,
}

impl Warnings {
    pub fn exists(name: &str) -> bool {
        name == "all"
            || WARNINGS.iter().any(|&(known, ..)| known == name)
            || GROUPS.iter().any(|&(group, _)| group == name)
    }

    /// Obeys `-pedantic-errors`.
    pub fn refuse_what_is_ill_formed(&mut self) {
        self.promoted
            .extend(ILL_FORMED.map(|name| (name.to_string(), true)));
    }

    /// What the flags and the pragmas make of a diagnostic. `None` hides it.
    pub fn severity_of(&self, diagnostic: &Diagnostic, sources: &SourceMap) -> Option<Severity> {
        if diagnostic.is_error() {
            return Some(Severity::Error);
        } else if self.are_silenced || sources.is_system(diagnostic.span) {
            return None;
        }
        let warning = Case::new(diagnostic);
        match warning
            .treatment_by_pragma(sources)
            .unwrap_or_else(|| self.treatment(&warning))
        {
            Treatment::Ignored => None,
            Treatment::Warning => Some(Severity::Warning),
            Treatment::Error => Some(Severity::Error),
        }
    }

    fn treatment(&self, warning: &Case) -> Treatment {
        let named = warning.setting_in(&self.enabled);
        let promoted = warning.setting_in(&self.promoted);
        let in_promoted_set = last_setting(&self.promoted, warning.in_gxx.flag()) == Some(true);
        // `-Werror` fails a build only where it would fail g++'s.
        let is_found = match warning.diagnostic.in_gxx {
            InGxx::Found => true,
            InGxx::FoundIfOptimizing => self.gxx_would_optimize,
            InGxx::Missed => false,
        };
        let gxx_would_give = is_found && (named == Some(true) || self.is_on(warning.in_gxx));
        let fails = promoted.unwrap_or(gxx_would_give && (self.are_errors || in_promoted_set));
        match named.unwrap_or(fails || self.is_on(warning.here)) {
            true if fails => Treatment::Error,
            true => Treatment::Warning,
            false => Treatment::Ignored,
        }
    }

    fn is_on(&self, trigger: Trigger) -> bool {
        let is_set = |settings| last_setting(settings, trigger.flag()) == Some(true);
        trigger == Always || is_set(&self.enabled) || is_set(&self.promoted)
    }
}

impl Trigger {
    /// What follows the `-W` of its flag.
    fn flag(self) -> &'static str {
        match self {
            Wall => "all",
            Wextra => "extra",
            Pedantic => "pedantic",
            Always | Name => "",
        }
    }
}

/// One warning, with its row of the table.
struct Case<'d> {
    diagnostic: &'d Diagnostic,
    name: &'static str,
    here: Trigger,
    in_gxx: Trigger,
}

impl<'d> Case<'d> {
    fn new(diagnostic: &'d Diagnostic) -> Self {
        let name = diagnostic.flag().unwrap_or_default();
        let row = WARNINGS.iter().find(|row| row.0 == name);
        let (here, in_gxx) = row.map_or((Always, Name), |row| (row.1, row.2));
        let here = match in_gxx {
            _ if !diagnostic.is_style => here,
            Wextra => Wextra,
            _ => Wall,
        };
        Case {
            diagnostic,
            name,
            here,
            in_gxx,
        }
    }

    fn groups(&self) -> impl Iterator<Item = &'static str> {
        let groups = GROUPS
            .iter()
            .filter(|(_, members)| members.contains(&self.name));
        groups.map(|&(group, _)| group)
    }

    /// Its own name counts for more than that of a group, in whichever order they come.
    fn setting_in(&self, settings: &[(String, bool)]) -> Option<bool> {
        let mut names = [self.name].into_iter().chain(self.groups());
        names.find_map(|name| last_setting(settings, name))
    }

    fn treatment_by_pragma(&self, sources: &SourceMap) -> Option<Treatment> {
        let span = self.diagnostic.span;
        let mut settings = sources.warning_pragmas.in_force(span, sources.file(span)?);
        let (_, treatment) = settings.find(|(name, _)| {
            let mut own = [self.name, self.in_gxx.flag()]
                .into_iter()
                .chain(self.groups());
            own.any(|own| own == name.as_str())
        })?;
        Some(treatment)
    }
}

fn last_setting(settings: &[(String, bool)], wanted: &str) -> Option<bool> {
    let (_, setting) = settings.iter().rfind(|(name, _)| name == wanted)?;
    Some(*setting)
}
