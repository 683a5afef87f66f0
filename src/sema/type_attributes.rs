//! What GNU C++ writes beside a type to make another of it: `_Complex`, `vector_size`, `mode` and `packed`.

use crate::model::{Dependent, IntegerKind, Type};
use crate::sema::Sema;
use crate::sema::error::{Result, unsupported};
use crate::sema::types::fundamental_type;
use crate::source::{Span, Symbol};
use crate::syntax::ast;

/// The most bytes that a vector may have. Each operation on one is written out lane by lane, or 16 bytes at a time.
const VECTOR_SIZE_LIMIT: i128 = 1024;

impl<'a> Sema<'a> {
    pub(super) fn with_type_attributes(
        &mut self,
        ty: Type,
        attributes: &[ast::Attribute<'a>],
        span: Span,
    ) -> Result<Type> {
        attributes
            .iter()
            .try_fold(ty, |ty, attribute| match *attribute {
                ast::Attribute::Mode(mode) => self.with_machine_mode(ty, mode, span),
                ast::Attribute::VectorSize(size) => self.vector_type(ty, size),
                _ => Ok(ty),
            })
    }

    /// `packed` and `mode` choose how an enumeration is stored.
    pub(super) fn apply_enum_attributes(
        &mut self,
        ty: Type,
        syntax: &ast::EnumSpecifier<'a>,
    ) -> Result<()> {
        let Some(id) = self.model.enum_of(ty) else {
            return Ok(());
        };
        for attribute in syntax.attributes {
            let enumeration = &self.model[id];
            let widths = match *attribute {
                ast::Attribute::Packed if !enumeration.has_fixed_underlying => {
                    vec![8, 16, 32, 64, 128]
                }
                ast::Attribute::Mode(ast::Mode::Integer(bits)) => vec![bits.into()],
                ast::Attribute::Aligned(_)
                | ast::Attribute::VectorSize(_)
                | ast::Attribute::Mode(_) => {
                    return unsupported(syntax.span, "this attribute on an enumeration");
                }
                _ => continue,
            };
            let mut kinds = widths
                .iter()
                .map(|&bits| IntegerKind::of_width(bits, enumeration.underlying.is_signed()));
            let holds_all = |kind: &IntegerKind| {
                enumeration
                    .enumerators
                    .iter()
                    .all(|&(_, value)| kind.wrap(value) == value)
            };
            let Some(kind) = kinds.find(holds_all) else {
                bail!(syntax.span, "this mode is too small for the enumerators");
            };
            self.model[id].underlying = kind;
        }
        Ok(())
    }

    pub(super) fn complex_type(&mut self, part: Type, span: Span) -> Result<Type> {
        if self.model.is_dependent(part) {
            return Ok(self.waiting_type("__complex", part));
        } else if !self.model.is_arithmetic(part) || part.unqualified() == Type::BOOL {
            bail!(
                span,
                "there are no complex numbers of '{}'",
                self.show(part)
            );
        }
        Ok(self.model.complex_of(part))
    }

    fn vector_type(&mut self, lane: Type, size: &'a ast::Expression<'a>) -> Result<Type> {
        let bytes = self.constant_integer(size);
        let Some((bytes, _)) = self
            .unless_dependent(bytes)?
            .filter(|_| !self.model.is_dependent(lane))
        else {
            return Ok(self.waiting_type("__vector", lane));
        };
        if !self.model.is_arithmetic(lane) || lane.unqualified() == Type::BOOL {
            bail!(size.span, "there are no vectors of '{}'", self.show(lane));
        }
        let lane_size = i128::from(self.abi.size_of(&self.model, lane));
        if bytes < lane_size || bytes.count_ones() != 1 || bytes > VECTOR_SIZE_LIMIT {
            bail!(
                size.span,
                "a vector of '{}' has a power of two from {lane_size} to {VECTOR_SIZE_LIMIT} bytes, not {bytes}",
                self.show(lane)
            );
        }
        Ok(self.model.vector_of(lane, (bytes / lane_size) as u64))
    }

    /// In a template as it is written, a type that waits for the template's arguments.
    fn waiting_type(&mut self, name: &str, operand: Type) -> Type {
        self.model
            .dependent(Dependent::Transform(Symbol::intern(name), operand))
    }

    /// A mode picks the type of the same kind that has another width.
    fn with_machine_mode(&mut self, ty: Type, mode: ast::Mode, span: Span) -> Result<Type> {
        let float = |kind| fundamental_type(kind, false);
        let resized = match mode {
            _ if self.model.is_dependent(ty) => return Ok(ty),
            ast::Mode::Integer(bits) if let Some(kind) = self.model.integer_kind(ty) => {
                IntegerKind::of_width(bits.into(), kind.is_signed()).ty()
            }
            ast::Mode::Float(kind) if self.model.float_kind(ty).is_some() => float(kind),
            ast::Mode::Complex(kind) if self.model.is_complex(ty) => {
                self.model.complex_of(float(kind))
            }
            _ => bail!(span, "this mode does not suit the type '{}'", self.show(ty)),
        };
        Ok(resized.with(ty.qualifiers()))
    }
}
