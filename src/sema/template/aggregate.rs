//! Deduces a class template's arguments from the elements of an aggregate: [over.match.class.deduct].

use super::deduce::Deduction;
use crate::model::{
    ClassId, Expr, ExprKind, Qualifiers, TemplateArgument, TemplateId, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::declaration::ClassInfo;
use crate::sema::error::Result;
use crate::sema::name::{Entity, Filter};
use crate::source::{Span, Symbol};

impl<'a> Sema<'a> {
    /// The class as its template writes it, if it declares no constructor.
    pub(super) fn generic_aggregate(&mut self, template: TemplateId) -> Option<ClassId> {
        let (_, primary) = self.primary_pattern(Entity::Template(template))?;
        self.generic_class(primary)
            .filter(|&generic| !self.classes[generic].special.has_constructor)
    }

    pub(super) fn deduce_from_elements(
        &mut self,
        template: TemplateId,
        generic: ClassId,
        mut values: &'a [Expr<'a>],
        span: Span,
    ) -> Result<Type> {
        self.require_standard(
            2020,
            span,
            "deducing an aggregate's template arguments without a guide",
        )?;
        let head = self.templates[template].head;
        let mut deduction = Deduction::new(head);
        let elements = self.element_patterns(generic)?;
        for (index, &(name, pattern)) in elements.iter().enumerate() {
            let Some(&first) = values.first() else { break };
            let fits = match (self.model.expanded_type(pattern), self.designated(first)) {
                (Some(_), _) if index + 1 < elements.len() => true,
                (Some(each), _) => {
                    let turn = |sema: &mut Self, turn: usize, deduction: &mut _| {
                        sema.deduce_from_argument(each, values[turn], false, deduction)
                    };
                    self.deduce_pack(
                        &TemplateArgument::Type(each),
                        values.len(),
                        &mut deduction,
                        turn,
                    )
                }
                (None, Some((designator, _))) if Some(designator) != name => true,
                (None, Some((_, value))) => {
                    values = &values[1..];
                    self.deduce_from_element(pattern, &mut self.slice(&[value]), &mut deduction)
                }
                (None, None) => self.deduce_from_element(pattern, &mut values, &mut deduction),
            };
            if !fits {
                return Err(self.deduction_error(
                    template,
                    &deduction,
                    pattern,
                    &[first],
                    first.span,
                ));
            }
        }
        let arguments = self.finish_deduction(Some(template), head, &deduction, span)?;
        self.type_instance(template, arguments, span)
    }

    /// The types of the bases and members, each member's with its name.
    fn element_patterns(&mut self, generic: ClassId) -> Result<Vec<(Option<Symbol>, Type)>> {
        let ClassInfo { scope, syntax, .. } = self.classes[generic];
        let mut patterns = Vec::new();
        for base in syntax
            .and_then(|syntax| syntax.bases?.parsed.get().copied())
            .unwrap_or_default()
        {
            let expanded = self.elsewhere(scope, |sema| {
                sema.expand(|sema| sema.resolve_type_name(base.name, Filter::TypesAndScopes))
            })?;
            patterns.extend(
                expanded
                    .elements
                    .into_iter()
                    .map(|element| (None, self.type_or_expansion(element))),
            );
        }
        patterns.extend(
            self.value_fields(generic)
                .into_iter()
                .map(|field| (self.model[field].name, self.model[field].ty)),
        );
        Ok(patterns)
    }

    /// Takes the values for one element. Braces can be left out only where its length depends on nothing.
    fn deduce_from_element(
        &mut self,
        pattern: Type,
        values: &mut &'a [Expr<'a>],
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let first = values[0];
        if !self.model.is_dependent(pattern) {
            return self
                .substituting(|sema| sema.take_element(pattern, values))
                .is_ok();
        }
        let is_whole_array =
            self.braced(first).is_some() || matches!(first.kind, ExprKind::String(_));
        let parameter = match self.model.kind(pattern) {
            TypeKind::Array(element, Some(length)) if !is_whole_array => {
                return (0..length).all(|_| {
                    values.is_empty() || self.deduce_from_element(element, values, deduction)
                });
            }
            _ if self.model.element_of(pattern).is_some() => self
                .model
                .lvalue_reference_to(pattern.with(Qualifiers::CONST)),
            _ => pattern,
        };
        *values = &values[1..];
        self.deduce_from_argument(parameter, first, false, deduction)
    }
}
