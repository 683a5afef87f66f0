//! `std::bit_cast`, the one place where the evaluator sees an object as bytes.

use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended};

use super::arithmetic::{float_bits, widen_float};
use super::pointer::pointee;
use super::{Evaluator, Outcome, Reason};
use crate::model::{ClassKey, Constant, Expr, Float, FloatKind, Step, Type, TypeKind};

const HAS_NO_BYTES: Reason = Reason::Forbidden("a 'bit_cast' of a pointer, a union or a bit-field");

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn bit_cast(&mut self, source: Expr<'a>, target: Type) -> Outcome<Constant<'a>> {
        let address = pointee(self.value(source)?)?;
        let ty = self.type_at(address.root, &address.path)?;
        let size = self.size_of(ty);
        self.spend(size as u64)?;
        let value = self.read(&address, ty)?;
        // Padding, and what was never initialised, has no value.
        let mut bytes = vec![None; size];
        self.encode(&value, ty, &mut bytes)?;
        self.decode(&bytes, target)
    }

    fn size_of(&self, ty: Type) -> usize {
        self.program.abi().size_of(self.model(), ty) as usize
    }

    /// The offset and type of each element, or of each base and then each field.
    fn parts(&self, ty: Type) -> Outcome<Vec<(usize, Type)>> {
        let model = self.model();
        let at = |step: Step| self.offset(&[step]) as usize;
        let elements = |element, length| {
            Ok((0..length)
                .map(|index| (at(Step::Element(element, index)), element))
                .collect())
        };
        match model.kind(ty) {
            TypeKind::Array(element, Some(length)) => elements(element, length),
            _ if let Some(lanes) = model.lanes_of(ty) => elements(lanes.ty, lanes.count),
            TypeKind::Class(class)
                if model[class].key != ClassKey::Union
                    && model[class]
                        .fields
                        .iter()
                        .all(|&field| model[field].bit_width.is_none()) =>
            {
                let bases = (0..)
                    .zip(&model[class].bases)
                    .map(|(index, base)| (at(Step::Base(class, index)), model[base.class].ty));
                Ok(bases
                    .chain(
                        model[class]
                            .fields
                            .iter()
                            .map(|&field| (at(Step::Field(field)), model[field].ty)),
                    )
                    .collect())
            }
            _ => Err(HAS_NO_BYTES),
        }
    }

    fn encode(&self, value: &Constant<'a>, ty: Type, bytes: &mut [Option<u8>]) -> Outcome<()> {
        let (listed, more, filler): (&[_], &[_], _) = match value {
            Constant::Indeterminate => return Ok(()),
            &Constant::Integer(integer) => return self.encode_bits(integer as u128, ty, bytes),
            &Constant::Float(float) => {
                return self.encode_bits(float_bits(self.model(), ty, float), ty, bytes);
            }
            Constant::Array { elements, filler } => (elements, &[], Some(&**filler)),
            Constant::Class { bases, fields } => (bases, fields, None),
            _ => return Err(HAS_NO_BYTES),
        };
        let values = listed.iter().chain(more).chain(filler.into_iter().cycle());
        values
            .zip(self.parts(ty)?)
            .try_for_each(|(value, (offset, ty))| self.encode(value, ty, &mut bytes[offset..]))
    }

    fn encode_bits(&self, bits: u128, ty: Type, bytes: &mut [Option<u8>]) -> Outcome<()> {
        let size = self.size_of(ty);
        let all = bits.to_le_bytes().map(Some);
        bytes[..size].copy_from_slice(all.get(..size).ok_or(HAS_NO_BYTES)?);
        Ok(())
    }

    fn decode(&self, bytes: &[Option<u8>], ty: Type) -> Outcome<Constant<'a>> {
        let model = self.model();
        if model.is_arithmetic(ty) || model.enum_of(ty).is_some() {
            let bits = bytes[..self.size_of(ty)]
                .iter()
                .try_rfold(0, |bits, &byte| Some(bits << 8 | u128::from(byte?)));
            return Ok(bits.map_or(Constant::Indeterminate, |bits| {
                match (model.integer_kind(ty), model.float_kind(ty)) {
                    (Some(kind), _) => Constant::Integer(kind.wrap(bits as i128)),
                    (_, Some(FloatKind::Float)) => {
                        Constant::Float(widen_float(Single::from_bits(bits)))
                    }
                    (_, Some(FloatKind::Double)) => {
                        Constant::Float(widen_float(Double::from_bits(bits)))
                    }
                    (_, Some(FloatKind::LongDouble)) => Constant::Float(widen_float(
                        X87DoubleExtended::from_bits(bits & ((1 << 80) - 1)),
                    )),
                    _ => Constant::Float(Float::from_bits(bits)),
                }
            }));
        }
        let parts = self
            .parts(ty)?
            .into_iter()
            .map(|(offset, ty)| self.decode(&bytes[offset..], ty));
        let mut elements = parts.collect::<Outcome<Vec<_>>>()?;
        Ok(match model.class_of(ty) {
            Some(class) => {
                let fields = elements.split_off(model[class].bases.len());
                Constant::Class {
                    bases: elements,
                    fields,
                }
            }
            None => Constant::Array {
                elements,
                filler: Box::new(Constant::Indeterminate),
            },
        })
    }
}
