//! Implicit conversion sequences: whether an argument can initialise a parameter, and how well.

use smallvec::SmallVec;

use super::standard::Rank;
use super::{Candidates, Chosen, Failure, Request};
use crate::model::{
    Category, ClassId, Expr, Function, FunctionId, Qualifiers, RefQualifier, Signature, Type,
    TypeKind,
};
use crate::sema::Sema;
use crate::sema::name::{Declared, Entity};
use crate::source::{Span, known};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sema) enum Form {
    Standard,
    /// Through this function; through none if the conversion is ambiguous, or fills an aggregate.
    User(Option<FunctionId>),
    Ellipsis,
    /// The object of a static member function.
    Ignored,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sema) struct Sequence {
    pub form: Form,
    /// These three describe the standard conversion, which for a user-defined sequence is the second.
    pub rank: Rank,
    pub from: Type,
    pub to: Type,
    pub binding: Option<Binding>,
    pub is_to_initializer_list: bool,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sema) struct Binding {
    pub is_rvalue_reference: bool,
    pub binds_rvalue: bool,
    /// The object of a member function with no ref-qualifier, which takes either kind alike.
    pub is_indifferent: bool,
}

/// Which arguments may use a user-defined conversion. The limits keep one conversion from needing another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum UserConversions {
    All,
    None,
    /// Not the first argument of a constructor, when it would become an object of that class.
    NotForCopies,
}

impl UserConversions {
    pub fn allows(self, sema: &Sema, function: FunctionId, index: usize, parameter: Type) -> bool {
        let is_copy = || {
            index == 0
                && sema.model.class_of(sema.model.without_reference(parameter))
                    == sema.model[function].class()
        };
        self == Self::All || self == Self::NotForCopies && !is_copy()
    }
}

impl Sequence {
    pub const IGNORED: Self = Self::new(Form::Ignored, Rank::Identity, Type::VOID, Type::VOID);
    pub const ELLIPSIS: Self = Self::new(Form::Ellipsis, Rank::Identity, Type::VOID, Type::VOID);

    const fn new(form: Form, rank: Rank, from: Type, to: Type) -> Self {
        Self {
            form,
            rank,
            from,
            to,
            binding: None,
            is_to_initializer_list: false,
        }
    }

    /// No user-defined conversion could be better.
    pub fn is_exact(&self) -> bool {
        matches!(self.form, Form::Standard | Form::Ignored)
    }

    /// Nothing at all could be better.
    pub fn is_perfect(&self) -> bool {
        let is_closest = |binding: Binding| {
            self.from == self.to
                && (binding.is_indifferent || binding.is_rvalue_reference == binding.binds_rvalue)
        };
        self.is_exact()
            && self.rank == Rank::Identity
            && self.binding.is_none_or(is_closest)
            && (self.form == Form::Ignored || !self.from.is_void())
    }

    /// It converts nothing, though it may add `const` to a reference.
    pub fn is_closest(&self) -> bool {
        self.is_standard() && self.rank == Rank::Identity
    }

    pub fn is_standard(&self) -> bool {
        self.form == Form::Standard
    }
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn implicit_sequence(
        &mut self,
        value: Expr<'a>,
        target: Type,
        allows_user: bool,
    ) -> Option<Sequence> {
        if self.model.is_reference(target) {
            return self.reference_sequence(value, target, allows_user);
        } else if let Some(elements) = self.braced(value) {
            return self.list_sequence(value, elements, target, allows_user);
        } else if let Some(function) = self.overload_for_target(value, target) {
            return self.implicit_sequence(function, target, allows_user);
        }
        let (from, to) = (value.ty.unqualified(), target.unqualified());
        if self.model.class_of(from).is_none() && self.model.class_of(to).is_none() {
            return Some(Sequence::new(
                Form::Standard,
                self.standard_rank(value, to)?,
                self.model.decay(value.ty),
                to,
            ));
        } else if self.is_same_or_derived(from, to, value.span) {
            return Some(Sequence::new(
                Form::Standard,
                if from == to {
                    Rank::Identity
                } else {
                    Rank::Conversion
                },
                from,
                to,
            ));
        }
        let candidates = if allows_user {
            self.conversion_candidates(value, to, false)
        } else {
            return None;
        };
        self.user_sequence(&candidates, to)
    }

    fn user_sequence(&mut self, candidates: &Candidates<'a>, to: Type) -> Option<Sequence> {
        match self.best_candidate(candidates, 1) {
            Ok(best) => {
                let afterwards = best.afterwards.unwrap_or(Sequence::new(
                    Form::Standard,
                    Rank::Identity,
                    to,
                    to,
                ));
                Some(Sequence {
                    form: Form::User(best.function.map(|chosen| chosen.function)),
                    ..afterwards
                })
            }
            Err(Failure::Ambiguous(_)) => {
                Some(Sequence::new(Form::User(None), Rank::Identity, to, to))
            }
            Err(Failure::NoneViable) => None,
        }
    }

