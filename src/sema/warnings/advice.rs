//! The warnings that a declaration asks for with an attribute.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::checker::Checker;
use super::values::called_function;
use crate::diagnostic::Diagnostic;
use crate::model::{Call, Expr, FunctionId, Linked, Parent, VariableId};
use crate::syntax::ast::Advice;

#[derive(Default)]
pub struct AdviceTable(FxHashMap<Linked, SmallVec<[Advice; 2]>>);

impl AdviceTable {
    pub fn add(&mut self, entity: Linked, advice: Advice) {
        self.0.entry(entity).or_default().push(advice);
    }

    fn on(&self, entity: Linked) -> &[Advice] {
        self.0.get(&entity).map_or(&[], |advice| advice)
    }

    pub(super) fn has(&self, entity: Parent, advice: Advice) -> bool {
        self.on(Linked::Scope(entity)).contains(&advice)
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn check_deprecated_variable(
        &self,
        node: Expr,
        variable: VariableId,
    ) -> Option<Diagnostic> {
        self.check_deprecated(node, Linked::Variable(variable), || {
            self.model.variable_name(variable)
        })
    }

    pub fn check_deprecated_call(&self, node: Expr, call: &Call) -> Option<Diagnostic> {
        self.check_deprecated_function(node, called_function(call)?)
    }

    pub fn check_deprecated_function(
        &self,
        node: Expr,
        function: FunctionId,
    ) -> Option<Diagnostic> {
        let entity = Linked::Scope(Parent::Function(function));
        self.check_deprecated(node, entity, || self.model.function_name(function))
    }

    fn check_deprecated(
        &self,
        node: Expr,
        entity: Linked,
        name: impl Fn() -> String,
    ) -> Option<Diagnostic> {
        let reason = self
            .unit
            .advice
            .on(entity)
            .iter()
            .find_map(|advice| match advice {
                Advice::Deprecated(reason) => Some(reason),
                _ => None,
            })?;
        let warning = Diagnostic::warning(
            node.span,
            "deprecated-declarations",
            format!("'{}' is deprecated", name()),
        );
        Some(warning.with_hint(
            reason.map_or("see its declaration for what to use instead", |text| {
                text.as_str()
            }),
        ))
    }
}
