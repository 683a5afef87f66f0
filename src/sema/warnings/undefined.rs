//! Functions that only this file could define, and that it does not.

use crate::diagnostic::Diagnostic;
use crate::model::{Definition, Function, FunctionId, Parent};
use crate::sema::Sema;
use crate::sema::declaration::Progress;

impl Sema<'_> {
    pub(super) fn check_undefined_functions(&self) -> Vec<Diagnostic> {
        let functions = self.model.functions.iter();
        functions
            .filter(|(_, function)| !function.span.is_library() && lacks_definition(function))
            .filter(|(_, function)| self.is_outside_templates_and_functions(function))
            .filter_map(|(id, function)| self.check_undefined_function(id, function))
            .collect()
    }

    /// A template as it is written gives its members and its lambdas no bodies.
    fn is_outside_templates_and_functions(&self, function: &Function) -> bool {
        let model = &self.model;
        let is_plain = |parent| match parent {
            Parent::Namespace(_) => true,
            Parent::Class(class) => {
                model[class].closure_signature.is_none() && !model.is_dependent(model[class].ty)
            }
            Parent::Function(_) => false,
        };
        let mut types = function.signature.parameters.iter();
        model.ancestors(function.parent).all(is_plain) && !types.any(|&ty| model.is_dependent(ty))
    }

    fn check_undefined_function(&self, id: FunctionId, function: &Function) -> Option<Diagnostic> {
        let mut aliases = self.model.link_attributes.aliases.iter();
        if aliases.any(|&(alias, _)| alias == Definition::Function(id)) {
            return None;
        }
        let is_used = self.functions[id].progress != Progress::Unused;
        let is_private = super::declarations::is_private_function(&self.model, function);
        let (flag, fault) = match (is_private, is_used) {
            (true, true) => (
                "undefined-internal",
                "is used, but this file does not define it, and no other file can",
            ),
            (true, false) => (
                "unused-function",
                "is declared for this file alone, but never defined",
            ),
            (false, true) if function.flags.is_inline => (
                "undefined-inline",
                "is inline, so each file that uses it needs its definition",
            ),
            (false, _) => return None,
        };
        let hint = match is_private {
            true => {
                "define it here, with the same parameters, or declare it as the other file does"
            }
            false => "put its definition in the header, or remove 'inline'",
        };
        let message = format!("'{}' {fault}", self.model.function_signature(id));
        Some(Diagnostic::warning(function.span, flag, message).with_hint(hint))
    }
}

/// An instance of a template, a weak reference and a function with an `asm` label may be found in other ways.
fn lacks_definition(function: &Function) -> bool {
    let flags = function.flags;
    let needs_none = flags.is_implicit || flags.is_defaulted || flags.is_deleted || flags.is_pure;
    let is_found_elsewhere = flags.is_imported
        || flags.is_instantiated
        || flags.is_weak
        || function.instance.is_some()
        || function.asm_label.is_some();
    !flags.is_defined && !needs_none && !is_found_elsewhere
}
