//! Type punning. A pointer that the user's code casts from an unrelated type may lead to an object of any type, and
//! may be passed anywhere. So the accesses that it could be used for claim no type, and behave as they do unoptimised.

use rustc_hash::FxHashSet;

use super::emitter::Emitter;
use super::place::Place;
use crate::ir::{self, Access, AliasClass};
use crate::model::{ClassId, Conversion, Expr, ExprKind, Type, TypeKind};

#[derive(Default)]
pub(super) struct Puns {
    /// The class and field of each kind of access.
    accesses: FxHashSet<(AliasClass, u32)>,
    classes: FxHashSet<ClassId>,
}

impl Puns {
    pub fn forget_types(&self, module: &mut ir::Module) {
        module.punned = self.accesses.iter().map(|&(class, _)| class).collect();
        for symbol in module
            .symbols
            .iter_mut()
            .filter(|_| !self.accesses.is_empty())
        {
            let ir::Definition::Function(function) = &mut symbol.definition else {
                continue;
            };
            for instruction in &mut function.values {
                if let ir::Operation::Load { access, .. } | ir::Operation::Store { access, .. } =
                    &mut instruction.operation
                    && self.accesses.contains(&(access.class, access.field))
                {
                    *access = Access {
                        is_volatile: access.is_volatile,
                        ..Access::ANY
                    };
                }
            }
        }
    }
}

impl Emitter<'_, '_> {
    /// Notices a cast by which the user's code could access an object as another type.
    pub(super) fn watch_for_punning(
        &mut self,
        conversion: Conversion,
        operand: Expr,
        viewed_as: Type,
    ) {
        // What a call such as `malloc` returns is usually fresh memory.
        let is_from_void = self.model.pointee_of(operand.ty).is_some_and(Type::is_void)
            && !matches!(operand.kind, ExprKind::Call(_));
        let is_unrelated = is_from_void || matches!(conversion, Conversion::Reinterpret);
        if is_unrelated && !operand.span.is_library() {
            let anywhere = Place::at(self.long(0));
            self.note_pun(anywhere, viewed_as);
        }
    }

    /// Notes the accesses that reach an object of type `ty` at `place`, or its parts.
    fn note_pun(&mut self, place: Place, ty: Type) {
        let model = self.model;
        if let Some(element) = model.element_of(ty) {
            let first = self.displace(place, 0);
            return self.note_pun(first, element);
        }
        let TypeKind::Class(class) = model.kind(ty) else {
            let access = self.access(place, ty);
            if access.class != AliasClass::Any {
                self.unit
                    .lowering
                    .puns
                    .accesses
                    .insert((access.class, access.field));
            }
            return;
        };
        if !model[class].is_complete || !self.unit.lowering.puns.classes.insert(class) {
            return;
        }
        for &field in &model[class].fields {
            let whole = Place::at(self.long(0));
            let member = self.field(whole, field);
            self.note_pun(member, model[field].ty);
        }
        for base in &model[class].bases {
            self.note_pun(place, model[base.class].ty);
        }
    }
}
