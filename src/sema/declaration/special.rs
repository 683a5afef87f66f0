//! Special member functions: which ones the compiler declares, and what they do.
//!
//! Whether a defaulted member is deleted, trivial or `noexcept` is found by building its body and looking at it.

use smallvec::SmallVec;

use crate::model::{
    Access, Block, Body, Class, ClassId, ClassKey, ComparisonOperator, Expr, ExprKind, Expression,
    Field, FieldId, Function, FunctionId, FunctionName, Loop, Parent, Qualifiers, Signature,
    Statement, StatementKind, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::declaration::{ClassState, Source};
use crate::sema::error::{Error, Result};
use crate::sema::initialize::Init;
use crate::sema::name::{Declared, Entity, ScopeId};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sema) enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

/// What a class's own declarations say about its special members.
#[derive(Default)]
pub(in crate::sema) struct SpecialMembers {
    declared: [bool; 6],
    /// Declared, and neither defaulted nor deleted there.
    provided: [bool; 6],
    pub has_constructor: bool,
    /// A constructor that makes the class no aggregate.
    pub has_provided_constructor: bool,
    /// A copy or move constructor that is declared and not deleted.
    has_usable_copy: bool,
    /// Its copy constructor, and its copy assignment, can take a const source.
    copies_const: [bool; 2],
    /// Those that are declared. If some have constraints, not all of them count.
    members: SmallVec<[(Special, FunctionId); 4]>,
    ineligible: Vec<FunctionId>,
    has_implicit_constructors: bool,
    has_implicit_assignments: bool,
}

impl SpecialMembers {
    fn declares(&self, kinds: &[Special]) -> bool {
        kinds.iter().any(|&kind| self.declared[kind as usize])
    }

    fn provides(&self, kinds: &[Special]) -> bool {
        kinds.iter().any(|&kind| self.provided[kind as usize])
    }
}

