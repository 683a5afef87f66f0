//! Template argument deduction: finds the arguments that make a pattern equal to a type.

use smallvec::SmallVec;
use std::collections::VecDeque;

use super::arguments::{Arguments, flatten};
use crate::model::{
    Category, ClassId, Dependent, Expr, Qualifiers, Signature, TemplateArgument, TemplateId,
    TemplateParameter, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::expression::Pending;
use crate::sema::template::{Head, TemplateKind, Written};
use crate::source::{Span, known};
use crate::syntax::ast;

#[derive(Clone)]
pub(in crate::sema) struct Deduction<'a> {
    pub slots: SmallVec<[Option<TemplateArgument<'a>>; 4]>,
    /// The elements of a pack that were given explicitly; the deduced ones follow them.
    pub explicit_pack: Option<(usize, &'a [TemplateArgument<'a>])>,
    /// The parameters whose values may have another type, since they were given or are arrays' lengths.
    pub convertible: SmallVec<[usize; 2]>,
    /// What `auto` stands for.
    pub auto: Option<Type>,
    /// Two patterns are being compared, so the argument side has placeholders too.
    is_ordering: bool,
    /// The parameter for which two different arguments were found, and the second of them.
    pub conflict: Option<(usize, TemplateArgument<'a>)>,
}

impl<'a> Deduction<'a> {
    pub fn new(head: Head<'a>) -> Self {
        Self {
            slots: SmallVec::from_elem(None, head.parameters.len()),
            explicit_pack: None,
            convertible: SmallVec::new(),
            auto: None,
            is_ordering: false,
            conflict: None,
        }
    }

    pub fn for_ordering(head: Head<'a>) -> Self {
        Self {
            is_ordering: true,
            ..Self::new(head)
        }
    }

    fn assign(&mut self, index: usize, argument: TemplateArgument<'a>) -> bool {
        let Some(slot) = self.slots.get_mut(index) else {
            return false;
        };
        let agrees = is_same_argument(*slot.get_or_insert(argument), argument);
        if !agrees {
            self.conflict = Some((index, argument));
        }
        agrees
    }
}

/// An array's length is a `size_t`, whatever the parameter's type.
fn is_same_argument<'a>(one: TemplateArgument<'a>, other: TemplateArgument<'a>) -> bool {
    matches!((one, other), (TemplateArgument::Integer(_, one), TemplateArgument::Integer(_, other)) if one == other)
        || one == other
}

/// Whether this is one of the non-deduced contexts of [temp.deduct.type].
fn is_opaque(dependent: Dependent) -> bool {
    use Dependent::{Class, Decltype, Enum, Member, Transform, Unknown};
    matches!(
        dependent,
        Member(..) | Decltype { .. } | Transform(..) | Class(_) | Enum(_) | Unknown
    )
}

impl<'a> Sema<'a> {
    /// Deduces from one argument of a call, with the adjustments of [temp.deduct.call].
    pub(super) fn deduce_from_argument(
        &mut self,
        pattern: Type,
        argument: Expr<'a>,
        forwards: bool,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        if !self.is_deducible(pattern) {
            return true;
        } else if let Some(pending) = self.pending_of(argument).cloned() {
            return self.deduce_from_pending(pattern, pending, deduction);
        }
        let referent = self.model.without_reference(pattern);
        let is_forwarding = matches!(self.model.kind(pattern), TypeKind::RValueReference(_))
            && referent.qualifiers() == Qualifiers::NONE
            && matches!(
                self.model.kind(referent),
                TypeKind::Dependent(Dependent::Parameter(_) | Dependent::Auto)
            );
        let (pattern, ty) = match pattern == referent {
            true => (pattern.unqualified(), self.model.decay(argument.ty)),
            false if is_forwarding && forwards && argument.category == Category::LValue => {
                (referent, self.model.lvalue_reference_to(argument.ty))
            }
            false => (referent, argument.ty),
        };
        self.deduce_leniently(pattern, ty, true, argument.span, deduction)
    }

