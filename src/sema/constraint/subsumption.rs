//! Which of two declarations is more constrained: [temp.constr.normal], [temp.constr.order].

use ast::BinaryOperator::{LogicalAnd, LogicalOr};
use ast::ExpressionKind as Syntax;

use super::ConceptUse;
use crate::model::{FunctionId, TermId};
use crate::sema::Sema;
use crate::sema::constraint::Constraints;
use crate::sema::name::ScopeId;
use crate::syntax::ast;

/// A constraint with each concept replaced by its definition.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Normal<'a> {
    /// Two atoms are the same only if they are written at one place, and their parameters mean the same there.
    Atom(*const ast::Expression<'a>, Option<TermId>),
    All(&'a [Normal<'a>]),
    Any(&'a [Normal<'a>]),
}

type Constrained<'a> = Option<(Constraints<'a>, ScopeId)>;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn is_more_constrained(
        &mut self,
        one: Constrained<'a>,
        other: Constrained<'a>,
    ) -> bool {
        let (Some(one), Some(other)) = (one, other) else {
            return one.is_some();
        };
        let (one, other) = (self.normal_form(one), self.normal_form(other));
        implies(&[one], &[other]) && !implies(&[other], &[one])
    }

    pub(in crate::sema) fn is_more_constrained_function(
        &mut self,
        one: FunctionId,
        other: FunctionId,
    ) -> bool {
        let (one, other) = (self.constraints_of(one), self.constraints_of(other));
        self.is_more_constrained(one, other)
    }

    fn normal_form(&mut self, (constraints, scope): (Constraints<'a>, ScopeId)) -> Normal<'a> {
        let mut parts = Vec::new();
        drop(self.spelling_in(scope, |sema| {
            sema.for_each_constraint(constraints, |sema, syntax| {
                parts.push(sema.normalize(syntax));
                Ok(())
            })
        }));
        Normal::All(self.slice(&parts))
    }

    fn normalize(&mut self, syntax: &'a ast::Expression<'a>) -> Normal<'a> {
        match syntax.kind {
            Syntax::Parenthesized(inner) => self.normalize(inner),
            Syntax::Binary(LogicalAnd, left, right) => Normal::All(
                self.arena
                    .alloc([self.normalize(left), self.normalize(right)]),
            ),
            Syntax::Binary(LogicalOr, left, right) => Normal::Any(
                self.arena
                    .alloc([self.normalize(left), self.normalize(right)]),
            ),
            _ if let Some((concept, arguments)) = self.concept_of(syntax)
                && let Ok(written) = self.written_arguments(arguments)
                && let Ok(concept_use) = self.concept_use(concept, &written, syntax.span) =>
            {
                self.normalize_concept(concept_use)
            }
            _ => Normal::Atom(syntax, self.spell(syntax).ok()),
        }
    }

    fn normalize_concept(&mut self, concept_use: ConceptUse<'a>) -> Normal<'a> {
        if let Some(&known) = self.satisfactions.normal_forms.get(&concept_use) {
            return known;
        }
        let (concept, arguments) = concept_use;
        let definition = Constraints {
            head: self.slice(&[self.definition_of_concept(concept)]),
            trailing: None,
        };
        let scope = self.bind_arguments(self.templates[concept].head, arguments);
        let normal = self.normal_form((definition, scope));
        self.satisfactions.normal_forms.insert(concept_use, normal);
        normal
    }
}

/// Whether all of `given` together imply at least one of `wanted`.
///
/// This is the standard's test on normal forms, but it splits into cases only where it must.
fn implies<'a>(given: &[Normal<'a>], wanted: &[Normal<'a>]) -> bool {
    let (mut facts, mut goals) = (Vec::new(), Vec::new());
    given.iter().for_each(|&fact| add_fact(fact, &mut facts));
    if wanted.iter().any(|goal| facts.contains(goal)) {
        return true;
    }
    wanted.iter().for_each(|&goal| add_goal(goal, &mut goals));
    if facts.iter().any(|fact| goals.contains(fact)) {
        return true;
    }
    let with = |list: &[Normal<'a>], index: usize, case| {
        [&list[..index], &[case], &list[index + 1..]].concat()
    };
    for (index, goal) in goals.iter().enumerate() {
        if let Normal::All(parts) = goal {
            return parts
                .iter()
                .all(|&part| implies(&facts, &with(&goals, index, part)));
        }
    }
    for (index, fact) in facts.iter().enumerate() {
        if let Normal::Any(cases) = fact {
            return cases
                .iter()
                .all(|&case| implies(&with(&facts, index, case), &goals));
        }
    }
    false
}

fn add_fact<'a>(fact: Normal<'a>, facts: &mut Vec<Normal<'a>>) {
    match fact {
        Normal::All(parts) => parts.iter().for_each(|&part| add_fact(part, facts)),
        _ if facts.contains(&fact) => {}
        _ => facts.push(fact),
    }
}

fn add_goal<'a>(goal: Normal<'a>, goals: &mut Vec<Normal<'a>>) {
    match goal {
        Normal::Any(cases) => cases.iter().for_each(|&case| add_goal(case, goals)),
        Normal::All(&[only]) => add_goal(only, goals),
        _ => goals.push(goal),
    }
}