use Special::*;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn special_kind(&self, function: FunctionId) -> Option<Special> {
        let entry = &self.model[function];
        let class = self.model[entry.class().filter(|_| entry.instance.is_none())?].ty;
        let source = entry
            .signature
            .parameters
            .get(usize::from(entry.flags.has_explicit_object))
            .filter(|&&ty| self.model.without_reference(ty).unqualified() == class);
        let is_move = source.map(|&ty| matches!(self.model.kind(ty), TypeKind::RValueReference(_)));
        match (entry.name, is_move, self.required_arguments(function)) {
            (FunctionName::Destructor, ..) => Some(Destructor),
            (FunctionName::Constructor, Some(is_move), 0 | 1) => Some(if is_move {
                MoveConstructor
            } else {
                CopyConstructor
            }),
            (FunctionName::Constructor, None, 0) => Some(DefaultConstructor),
            (FunctionName::Operator(known::ASSIGN), Some(is_move), _) => Some(if is_move {
                MoveAssignment
            } else {
                CopyAssignment
            }),
            _ => None,
        }
    }

    pub(super) fn note_member_function(&mut self, class: ClassId, function: FunctionId) {
        let Function {
            name,
            flags,
            signature,
            ..
        } = self.model[function];
        let (kind, is_provided) = (
            self.special_kind(function),
            !flags.is_defaulted && !flags.is_deleted,
        );
        self.note_member_name(class, name, is_provided || flags.is_explicit);
        let Some(kind) = kind else { return };
        let special = &mut self.classes[class].special;
        special.declared[kind as usize] = true;
        special.members.push((kind, function));
        special.provided[kind as usize] |= is_provided;
        special.has_usable_copy |=
            matches!(kind, CopyConstructor | MoveConstructor) && !flags.is_deleted;
        if let (CopyConstructor | CopyAssignment, &[source, ..]) = (kind, signature.parameters) {
            let takes_const =
                !self.model.is_reference(source) || self.model.without_reference(source).is_const();
            special.copies_const[usize::from(kind == CopyAssignment)] |= takes_const;
        } else if kind == Destructor {
            self.model[class].destructor = Some(function);
        }
    }

    /// Of several special members of one kind, only those count whose constraints hold and are the strictest:
    /// [special].
    pub(super) fn select_special_members(&mut self, class: ClassId) {
        let members = self.classes[class].special.members.clone();
        if members
            .iter()
            .all(|&(_, member)| self.functions[member].constraints.is_none())
        {
            return;
        }
        let satisfied: Vec<_> = members
            .iter()
            .copied()
            .filter(|&(_, member)| self.is_satisfied(member))
            .collect();
        let special = &mut self.classes[class].special;
        special.provided = [false; 6];
        special.has_usable_copy = false;
        for (kind, member) in members {
            let is_outdone = satisfied.iter().any(|&(other, rival)| {
                other == kind && rival != member && self.is_more_constrained_function(rival, member)
            });
            if is_outdone || !satisfied.contains(&(kind, member)) {
                self.classes[class].special.ineligible.push(member);
            } else {
                self.note_member_function(class, member);
            }
        }
    }

    pub(in crate::sema) fn is_eligible(&mut self, function: FunctionId) -> bool {
        let is_outdone = self.model[function]
            .class()
            .is_some_and(|class| self.classes[class].special.ineligible.contains(&function));
        !is_outdone && self.is_satisfied(function)
    }

    pub(in crate::sema) fn note_member_name(
        &mut self,
        class: ClassId,
        name: FunctionName,
        is_provided: bool,
    ) {
        let info = &mut self.classes[class];
        info.has_conversion_functions |= name == FunctionName::Conversion;
        info.special.has_constructor |= name == FunctionName::Constructor;
        info.special.has_provided_constructor |= name == FunctionName::Constructor && is_provided;
    }

    /// The classes of the direct bases and of the fields.
    pub(in crate::sema) fn subobject_classes(&self, class: ClassId) -> SmallVec<[ClassId; 8]> {
        let Class { bases, fields, .. } = &self.model[class];
        let of_field = |&field: &FieldId| {
            self.model
                .class_of(self.model.innermost_element(self.model[field].ty))
        };
        bases
            .iter()
            .map(|base| base.class)
            .chain(fields.iter().filter_map(of_field))
            .collect()
    }

    fn is_dynamic(&self, class: ClassId) -> bool {
        self.model[class].is_polymorphic || !self.classes[class].virtual_bases.is_empty()
    }

    /// Works out the properties that layout, calls and initialisation depend on.
    pub(super) fn classify_class(&mut self, class: ClassId) {
        let parts = self.subobject_classes(class);
        for (index, kind) in [CopyConstructor, CopyAssignment].into_iter().enumerate() {
            if !self.classes[class].special.declares(&[kind]) {
                let takes_const = parts
                    .iter()
                    .all(|&part| self.classes[part].special.copies_const[index]);
                self.classes[class].special.copies_const[index] = takes_const;
            }
        }
        let (entry, info) = (&self.model[class], &self.classes[class]);
        let special = &info.special;
        let fields = || entry.fields.iter().map(|&field| &self.model[field]);
        let is_aggregate = !special.has_provided_constructor
            && info.inherits_constructors_of.is_empty()
            && !self.is_dynamic(class)
            && entry.bases.iter().all(|base| base.access == Access::Public)
            && fields().all(|field| field.access == Access::Public);
        // C++20 takes even a defaulted constructor as a wish not to be an aggregate.
        let has_opted_out = special.has_constructor && self.options.has_reached(2020);
        let is_pod = is_aggregate
            && entry.bases.is_empty()
            && info.field_initializers.is_empty()
            && !special.provides(&[CopyAssignment, Destructor])
            && fields().all(|field| !self.model.is_reference(field.ty) && !field.may_overlap)
            && parts.iter().all(|&part| self.model[part].is_pod_for_layout);
        let can_be_copied = special.has_usable_copy
            || !special.declares(&[CopyConstructor, MoveConstructor, MoveAssignment]);
        let is_trivial_for_calls = can_be_copied
            && !self.is_dynamic(class)
            && !special.provides(&[CopyConstructor, MoveConstructor, Destructor])
            && parts
                .iter()
                .all(|&part| self.model[part].is_trivial_for_calls);
        self.classes[class].is_aggregate = is_aggregate && !has_opted_out;
        (
            self.model[class].is_pod_for_layout,
            self.model[class].is_trivial_for_calls,
        ) = (is_pod, is_trivial_for_calls);
    }

    /// The destructor is settled at once, since the vtable and every scope that holds an object need it.
    pub(super) fn declare_implicit_destructor(&mut self, class: ClassId) {
        let destructor = self.model[class].destructor.unwrap_or_else(|| {
            let destructor = self.declare_implicit(
                class,
                FunctionName::Destructor,
                Signature::new(Type::VOID, &[]),
            );
            self.register_overrider(class, destructor);
            self.set_noexcept(destructor, true);
            destructor
        });
        self.model[class].destructor = Some(destructor);
        let parts = self.subobject_classes(class);
        let called: SmallVec<[FunctionId; 8]> = parts
            .iter()
            .filter_map(|&part| self.model[part].destructor)
            .collect();
        if self.functions[destructor].exceptions.is_none()
            && !called.iter().all(|&part| self.is_noexcept(part))
        {
            self.set_noexcept(destructor, false);
        }
        if !std::mem::take(&mut self.functions[destructor].is_unsettled) {
            return;
        }
        let span = self.model[destructor].span;
        let is_trivial = called
            .iter()
            .all(|&part| self.model[part].is_trivial && !self.model[part].flags.is_deleted);
        let is_union = self.model[class].key == ClassKey::Union;
        let is_deleted = !is_trivial && is_union
            || self.unevaluated(|sema| {
                parts
                    .iter()
                    .any(|&part| sema.use_destructor(sema.model[part].ty, span).is_err())
            });
        let entry = &mut self.model[destructor];
        (entry.is_trivial, entry.flags.is_deleted) = (
            (is_trivial || is_union) && !entry.flags.is_virtual,
            is_deleted,
        );
    }

    pub(in crate::sema) fn declare_implicit(
        &mut self,
        class: ClassId,
        name: FunctionName,
        signature: Signature<'a>,
    ) -> FunctionId {
        let Class {
            span,
            is_instantiated,
            ..
        } = self.model[class];
        self.within(
            Context {
                access: Access::Public,
                ..self.context
            },
            |sema| {
                let function = sema.create_function(
                    name,
                    Parent::Class(class),
                    sema.arena.alloc(signature),
                    span,
                );
                let flags = &mut sema.model[function].flags;
                (
                    flags.has_this,
                    flags.is_inline,
                    flags.is_defined,
                    flags.is_instantiated,
                ) = (true, true, true, is_instantiated);
                (flags.is_implicit, flags.is_defaulted) = (true, true);
                (
                    sema.functions[function].source,
                    sema.functions[function].is_unsettled,
                ) = (Some(Source::Defaulted), true);
                sema.bind(
                    sema.classes[class].scope,
                    sema.key_of(name),
                    Entity::Function(function),
                    0,
                );
                function
            },
        )
    }

    /// Declares the implicit constructors or assignments when lookup first asks for them.
    pub(in crate::sema) fn declare_implicit_members(&mut self, class: ClassId, key: Symbol) {
        let (is_assignment, info) = (key == known::ASSIGN, &mut self.classes[class]);
        let special = &mut info.special;
        let is_done = if is_assignment {
            &mut special.has_implicit_assignments
        } else {
            &mut special.has_implicit_constructors
        };
        if info.state != ClassState::Complete || std::mem::replace(is_done, true) {
            return;
        }
        let needs_default = !is_assignment && !special.has_constructor;
        let needs_copy = !special.declares(&[if is_assignment {
            CopyAssignment
        } else {
            CopyConstructor
        }]);
        let needs_move = !special.declares(&[
            CopyConstructor,
            MoveConstructor,
            CopyAssignment,
            MoveAssignment,
            Destructor,
        ]);
        // A closure that can be default-constructed, as C++20 allows, can be assigned too.
        let is_closure = self.model[class].closure_signature.is_some() && special.has_constructor;
        let deletes_copy =
            special.declares(&[MoveConstructor, MoveAssignment]) || is_assignment && is_closure;
        let source = Qualifiers::new(special.copies_const[usize::from(is_assignment)], false);

        let ty = self.model[class].ty;
        let name = if is_assignment {
            FunctionName::Operator(key)
        } else {
            FunctionName::Constructor
        };
        let result = if is_assignment {
            self.model.lvalue_reference_to(ty)
        } else {
            Type::VOID
        };
        if needs_default {
            self.declare_implicit(class, name, Signature::new(result, &[]));
        }
        if needs_copy {
            let parameter = self.model.lvalue_reference_to(ty.with(source));
            let copy = self.declare_implicit(
                class,
                name,
                Signature::new(result, self.slice(&[parameter])),
            );
            (
                self.model[copy].flags.is_deleted,
                self.functions[copy].is_unsettled,
            ) = (deletes_copy, !deletes_copy);
        }
        if needs_move && !deletes_copy {
            let parameter = self.model.rvalue_reference_to(ty);
            self.declare_implicit(
                class,
                name,
                Signature::new(result, self.slice(&[parameter])),
            );
        }
        if !is_assignment {
            self.inherit_constructors(class);
        }
    }

    /// Decides whether a defaulted member is deleted, trivial or `noexcept`.
    pub(in crate::sema) fn settle_defaulted(&mut self, function: FunctionId) {
        let Some(class) = self.functions[function]
            .is_unsettled
            .then(|| self.class_of_defaulted(function))
            .flatten()
        else {
            return;
        };
        if !self.model[class].is_complete {
            return;
        }
        self.functions[function].is_unsettled = false;
        self.model[function].flags.is_constexpr = true;
        let trial = self.trial_body(function);
        if matches!(trial, Err(Error::Reported)) && self.reporter.error_count() > 0 {
            self.reporter.note_damage(class);
        }
        let Ok(body) = trial else {
            return self.model[function].flags.is_deleted = true;
        };
        if self.special_kind(function).is_none() {
            return self.settle_comparison(function, &body);
        }
        let assignments = body
            .statements
            .iter()
            .filter(|statement| !matches!(statement.kind, StatementKind::Return(_)));
        let mut steps: SmallVec<[Expr; 8]> = body
            .initializers
            .iter()
            .map(|initializer| initializer.value)
            .collect();
        let mut is_trivial = !self.is_dynamic(class);
        for statement in assignments {
            match statement.kind {
                StatementKind::Expression(step) => steps.push(step),
                _ => is_trivial = false,
            }
        }
        let copies = !self.model[function].signature.parameters.is_empty();
        let is_trivial_step = |step: &Expr| match step.kind {
            ExprKind::Uninitialized => true,
            ExprKind::Load(_) | ExprKind::Assign { .. } => copies,
            ExprKind::Call(_) => false,
            _ => copies && step.is_glvalue(),
        };
        self.model[function].is_trivial = is_trivial && steps.iter().all(is_trivial_step);
        if self.functions[function].exceptions.is_none()
            && !steps.iter().any(|step| self.may_throw(step))
        {
            self.set_noexcept(function, true);
        }
    }

    fn trial_body(&mut self, function: FunctionId) -> Result<Body<'a>> {
        self.elsewhere(ScopeId::GLOBAL, |sema| {
            sema.unevaluated(|sema| sema.synthesize_body(function, Source::Defaulted))
        })
    }

    pub(in crate::sema) fn deleted_function_error(
        &mut self,
        function: FunctionId,
        span: Span,
    ) -> Error {
        let Function {
            flags,
            span: declared_at,
            ..
        } = self.model[function];
        if flags.is_defaulted
            && self.model[function]
                .class()
                .is_some_and(|class| self.is_damaged(self.model[class].ty))
        {
            return Error::Reported;
        }
        let refusal = error!(
            span,
            "'{}' is deleted",
            self.model.function_signature(function)
        );
        if declared_at.is_library() && self.special_kind(function) == Some(CopyConstructor) {
            return refusal
                .with_hint("this type cannot be copied: pass it by reference, or hand it over with 'std::move'")
                .into();
        } else if !flags.is_defaulted || self.context.is_substituting {
            return refusal.with_note(declared_at, "it is declared here").into();
        }
        match self.trial_body(function) {
            Err(Error::Reported) => Error::Reported,
            Err(Error::Diagnostic(cause)) => {
                refusal.with_note(cause.span, format!("that is because {}", cause.message)).into()
            }
            _ => refusal
                .with_note(
                    declared_at,
                    "a class that declares a move operation, or is a lambda, gets none from the compiler",
                )
                .into(),
        }
    }

    /// Notes that an object of this type will be destroyed here.
    pub(in crate::sema) fn use_destructor(&mut self, ty: Type, span: Span) -> Result<()> {
        let Some(class) = self.model.class_of(self.model.innermost_element(ty)) else {
            return Ok(());
        };
        let Some(destructor) = self.model[class].destructor else {
            return Ok(());
        };
        if self.classes[class].holder.is_some() {
            return Ok(());
        }
        let declared = Declared {
            access: self.model[destructor].access,
            class: Some(class),
            ..Declared::public(Entity::Function(destructor))
        };
        self.check_access(
            Some(class),
            declared,
            None,
            ast::Binding {
                symbol: known::DESTRUCTOR_KEY,
                position: 0,
                span,
            },
        )?;
        self.use_function(destructor, span)
    }

    /// The statements of a defaulted `operator=`.
    pub(in crate::sema) fn assign_subobjects(
        &mut self,
        class: ClassId,
        object: Expr<'a>,
        source: Expr<'a>,
    ) -> Result<()> {
        let span = source.span;
        if self.model[class].key == ClassKey::Union {
            self.require_trivial_variants(class, source, true)?;
            let whole = self.trivial_assignment(object, source);
            self.push_statement(StatementKind::Expression(whole), span);
        } else {
            for base in self.model[class].bases.clone() {
                let (target, source) = (
                    self.direct_base(object, base),
                    self.direct_base(source, base),
                );
                let assignment = self.call_member(target, known::ASSIGN, &[source], true, span)?;
                self.push_statement(StatementKind::Expression(assignment), span);
            }
            for field in self.value_fields(class) {
                let Field { ty, span, .. } = self.model[field];
                if self.model.is_reference(ty) {
                    bail!(span, "a reference member cannot be assigned");
                }
                self.assign_object(
                    self.field(object, field, span),
                    self.field(source, field, span),
                )?;
            }
        }
        self.push_statement(StatementKind::Return(Some(object)), span);
        Ok(())
    }

    fn assign_object(&mut self, target: Expr<'a>, source: Expr<'a>) -> Result<()> {
        let span = target.span;
        let TypeKind::Array(_, Some(length)) = self.model.kind(target.ty) else {
            let assignment = self.binary(ast::BinaryOperator::Assign, target, source, span)?;
            self.push_statement(StatementKind::Expression(assignment), span);
            return Ok(());
        };
        let first = self.bodies.mark();
        let body =
            self.loop_over_elements([target, source], length, |sema, [target, source]| {
                sema.assign_object(target, source)
            })?;
        if let [
            Statement {
                kind:
                    StatementKind::Expression(Expression {
                        kind: ExprKind::Assign { .. },
                        ..
                    }),
                ..
            },
        ] = body.statements
        {
            self.bodies.discard(first);
            let whole = self.trivial_assignment(target, source);
            self.push_statement(StatementKind::Expression(whole), span);
        }
        Ok(())
    }

    /// Adds a loop through two arrays, whose body `each` makes from an element of either.
    pub(super) fn loop_over_elements(
        &mut self,
        arrays: [Expr<'a>; 2],
        length: u64,
        each: impl FnOnce(&mut Self, [Expr<'a>; 2]) -> Result<()>,
    ) -> Result<Block<'a>> {
        let span = arrays[0].span;
        let counter = self.hidden_local(Type::LONG, self.integer(0, Type::LONG, span));
        let counter = self.lvalue(ExprKind::Variable(counter), Type::LONG, span);
        let index = self.load(counter);
        let body = self.block(span, |sema| {
            let elements = arrays.map(|array| sema.element(array, index, span));
            each(sema, elements)
        })?;
        let length = self.integer(length.into(), Type::LONG, span);
        let condition = Some(self.prvalue(
            ExprKind::Compare(ComparisonOperator::Less, index, length),
            Type::BOOL,
            span,
        ));
        let step = Some(self.unary(ast::UnaryOperator::PreIncrement, counter, span)?);
        let repeat = self.arena.alloc(Loop {
            prelude: &[],
            condition,
            tests_first: true,
            body,
            step,
        });
        self.push_statement(StatementKind::Loop(repeat), span);
        Ok(body)
    }

    /// A union does not know which member it holds, so it can only be copied bit by bit.
    pub(super) fn require_trivial_variants(
        &mut self,
        class: ClassId,
        source: Expr<'a>,
        is_assignment: bool,
    ) -> Result<()> {
        for field in self.value_fields(class) {
            let Field { ty, span, .. } = self.model[field];
            let element = self.model.innermost_element(ty);
            let value = self.node(
                ExprKind::Uninitialized,
                element.with(source.ty.qualifiers()),
                source.category,
                span,
            );
            let copy = if is_assignment {
                self.binary(
                    ast::BinaryOperator::Assign,
                    self.lvalue(ExprKind::Uninitialized, element, span),
                    value,
                    span,
                )?
            } else {
                self.initialize(element, Init::Copy(value), span)?
            };
            if !matches!(copy.kind, ExprKind::Load(_) | ExprKind::Assign { .. }) {
                bail!(
                    span,
                    "a union cannot copy a member of type '{}'",
                    self.show(ty)
                );
            }
        }
        Ok(())
    }
}
