//! Handlers that cannot do their job, and exceptions that cannot get out.

use rustc_hash::FxHashMap;

use super::checker::Checker;
use crate::diagnostic::Diagnostic;
use crate::model::{Access, Expr, FunctionName, Handler, Node, Statement, StatementKind, Type};
use crate::source::Span;

impl<'a> Checker<'_, 'a> {
    pub fn check_handlers(&self, handlers: &[Handler]) -> Vec<Diagnostic> {
        let model = self.model;
        let variables = handlers
            .iter()
            .filter_map(|handler| Some(&model[handler.variable?]));
        let (mut warnings, mut first_handlers) = (Vec::new(), FxHashMap::default());
        for variable in variables {
            let ty = model.without_reference(variable.ty).unqualified();
            let name = model.type_name(ty);
            let catching = std::iter::successors(Some(ty), |&ty| self.sole_base(ty));
            let earlier = catching.filter_map(|ty| first_handlers.get(&ty).copied());
            let earlier = earlier.min_by_key(|earlier: &Span| earlier.start);
            first_handlers.entry(ty).or_insert(variable.span);
            if let Some(earlier) = earlier.filter(|_| !self.is_instantiated) {
                let warning = Diagnostic::warning(
                    variable.span,
                    "exceptions",
                    format!("this handler never gets a '{name}'"),
                );
                warnings.push(
                    warning
                        .with_note(earlier, "this one comes first, and catches it")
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

    /// Along public single inheritance, a base is never ambiguous or hidden.
    fn sole_base(&self, ty: Type) -> Option<Type> {
        match self.model[self.model.class_of(ty)?].bases[..] {
            [base] if base.access == Access::Public => Some(self.model[base.class].ty),
            _ => None,
        }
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