    /// Whether anything could be deduced from a parameter. If not, as with `typename T::Item*`, its argument may be
    /// converted to it.
    fn is_deducible(&self, pattern: Type) -> bool {
        match self.model.kind(pattern) {
            TypeKind::Pointer(inner)
            | TypeKind::LValueReference(inner)
            | TypeKind::RValueReference(inner) => self.is_deducible(inner),
            TypeKind::Dependent(Dependent::Expansion(inner)) => self.is_deducible(inner),
            TypeKind::Dependent(dependent) if is_opaque(dependent) => false,
            TypeKind::Dependent(Dependent::Specialization(
                &TemplateArgument::Template(_),
                arguments,
            )) => arguments
                .iter()
                .any(|argument| self.is_deducible_argument(argument)),
            TypeKind::Function(signature) => {
                signature.noexcept_condition.is_some()
                    || signature
                        .parameters
                        .iter()
                        .chain([&signature.result])
                        .any(|&ty| self.is_deducible(ty))
            }
            _ => self.model.is_dependent(pattern),
        }
    }

    fn is_deducible_argument(&self, argument: &TemplateArgument<'a>) -> bool {
        match *argument {
            TemplateArgument::Type(ty) => self.is_deducible(ty),
            TemplateArgument::Pack(elements) => elements
                .iter()
                .any(|element| self.is_deducible_argument(element)),
            TemplateArgument::Expansion(pattern) => self.is_deducible_argument(pattern),
            _ => matches!(argument, TemplateArgument::Parameter(_)),
        }
    }

    /// The deduced type may be more qualified than the argument's, or a base of it, also behind a pointer.
    fn deduce_leniently(
        &mut self,
        pattern: Type,
        ty: Type,
        may_be_derived: bool,
        span: Span,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let ty = self.model.qualify(ty, pattern.qualifiers());
        let pattern = if self.model.signature_of(ty).is_some() {
            pattern.unqualified()
        } else {
            pattern
        };
        match (self.model.kind(pattern), self.model.kind(ty)) {
            // A reference to const can bind to a function, but no pointer to const points to one.
            (TypeKind::Pointer(pattern), TypeKind::Pointer(pointee))
                if pattern.qualifiers() != Qualifiers::NONE
                    && self.model.signature_of(pointee).is_some() =>
            {
                false
            }
            (TypeKind::Pointer(pattern), TypeKind::Pointer(pointee)) => {
                let may_be_derived = may_be_derived && self.model.pointee_of(pointee).is_none();
                self.deduce_leniently(pattern, pointee, may_be_derived, span, deduction)
            }
            (
                TypeKind::MemberPointer {
                    class: class_pattern,
                    member: pattern,
                },
                TypeKind::MemberPointer { class, member },
            ) => {
                self.deduce_type(class_pattern, class, deduction)
                    && self.deduce_leniently(pattern, member, false, span, deduction)
            }
            (TypeKind::Function(written), TypeKind::Function(signature)) => {
                let keeps_noexcept = written.is_noexcept || written.noexcept_condition.is_some();
                let signature = Signature {
                    is_noexcept: signature.is_noexcept && keeps_noexcept,
                    ..*signature
                };
                self.deduce_signature(written, &signature, deduction)
            }
            (TypeKind::Dependent(Dependent::Specialization(..)), TypeKind::Class(class))
                if may_be_derived =>
            {
                self.deduce_from_class_or_base(pattern.unqualified(), class, span, deduction)
            }
            _ => !self.model.is_dependent(pattern) || self.deduce_type(pattern, ty, deduction),
        }
    }

    /// If the class does not match, one of its bases may. Of two that do, one must derive from the other.
    fn deduce_from_class_or_base(
        &mut self,
        pattern: Type,
        class: ClassId,
        span: Span,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let (mut pending, mut matches) = (
            VecDeque::new(),
            SmallVec::<[(ClassId, Deduction); 1]>::new(),
        );
        let mut next = Some(class);
        while let Some(class) = next {
            let mut trial = deduction.clone();
            if self.deduce_type(pattern, self.model[class].ty, &mut trial) {
                matches.push((class, trial));
            } else {
                deduction.conflict = deduction.conflict.or(trial.conflict);
                self.try_complete(self.model[class].ty, span);
                pending.extend(self.model[class].bases.iter().map(|base| base.class));
            }
            next = pending.pop_front();
        }
        let covers = |&(one, _): &(ClassId, _)| {
            matches
                .iter()
                .all(|&(other, _)| one == other || self.model.derives_from(one, other))
        };
        let Some(best) = matches.iter().position(covers) else {
            return false;
        };
        *deduction = matches.swap_remove(best).1;
        true
    }

