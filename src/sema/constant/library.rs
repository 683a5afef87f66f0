//! The functions of the C library that g++ folds, so that programs write `constexpr double pi = acos(-1);`.

use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::Double;

use super::arithmetic::{self, narrow, round_float, widen_float};
use super::pointer::pointee;
use super::{Evaluator, Outcome, Reason};
use crate::model::*;

#[derive(Clone, Copy)]
pub(super) enum Folded {
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    LongDouble,
    AbsoluteValue,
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
    match (symbol, parameters.len()) {
        _ if function.flags.is_defined => None,
        ("strlen", 1) if parameters.iter().all(is_text) && result == Type::SIZE => {
            Some(Folded::Length)
        }
        ("strcmp", 2) if parameters.iter().all(is_text) && result == Type::INT => {
            Some(Folded::Compare)
        }
        ("abs" | "labs" | "llabs", 1) if is_uniform && model.is_integral(result) => {
            Some(Folded::AbsoluteValue)
        }
        (_, count) if is_uniform && result == Type::DOUBLE => mathematical(symbol, count),
        (_, count) if is_uniform && result == Type::FLOAT => {
            mathematical(symbol.strip_suffix('f')?, count)
        }
        (_, count) if is_uniform && result == Type::LONG_DOUBLE => {
            mathematical(symbol.strip_suffix('l')?, count).and(Some(Folded::LongDouble))
        }
        _ => None,
    }
}

fn mathematical(name: &str, parameter_count: usize) -> Option<Folded> {
    use Folded::{Binary, Unary};
    Some(match (name, parameter_count) {
        ("fabs", 1) => Unary(f64::abs),
        ("floor", 1) => Unary(f64::floor),
        ("ceil", 1) => Unary(f64::ceil),
        ("round", 1) => Unary(f64::round),
        ("trunc", 1) => Unary(f64::trunc),
        ("sqrt", 1) => Unary(f64::sqrt),
        ("cbrt", 1) => Unary(f64::cbrt),
        ("exp", 1) => Unary(f64::exp),
        ("exp2", 1) => Unary(f64::exp2),
        ("log", 1) => Unary(f64::ln),
        ("log2", 1) => Unary(f64::log2),
        ("log10", 1) => Unary(f64::log10),
        ("sin", 1) => Unary(f64::sin),
        ("cos", 1) => Unary(f64::cos),
        ("tan", 1) => Unary(f64::tan),
        ("asin", 1) => Unary(f64::asin),
        ("acos", 1) => Unary(f64::acos),
        ("atan", 1) => Unary(f64::atan),
        ("pow", 2) => Binary(f64::powf),
        ("atan2", 2) => Binary(f64::atan2),
        ("hypot", 2) => Binary(f64::hypot),
        ("fmod", 2) => Binary(|left, right| left % right),
        ("fmin", 2) => Binary(f64::min),
        ("fmax", 2) => Binary(f64::max),
        _ => return None,
    })
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn fold(
        &mut self,
        function: Folded,
        arguments: &[Expr<'a>],
    ) -> Outcome<Constant<'a>> {
        let result = match function {
            Folded::Unary(apply) => apply(self.double(arguments[0])?),
            Folded::Binary(apply) => apply(self.double(arguments[0])?, self.double(arguments[1])?),
            Folded::LongDouble => {
                arguments
                    .iter()
                    .try_for_each(|argument| self.discard(argument))?;
                return Err(Reason::Unsupported(
                    "a mathematical function of 'long double' in a constant expression",
                ));
            }
            Folded::AbsoluteValue => {
                let value = self.value(arguments[0])?;
                return arithmetic::builtin(
                    self.model(),
                    Builtin::AbsoluteValue,
                    arguments[0].ty,
                    &value,
                );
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
    fn text(&mut self, argument: Expr<'a>) -> Outcome<Vec<u8>> {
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
