//! An overloaded name that is not called: its target type picks the function ([over.over]).

use crate::model::{Expr, ExprKind, FunctionId, Member, Signature, Type, TypeKind};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::expression::{Overloads, Pending};
use crate::sema::name::{Declared, Entity, Found};
use crate::sema::template::Written;
use crate::source::Span;

impl<'a> Sema<'a> {
    /// One function of the set, as the value that the name or its address has.
    pub(super) fn overload_value(
        &mut self,
        overloads: &Overloads<'a>,
        function: FunctionId,
    ) -> Result<Expr<'a>> {
        let (span, naming_class) = (overloads.name.span, overloads.found.naming_class);
        let template = self.model[function]
            .instance
            .map(|instance| Entity::Template(instance.template));
        let is_it = |declared: &&Declared<'a>| {
            declared.entity == Entity::Function(function) || Some(declared.entity) == template
        };
        if let Some(&declared) = overloads.found.list.iter().find(is_it) {
            self.check_access(
                naming_class,
                declared,
                naming_class.filter(|_| self.model[function].flags.has_this),
                overloads.name,
            )?;
        }
        self.require_function_satisfied(function, span)?;
        let value = self.function_value(function, span)?;
        match self.model[function]
            .class()
            .filter(|_| self.model[function].flags.has_this)
        {
            None if overloads.is_address => Ok(self.load(value)),
            None => self.after_object(overloads.object, value),
            Some(class)
                if overloads.is_address && overloads.is_qualified && overloads.object.is_none() =>
            {
                let ty = self.model.intern(TypeKind::MemberPointer {
                    class: self.model[class].ty,
                    member: value.ty,
                });
                Ok(self.prvalue(
                    ExprKind::MemberPointer(Member::Function(function)),
                    ty,
                    span,
                ))
            }
            Some(_) => {
                let name = self.model.function_name(function);
                let refusal = error!(span, "the member function '{name}' is named but not called");
                Err(refusal
                    .with_hint(format!(
                        "add '()' to call it, or write '&{name}' for a pointer to it"
                    ))
                    .into())
            }
        }
    }

    /// The functions of the set that need no deduction; none at all if a template of it does.
    fn plain_overloads(&mut self, overloads: &Overloads<'a>) -> Vec<FunctionId> {
        let functions = overloads.found.list.iter().filter_map(|declared| {
            match (declared.entity, overloads.template_arguments) {
                (Entity::Function(function), None) => {
                    self.is_satisfied(function).then_some(Some(function))
                }
                (Entity::Template(template), Some(explicit)) => self
                    .deduce_for_signature(template, explicit, None, overloads.name.span)
                    .map(Some),
                (Entity::Template(_), None) => Some(None),
                _ => None,
            }
        });
        functions.collect::<Option<_>>().unwrap_or_default()
    }

    fn most_constrained(&mut self, functions: &[FunctionId]) -> Option<FunctionId> {
        functions.iter().copied().find(|&one| {
            functions
                .iter()
                .all(|&other| one == other || self.is_more_constrained_function(one, other))
        })
    }

    pub(in crate::sema) fn overloads_as_values(
        &mut self,
        overloads: &Overloads<'a>,
    ) -> Vec<Expr<'a>> {
        let functions = self.plain_overloads(overloads);
        self.unevaluated(|sema| {
            functions
                .into_iter()
                .filter_map(|function| sema.overload_value(overloads, function).ok())
                .collect()
        })
    }

    /// Makes a value of an expression that has no target to decide its meaning.
    pub(in crate::sema) fn settle(&mut self, value: Expr<'a>) -> Result<Expr<'a>> {
        match self.pending_of(value).cloned() {
            None => Ok(value),
            Some(Pending::Overloads(overloads)) => match self.plain_overloads(&overloads)[..] {
                [only] => self.overload_value(&overloads, only),
                ref several if let Some(best) = self.most_constrained(several) => {
                    self.overload_value(&overloads, best)
                }
                _ if overloads.object.is_some() => bail!(
                    value.span,
                    "the member function '{}' is named but not called; is '()' missing?",
                    overloads.name.symbol
                ),
                _ => bail!(
                    value.span,
                    "'{}' names more than one function, and nothing here picks one",
                    overloads.name.symbol
                ),
            },
            Some(_) => bail!(
                value.span,
                "a braced list has no type of its own, so it cannot be used here"
            ),
        }
    }

    /// The function of an overloaded name that a pointer, reference or member pointer of this type picks.
    fn function_for_target(
        &mut self,
        overloads: &Overloads<'a>,
        target: Type,
    ) -> Option<FunctionId> {
        let (function_type, wants_member) = match self.model.kind(target) {
            TypeKind::Pointer(pointee) => (pointee, false),
            TypeKind::MemberPointer { member, .. } => (member, true),
            _ => (target, false),
        };
        let Some(signature) = self.model.signature_of(function_type) else {
            return if let [only] = self.plain_overloads(overloads)[..] {
                Some(only)
            } else {
                None
            };
        };
        let Overloads {
            found,
            template_arguments,
            name,
            ..
        } = overloads;
        self.function_with_signature(
            found,
            *template_arguments,
            signature,
            wants_member,
            name.span,
        )
    }

    /// The plain function that has this signature, or else the most specialised template that can be given it.
    pub(in crate::sema) fn function_with_signature(
        &mut self,
        found: &Found<'a>,
        template_arguments: Option<&'a [Written<'a>]>,
        signature: &'a Signature<'a>,
        wants_member: bool,
        span: Span,
    ) -> Option<FunctionId> {
        let mut matches = Vec::new();
        for declared in &found.list {
            let function = match (declared.entity, template_arguments) {
                (Entity::Function(function), None) => {
                    self.is_satisfied(function).then_some(function)
                }
                (Entity::Template(template), explicit) => self.deduce_for_signature(
                    template,
                    explicit.unwrap_or_default(),
                    Some(signature),
                    span,
                ),
                _ => None,
            };
            let Some(function) =
                function.filter(|&function| self.model[function].flags.has_this == wants_member)
            else {
                continue;
            };
            if self.is_same_overload(function, signature) {
                matches.push(function);
            }
        }
        if matches
            .iter()
            .any(|&function| self.model[function].instance.is_none())
        {
            matches.retain(|&function| self.model[function].instance.is_none());
        }
        self.most_specialized(&matches)
    }

    /// As [`resolve_for_target`](Self::resolve_for_target), but only asking. None unless the value is an overloaded name.
    pub(in crate::sema) fn overload_for_target(
        &mut self,
        value: Expr<'a>,
        target: Type,
    ) -> Option<Expr<'a>> {
        let Pending::Overloads(overloads) = self.pending_of(value)?.clone() else {
            return None;
        };
        let function = self.function_for_target(&overloads, target)?;
        self.unevaluated(|sema| {
            sema.without_access_checks(|sema| sema.overload_value(&overloads, function).ok())
        })
    }

    /// Picks a function if the value is an overloaded name, and leaves any other value alone.
    pub(in crate::sema) fn resolve_for_target(
        &mut self,
        value: Expr<'a>,
        target: Type,
    ) -> Result<Expr<'a>> {
        let Some(Pending::Overloads(overloads)) = self.pending_of(value).cloned() else {
            return Ok(value);
        };
        self.function_for_target(&overloads, target)
            .map_or(Ok(value), |function| {
                self.overload_value(&overloads, function)
            })
    }
}
