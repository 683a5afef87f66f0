//! Shows what a comparison means when its class has only `==` and `<=>`.

use super::pointers::cast_operand;
use super::{Notation, Note};
use crate::lower::{Annotation, Event};
use crate::model::{ComparisonOperator, RewrittenComparison};

impl Notation<'_, '_> {
    pub(super) fn rewritten_comparison(&self, step: &Annotation) -> Option<Note> {
        let Event::Call { function, .. } = step.event else {
            return None;
        };
        let model = self.unit.model;
        let is_written = step
            .function
            .is_none_or(|(caller, _)| !model[caller].flags.is_defaulted);
        let RewrittenComparison {
            operator,
            operands,
            is_reversed,
        } = *model
            .rewritten_comparisons
            .get(&(step.span, function))
            .filter(|_| is_written)?;
        let [first, second] = operands.map(|operand| cast_operand(&self.quote(operand)));
        let written = operator.map_or("<=>", ComparisonOperator::spelling);
        let code = match operator {
            Some(ComparisonOperator::Equal) => format!("{first} == {second}"),
            Some(ComparisonOperator::NotEqual) => format!("!({first} == {second})"),
            _ if is_reversed => format!("0 {written} ({first} <=> {second})"),
            _ => format!("({first} <=> {second}) {written} 0"),
        };
        let manner = if is_reversed { "reversed" } else { "rewritten" };
        Some(Note::new(
            code,
            format!(
                "{written} is {manner} to call {}",
                model.function_name(function)
            ),
        ))
    }
}
