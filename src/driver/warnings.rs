//! Which warnings are shown, and which of them `-Werror` makes errors.

/// What makes g++ give a warning.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InGxx {
    Always,
    WithWall,
    /// It is about valid GNU C++, so minicpp too gives it only with `-pedantic` or its own flag.
    WithPedantic,
    /// Only its own flag does, or g++ has no such warning.
    IfNamed,
}

/// Every warning that minicpp has.
const WARNINGS: &[(&str, InGxx)] = &[
    ("cpp", InGxx::Always),
    ("delete-incomplete", InGxx::Always),
    ("delete-non-virtual-dtor", InGxx::WithWall),
    ("macro-redefined", InGxx::Always),
    ("narrowing", InGxx::Always),
    ("non-template-friend", InGxx::Always),
    ("overloaded-virtual", InGxx::IfNamed),
    ("pedantic", InGxx::WithPedantic),
    ("pragmas", InGxx::Always),
    ("reorder", InGxx::WithWall),
    ("return-local-addr", InGxx::Always),
    ("return-type", InGxx::Always),
    ("skipped-declaration", InGxx::IfNamed),
    ("slicing", InGxx::IfNamed),
    ("uninitialized", InGxx::WithWall),
    ("virtual-call-in-construction", InGxx::IfNamed),
    ("vla", InGxx::WithPedantic),
];

/// The warnings about what the standard forbids, which `-pedantic-errors` makes errors.
const ILL_FORMED: [&str; 4] = ["macro-redefined", "narrowing", "pedantic", "vla"];

/// Every warning but the pedantic ones is on until a flag turns it off.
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
}

impl Warnings {
    pub fn exists(name: &str) -> bool {
        WARNINGS.iter().any(|&(known, _)| known == name)
    }

    /// Obeys `-pedantic-errors`.
    pub fn refuse_what_is_ill_formed(&mut self) {
        self.promoted
            .extend(ILL_FORMED.map(|name| (name.to_string(), true)));
    }

    pub fn is_enabled(&self, name: &str) -> bool {
        let is_on_unless_named = !WARNINGS.contains(&(name, InGxx::WithPedantic))
            || last_setting(&self.enabled, "pedantic") == Some(true)
            || last_setting(&self.promoted, name) == Some(true);
        !self.are_silenced && last_setting(&self.enabled, name).unwrap_or(is_on_unless_named)
    }

    /// `-Werror` fails a build only where it would fail g++'s.
    pub fn is_error(&self, name: &str) -> bool {
        last_setting(&self.promoted, name).unwrap_or(self.are_errors && self.would_gxx_give(name))
    }

    fn would_gxx_give(&self, name: &str) -> bool {
        let is_named = |name| last_setting(&self.enabled, name) == Some(true);
        is_named(name)
            || WARNINGS.contains(&(name, InGxx::Always))
            || WARNINGS.contains(&(name, InGxx::WithPedantic))
            || WARNINGS.contains(&(name, InGxx::WithWall)) && is_named("all")
    }
}

fn last_setting(settings: &[(String, bool)], wanted: &str) -> Option<bool> {
    let (_, setting) = settings.iter().rfind(|(name, _)| name == wanted)?;
    Some(*setting)
}
