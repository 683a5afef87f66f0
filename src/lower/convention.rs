//! How a C++ signature maps to IR parameters, by the System V classification that `abi` makes.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Unit;
use super::emitter::Emitter;
use super::place::integer_holding;
use crate::abi::{Eightbyte, Passing, RegisterClass, Variant};
use crate::ir::{self, Access, Parameter, Returns, Value};
use crate::model::{FunctionId, Signature, Type};

/// The hidden result address comes first, then `this` and the VTT, then the arguments.
pub(super) struct Convention {
    pub signature: ir::Signature,
    pub result_type: Type,
    pub result: Passed,
    pub arguments: SmallVec<[Passed; 4]>,
    /// Whether each argument is bound to a reference.
    pub references: SmallVec<[bool; 4]>,
}

/// How one argument or the result travels. Unless it is `Direct`, lowering handles it by its address.
#[derive(Clone)]
pub(super) enum Passed {
    /// As one value: a reference, or a scalar that fits a register.
    Direct,
    /// As the pieces of an object, of which `void` and an empty class have none.
    InPieces(SmallVec<[Eightbyte; 2]>),
    /// As the address of the object, which the back end copies if it belongs on the stack.
    ByAddress,
}

impl Unit<'_, '_> {
    pub(super) fn convention_of(
        &mut self,
        function: FunctionId,
        variant: Variant,
    ) -> Rc<Convention> {
        let leading = usize::from(self.model[function].flags.has_this)
            + usize::from(self.takes_vtt(function, variant));
        self.convention(self.model[function].signature, leading)
    }

    /// `leading` counts the pointers that precede the declared parameters.
    pub(super) fn convention(&mut self, signature: &Signature, leading: usize) -> Rc<Convention> {
        let key = (std::ptr::from_ref(signature).addr(), leading);
        if let Some(known) = self.lowering.conventions.get(&key) {
            return known.clone();
        }
        let convention = Rc::new(self.classify(signature, leading, signature.parameters));
        self.lowering.conventions.insert(key, convention.clone());
        convention
    }

    /// The convention for arguments of the given types, which for a variadic call go beyond the signature's.
    pub(super) fn classify(
        &mut self,
        signature: &Signature,
        leading: usize,
        types: &[Type],
    ) -> Convention {
        let passing = self
            .abi
            .classify_call(self.model, signature.result, leading, types);
        let mut parameters = SmallVec::<[Parameter; 8]>::new();
        let mut returned = SmallVec::<[ir::Type; 2]>::new();
        let result = self.passed(signature.result, &passing.result);
        match &result {
            Passed::Direct => returned.push(self.value_type(signature.result)),
            Passed::InPieces(pieces) => returned.extend(pieces.iter().map(piece_type)),
            Passed::ByAddress if matches!(passing.result, Passing::X87) => {
                let count = (self.storage_size(signature.result) / 16) as u8;
                parameters.push(Parameter::X87ResultAddress { count })
            }
            Passed::ByAddress => parameters.push(Parameter::ResultAddress),
        }
        parameters.extend(std::iter::repeat_n(
            Parameter::Value(ir::Type::POINTER),
            leading,
        ));
        let mut arguments = SmallVec::new();
        for (&ty, passing) in types.iter().zip(&passing.arguments) {
            let passed = self.passed(ty, passing);
            match &passed {
                Passed::Direct => parameters.push(self.direct_parameter(ty)),
                Passed::InPieces(pieces) => {
                    parameters.extend(pieces.iter().map(piece_type).map(Parameter::Value))
                }
                Passed::ByAddress if matches!(passing, Passing::Reference) => {
                    parameters.push(Parameter::Value(ir::Type::POINTER));
                }
                Passed::ByAddress => {
                    let (size, align) = (
                        self.storage_size(ty) as u32,
                        self.storage_alignment(ty) as u16,
                    );
                    parameters.push(Parameter::Stack { size, align });
                }
            }
            arguments.push(passed);
        }
        let returns = match returned[..] {
            [first, second] => Returns::Two(first, second),
            [only] => Returns::One(only),
            _ => Returns::Nothing,
        };
        let (result_type, is_variadic) = (signature.result, signature.is_variadic);
        let signature = self
            .lowering
            .module
            .signature(&parameters, returns, is_variadic);
        Convention {
            signature,
            result_type,
            result,
            arguments,
            references: types
                .iter()
                .map(|&ty| self.model.is_reference(ty))
                .collect(),
        }
    }

    pub(super) fn is_passed_directly(&self, ty: Type) -> bool {
        self.model.is_reference(ty)
            || self.model.is_scalar(ty) && self.value_type(ty) != ir::Type::I128
    }

    fn passed(&self, ty: Type, passing: &Passing) -> Passed {
        match passing {
            _ if self.is_passed_directly(ty) => Passed::Direct,
            Passing::Ignored => Passed::InPieces(SmallVec::new()),
            Passing::Registers(pieces) => Passed::InPieces(pieces.clone()),
            Passing::Memory | Passing::X87 | Passing::Reference => Passed::ByAddress,
        }
    }

    /// Callees that clang compiles rely on a narrow integer being extended.
    fn direct_parameter(&self, ty: Type) -> Parameter {
        match self.model.integer_kind(ty) {
            Some(kind) if kind.bits() < 32 && kind.is_signed() => {
                Parameter::Signed(self.value_type(ty))
            }
            Some(kind) if kind.bits() < 32 => Parameter::Unsigned(self.value_type(ty)),
            _ => Parameter::Value(self.value_type(ty)),
        }
    }
}

pub(super) fn piece_type(piece: &Eightbyte) -> ir::Type {
    match piece.class {
        RegisterClass::Integer => integer_holding(piece.size as u32),
        RegisterClass::Sse if piece.size < 8 => ir::Type::F32,
        RegisterClass::Sse if piece.size > 8 => ir::Type::Vector,
        RegisterClass::Sse => ir::Type::F64,
    }
}

impl Emitter<'_, '_> {
    pub(super) fn load_piece(&mut self, object: Value, piece: &Eightbyte) -> Value {
        match piece.class {
            RegisterClass::Integer => {
                self.load_bytes(object, piece.offset as i32, piece.size as u32, Access::ANY)
            }
            RegisterClass::Sse => {
                self.builder
                    .load(piece_type(piece), object, piece.offset as i32, Access::ANY)
            }
        }
    }

    pub(super) fn store_piece(&mut self, object: Value, piece: &Eightbyte, value: Value) {
        let (offset, access) = (piece.offset as i32, Access::of(ir::AliasClass::Piece));
        match piece.class {
            RegisterClass::Integer => {
                self.store_bytes(object, offset, piece.size as u32, value, access)
            }
            RegisterClass::Sse => self.builder.store(object, offset, value, access),
        }
    }
}
