//! Partial ordering: of two function templates, the more specialised accepts less ([temp.func.order]).

use super::deduce::Deduction;
use crate::sema::*;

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
        let (Some(first), Some(second)) = (
            self.ordering_types(one, other, operands),
            self.ordering_types(other, one, operands),
        ) else {
            return false;
        };
        let (forward, backward) = (
            self.accepts(other, &second, &first),
            self.accepts(one, &first, &second),
        );
        if !forward || !backward {
            return forward;
        }
        // Each accepts the other's parameters, so references, qualifiers and packs decide.
        let rank = |sema: &Self, ty: Type, against: Type| {
            let (ty, against) = (
                sema.model.expanded_type(ty).unwrap_or(ty),
                sema.model.expanded_type(against).unwrap_or(against),
            );
            let (referent, other) = (
                sema.model.without_reference(ty),
                sema.model.without_reference(against),
            );
            match (sema.model.kind(ty), sema.model.kind(against)) {
                (TypeKind::LValueReference(_), TypeKind::RValueReference(_)) => true,
                (TypeKind::RValueReference(_), TypeKind::LValueReference(_)) => false,
                _ => {
                    referent != ty
                        && other != against
                        && !other.qualifiers().contains(referent.qualifiers())
                }
            }
        };
        let wins = first
            .iter()
            .zip(&second)
            .any(|(&ty, &against)| rank(self, ty, against));
        let loses = first
            .iter()
            .zip(&second)
            .any(|(&ty, &against)| rank(self, against, ty));
        let has_pack = |function: FunctionId| {
            self.model[function].pattern.is_some_and(|pattern| {
                pattern
                    .parameters
                    .iter()
                    .any(|&ty| self.model.expanded_type(ty).is_some())
            })
        };
        !loses && (wins || has_pack(other) && !has_pack(one))
    }

    fn ordering_types(
        &self,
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
        // Against a member operator, a non-member's first parameter has no counterpart.
        let skipped = usize::from(
            matches!(name, FunctionName::Operator(_))
                && !flags.has_this
                && self.model[rival].flags.has_this,
        );
        Some(
            pattern?
                .parameters
                .iter()
                .copied()
                .take(operands)
                .skip(skipped)
                .collect(),
        )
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
