//! Partial ordering: of two function templates, the more specialised accepts less ([temp.func.order]).

use smallvec::SmallVec;

use super::deduce::Deduction;
use crate::model::{
    Dependent, Function, FunctionId, FunctionName, TemplateArgument, Type, TypeKind,
};
use crate::sema::Sema;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn most_specialized(
        &mut self,
        functions: &[FunctionId],
    ) -> Option<FunctionId> {
        let mut beats_all = |&one: &FunctionId| {
            functions
                .iter()
                .all(|&other| one == other || self.is_more_specialized(one, other, usize::MAX))
        };
        functions.iter().copied().find(|one| beats_all(one))
    }

    /// Partial ordering of two specialisations' templates, by the parameters that a call's operands reach.
    pub(in crate::sema) fn is_more_specialized(
        &mut self,
        one: FunctionId,
        other: FunctionId,
        operands: usize,
    ) -> bool {
        self.is_more_specialized_operator(one, other, operands, false)
    }

    /// `are_opposed` says that one of them takes the operands in reverse.
    pub(in crate::sema) fn is_more_specialized_operator(
        &mut self,
        one: FunctionId,
        other: FunctionId,
        operands: usize,
        are_opposed: bool,
    ) -> bool {
        let (Some(mut first), Some(second)) = (
            self.ordering_types(one, other, operands),
            self.ordering_types(other, one, operands),
        ) else {
            return operands == usize::MAX && self.is_more_constrained_function(one, other);
        };
        if are_opposed {
            if first.len() != 2 || second.len() != 2 {
                return false;
            }
            first.reverse();
        }
        let (forward, backward) = (
            self.accepts(other, &second, &first),
            self.accepts(one, &first, &second),
        );
        if !forward || !backward {
            return forward;
        }
        // Each accepts the other's parameters, so references, qualifiers, packs and constraints decide.
        let pairs = || first.iter().zip(&second);
        if pairs().any(|(&ty, &against)| self.is_closer_reference(against, ty)) {
            return false;
        }
        pairs().any(|(&ty, &against)| self.is_closer_reference(ty, against))
            || self.has_parameter_pack(other) && !self.has_parameter_pack(one)
            || first == second && self.is_more_constrained_function(one, other)
    }

    fn is_closer_reference(&self, ty: Type, against: Type) -> bool {
        let [ty, against] = [ty, against].map(|ty| self.model.expanded_type(ty).unwrap_or(ty));
        let [referent, other] = [ty, against].map(|ty| self.model.without_reference(ty));
        match (self.model.kind(ty), self.model.kind(against)) {
            (TypeKind::LValueReference(_), TypeKind::RValueReference(_)) => true,
            (TypeKind::RValueReference(_), TypeKind::LValueReference(_)) => false,
            _ => {
                referent != ty
                    && other != against
                    && !other.qualifiers().contains(referent.qualifiers())
            }
        }
    }

    fn has_parameter_pack(&self, function: FunctionId) -> bool {
        let parameters = self.model[function]
            .pattern
            .map_or(&[][..], |pattern| pattern.parameters);
        parameters
            .iter()
            .any(|&ty| self.model.expanded_type(ty).is_some())
    }

    fn ordering_types(
        &mut self,
        function: FunctionId,
        rival: FunctionId,
        operands: usize,
    ) -> Option<SmallVec<[Type; 4]>> {
        let Function {
            name,
            flags,
            pattern,
            ..
        } = self.model[function];
        if name == FunctionName::Conversion {
            return Some(SmallVec::from_slice(&[pattern?.result]));
        } else if operands == usize::MAX {
            // Outside a call, the whole function type counts.
            return Some(
                [pattern?.result]
                    .iter()
                    .chain(pattern?.parameters)
                    .copied()
                    .collect(),
            );
        }
        let mut types = SmallVec::from_slice(pattern?.parameters);
        // Against an operator that is no member, a member's object counts as its first parameter.
        if let (FunctionName::Operator(_), Some(class), None) = (
            name,
            self.model[function].class().filter(|_| flags.has_this),
            self.model[rival].class(),
        ) {
            let object = self.model[class].ty.with(pattern?.qualifiers);
            types.insert(0, self.model.lvalue_reference_to(object));
        }
        types.truncate(operands + usize::from(flags.has_explicit_object));
        Some(types)
    }

    /// Whether the template of `function`, with these parameter types, can be called with the other types.
    fn accepts(&mut self, function: FunctionId, patterns: &[Type], types: &[Type]) -> bool {
        let Some(instance) = self.model[function].instance else {
            return false;
        };
        let mut strip = |&ty: &Type| match self.model.expanded_type(ty) {
            Some(element) => self.model.intern(TypeKind::Dependent(Dependent::Expansion(
                self.model.without_reference(element).unqualified(),
            ))),
            None => self.model.without_reference(ty).unqualified(),
        };
        let (mut patterns, mut types): (Vec<_>, Vec<_>) = (
            patterns.iter().map(&mut strip).collect(),
            types.iter().map(&mut strip).collect(),
        );
        if patterns
            .last()
            .is_none_or(|&last| self.model.expanded_type(last).is_none())
        {
            types.truncate(patterns.len());
            patterns.truncate(types.len());
        }
        // Two parameters that both depend on nothing play no part.
        for (pattern, &ty) in patterns.iter_mut().zip(&types) {
            if !self.model.is_dependent(*pattern) && !self.model.is_dependent(ty) {
                *pattern = ty;
            }
        }
        let mut deduction = Deduction::for_ordering(self.templates[instance.template].head);
        let mut is_all_deduced = self.deduce_types(&patterns, &types, &mut deduction);
        // A parameter may stay without a value only if these types do not use it.
        for &pattern in &patterns {
            self.model
                .for_each_parameter(&TemplateArgument::Type(pattern), &mut |parameter| {
                    is_all_deduced &= parameter.is_pack
                        || deduction
                            .slots
                            .get(usize::from(parameter.index))
                            .is_none_or(Option::is_some);
                });
        }
        is_all_deduced
    }
}
