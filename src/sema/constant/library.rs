//! The functions of the C library that g++ folds, so that programs write `constexpr double pi = acos(-1);`.

use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::Double;

use super::arithmetic::{self, narrow, round_float, widen_float};
use super::pointer::pointee;
use super::{Evaluator, Outcome, Reason};
use crate::builtins::{self, Fold, Meaning, Operand};
use crate::model::{
    Builtin, Constant, Expr, Function, FunctionName, IntegerKind, Model, Signature, Type,
};

#[derive(Clone, Copy)]
pub(super) enum Folded {
    Mathematical(Fold),
    LongDouble,
    Magnitude,
    Length,
    Compare,
}

/// What the function computes, if it is one that can be folded.
pub(super) fn recognize(model: &Model, function: &Function) -> Option<Folded> {
    let FunctionName::Identifier(name) = function.name else {
        return None;
    };
    let symbol = function
        .asm_label
        .or(function.flags.is_extern_c.then_some(name))?
        .as_str();
    let Signature {
        result, parameters, ..
    } = *function.signature;
    let is_text = |&ty: &Type| model.pointee_of(ty).is_some();
    let is_uniform = parameters.iter().all(|&ty| ty == result);
    let found = builtins::by_symbol(symbol).filter(|_| !function.flags.is_defined)?;
    let takes_text = |count| parameters.len() == count && parameters.iter().all(is_text);
    match (found.function.meaning, found.function.fold) {
        (Some(Meaning::StringLength), _) if takes_text(1) && result == Type::SIZE => {
            Some(Folded::Length)
        }
        (Some(Meaning::StringCompare), _) if takes_text(2) && result == Type::INT => {
            Some(Folded::Compare)
        }
        (Some(Meaning::IntegerAbsolute), _)
            if parameters == [result] && model.is_integral(result) =>
        {
            Some(Folded::Magnitude)
        }
        (Some(Meaning::FloatAbsolute), _)
            if parameters == [result] && model.float_kind(result).is_some() =>
        {
            Some(Folded::Magnitude)
        }
        (_, Some(fold))
            if is_uniform
                && parameters.len() == 1 + usize::from(matches!(fold, Fold::Binary(_))) =>
        {
            match (found.operand?, result) {
                (Operand::Float, Type::FLOAT) | (Operand::Double, Type::DOUBLE) => {
                    Some(Folded::Mathematical(fold))
                }
                (Operand::LongDouble, Type::LONG_DOUBLE) => Some(Folded::LongDouble),
                _ => None,
            }
        }
        _ => None,
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn fold(
        &mut self,
        function: Folded,
        arguments: &[Expr<'a>],
    ) -> Outcome<Constant<'a>> {
        let result = match function {
            Folded::Mathematical(Fold::Unary(apply)) => apply(self.double(arguments[0])?),
            Folded::Mathematical(Fold::Binary(apply)) => {
                apply(self.double(arguments[0])?, self.double(arguments[1])?)
            }
            Folded::Magnitude => {
                let value = self.value(arguments[0])?;
                return arithmetic::builtin(
                    self.model(),
                    Builtin::AbsoluteValue,
                    arguments[0].ty,
                    &value,
                );
            }
            Folded::LongDouble => {
                arguments
                    .iter()
                    .try_for_each(|argument| self.discard(argument))?;
                return Err(Reason::Unsupported(
                    "a mathematical function of 'long double' in a constant expression",
                ));
            }

            Folded::Length => return Ok(Constant::Integer(self.text(arguments[0])?.len() as i128)),
            Folded::Compare => {
                return Ok(Constant::Integer(
                    self.text(arguments[0])?.cmp(&self.text(arguments[1])?) as i128,
                ));
            }
        };
        let kind = self
            .model()
            .float_kind(arguments[0].ty)
            .expect("the arguments have the result's type");
        let result = round_float(
            kind,
            widen_float(Double::from_bits(result.to_bits().into())),
        );
        // At run time such a call sets `errno`.
        if result.is_finite() {
            Ok(Constant::Float(result))
        } else {
            Err(Reason::Undefined("the result is not a finite number"))
        }
    }

    fn double(&mut self, argument: Expr<'a>) -> Outcome<f64> {
        match self.value(argument)? {
            Constant::Float(value) => Ok(f64::from_bits(narrow::<Double>(value).to_bits() as u64)),
            _ => Err(Reason::Uninitialized),
        }
    }

    /// The characters before the terminator. g++ reads them from any const array, constexpr or not.
    pub(super) fn text(&mut self, argument: Expr<'a>) -> Outcome<Vec<u8>> {
        let pointer = self.value(argument)?;
        let outer = std::mem::replace(&mut self.reads_any_const, true);
        let text = self.read_text(pointer);
        self.reads_any_const = outer;
        text
    }

    fn read_text(&mut self, mut pointer: Constant<'a>) -> Outcome<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            let address = pointee(pointer.clone())?;
            let ty = self.type_at(address.root, &address.path)?;
            match (
                self.model().integer_kind(ty).map(IntegerKind::bits),
                self.read(&address, ty)?,
            ) {
                (Some(8), Constant::Integer(0)) => return Ok(text),
                (Some(8), Constant::Integer(character)) => text.push(character as u8),
                _ => return Err(Reason::Forbidden("reading an object as text")),
            }
            self.spend(1)?;
            pointer = self.advance(pointer, ty, 1)?;
        }
    }
}
