//! Switches that miss a case, and labels that nothing jumps to.

use rustc_hash::FxHashSet;

use super::checker::Checker;
use super::comparison::range_of;
use super::values::as_written;
use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::model::{
    EnumId, Expr, ExprKind, LabelId, Model, Statement, StatementKind, Switch, Type,
};
use crate::source::Symbol;

/// A message names this many of the missing enumerators.
const MOST_NAMED: usize = 3;

impl<'a> Checker<'_, 'a> {
    pub fn check_switch(&self, switch: &Switch<'a>) -> Option<Diagnostic> {
        let value = as_written(switch.value);
        if let Some(first) = switch.body.statements.first()
            && self.does_something(first)
        {
            let warning = Diagnostic::warning(
                first.span,
                "switch-unreachable",
                "this comes before the first 'case', so it never runs",
            );
            return Some(warning.with_hint("move it before the 'switch'"));
        } else if value.ty.unqualified() == Type::BOOL
            && switch.cases.iter().any(|&(case, _)| case != 0 && case != 1)
        {
            let warning = Diagnostic::warning(
                value.span,
                "switch-bool",
                "this is a 'bool', so only the cases 0 and 1 can match",
            );
            return Some(warning.with_hint("switch on the value itself, or use 'if'"));
        }
        let Some(enumeration) = self.model.enum_of(value.ty) else {
            return self.check_case_values(switch, value);
        };
        self.check_missing_cases(switch, enumeration)
            .or_else(|| self.check_foreign_cases(switch, enumeration))
    }

    /// `case 'yes':` in a switch on a `char`.
    fn check_case_values(&self, switch: &Switch, value: Expr) -> Option<Diagnostic> {
        let (least, most) = range_of(self.model.integer_kind(value.ty)?)?;
        let mut cases = switch.cases.iter().map(|&(case, _)| case);
        let outside = cases.find(|case| !(least..=most).contains(case) && !self.is_instantiated)?;
        let ty = self.model.type_name(value.ty.unqualified());
        let message = format!(
            "this is never {outside}, as a case expects: a '{ty}' goes from {least} to {most}"
        );
        Some(
            Diagnostic::warning(value.span, "switch-outside-range", message)
                .with_hint("use a wider type, or correct the case"),
        )
    }

    fn check_foreign_cases(&self, switch: &Switch, enumeration: EnumId) -> Option<Diagnostic> {
        let enumerators = self.model[enumeration].enumerators.iter();
        let values: FxHashSet<_> = enumerators.map(|&(_, value)| value).collect();
        let mut cases = switch.cases.iter().map(|&(value, _)| value);
        let foreign = cases.find(|value| !values.is_empty() && !values.contains(value))?;
        let name = self.model.type_name(self.model[enumeration].ty);
        let message = format!("this switch has a case for {foreign}, which is no '{name}'");
        Some(
            Diagnostic::warning(switch.value.span, "switch", message)
                .with_hint("name an enumerator in each case"),
        )
    }

    fn check_missing_cases(&self, switch: &Switch, enumeration: EnumId) -> Option<Diagnostic> {
        if switch.default.is_some() {
            return None;
        }
        let missing = missing_enumerators(self.model, enumeration, switch);
        let names: Vec<_> = missing
            .iter()
            .take(MOST_NAMED)
            .map(|name| format!("'{name}'"))
            .collect();
        let more = match missing.len() {
            0 => return None,
            1..=MOST_NAMED => String::new(),
            count => format!(" and {} more", count - MOST_NAMED),
        };
        let warning = Diagnostic::warning(
            switch.value.span,
            "switch",
            format!("this switch has no case for {}{more}", names.join(", ")),
        );
        Some(warning.with_hint("add the missing cases, or a 'default'"))
    }

    fn does_something(&self, statement: &Statement) -> bool {
        match statement.kind {
            StatementKind::Expression(_) | StatementKind::Return(_) => true,
            StatementKind::Declare(variable) => {
                let variable = &self.model[variable];
                variable.value.is_none()
                    && variable
                        .initializer
                        .is_some_and(|value| !matches!(value.kind, ExprKind::Uninitialized))
            }
            _ => false,
        }
    }

    pub fn check_label(&self, statement: &Statement, label: LabelId) -> Option<Diagnostic> {
        let token = self.spelling.tokens[self.spelling.written_token(statement.span)?];
        if token.kind != TokenKind::Identifier
            || self.usage.jump_targets.contains(&label)
            || self.is_instantiated
        {
            return None;
        }
        let name = token.symbol.as_str();
        let meant = match name.strip_prefix("case") {
            _ if strsim::damerau_levenshtein(name, "default") <= 2 => Some("default".into()),
            Some(number) if number.parse::<u32>().is_ok() => Some(format!("case {number}")),
            _ => None,
        };
        let warning = Diagnostic::warning(
            token.span,
            "unused-label",
            format!("no 'goto' jumps to the label '{name}'"),
        );
        Some(warning.style_if(meant.is_none()).with_hint(
            meant.map_or("remove it".into(), |meant| {
                format!("'{meant}:' was probably meant")
            }),
        ))
    }
}

pub(super) fn missing_enumerators(
    model: &Model,
    enumeration: EnumId,
    switch: &Switch,
) -> Vec<Symbol> {
    let mut seen: FxHashSet<_> = switch.cases.iter().map(|&(value, _)| value).collect();
    let enumerators = model[enumeration].enumerators.iter();
    enumerators
        .filter(|&&(_, value)| seen.insert(value))
        .map(|&(name, _)| name)
        .collect()
}
