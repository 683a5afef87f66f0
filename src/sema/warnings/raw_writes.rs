//! C's functions for memory, used on objects that have constructors or other code of their own.

use super::checker::Checker;
use super::values::as_written;
use crate::diagnostic::Diagnostic;
use crate::model::{Expr, Type};
use crate::sema::Sema;
use crate::source::Span;

/// A call that is fine if its class is trivial enough, which only sema can tell.
pub(super) struct RawWrite {
    span: Span,
    function: &'static str,
    object: Type,
}

impl Checker<'_, '_> {
    /// A cast to `void*` says that it is meant.
    pub fn check_raw_write(
        &self,
        node: Expr,
        function: &'static str,
        target: Expr,
    ) -> Option<Diagnostic> {
        let pointer = as_written(target).ty;
        let object = self
            .model
            .innermost_element(self.model.pointee_of(pointer).unwrap_or(pointer));
        let class = &self.model[self.model.class_of(object)?];
        if self.is_instantiated || !class.is_complete {
            return None;
        } else if !class.is_polymorphic && self.model.destructor_of(object).is_none() {
            let write = RawWrite {
                span: node.span,
                function,
                object,
            };
            self.unit.raw_writes.borrow_mut().push(write);
            return None;
        }
        let message = format!(
            "'{function}' overwrites the insides of a '{}', which is no plain data",
            self.model.type_name(object)
        );
        Some(
            Diagnostic::warning(node.span, "class-memaccess", message)
                .with_hint("assign to it, or use 'std::copy' or 'std::fill'"),
        )
    }
}

impl Sema<'_> {
    pub(super) fn check_triviality(&mut self, write: RawWrite) -> Option<Diagnostic> {
        let RawWrite {
            span,
            function,
            object,
        } = write;
        let skipped = if !self.is_trivially_copyable(object) {
            "copy operations"
        } else if function == "memset" && !self.has_trivial_default_constructors(object) {
            "constructors"
        } else {
            return None;
        };
        let message = format!(
            "'{function}' goes around the {skipped} of '{}'",
            self.show(object)
        );
        let warning = Diagnostic::warning(span, "class-memaccess", message);
        // The built-in library's classes need not be as trivial as those that g++ sees.
        let is_built_in = self
            .model
            .class_of(object)
            .is_some_and(|class| self.model[class].span.is_library());
        Some(
            warning
                .with_hint("assign to it, or use 'std::copy' or 'std::fill'")
                .style_if(true)
                .missed_by_gxx_if(is_built_in),
        )
    }
}
