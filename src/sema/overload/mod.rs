//! Overload resolution, and the implicit conversion sequences that it ranks.

mod explain;
mod rank;
mod sequence;
mod standard;

use smallvec::SmallVec;

pub(super) use sequence::{Sequence, UserConversions};

use std::cmp::Ordering;

use super::template::CallStyle;
use crate::model::{ClassId, Expr, Function, FunctionId, FunctionName, Parent, Type};
use crate::sema::error::{Error, Result};
use crate::sema::name::{Declared, Entity};
use crate::sema::template::Written;
use crate::sema::{Sema, declaration};
use crate::source::Span;

/// What a call supplies.
#[derive(Clone, Copy)]
pub(super) struct Request<'r, 'a> {
    /// What stands before the `.` of a member call.
    pub object: Option<Expr<'a>>,
    pub arguments: &'r [Expr<'a>],
    pub template_arguments: Option<&'r [Written<'a>]>,
    /// The first argument is a member operator's object.
    pub is_operator: bool,
    pub allows_explicit: bool,
    pub user_conversions: UserConversions,
    pub span: Span,
}

impl<'r, 'a> Request<'r, 'a> {
    pub fn new(arguments: &'r [Expr<'a>], span: Span) -> Self {
        let user_conversions = UserConversions::All;
        Self {
            object: None,
            arguments,
            template_arguments: None,
            is_operator: false,
            allows_explicit: true,
            user_conversions,
            span,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Candidate<'a> {
    /// None for a built-in operator.
    pub function: Option<Chosen<'a>>,
    /// The object's, unless this is an operator, then each argument's.
    pub sequences: SmallVec<[Sequence; 3]>,
    /// For a user-defined conversion, the step after it.
    pub afterwards: Option<Sequence>,
    /// The operand types of a built-in operator.
    pub operands: [Type; 2],
    pub rewriting: Rewriting,
}

/// How a comparison is turned into a call: [over.match.oper]. The earlier is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rewriting {
    None,
    /// `a != b` as `!(a == b)`, or `a < b` as `(a <=> b) < 0`.
    Rewritten,
    /// The same, with the operands swapped.
    Reversed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Chosen<'a> {
    pub function: FunctionId,
    pub declared: Declared<'a>,
}

pub(super) enum Failure {
    NoneViable,
    Ambiguous(Vec<FunctionId>),
}

/// Why one candidate cannot be called.
enum Mismatch {
    Count,
    Explicit,
    Object,
    Argument(usize, Type),
    Template(Option<Error>),
    Ignored,
}

pub(super) type Candidates<'a> = SmallVec<[Candidate<'a>; 2]>;

impl<'a> Sema<'a> {
    pub(super) fn choose(
        &mut self,
        set: &[Declared<'a>],
        request: &Request<'_, 'a>,
    ) -> Result<Chosen<'a>, Failure> {
        let candidates = self.viable_candidates(set, request);
        self.best_candidate(&candidates, request.arguments.len())?
            .function
            .ok_or(Failure::NoneViable)
    }

    /// Leaves out whole groups of candidates that could not win, since trying them may instantiate classes.
    pub(super) fn viable_candidates(
        &mut self,
        set: &[Declared<'a>],
        request: &Request<'_, 'a>,
    ) -> Candidates<'a> {
        let is_template = |declared: &&Declared| matches!(declared.entity, Entity::Template(_));
        let mut candidates = Candidates::new();
        if set.len() > 2 && request.template_arguments.is_none() {
            let plain = Request {
                user_conversions: UserConversions::None,
                ..*request
            };
            let class = self.last_argument_without_bases(request);
            for &declared in set.iter().filter(|declared| !is_template(declared)) {
                if !class.is_some_and(|class| self.takes_another_class(&declared, request, class)) {
                    candidates.extend(self.try_candidate(declared, &plain, false).ok());
                }
            }
            let all_are = |test: fn(&Sequence) -> bool| {
                candidates
                    .iter()
                    .any(|candidate| candidate.sequences.iter().all(test))
            };
            if all_are(Sequence::is_perfect) {
                return candidates;
            } else if all_are(Sequence::is_exact) {
                candidates.extend(
                    set.iter()
                        .filter(is_template)
                        .filter_map(|&declared| self.try_candidate(declared, &plain, false).ok()),
                );
                return candidates;
            }
            candidates.clear();
        }
        candidates.extend(
            set.iter()
                .filter_map(|&declared| self.try_candidate(declared, request, false).ok()),
        );
        candidates
    }

    fn last_argument_without_bases(&self, request: &Request) -> Option<ClassId> {
        let class = self.model.class_of(request.arguments.last()?.ty)?;
        (self.model[class].is_complete && self.model[class].bases.is_empty()).then_some(class)
    }