    fn deduce_from_pending(
        &mut self,
        pattern: Type,
        pending: Pending<'a>,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let target = self.model.without_reference(pattern);
        match pending {
            Pending::Braced(elements) => {
                let element = match self.model.kind(target) {
                    _ if elements.is_empty() => return true,
                    TypeKind::Dependent(Dependent::Specialization(
                        &TemplateArgument::Template(template),
                        &[TemplateArgument::Type(element)],
                    )) if self.is_initializer_list(template) => element,
                    TypeKind::Dependent(Dependent::Array(element, length)) => {
                        self.deduce_length(
                            length,
                            &TemplateArgument::Integer(Type::SIZE, elements.len() as i128),
                            deduction,
                        );
                        element
                    }
                    TypeKind::Array(element, _) => element,
                    _ => return true,
                };
                elements
                    .iter()
                    .all(|value| self.deduce_from_argument(element, value, true, deduction))
            }
            Pending::Overloads(overloads) => {
                // An overloaded name deduces only if exactly one of its functions fits.
                let mut fitting = Vec::new();
                for value in self.overloads_as_values(&overloads) {
                    let mut trial = deduction.clone();
                    if self.deduce_from_argument(pattern, value, true, &mut trial) {
                        fitting.push(trial);
                    }
                }
                if let [only] = &fitting[..] {
                    *deduction = only.clone();
                }
                true
            }
            Pending::Designated { .. } => true,
        }
    }

    /// Deduces so that the pattern is exactly `ty`. Parts that it cannot see into match anything.
    pub(super) fn deduce_type(
        &mut self,
        pattern: Type,
        ty: Type,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        use TypeKind::*;
        if !self.model.is_dependent(pattern) {
            return pattern == ty;
        }
        let remainder = ty
            .unqualified()
            .with(ty.qualifiers().without(pattern.qualifiers()));
        let has_qualifiers = ty.qualifiers().contains(pattern.qualifiers());
        match (self.model.kind(pattern), self.model.kind(ty)) {
            (Dependent(self::Dependent::Parameter(parameter)), _) => {
                has_qualifiers
                    && deduction.assign(parameter.index.into(), TemplateArgument::Type(remainder))
            }
            (Dependent(self::Dependent::Auto), _) => {
                has_qualifiers && *deduction.auto.get_or_insert(remainder) == remainder
            }
            (Dependent(self::Dependent::DecltypeAuto), _) => true,
            (Dependent(dependent), _) if is_opaque(dependent) => true,
            (
                Dependent(self::Dependent::TemplateName(TemplateArgument::Parameter(parameter))),
                _,
            ) => deduction.assign(parameter.index.into(), TemplateArgument::Type(ty)),
            (
                Dependent(self::Dependent::Specialization(
                    &TemplateArgument::Template(template),
                    _,
                )),
                _,
            ) if !matches!(self.templates[template].kind, TemplateKind::Class(_)) => true,
            (Array(element, length), Array(other, other_length)) => {
                length == other_length
                    && self.deduce_type(
                        element.with(pattern.qualifiers()),
                        other.with(ty.qualifiers()),
                        deduction,
                    )
            }
            (Dependent(self::Dependent::Array(element, length)), other) => {
                let (other, other_length) = match other {
                    Array(other, Some(count)) => {
                        (other, TemplateArgument::Integer(Type::SIZE, count.into()))
                    }
                    Dependent(self::Dependent::Array(other, count)) => (other, *count),
                    _ => return false,
                };
                self.deduce_length(length, &other_length, deduction)
                    && self.deduce_type(
                        element.with(pattern.qualifiers()),
                        other.with(ty.qualifiers()),
                        deduction,
                    )
            }
            _ if pattern.qualifiers() != ty.qualifiers() => false,
            (Pointer(pattern), Pointer(ty))
            | (LValueReference(pattern), LValueReference(ty))
            | (RValueReference(pattern), RValueReference(ty)) => {
                self.deduce_type(pattern, ty, deduction)
            }
            (
                MemberPointer {
                    class: class_pattern,
                    member: pattern,
                },
                MemberPointer { class, member },
            ) => {
                self.deduce_type(class_pattern, class, deduction)
                    && self.deduce_type(pattern, member, deduction)
            }
            (Function(pattern), Function(signature)) => {
                self.deduce_signature(pattern, signature, deduction)
            }
            (Dependent(self::Dependent::Specialization(template, patterns)), Class(class)) => {
                self.model[class].instance.is_some_and(|instance| {
                    self.deduce_specialization(
                        template,
                        patterns,
                        TemplateArgument::Template(instance.template),
                        instance.arguments,
                        deduction,
                    )
                })
            }
            (
                Dependent(self::Dependent::Specialization(template, patterns)),
                Dependent(self::Dependent::Specialization(other, arguments)),
            ) => self.deduce_specialization(template, patterns, *other, arguments, deduction),
            _ => false,
        }
    }

