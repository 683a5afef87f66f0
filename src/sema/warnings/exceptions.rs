//! Handlers that cannot do their job, and exceptions that cannot get out.

use super::checker::Checker;
use crate::diagnostic::Diagnostic;
use crate::model::{
    Access, ClassId, Expr, FunctionName, Handler, Node, Statement, StatementKind, Type,
};

impl<'a> Checker<'_, 'a> {
    pub fn check_handlers(&self, handlers: &[Handler]) -> Vec<Diagnostic> {
        let model = self.model;
        let variables: Vec<_> = handlers
            .iter()
            .filter_map(|handler| Some(&model[handler.variable?]))
            .collect();
        let mut warnings = Vec::new();
        for (index, variable) in variables.iter().enumerate() {
            let name = model.type_name(model.without_reference(variable.ty).unqualified());
            let earlier = variables[..index]
                .iter()
                .find(|earlier| self.catches_all_of(earlier.ty, variable.ty));
            if let Some(earlier) = earlier.filter(|_| !self.is_instantiated) {
                let warning = Diagnostic::warning(
                    variable.span,
                    "exceptions",
                    format!("this handler never gets a '{name}'"),
                );
                warnings.push(
                    warning
                        .with_note(earlier.span, "this one comes first, and catches it")
                        .with_hint("put the handlers of derived classes first"),
                );
            } else if model
                .class_of(variable.ty)
                .is_some_and(|class| model[class].is_polymorphic)
            {
                let message =
                    format!("catching a '{name}' by value slices off whatever is derived from it");
                warnings.push(
                    Diagnostic::warning(variable.span, "catch-value", message)
                        .with_hint(format!("catch 'const {name}&'")),
                );
            }
        }
        warnings
    }

    fn catches_all_of(&self, earlier: Type, later: Type) -> bool {
        let [earlier, later] =
            [earlier, later].map(|ty| self.model.without_reference(ty).unqualified());
        let classes = self.model.class_of(earlier).zip(self.model.class_of(later));
        earlier == later
            || classes.is_some_and(|(base, derived)| self.derives_singly(derived, base))
    }

    /// Along public single inheritance, a base is never ambiguous or hidden.
    fn derives_singly(&self, derived: ClassId, wanted: ClassId) -> bool {
        matches!(self.model[derived].bases[..], [base] if base.access == Access::Public && (base.class == wanted || self.derives_singly(base.class, wanted)))
    }

    pub fn check_throw(&self, node: Expr) -> Option<Diagnostic> {
        let function = self
            .function
            .filter(|function| function.signature.is_noexcept)?;
        let is_try = |ancestor: &Node| {
            matches!(
                ancestor,
                Node::Statement(Statement {
                    kind: StatementKind::Try(..),
                    ..
                })
            )
        };
        if self.ancestors.iter().any(is_try)
            || !function.body?.handlers.is_empty()
            || self.may_not_run()
        {
            return None;
        }
        let (place, hint) = match function.name {
            FunctionName::Destructor => ("a destructor", "deal with the failure here"),
            _ => (
                "a 'noexcept' function",
                "remove 'noexcept', or catch the exception here",
            ),
        };
        let message = format!("an exception cannot leave {place}, so this ends the program");
        Some(Diagnostic::warning(node.span, "terminate", message).with_hint(hint))
    }
}
