//! A variable's initialiser: when it must be constant, and the temporaries that live as long as the variable.

use super::Deferral;
use crate::model::{
    Category, ClassKey, ClosureContext, Conversion, Dependent, Expr, ExprKind, Expression, FieldId,
    Node, Parent, Qualifiers, Storage, TemplateArgument, Term, Type, TypeKind, Variable,
    VariableId,
};
use crate::sema::context::Context;
use crate::sema::error::Result;
use crate::sema::initialize::Init;
use crate::sema::instantiation::Subject;
use crate::sema::numbering::Series;
use crate::sema::{Sema, constant};
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// Gives a static member, variable template or library variable its initialiser.
    pub(in crate::sema) fn define_variable(&mut self, variable: VariableId, span: Span) {
        if let Variable {
            parent: Parent::Class(class),
            name: Some(name),
            flags,
            ..
        } = self.model[variable]
            && !flags.is_defined
        {
            self.replay_out_of_line(class, name);
        }
        let Some(Deferral {
            initializer,
            scope,
            constraint,
        }) = self.worklist.take_deferred(variable)
        else {
            return;
        };
        let result = self.instantiating(Subject::Variable(variable), span, scope, |sema| {
            let written = sema.model[variable].ty;
            let result = sema
                .initialize_as_written(variable, initializer)
                .and_then(|()| {
                    sema.check_deduced_type(constraint, written, sema.model[variable].ty, span)
                });
            sema.recover(result, sema.model[variable].span);
            Ok(())
        });
        self.recover(result, span);
    }

    pub(in crate::sema) fn initialize_as_written(
        &mut self,
        variable: VariableId,
        initializer: ast::Initializer<'a>,
    ) -> Result<()> {
        let is_local = matches!(self.model[variable].parent, Parent::Function(_));
        let closure_context = (!is_local).then_some(ClosureContext::Variable(variable));
        let is_immediate = self.needs_constant(variable);
        let init = self.within(
            Context {
                closure_context,
                is_immediate,
                ..self.context
            },
            |sema| sema.written_init(initializer),
        )?;
        if let (
            TypeKind::Dependent(Dependent::DecltypeAuto),
            ast::Initializer::Copy(syntax),
            Init::Copy(value),
        ) = (self.model.kind(self.model[variable].ty), initializer, init)
        {
            let (syntax, value) = (self.parse(syntax)?, self.settle(value)?);
            self.model[variable].ty = self.declared_type(syntax, value);
        }
        self.initialize_variable(variable, init)
    }

    /// Whether only the compiler will evaluate the variable's initialiser.
    fn needs_constant(&self, variable: VariableId) -> bool {
        let flags = self.model[variable].flags;
        self.context.is_immediate || flags.is_constexpr || flags.needs_constant_initializer
    }

    pub(in crate::sema) fn initialize_variable(
        &mut self,
        variable: VariableId,
        init: Init<'a>,
    ) -> Result<()> {
        let Variable {
            mut ty, span, name, ..
        } = self.model[variable];
        if self.model.element_of(ty).is_some() && self.needs_deduction(ty) {
            bail!(span, "an array's element type must be written out");
        } else if self.needs_deduction(ty) {
            ty = self.deduce_placeholder(ty, init, span)?;
            self.model[variable].ty = ty;
        }
        let has_unknown_length = matches!(self.model.kind(ty), TypeKind::Array(_, None));
        if matches!(init, Init::Default)
            && (self.model.is_reference(ty) || has_unknown_length || self.needs_initializer(ty))
        {
            bail!(
                span,
                "'{}' needs an initialiser, since its type is '{}'",
                name.unwrap_or_default(),
                self.show(ty)
            );
        }
        self.require_object_type(
            if has_unknown_length {
                self.model.innermost_element(ty)
            } else {
                ty
            },
            span,
        )?;
        let is_immediate = self.needs_constant(variable);
        let value = self.within(
            Context {
                is_immediate,
                ..self.context
            },
            |sema| sema.initialize(ty, init, span),
        )?;
        if self.is_value_dependent(value) {
            self.note_dependent_initializer(variable, has_unknown_length);
            if !matches!(init, Init::Default) {
                self.model[variable].initializer = Some(value);
            }
            return Ok(());
        } else if has_unknown_length {
            ty = value.ty.with(ty.qualifiers());
            self.model[variable].ty = ty;
        }
        self.give_initializer(variable, value)
    }

    /// `value` has the variable's type already.
    pub(super) fn give_initializer(&mut self, variable: VariableId, value: Expr<'a>) -> Result<()> {
        let Variable {
            ty,
            span,
            storage,
            flags,
            ..
        } = self.model[variable];
        self.refuse_immediate_address(value)?;
        self.use_destructor(ty, span)?;
        if flags.is_constexpr && !self.is_on_demand(span) {
            self.require_literal_type(ty, span, "constexpr")?;
        }
        self.extend_lifetimes(variable, value, self.model.is_reference(ty));
        self.model[variable].initializer = Some(value);

        let is_constant_integer = ty.is_const() && self.model.integer_kind(ty).is_some();
        if flags.is_constexpr || is_constant_integer || storage != Storage::Automatic {
            match constant::evaluate_initializer(self, variable) {
                Ok(constant) if flags.is_constexpr && !self.is_wholly_set(&constant, ty) => {
                    bail!(
                        value.span,
                        "this initialiser leaves a part of the constexpr variable without a value"
                    );
                }
                Ok(value) => {
                    self.model[variable].value = Some(self.arena.alloc(value));
                    if storage == Storage::Automatic {
                        self.replace_calls_by_value(variable);
                    }
                    self.model[variable].flags.is_value_dependent &= !ty.is_const();
                }
                Err(failure) if flags.is_constexpr || flags.needs_constant_initializer => {
                    return Err(self.not_constant(value.span, "this initialiser", &failure));
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn note_dependent_initializer(&mut self, variable: VariableId, has_unknown_length: bool) {
        let ty = self.model[variable].ty;
        self.model[variable].flags.is_value_dependent |=
            ty.is_const() || self.model.is_reference(ty);
        if let Some(element) = self.model.element_of(ty).filter(|_| has_unknown_length) {
            let length = self
                .model
                .intern_term(Term::Unique(self.model[variable].span.start));
            let length = self.arena.alloc(TemplateArgument::Expression(length));
            self.model[variable].ty = self
                .model
                .dependent(Dependent::Array(element.unqualified(), length))
                .with(ty.qualifiers());
        }
    }

    /// A call that has given a local its constant value must not run again, when it might do something else.
    fn replace_calls_by_value(&mut self, variable: VariableId) {
        let Variable {
            initializer: Some(initializer),
            value: Some(value),
            ..
        } = self.model[variable]
        else {
            return;
        };
        let mut has_call = false;
        self.model.walk(Node::Expression(initializer), &mut |node| {
            has_call |= matches!(
                node,
                Node::Expression(Expression {
                    kind: ExprKind::Call(_) | ExprKind::Construct { .. } | ExprKind::Builtin(..),
                    ..
                })
            );
        });
        if has_call {
            self.model[variable].initializer =
                Some(self.constant_expression(value.clone(), initializer));
        }
    }

    /// A const object must get a value, from its declaration or from a constructor.
    pub(in crate::sema) fn needs_initializer(&self, ty: Type) -> bool {
        ty.is_const() && !self.model.is_dependent(ty) && self.leaves_something_unset(ty)
    }

    fn leaves_something_unset(&self, ty: Type) -> bool {
        let Some(class) = self.model.class_of(self.model.innermost_element(ty)) else {
            return true;
        };
        let info = &self.classes[class];
        let is_unset = |&field: &FieldId| {
            !info.field_initializers.contains_key(&field)
                && self.leaves_something_unset(self.model[field].ty)
        };
        !info.special.has_provided_constructor
            && self.model[class].key != ClassKey::Union
            && self.value_fields(class).iter().any(is_unset)
    }

    /// The hidden variable that holds a temporary for as long as `owner` lives.
    fn extended_temporary(&mut self, owner: VariableId, temporary: Expr<'a>) -> VariableId {
        let Variable {
            parent,
            storage,
            ty,
            ..
        } = self.model[owner];
        // A temporary that a reference to const binds to is const itself ([dcl.init.ref]).
        let is_const = self.model.is_reference(ty)
            && self.model.without_reference(ty).is_const()
            && self.model.is_scalar(temporary.ty);
        let ty = temporary.ty.with(Qualifiers::new(is_const, false));
        let hidden = self.create_variable(None, ty, parent, storage, temporary.span);
        self.model[hidden].flags.is_defined = true;
        if storage != Storage::Automatic {
            self.model[hidden].discriminator = self.numbering.next(Series::Temporaries(owner));
            self.model[hidden].extended_by = Some(owner);
        }
        hidden
    }

    /// Since C++23, every temporary in the range of a `for` lives as long as the loop.
    pub(in crate::sema) fn extend_all_temporaries(&mut self, owner: VariableId) {
        let mut pending = Vec::from_iter(self.model[owner].initializer);
        while let Some(value) = pending.pop() {
            match value.kind {
                // These trees are shared, or have scopes of their own.
                ExprKind::WithThis(_)
                | ExprKind::Statements(..)
                | ExprKind::Array {
                    filler: Some(_), ..
                } => continue,
                ExprKind::Materialize(_, ref storage) if storage.get().is_none() => {
                    storage.set(Some(self.extended_temporary(owner, value)))
                }
                _ => {}
            }
            self.model
                .for_each_child(Node::Expression(value), &mut |child| {
                    if let Node::Expression(child) = child {
                        pending.push(child);
                    }
                });
        }
    }

    /// A temporary that a reference is bound to, or that an `initializer_list` points to, lives as long as it does.
    pub(super) fn extend_lifetimes(&mut self, owner: VariableId, value: Expr<'a>, is_bound: bool) {
        match value.kind {
            ExprKind::Materialize(inner, ref storage) if is_bound => {
                storage.set(Some(self.extended_temporary(owner, value)));
                self.extend_lifetimes(owner, inner, false);
            }
            ExprKind::Field(object, field)
                if is_bound && !self.model.is_reference(self.model[field].ty) =>
            {
                self.extend_lifetimes(owner, object, true);
            }
            ExprKind::Convert(
                Conversion::Identity | Conversion::ToBase(_) | Conversion::ToDerived(_),
                inner,
            )
            | ExprKind::Comma(_, inner) => self.extend_lifetimes(owner, inner, is_bound),
            // An element of an array that is no lvalue.
            ExprKind::Dereference(&Expression {
                kind:
                    ExprKind::PointerAdd(
                        &Expression {
                            kind: ExprKind::AddressOf(array),
                            ..
                        },
                        _,
                    ),
                ..
            }) if is_bound && value.category == Category::XValue => {
                self.extend_lifetimes(owner, array, true)
            }
            ExprKind::Conditional(_, first, second) => {
                self.extend_lifetimes(owner, first, is_bound);
                self.extend_lifetimes(owner, second, is_bound);
            }
            ExprKind::Aggregate(parts) => {
                let is_list = self.initializer_list_element(value.ty).is_some();
                for part in parts {
                    match part.value.kind {
                        ExprKind::AddressOf(array) if is_list => {
                            self.extend_lifetimes(owner, array, true);
                            if let ExprKind::Materialize(_, storage) = &array.kind
                                && let Some(hidden) = storage.get()
                            {
                                self.model[hidden].ty = array.ty.with(Qualifiers::CONST);
                            }
                        }
                        _ => self.extend_lifetimes(owner, part.value, part.value.is_glvalue()),
                    }
                }
            }
            ExprKind::Array { elements, .. }
                if !self.model.is_scalar(self.model.innermost_element(value.ty)) =>
            {
                elements
                    .iter()
                    .for_each(|element| self.extend_lifetimes(owner, element, false));
            }
            _ => {}
        }
    }
}