    /// A quick way to pass over most of a large set, such as one `operator<<` for each class of a program: only a
    /// user-defined conversion could turn the last argument, of `class`, into what this function takes.
    fn takes_another_class(&self, declared: &Declared, request: &Request, class: ClassId) -> bool {
        let Some(function) = declared.function().filter(|_| declared.class.is_none()) else {
            return false;
        };
        let parameter = self.model[function]
            .signature
            .parameters
            .get(request.arguments.len() - 1);
        let taken = parameter.and_then(|&ty| self.model.class_of(self.model.without_reference(ty)));
        taken.is_some_and(|taken| taken != class)
    }

    fn try_candidate(
        &mut self,
        declared: Declared<'a>,
        request: &Request<'_, 'a>,
        explains: bool,
    ) -> Result<Candidate<'a>, Mismatch> {
        let is_member_operator = request.is_operator && declared.class.is_some();
        let (object, arguments) = match request.arguments {
            [object, rest @ ..] if is_member_operator => (Some(*object), rest),
            arguments => (request.object, arguments),
        };
        let with_object: SmallVec<[Expr; 4]>;
        let is_object_explicit =
            declared.class.is_some() && self.has_explicit_object(declared.entity);
        let arguments = if is_object_explicit {
            with_object = [object.ok_or(Mismatch::Object)?]
                .iter()
                .chain(arguments)
                .copied()
                .collect();
            &with_object
        } else {
            arguments
        };
        let function = self.candidate_function(declared.entity, arguments, request, explains)?;
        let Function {
            signature,
            flags,
            name,
            ..
        } = self.model[function];
        if arguments.len() > signature.parameters.len() && !signature.is_variadic
            || arguments.len() < signature.parameters.len()
                && arguments.len() < self.required_arguments(function)
        {
            return Err(Mismatch::Count);
        } else if flags.is_explicit && !request.allows_explicit {
            return Err(Mismatch::Explicit);
        } else if arguments.len() == 1
            && self.would_copy_by_inheritance(function, declared.class, request.span)
        {
            return Err(Mismatch::Ignored);
        }
        self.require_function_satisfied(function, request.span)
            .map_err(|error| Mismatch::Template(Some(error)))?;
        let mut sequences = SmallVec::new();
        match object.filter(|_| flags.has_this && name != FunctionName::Constructor) {
            Some(object) => sequences.push(
                self.object_sequence(object, declared.class, signature)
                    .ok_or(Mismatch::Object)?,
            ),
            None if !is_object_explicit && (!request.is_operator || is_member_operator) => {
                sequences.push(Sequence::IGNORED)
            }
            None => {}
        }
        for (index, argument) in arguments.iter().enumerate() {
            sequences.push(match signature.parameters.get(index) {
                Some(&parameter) => {
                    let allows_user = request
                        .user_conversions
                        .allows(self, function, index, parameter);
                    self.implicit_sequence(argument, parameter, allows_user)
                        .ok_or(match index.checked_sub(is_object_explicit.into()) {
                            Some(index) => Mismatch::Argument(index, parameter),
                            None => Mismatch::Object,
                        })?
                }
                None => Sequence::ELLIPSIS,
            });
        }
        if flags.is_defaulted && self.is_deleted_move(function) {
            return Err(Mismatch::Ignored);
        }
        Ok(Candidate {
            function: Some(Chosen { function, declared }),
            sequences,
            afterwards: None,
            operands: [Type::VOID; 2],
            rewriting: Rewriting::None,
        })
    }

    pub(super) fn has_explicit_object(&self, entity: Entity<'a>) -> bool {
        match entity {
            Entity::Function(function) => self.model[function].flags.has_explicit_object,
            Entity::Template(template) if self.is_function(entity) => self
                .function_template(template)
                .syntax
                .suffix()
                .is_some_and(|suffix| self.parser.has_object_parameter(suffix)),
            _ => false,
        }
    }

    fn candidate_function(
        &mut self,
        entity: Entity<'a>,
        arguments: &[Expr<'a>],
        request: &Request<'_, 'a>,
        explains: bool,
    ) -> Result<FunctionId, Mismatch> {
        let template = match entity {
            Entity::Function(function) if request.template_arguments.is_none() => {
                return Ok(function);
            }
            Entity::Template(template) if self.is_function(entity) => template,
            _ => return Err(Mismatch::Ignored),
        };
        if !self.may_take(template, arguments.len()) {
            return Err(Mismatch::Count);
        } else if self
            .function_template(template)
            .syntax
            .specifiers
            .is_explicit
            && !request.allows_explicit
        {
            return Err(Mismatch::Explicit);
        }
        let explicit = request.template_arguments.unwrap_or_default();
        let converts = request.user_conversions == UserConversions::All;
        let deduced = self.deduce_call(
            template,
            explicit,
            arguments,
            CallStyle { explains, converts },
            request.span,
        );
        let function = deduced
            .map_err(|error| Mismatch::Template(Some(error)))?
            .ok_or(Mismatch::Template(None))?;
        // A template never gives a constructor that takes its own class by value.
        if arguments.len() == 1 && self.copies_by_value(function) {
            Err(Mismatch::Ignored)
        } else {
            Ok(function)
        }
    }

    /// An inherited constructor is no candidate for copying an object of the class, or of a base on the way to it:
    /// [over.match.funcs].
    fn would_copy_by_inheritance(
        &mut self,
        function: FunctionId,
        heir: Option<ClassId>,
        span: Span,
    ) -> bool {
        let Function {
            name: FunctionName::Constructor,
            parent: Parent::Class(base),
            signature,
            ..
        } = self.model[function]
        else {
            return false;
        };
        let (Some(heir), Some(&first)) = (
            heir.filter(|&heir| heir != base),
            signature.parameters.first(),
        ) else {
            return false;
        };
        let source = self.model.without_reference(first);
        source != first
            && self.is_same_or_derived(source, self.model[base].ty, span)
            && self.is_same_or_derived(self.model[heir].ty, source, span)
    }

    /// A defaulted move that would be deleted steps aside for the copy.
    fn is_deleted_move(&mut self, function: FunctionId) -> bool {
        use declaration::Special::{MoveAssignment, MoveConstructor};
        matches!(
            self.special_kind(function),
            Some(MoveConstructor | MoveAssignment)
        ) && {
            self.settle_defaulted(function);
            self.model[function].flags.is_deleted
        }
    }

    pub(super) fn best_candidate<'c>(
        &mut self,
        candidates: &'c [Candidate<'a>],
        operands: usize,
    ) -> Result<&'c Candidate<'a>, Failure> {
        let mut best = candidates.first().ok_or(Failure::NoneViable)?;
        for candidate in &candidates[1..] {
            if self.is_better(candidate, best, operands) {
                best = candidate;
            }
        }
        let is_rival = |other: &&Candidate<'a>| {
            !std::ptr::eq(*other, best) && !self.is_better(best, other, operands)
        };
        let rivals: Vec<_> = candidates.iter().filter(is_rival).collect();
        if rivals.is_empty() {
            return Ok(best);
        }
        let functions = [best]
            .into_iter()
            .chain(rivals)
            .filter_map(|candidate| Some(candidate.function?.function));
        Err(Failure::Ambiguous(functions.collect()))
    }

    /// The rules of [over.match.best], in order.
    fn is_better(&mut self, one: &Candidate<'a>, other: &Candidate<'a>, operands: usize) -> bool {
        let mut is_better_somewhere = false;
        for (first, second) in one.sequences.iter().zip(&other.sequences) {
            match self.compare_sequences(first, second) {
                Ordering::Less => is_better_somewhere = true,
                Ordering::Greater => return false,
                Ordering::Equal => {}
            }
        }
        if is_better_somewhere {
            return true;
        } else if let (Some(first), Some(second)) = (&one.afterwards, &other.afterwards)
            && self.compare_sequences(first, second) != Ordering::Equal
        {
            return self.compare_sequences(first, second) == Ordering::Less;
        }
        let is_template = |chosen: Chosen| self.model[chosen.function].instance.is_some();
        let rewritings = [one.rewriting, other.rewriting];
        match (one.function, other.function) {
            (None, None) => {
                one.operands == other.operands
                    && std::ptr::from_ref(one) < std::ptr::from_ref(other)
            }
            // A declared operator on enumerations replaces the built-in one; a template does not.
            (Some(chosen), None) => {
                !is_template(chosen)
                    && other.operands.iter().any(|&ty| {
                        self.model
                            .enum_of(self.model.without_reference(ty))
                            .is_some()
                    })
            }
            (None, Some(chosen)) => is_template(chosen) || other.rewriting != Rewriting::None,
            (Some(one), Some(other)) if is_template(one) != is_template(other) => {
                is_template(other)
            }
            (Some(one), Some(other)) => self.wins_tie(one, other, rewritings, operands),
        }
    }

    /// Decides between two functions that take the arguments equally well, of which both or neither are templates.
    fn wins_tie(
        &mut self,
        first: Chosen<'a>,
        second: Chosen<'a>,
        rewritings: [Rewriting; 2],
        operands: usize,
    ) -> bool {
        let (one, other) = (first.function, second.function);
        let are_opposed =
            (rewritings[0] == Rewriting::Reversed) != (rewritings[1] == Rewriting::Reversed);
        let mut is_more_specific =
            |one: FunctionId, other: FunctionId| match self.model[one].instance {
                Some(_) => self.is_more_specialized_operator(one, other, operands, are_opposed),
                None => {
                    self.model[one].signature.parameters == self.model[other].signature.parameters
                        && self.is_more_constrained_function(one, other)
                }
            };
        if is_more_specific(other, one) {
            return false;
        } else if is_more_specific(one, other) {
            return true;
        }
        let is_inherited =
            |chosen: Chosen| self.model[chosen.function].class() != chosen.declared.class;
        let hides_inherited = self.model[one].name == FunctionName::Constructor
            && !is_inherited(first)
            && is_inherited(second);
        let is_same_c_function =
            self.model[one].flags.is_extern_c && self.model[other].flags.is_extern_c && one < other;
        hides_inherited
            || rewritings[0] < rewritings[1]
            || is_same_c_function
            || self.rank_of_guide(one) > self.rank_of_guide(other)
    }
}