    /// Whether a reference to `referent` may bind directly to an object of type `ty`.
    pub(in crate::sema) fn is_reference_related(
        &mut self,
        referent: Type,
        ty: Type,
        span: Span,
    ) -> bool {
        let is_longer_array = matches!((self.model.kind(referent), self.model.kind(ty)), (TypeKind::Array(one, None), TypeKind::Array(other, Some(_))) if one == other);
        is_longer_array
            || self.is_same_or_derived(ty, referent, span)
            || self.model.signature_of(ty).is_some() && self.adds_qualifiers(ty, referent)
    }

    pub(in crate::sema) fn binds_rvalues(&self, reference: Type) -> bool {
        match self.model.kind(reference) {
            TypeKind::LValueReference(referent) => referent.qualifiers() == Qualifiers::CONST,
            _ => true,
        }
    }

    fn reference_sequence(
        &mut self,
        value: Expr<'a>,
        target: Type,
        allows_user: bool,
    ) -> Option<Sequence> {
        let referent = self.model.without_reference(target);
        let is_rvalue_reference = matches!(self.model.kind(target), TypeKind::RValueReference(_));
        let binding = |binds_rvalue| {
            Some(Binding {
                is_rvalue_reference,
                binds_rvalue,
                is_indifferent: false,
            })
        };
        if let Some(&[only]) = self.braced(value).filter(|list| {
            list.len() == 1 && self.is_reference_related(referent, list[0].ty, value.span)
        }) {
            return self.reference_sequence(only, target, allows_user);
        } else if let Some(function) = self.overload_for_target(value, referent) {
            return self.reference_sequence(function, target, allows_user);
        } else if self.is_reference_related(referent, value.ty, value.span) {
            let is_lvalue = value.category == Category::LValue;
            let fits = if is_lvalue {
                !is_rvalue_reference || self.model.signature_of(referent).is_some()
            } else {
                self.binds_rvalues(target)
            };
            let rank = if self.is_derived(value.ty, referent, value.span) {
                Rank::Conversion
            } else {
                Rank::Identity
            };
            let sequence = Sequence {
                binding: binding(!is_lvalue),
                ..Sequence::new(Form::Standard, rank, value.ty, referent)
            };
            return (fits && referent.qualifiers().contains(value.ty.qualifiers()))
                .then_some(sequence);
        }
        if allows_user {
            let candidates = self.reference_conversion_candidates(value, target, false);
            if let Some(sequence) = self.user_sequence(&candidates, referent) {
                return Some(sequence);
            }
        }
        let temporary = if self.binds_rvalues(target)
            && !(allows_user && self.converts_only_to_lvalue(value, target))
        {
            self.implicit_sequence(value, referent, allows_user)?
        } else {
            return None;
        };
        Some(Sequence {
            binding: binding(true),
            to: referent,
            ..temporary
        })
    }

    /// An rvalue reference does not bind to a copy of the lvalue that a conversion function gives.
    fn converts_only_to_lvalue(&mut self, value: Expr<'a>, target: Type) -> bool {
        let TypeKind::RValueReference(referent) = self.model.kind(target) else {
            return false;
        };
        let has_conversions = self
            .model
            .class_of(value.ty)
            .is_some_and(|class| self.classes[class].has_conversion_functions);
        if !has_conversions {
            return false;
        }
        let candidates = self.conversion_candidates(value, referent.unqualified(), false);
        let best = self.best_candidate(&candidates, 1).ok();
        let Some(chosen) = best.and_then(|best| best.function) else {
            return false;
        };
        match self
            .model
            .kind(self.model[chosen.function].signature.result)
        {
            TypeKind::LValueReference(result) => {
                self.is_reference_related(referent, result, value.span)
            }
            _ => false,
        }
    }

    /// The object of a member function that `class` declares.
    pub(in crate::sema) fn object_sequence(
        &mut self,
        object: Expr<'a>,
        class: Option<ClassId>,
        signature: &Signature,
    ) -> Option<Sequence> {
        let referent = class
            .map_or(object.ty.unqualified(), |class| self.model[class].ty)
            .with(signature.qualifiers);
        let binds_rvalue = object.category != Category::LValue;
        let fits = match signature.reference {
            RefQualifier::None => true,
            RefQualifier::LValue => !binds_rvalue || signature.qualifiers == Qualifiers::CONST,
            RefQualifier::RValue => binds_rvalue,
        };
        let is_rvalue_reference = signature.reference == RefQualifier::RValue;
        let binding = Some(Binding {
            is_rvalue_reference,
            binds_rvalue,
            is_indifferent: signature.reference == RefQualifier::None,
        });
        let rank = if referent.unqualified() == object.ty.unqualified() {
            Rank::Identity
        } else {
            Rank::Conversion
        };
        let sequence = Sequence {
            binding,
            ..Sequence::new(Form::Standard, rank, object.ty, referent)
        };
        (fits && signature.qualifiers.contains(object.ty.qualifiers())).then_some(sequence)
    }