    pub(super) fn deduce_signature(
        &mut self,
        pattern: &Signature<'a>,
        signature: &Signature<'a>,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let shape = |signature: &Signature| {
            (
                signature.is_variadic,
                signature.qualifiers,
                signature.reference,
            )
        };
        let condition = |signature: &Signature<'a>| {
            signature
                .noexcept_condition
                .copied()
                .unwrap_or(TemplateArgument::Integer(
                    Type::BOOL,
                    signature.is_noexcept.into(),
                ))
        };
        shape(pattern) == shape(signature)
            && self.deduce_length(&condition(pattern), &condition(signature), deduction)
            && self.deduce_type(pattern.result, signature.result, deduction)
            && self.deduce_types(pattern.parameters, signature.parameters, deduction)
    }

    pub(super) fn deduce_types(
        &mut self,
        patterns: &[Type],
        types: &[Type],
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let as_arguments = |types: &[Type]| {
            types
                .iter()
                .map(|&ty| TemplateArgument::Type(ty))
                .collect::<Arguments>()
        };
        self.deduce_arguments(&as_arguments(patterns), &as_arguments(types), deduction)
    }

    fn deduce_specialization(
        &mut self,
        template: &TemplateArgument<'a>,
        patterns: &[TemplateArgument<'a>],
        actual: TemplateArgument<'a>,
        arguments: &[TemplateArgument<'a>],
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let TemplateArgument::Parameter(parameter) = *template else {
            return *template == actual && self.deduce_arguments(patterns, arguments, deduction);
        };
        // `C<T>` matches `vector<int>` too, since the arguments after the first have defaults.
        let mut arguments = flatten(arguments);
        if let TemplateArgument::Template(id) = actual
            && patterns
                .iter()
                .all(|pattern| self.expanded_pattern(pattern).is_none())
            && self.templates[id]
                .defaults
                .get(patterns.len())
                .is_some_and(Option::is_some)
        {
            arguments.truncate(patterns.len());
        } else if deduction.is_ordering
            && matches!(actual, TemplateArgument::Parameter(_))
            && patterns
                .iter()
                .all(|pattern| self.expanded_pattern(pattern).is_none())
            && arguments
                .iter()
                .all(|argument| self.expanded_pattern(argument).is_none())
        {
            // So of `C<T>` and `C<T, U>`, the longer is the more specialised.
            arguments.truncate(patterns.len());
        }
        deduction.assign(parameter.index.into(), actual)
            && self.deduce_arguments(patterns, &arguments, deduction)
    }

    pub(super) fn deduce_arguments(
        &mut self,
        patterns: &[TemplateArgument<'a>],
        arguments: &[TemplateArgument<'a>],
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let (patterns, arguments) = (flatten(patterns), flatten(arguments));
        for (index, pattern) in patterns.iter().enumerate() {
            if let Some(pattern) = self.expanded_pattern(pattern) {
                let rest = &arguments[index.min(arguments.len())..];
                let each = |sema: &mut Self, turn: usize, deduction: &mut Deduction<'a>| {
                    sema.deduce_argument(
                        &pattern,
                        &sema.expanded_pattern(&rest[turn]).unwrap_or(rest[turn]),
                        deduction,
                    )
                };
                return index + 1 < patterns.len()
                    || self.deduce_pack(&pattern, rest.len(), deduction, each);
            }
            match arguments.get(index) {
                Some(argument)
                    if self.expanded_pattern(argument).is_none()
                        && self.deduce_argument(pattern, argument, deduction) => {}
                _ => return false,
            }
        }
        // In partial ordering, a pack that no parameter corresponds to is ignored.
        arguments[patterns.len()..].iter().all(|argument| {
            deduction.is_ordering
                && self.expanded_pattern(argument).is_some()
                && patterns.is_empty()
        })
    }

    fn deduce_argument(
        &mut self,
        pattern: &TemplateArgument<'a>,
        argument: &TemplateArgument<'a>,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        match (*pattern, *argument) {
            (TemplateArgument::Type(pattern), TemplateArgument::Type(ty)) => {
                self.deduce_type(pattern, ty, deduction)
            }
            (TemplateArgument::Type(pattern), template @ TemplateArgument::Template(_)) => {
                match self.bare_template(pattern) {
                    Some(TemplateArgument::Parameter(parameter)) => {
                        deduction.assign(parameter.index.into(), template)
                    }
                    _ => self.model.is_dependent(pattern),
                }
            }
            (TemplateArgument::Parameter(parameter), value) => {
                deduction.assign(parameter.index.into(), value)
            }
            (TemplateArgument::Expression(_), _) => true,
            (pattern, argument) => is_same_argument(pattern, argument),
        }
    }

    /// An array's length, or a `noexcept`, converts to whatever type its parameter has. No other deduced value does.
    fn deduce_length(
        &mut self,
        pattern: &TemplateArgument<'a>,
        length: &TemplateArgument<'a>,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        if let TemplateArgument::Parameter(parameter) = pattern {
            deduction.convertible.push(parameter.index.into());
        }
        self.deduce_argument(pattern, length, deduction)
    }

    /// Deduces `count` times from one pattern, and gathers what each turn finds for the packs in it.
    pub(super) fn deduce_pack(
        &mut self,
        pattern: &TemplateArgument<'a>,
        count: usize,
        deduction: &mut Deduction<'a>,
        mut each: impl FnMut(&mut Self, usize, &mut Deduction<'a>) -> bool,
    ) -> bool {
        let mut packs = SmallVec::<[usize; 2]>::new();
        self.for_each_deducible(pattern, false, &mut |parameter| {
            if parameter.is_pack && !packs.contains(&parameter.index.into()) {
                packs.push(parameter.index.into());
            }
        });
        packs.retain(|index| *index < deduction.slots.len());
        let earlier: SmallVec<[_; 2]> = packs
            .iter()
            .map(|&index| deduction.slots[index].take())
            .collect();
        let mut gathered = vec![Arguments::new(); packs.len()];
        for turn in 0..count {
            if !each(self, turn, deduction) {
                return false;
            }
            for (elements, &index) in gathered.iter_mut().zip(&packs) {
                elements.extend(deduction.slots[index].take());
            }
        }
        packs
            .iter()
            .zip(earlier)
            .zip(gathered)
            .all(|((&index, earlier), elements)| {
                deduction.slots[index] = earlier;
                elements.len() == count
                    && deduction.assign(index, TemplateArgument::Pack(self.slice(&elements)))
            })
    }

    /// Visits the parameters that the pattern can deduce, and those of the expansions within it if asked to.
    fn for_each_deducible(
        &self,
        pattern: &TemplateArgument<'a>,
        in_expansions: bool,
        visit: &mut dyn FnMut(TemplateParameter),
    ) {
        let mut parts = SmallVec::<[TemplateArgument; 4]>::new();
        match *pattern {
            TemplateArgument::Parameter(parameter) => visit(parameter),
            TemplateArgument::Pack(elements) => parts.extend_from_slice(elements),
            TemplateArgument::Expansion(inner) if in_expansions => parts.push(*inner),
            TemplateArgument::Type(ty) => match self.model.kind(ty) {
                TypeKind::Dependent(Dependent::Parameter(parameter)) => visit(parameter),
                TypeKind::Dependent(Dependent::Expansion(inner)) if in_expansions => {
                    parts.push(TemplateArgument::Type(inner))
                }
                TypeKind::Pointer(inner)
                | TypeKind::LValueReference(inner)
                | TypeKind::RValueReference(inner)
                | TypeKind::Array(inner, _) => {
                    parts.push(TemplateArgument::Type(inner));
                }
                TypeKind::MemberPointer { class, member } => {
                    parts.extend([class, member].map(TemplateArgument::Type))
                }
                TypeKind::Function(signature) => {
                    parts.extend(
                        signature
                            .parameters
                            .iter()
                            .chain([&signature.result])
                            .map(|&ty| TemplateArgument::Type(ty)),
                    );
                    parts.extend(signature.noexcept_condition.copied());
                }
                TypeKind::Dependent(Dependent::Array(element, length)) => {
                    parts.extend([TemplateArgument::Type(element), *length])
                }
                TypeKind::Dependent(Dependent::TemplateName(template)) => parts.push(*template),
                TypeKind::Dependent(Dependent::Specialization(template, arguments)) => {
                    parts.extend(arguments.iter().chain([template]).copied())
                }
                _ => {}
            },
            _ => {}
        }
        parts
            .iter()
            .for_each(|part| self.for_each_deducible(part, in_expansions, visit));
    }

    /// A parameter of a partial specialisation that its arguments cannot deduce.
    pub(super) fn undeducible_parameter(
        &mut self,
        head: Head<'a>,
        arguments: &'a [TemplateArgument<'a>],
    ) -> Option<&'a ast::TemplateParameter<'a>> {
        let mut patterns = Arguments::from_slice(arguments);
        let placeholders = self.placeholders(head);
        for (index, parameter) in head.parameters.iter().enumerate() {
            if let ast::TemplateParameterKind::Value(specifiers, declarator) = &parameter.kind {
                patterns.extend(
                    self.value_parameter_type(head, &placeholders[..index], specifiers, declarator)
                        .map(TemplateArgument::Type),
                );
            }
        }
        let mut is_deduced = vec![false; head.parameters.len()];
        for pattern in &patterns {
            self.for_each_deducible(pattern, true, &mut |parameter| {
                if let Some(slot) = is_deduced
                    .get_mut(usize::from(parameter.index))
                    .filter(|_| parameter.depth == head.depth)
                {
                    *slot = true;
                }
            });
        }
        Some(head.parameters[is_deduced.iter().position(|&is_deduced| !is_deduced)?])
    }

    /// In `template <class T, T value>`, the value that was deduced also deduces `T`.
    pub(super) fn deduce_from_value_types(
        &mut self,
        head: Head<'a>,
        deduction: &mut Deduction<'a>,
    ) {
        for (index, parameter) in head.parameters.iter().enumerate() {
            if let ast::TemplateParameterKind::Value(specifiers, declarator) = &parameter.kind
                && let Some(ty) = deduction.slots[index].and_then(TemplateArgument::value_type)
                && deduction.slots[..index].contains(&None)
                && let placeholders = self.placeholders(head)
                && let Ok(pattern) =
                    self.value_parameter_type(head, &placeholders[..index], specifiers, declarator)
            {
                self.deduce_type(pattern, ty, deduction);
            }
        }
    }

    /// One argument for every parameter: what was deduced, or else its default.
    pub(super) fn finish_deduction(
        &mut self,
        template: Option<TemplateId>,
        head: Head<'a>,
        deduction: &Deduction<'a>,
        span: Span,
    ) -> Result<&'a [TemplateArgument<'a>]> {
        let mut arguments = Arguments::new();
        for (index, (parameter, &slot)) in head.parameters.iter().zip(&deduction.slots).enumerate()
        {
            let argument = match (slot, template) {
                _ if parameter.is_pack => {
                    let explicit = deduction
                        .explicit_pack
                        .filter(|&(position, _)| position == index)
                        .map_or(&[][..], |(_, given)| given);
                    let elements = explicit.iter().copied().chain(flatten(slot.as_slice()));
                    Some(self.convert_pack(
                        head,
                        &arguments,
                        elements.map(Written::Canonical),
                        span,
                    )?)
                }
                (Some(deduced), _) => {
                    let converted =
                        self.convert_argument(head, &arguments, Written::Canonical(deduced), span)?;
                    if converted.value_type() != deduced.value_type()
                        && !deduction.convertible.contains(&index)
                    {
                        bail!(
                            span,
                            "the value that is deduced for template argument {} has another type than its parameter",
                            index + 1
                        );
                    }
                    Some(converted)
                }
                (None, Some(template)) => self.default_argument(template, &arguments, span)?,
                (None, None) => None,
            };
            let Some(argument) = argument else {
                bail!(
                    span,
                    "nothing deduces the template parameter '{}'",
                    parameter.name.map_or(known::EMPTY, |name| name.symbol)
                );
            };
            arguments.push(argument);
        }
        Ok(self.slice(&arguments))
    }
}
