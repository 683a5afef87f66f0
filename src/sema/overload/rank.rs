//! Which of two implicit conversion sequences is better: [over.ics.rank]. `Less` means better.

use std::cmp::Ordering;

use super::sequence::{Binding, Form, Sequence};
use super::standard::Rank;
use crate::model::{Type, TypeKind};
use crate::sema::Sema;

/// `Less` if only the first holds, `Greater` if only the second does.
fn prefer(first: bool, second: bool) -> Ordering {
    second.cmp(&first)
}

impl Sema<'_> {
    pub(super) fn compare_sequences(&self, one: &Sequence, other: &Sequence) -> Ordering {
        match (one.form, other.form) {
            (Form::Ignored, _) | (_, Form::Ignored) | (Form::Ellipsis, Form::Ellipsis) => {
                Ordering::Equal
            }
            (Form::User(_), Form::User(_)) | (Form::Standard, Form::Standard) => {
                let is_comparable = one.form == other.form
                    && (one.form != Form::User(None)
                        || one.to.unqualified() == other.to.unqualified());
                let by_conversion = || {
                    if is_comparable {
                        self.compare_standard(one, other)
                    } else {
                        Ordering::Equal
                    }
                };
                let by_length = || match (self.model.kind(one.to), self.model.kind(other.to)) {
                    (
                        TypeKind::Array(element, Some(first)),
                        TypeKind::Array(same, Some(second)),
                    ) if element == same => first.cmp(&second),
                    _ => Ordering::Equal,
                };
                prefer(one.is_to_initializer_list, other.is_to_initializer_list)
                    .then_with(by_length)
                    .then_with(by_conversion)
            }
            (first, second) => first.cmp(&second),
        }
    }

    fn compare_standard(&self, one: &Sequence, other: &Sequence) -> Ordering {
        let by_rank = one.rank.cmp(&other.rank);
        by_rank
            .then_with(|| {
                if one.rank == Rank::Conversion {
                    self.compare_distance(one, other)
                } else {
                    Ordering::Equal
                }
            })
            .then_with(|| match (one.binding, other.binding) {
                (Some(first), Some(second)) if !first.is_indifferent && !second.is_indifferent => {
                    // An rvalue reference is better for an rvalue, and an lvalue reference for a function.
                    let is_closer = |one: Binding, other: Binding| {
                        one.is_rvalue_reference != other.is_rvalue_reference
                            && one.is_rvalue_reference == one.binds_rvalue
                            && (one.binds_rvalue || !other.binds_rvalue)
                    };
                    prefer(is_closer(first, second), is_closer(second, first))
                }
                _ => Ordering::Equal,
            })
            .then_with(|| self.compare_qualifiers(one, other))
    }

    /// A nearer base is better than a farther one, and any base is better than `void`.
    fn compare_distance(&self, one: &Sequence, other: &Sequence) -> Ordering {
        let subject = |ty: Type| self.model.pointee_of(ty).unwrap_or(ty);
        let derives = |derived: Type, base: Type| match (
            self.model.class_of(subject(derived)),
            self.model.class_of(subject(base)),
        ) {
            (Some(derived), Some(base)) => self.model.derives_from(derived, base),
            (Some(_), None) => {
                subject(base).is_void() && self.model.class_of(subject(one.from)).is_some()
            }
            _ => false,
        };
        if let (
            TypeKind::MemberPointer { class: first, .. },
            TypeKind::MemberPointer { class: second, .. },
        ) = (self.model.kind(one.to), self.model.kind(other.to))
        {
            return prefer(derives(second, first), derives(first, second));
        } else if self.model.class_of(subject(one.from)).is_none() {
            return Ordering::Equal;
        }
        prefer(derives(one.to, other.to), derives(other.to, one.to))
            .then_with(|| prefer(derives(other.from, one.from), derives(one.from, other.from)))
    }

    /// Fewer added qualifiers are better, behind a pointer or a reference.
    fn compare_qualifiers(&self, one: &Sequence, other: &Sequence) -> Ordering {
        let inner = |ty| match self.model.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { member: inner, .. } => Some(inner),
            _ => None,
        };
        let (first, second) = match (inner(one.to), inner(other.to), inner(one.from)) {
            _ if one.to.unqualified() == other.to.unqualified()
                && one.binding.is_some()
                && other.binding.is_some() =>
            {
                (one.to, other.to)
            }
            (Some(first), Some(second), Some(_)) => (first, second),
            _ => return Ordering::Equal,
        };
        prefer(
            self.adds_qualifiers(first, second),
            self.adds_qualifiers(second, first),
        )
    }
}