    /// The rules of [over.ics.list].
    fn list_sequence(
        &mut self,
        list: Expr<'a>,
        elements: &'a [Expr<'a>],
        target: Type,
        allows_user: bool,
    ) -> Option<Sequence> {
        let (to, span) = (target.unqualified(), list.span);
        let identity = Sequence::new(Form::Standard, Rank::Identity, Type::VOID, to);
        let list_element = self.initializer_list_element(to);
        if let Some(element) = list_element.or(self.model.element_of(to)) {
            let is_too_long = matches!(self.model.kind(to), TypeKind::Array(_, Some(length)) if length < elements.len() as u64);
            let worst = if is_too_long {
                None
            } else {
                self.worst_sequence(elements, element, identity)
            };
            let is_to_initializer_list = list_element.is_some();
            return Some(Sequence {
                from: Type::VOID,
                to,
                binding: None,
                is_to_initializer_list,
                ..worst?
            });
        }
        let Some(class) = self.model.class_of(to) else {
            return match *elements {
                [] => Some(identity),
                [first, ..]
                    if let Some(lanes) = self.model.lanes_of(to)
                        && (elements.len() > 1 || !self.is_whole_row(first, to)) =>
                {
                    let worst = self
                        .worst_sequence(elements, lanes.ty, identity)
                        .filter(|_| elements.len() as u64 <= lanes.count)?;
                    Some(Sequence {
                        from: Type::VOID,
                        to,
                        binding: None,
                        ..worst
                    })
                }
                [only] if self.braced(only).is_none() => Some(Sequence {
                    from: Type::VOID,
                    ..self.implicit_sequence(only, to, allows_user)?
                }),
                _ => None,
            };
        };
        if let [only] = *elements
            && self.is_same_or_derived(only.ty, to, span)
        {
            return Some(Sequence {
                from: Type::VOID,
                ..self.implicit_sequence(only, to, false)?
            });
        } else if !allows_user || !self.try_complete(to, span) {
            return None;
        }
        let function = if self.classes[class].is_aggregate {
            self.can_fill_aggregate(to, list).then_some(None)?
        } else {
            match self.choose_list_constructor(class, list, elements).0 {
                Ok(chosen) => Some(chosen.function),
                Err(Failure::Ambiguous(_)) => None,
                Err(Failure::NoneViable) => return None,
            }
        };
        Some(Sequence::new(Form::User(function), Rank::Identity, to, to))
    }

    /// A list converts only as well as its worst element.
    fn worst_sequence(
        &mut self,
        elements: &[Expr<'a>],
        target: Type,
        start: Sequence,
    ) -> Option<Sequence> {
        elements.iter().try_fold(start, |worst, element| {
            let sequence = self.implicit_sequence(element, target, true)?;
            Some(
                if (sequence.form, sequence.rank) > (worst.form, worst.rank) {
                    sequence
                } else {
                    worst
                },
            )
        })
    }

    pub(in crate::sema) fn constructors(&mut self, class: ClassId) -> SmallVec<[Declared<'a>; 4]> {
        self.declared_in(self.classes[class].scope, known::CONSTRUCTOR_KEY)
    }

    /// The conversion functions of a class and its bases, less those that a derived class hides.
    pub(in crate::sema) fn conversion_functions(
        &mut self,
        class: ClassId,
    ) -> SmallVec<[Declared<'a>; 4]> {
        if !self.classes[class].has_conversion_functions {
            return SmallVec::new();
        }
        if let Some(all) = &self.classes[class].conversion_functions {
            return all.clone();
        }
        let mut all = self.declared_in(self.classes[class].scope, known::CONVERSION_KEY);
        let own = all.len();
        for base in self.model[class].bases.clone() {
            for inherited in self.conversion_functions(base.class) {
                let target = self.conversion_target(inherited.entity);
                let is_hidden = target.is_some()
                    && all[..own]
                        .iter()
                        .any(|declared| self.conversion_target(declared.entity) == target);
                if !is_hidden
                    && all
                        .iter()
                        .all(|declared| declared.entity != inherited.entity)
                {
                    all.push(inherited);
                }
            }
        }
        let candidates = all.clone();
        all.retain(|declared| {
            !candidates
                .iter()
                .any(|other| self.dominates_conversion(other, declared))
        });
        self.classes[class].conversion_functions =
            self.model[class].is_complete.then(|| all.clone());
        all
    }

    /// The type in a conversion function's name.
    fn conversion_target(&mut self, entity: Entity<'a>) -> Option<Type> {
        match entity {
            Entity::Function(function) => Some(self.model[function].signature.result),
            Entity::Template(template) => Some(
                self.function_pattern(template, self.model[template].span)
                    .ok()?
                    .result,
            ),
            _ => None,
        }
    }

    /// Whether one conversion function hides another through a virtual base that they share.
    fn dominates_conversion(&self, one: &Declared<'a>, other: &Declared<'a>) -> bool {
        let (Entity::Function(first), Entity::Function(second), Some(derived), Some(base)) =
            (one.entity, other.entity, one.class, other.class)
        else {
            return false;
        };
        self.model[first].signature.result == self.model[second].signature.result
            && self.is_shared_base(derived, base)
    }

    /// The converting constructors and conversion functions that can make a `target` of the value.
    pub(in crate::sema) fn conversion_candidates(
        &mut self,
        value: Expr<'a>,
        target: Type,
        is_direct: bool,
    ) -> Candidates<'a> {
        let mut candidates =
            self.conversion_function_candidates(value, target, is_direct, |_, _| true);
        if let Some(class) = self
            .model
            .class_of(target)
            .filter(|_| self.try_complete(target, value.span))
        {
            let arguments = [value];
            let request = Request {
                allows_explicit: false,
                user_conversions: UserConversions::None,
                ..Request::new(&arguments, value.span)
            };
            let constructors = self.constructors(class);
            for mut candidate in self.viable_candidates(&constructors, &request) {
                candidate.sequences.remove(0); // Its argument competes with a conversion function's object.
                candidates.push(candidate);
            }
        }
        candidates
    }

    /// The conversion functions whose result a reference can bind to directly.
    pub(in crate::sema) fn reference_conversion_candidates(
        &mut self,
        value: Expr<'a>,
        target: Type,
        is_direct: bool,
    ) -> Candidates<'a> {
        let (referent, wants_lvalue) = (
            self.model.without_reference(target),
            matches!(self.model.kind(target), TypeKind::LValueReference(_)),
        );
        self.conversion_function_candidates(value, target, is_direct, |sema, result| {
            let is_function = sema.model.signature_of(result.ty).is_some();
            result.is_glvalue()
                && (is_function || (result.category == Category::LValue) == wants_lvalue)
                && sema.is_reference_related(referent, result.ty, value.span)
        })
    }

    fn conversion_function_candidates(
        &mut self,
        value: Expr<'a>,
        target: Type,
        is_direct: bool,
        is_wanted: impl Fn(&mut Self, Expr<'a>) -> bool,
    ) -> Candidates<'a> {
        let mut candidates = Candidates::new();
        let Some(class) = self
            .model
            .class_of(value.ty)
            .filter(|_| self.try_complete(value.ty, value.span))
        else {
            return candidates;
        };
        self.offer_generic_lambda_as(class, target, value.span);
        for declared in self.conversion_functions(class) {
            let function = match declared.entity {
                Entity::Function(function) => self.is_satisfied(function).then_some(function),
                Entity::Template(template) => {
                    self.deduce_conversion(template, Some(value), target, value.span)
                }
                _ => None,
            };
            let Some(function) =
                function.filter(|&function| is_direct || !self.model[function].flags.is_explicit)
            else {
                continue;
            };
            if self
                .model
                .is_dependent(self.model[function].signature.result)
                && self.deduce_return_type(function, value.span).is_err()
            {
                continue;
            }
            let Function {
                signature, flags, ..
            } = self.model[function];
            let result = self.value_of_type(signature.result, value.span);
            if is_wanted(self, result)
                && let Some(object) = match *signature.parameters {
                    [object] => self.implicit_sequence(value, object, false),
                    _ => self.object_sequence(value, None, signature),
                }
                && let Some(afterwards) = self.implicit_sequence(result, target, false)
                && (!flags.is_explicit || afterwards.rank <= Rank::Qualification)
            {
                let (function, sequences) = (
                    Some(Chosen { function, declared }),
                    SmallVec::from_slice(&[object]),
                );
                candidates.push(super::Candidate {
                    function,
                    sequences,
                    afterwards: Some(afterwards),
                    rewriting: super::Rewriting::None,
                    operands: [Type::VOID; 2],
                });
            }
        }
        candidates
    }
}
