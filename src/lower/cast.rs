//! Casts: between bases and derived classes, dynamic ones, those of member pointers, and `typeid`.

use super::emitter::Emitter;
use super::place::Place;
use super::{Event, Operand};
use crate::abi;
use crate::ir::{self, BinaryOperator, Comparison, Value};
use crate::model::{BasePath, Conversion, Expr, ExprKind};
use crate::source::Span;

impl<'a> Emitter<'_, 'a> {
    /// Converts `operand` to the type of `cast`, a scalar or `void`.
    pub(super) fn convert_scalar(
        &mut self,
        conversion: Conversion<'a>,
        operand: Expr<'a>,
        cast: Expr<'a>,
    ) -> Value {
        if let Conversion::ToVoid = conversion {
            self.discard(operand);
            return self.no_value();
        }
        let value = self.scalar(operand);
        self.builder.span = cast.span;
        match conversion {
            Conversion::Arithmetic => self.convert_arithmetic(value, operand.ty, cast.ty),
            Conversion::Identity | Conversion::Reinterpret | Conversion::ToVoid => {
                if let Some(viewed_as) = self.model.pointee_of(cast.ty) {
                    self.watch_for_punning(conversion, operand, viewed_as);
                }
                // g++ widens a pointer as if it were signed.
                let is_signed =
                    self.is_signed(operand.ty) || self.model.pointee_of(operand.ty).is_some();
                self.resize_integer(value, is_signed, self.value_type(cast.ty))
            }
            Conversion::ToBase(path) => self.adjust(value, operand, path, false),
            Conversion::ToDerived(path) => self.adjust(value, operand, path, true),
            Conversion::MemberToDerived(path) => self.adjust_member_pointer(value, path, 1),
            Conversion::MemberToBase(path) => self.adjust_member_pointer(value, path, -1),
            Conversion::Dynamic => self.dynamic_cast(value, operand, cast),
        }
    }

    pub(super) fn convert_place(
        &mut self,
        conversion: Conversion<'a>,
        operand: Expr<'a>,
        cast: Expr<'a>,
    ) -> Place {
        let place = self.place(operand);
        if let Conversion::Identity = conversion {
            return place;
        }
        let address = self.address_of(place);
        self.builder.span = cast.span;
        let converted = match conversion {
            Conversion::ToBase(path) => self.adjust(address, operand, path, false),
            Conversion::ToDerived(path) => self.adjust(address, operand, path, true),
            Conversion::Dynamic => {
                let converted = self.dynamic_cast(address, operand, cast);
                self.unless(converted, |this| this.throw_with("__cxa_bad_cast", &[]));
                converted
            }
            _ => {
                self.watch_for_punning(conversion, operand, cast.ty);
                address
            }
        };
        Self::part_of(place, converted)
    }

    /// Moves a pointer along a path of bases, or with `is_downcast` back along it.
    fn adjust(&mut self, object: Value, operand: Expr, path: BasePath, is_downcast: bool) -> Value {
        let (Some(first), Some(last)) = (path.first(), path.last()) else {
            return object;
        };
        let (derived, base, position) = (
            first.derived,
            last.base,
            self.abi.path_position(self.model, path),
        );
        let moves = position.virtual_base.is_some() || position.offset != 0;
        let keeps_null = moves && !operand.is_glvalue() && !is_never_null(operand);
        let note = self.note(Event::Adjust {
            derived,
            base,
            position,
            operand: Operand::of(operand),
            is_downcast,
            keeps_null,
        });

        if let Some(virtual_base) = position.virtual_base
            && self.unbuilt_this == Some(object)
            && !is_downcast
            && let Some(start) = self.virtual_base_of_unbuilt_this(derived, virtual_base)
        {
            return self.builder.offset(start, position.offset as i64);
        }
        let vtable_offset = position
            .virtual_base
            .map(|base| self.abi.vbase_offset_offset(self.model, derived, base) as i32);
        let offset = if is_downcast {
            -(position.offset as i32)
        } else {
            position.offset as i32
        };
        let adjusted = if moves {
            self.builder
                .adjust(object, vtable_offset, offset, keeps_null, note)
        } else {
            object
        };
        if is_downcast {
            self.check_downcast(object, adjusted, path);
        }
        adjusted
    }

    fn adjust_member_pointer(&mut self, pointer: Value, path: BasePath, direction: i64) -> Value {
        let offset = direction * self.abi.path_position(self.model, path).offset as i64;
        if offset == 0 {
            pointer
        } else if self.builder.type_of(pointer) == ir::Type::I128 {
            // The high word is the adjustment of `this`.
            let added = self
                .builder
                .wide_integer(ir::Type::I128, i128::from(offset) << 64);
            self.builder.binary(BinaryOperator::Add, pointer, added)
        } else {
            let is_null =
                self.builder
                    .compare_immediate(Comparison::Equal, pointer, abi::NULL_DATA_MEMBER);
            let moved = self
                .builder
                .binary_immediate(BinaryOperator::Add, pointer, offset);
            self.builder.select(is_null, pointer, moved)
        }
    }

    fn dynamic_cast(&mut self, object: Value, operand: Expr<'a>, cast: Expr<'a>) -> Value {
        let source = self
            .class_behind(operand.ty)
            .expect("only a class has a dynamic type");
        let target = self.class_behind(cast.ty);
        let is_reference = cast.is_glvalue();
        let note = self.note(Event::DynamicCast {
            source,
            target,
            operand: Operand::of(operand),
            is_reference,
        });
        let result = match target {
            Some(target) => {
                let hint = self.abi.dynamic_cast_hint(self.model, source, target) as i32;
                let [source, target] =
                    [source, target].map(|class| self.unit.type_info_symbol(self.model[class].ty));
                self.builder
                    .dynamic_cast(object, source, target, hint, note)
            }
            None => self.builder.most_derived(object, note),
        };
        self.trace_dynamic_cast(object, result, source, target);
        result
    }

    pub(super) fn dynamic_type_info(&mut self, operand: Expr<'a>, span: Span) -> Value {
        let object = self.address(operand);
        self.builder.span = span;
        if may_dereference_null(operand) {
            self.unless(object, |this| this.throw_with("__cxa_bad_typeid", &[]));
        }
        let class = self
            .model
            .class_of(operand.ty)
            .expect("only a class has a dynamic type");
        let note = self.note(Event::TypeId {
            class,
            operand: Operand::of(operand),
        });
        self.check_object(object);
        self.trace_type_id(object, class);
        self.builder.type_id(object, note)
    }
}

/// Whether a glvalue may be `*pointer` for a null pointer.
fn may_dereference_null(object: Expr) -> bool {
    match object.kind {
        ExprKind::Dereference(pointer) => !is_never_null(pointer),
        ExprKind::Comma(_, operand) | ExprKind::Convert(Conversion::Identity, operand) => {
            may_dereference_null(operand)
        }
        ExprKind::Conditional(_, then, otherwise) => {
            may_dereference_null(then) || may_dereference_null(otherwise)
        }
        _ => false,
    }
}

pub(super) fn is_never_null(pointer: Expr) -> bool {
    match pointer.kind {
        ExprKind::This => true,
        // `&*pointer` is how a null pointer is passed on by mistake.
        ExprKind::AddressOf(object) => !matches!(object.kind, ExprKind::Dereference(_)),
        ExprKind::Convert(Conversion::Identity | Conversion::ToBase(_), operand) => {
            is_never_null(operand)
        }
        _ => false,
    }
}
