//! What depends on a template's parameters: [temp.dep].
//!
//! A template is checked where it is written by the same routines as all other code, in a *generic* scope, in which
//! each parameter stands for itself. A type that involves one is dependent, and so is an expression of such a type.
//! A routine that cannot go on without knowing fails with [`Error::Dependent`], and the expression around it becomes
//! an [`ExprKind::Dependent`]. The typed tree of this walk is dropped. What stays is the errors, the syntax tree, and
//! the facts in [`Definitions`].

mod class;
mod term;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use term::{Known, Operands};

use crate::model::{
    ClassId, Dependent, Expr, ExprKind, Node, TemplateArgument, TermId, Type, VariableId,
};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::error::{Error, Result};
use crate::sema::expression::Pending;
use crate::sema::name::Templating;
use crate::source::{Span, Symbol};
use crate::syntax::ast;

/// What checking the templates where they are written has found out, for their instantiations to follow.
#[derive(Default)]
pub(super) struct Definitions<'a> {
    /// The calls and operators whose operands depend on nothing.
    bound: FxHashSet<*const ast::Expression<'a>>,
    /// Whether each base, by the position of its name, is dependent.
    bases: FxHashMap<u32, bool>,
    /// The generic class for each class body inside a template, by its position.
    classes: FxHashMap<u32, ClassId>,
    /// Of each function parameter in a generic scope: how many lists are open around its own, and its index.
    parameters: FxHashMap<VariableId, (u16, u16)>,
    /// The constants of generic classes that only repeat a template parameter, and so can stand for it: [temp.dep.type].
    parameter_aliases: FxHashMap<(ClassId, Symbol), TermId>,
}

impl<'a> Sema<'a> {
    /// Some value of this type, which waits for the template's arguments.
    pub(super) fn dependent_value(&self, ty: Type, span: Span) -> Expr<'a> {
        self.typed(ExprKind::Dependent, ty, span)
    }

    /// An expression of which not even the type is known.
    pub(super) fn unknown_value(&mut self, span: Span) -> Expr<'a> {
        let ty = self.model.dependent(Dependent::Unknown);
        self.lvalue(ExprKind::Dependent, ty, span)
    }

    /// Whether the type waits for a template's arguments, rather than for an initialiser as `auto` does.
    #[inline]
    pub(super) fn waits_for_arguments(&self, ty: Type) -> bool {
        self.model.is_dependent(ty) && self.is_generic() && !self.needs_deduction(ty)
    }

    pub(super) fn is_type_dependent(&self, value: Expr<'a>) -> bool {
        match self.pending_of(value) {
            Some(Pending::Braced(elements)) => elements
                .iter()
                .any(|element| self.is_type_dependent(element)),
            Some(&Pending::Designated { value, .. }) => self.is_type_dependent(value),
            _ => self.model.is_dependent(value.ty),
        }
    }

    #[inline]
    pub(super) fn any_is_type_dependent(&self, values: &[Expr<'a>]) -> bool {
        self.is_generic() && values.iter().any(|value| self.is_type_dependent(value))
    }

    #[inline]
    pub(super) fn require_known_types(&self, values: &[Expr<'a>]) -> Result<()> {
        if self.any_is_type_dependent(values) {
            Err(Error::Dependent)
        } else {
            Ok(())
        }
    }

    pub(super) fn is_value_dependent(&self, value: Expr<'a>) -> bool {
        if !self.is_generic() {
            return false;
        }
        let mut is_dependent = false;
        self.model.walk(Node::Expression(value), &mut |node| {
            if let Node::Expression(part) = node {
                is_dependent |=
                    matches!(part.kind, ExprKind::Dependent) || self.model.is_dependent(part.ty);
            }
        });
        is_dependent
    }

    pub(super) fn require_known_value(&self, value: Expr<'a>) -> Result<()> {
        if self.is_value_dependent(value) {
            Err(Error::Dependent)
        } else {
            Ok(())
        }
    }

    /// The result, or nothing if it must wait for the template's arguments.
    pub(super) fn unless_dependent<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(Error::Dependent) if self.is_generic() => Ok(None),
            result => result.map(Some),
        }
    }

    /// The value of an expression that has this type whatever it depends on.
    pub(super) fn or_dependent(
        &self,
        result: Result<Expr<'a>>,
        ty: Type,
        span: Span,
    ) -> Result<Expr<'a>> {
        Ok(self
            .unless_dependent(result)?
            .unwrap_or_else(|| self.dependent_value(ty, span)))
    }

    /// Resolves a call or an operator. One whose operands depend on nothing is bound where it is written, so even in
    /// a later instantiation it does not see what was declared since: [temp.nondep].
    pub(super) fn resolve_operation<T>(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        operands: &[Expr<'a>],
        resolve: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let Templating {
            is_instantiated,
            is_generic,
            ..
        } = self.templating();
        if is_generic && !is_instantiated && !self.any_is_type_dependent(operands) {
            self.definitions.bound.insert(syntax);
        } else if is_instantiated && self.definitions.bound.contains(&std::ptr::from_ref(syntax)) {
            let argument_lookup_end = self.context.position;
            return self.within(
                Context {
                    argument_lookup_end,
                    ..self.context
                },
                resolve,
            );
        }
        resolve(self)
    }

    pub(super) fn note_parameter(&mut self, parameter: VariableId, index: usize) {
        if self.is_generic() || self.context.operands == Operands::BeingSpelled {
            self.definitions
                .parameters
                .insert(parameter, (self.context.parameter_lists, index as u16));
        }
    }

    /// Notes a constant member that has this initialiser, if that is just a template parameter.
    pub(super) fn note_parameter_alias(
        &mut self,
        name: Symbol,
        value: ast::DeferredExpression<'a>,
    ) {
        if let Some(class) = self
            .declaring_class()
            .filter(|&class| self.is_generic_class(class))
            && let Some(syntax) = value
                .parsed
                .get()
                .filter(|syntax| matches!(syntax.kind, ast::ExpressionKind::Name(_)))
            && let Ok(term) = self.spell(syntax)
            && matches!(self.term_as_argument(term), TemplateArgument::Parameter(_))
        {
            self.definitions
                .parameter_aliases
                .insert((class, name), term);
        }
    }
}
