//! What a reference or `this` from outside the evaluation refers to. It may be named, as in `array.size()`, but
//! nothing is known of it except its static type: [expr.const].

use super::{Evaluator, Outcome, Reason};
use crate::model::{Address, Root, Type, VariableId};

pub(super) struct Unknown {
    /// The reference; none for `this`.
    variable: Option<VariableId>,
    serial: u32,
    pub ty: Type,
    /// Why it cannot be looked at.
    pub reason: Reason,
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn unknown_object(
        &mut self,
        variable: Option<VariableId>,
        ty: Type,
        reason: Reason,
    ) -> Address<'a> {
        let is_same = |unknown: &&Unknown| unknown.variable == variable && unknown.ty == ty;
        if let Some(unknown) = self.unknown.iter().find(is_same) {
            return Address::of(Root::Transient(unknown.serial));
        }
        self.next_serial += 1;
        self.unknown.push(Unknown {
            variable,
            serial: self.next_serial,
            ty,
            reason,
        });
        Address::of(Root::Transient(self.next_serial))
    }

    pub(super) fn unknown_at(&self, root: Root) -> Option<&Unknown> {
        self.unknown
            .iter()
            .find(|unknown| root.is(Root::Transient(unknown.serial)))
    }

    pub(super) fn require_known(&self, root: Root) -> Outcome<()> {
        self.unknown_at(root)
            .map_or(Ok(()), |unknown| Err(unknown.reason))
    }
}
