//! Expressions: from syntax to the typed tree.

mod allocation;
mod arithmetic;
mod atomic;
mod builtin;
mod call;
mod cast;
mod comparison;
mod complex;
mod conditional;
mod destroying_delete;
mod enumerations;
mod immediate;
mod lambda;
mod lanes;
mod member;
mod name;
mod operator;
mod overloaded;
mod traits;
mod value;
mod vector;

use smallvec::SmallVec;

pub(super) use comparison::Ordering;
pub(super) use lambda::Closures;
pub(super) use name::Overloads;
pub(super) use operator::Operator;

use crate::model::{
    Call, Callee, Conversion, Expr, ExprKind, IntegerKind, New, Node, Qualifier, Qualifiers, Type,
    TypeKind,
};
use crate::sema::context::Context;
use crate::sema::edition::Construct;
use crate::sema::error::{Error, Result};
use crate::sema::extension::Extension;
use crate::sema::name::{Declared, Entity, Filter};
use crate::sema::template::{Expanded, Written};
use crate::sema::{Sema, literal};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;
use name::Named;

/// An expression that has no type until it meets its target.
#[derive(Clone)]
pub(super) enum Pending<'a> {
    Braced(&'a [Expr<'a>]),
    /// `.name = value`
    Designated {
        name: Symbol,
        value: Expr<'a>,
        is_direct: bool,
    },
    Overloads(Box<Overloads<'a>>),
}

/// What each [`ExprKind::Pending`] stands for.
#[derive(Default)]
pub(super) struct PendingValues<'a>(Vec<Pending<'a>>);

impl<'a> Sema<'a> {
    /// An expression that stands on its own, so that it cannot be [`Pending`].
    pub(super) fn operand(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Expr<'a>> {
        let value = self.expression(syntax)?;
        self.settle(value)
    }

    /// A list of arguments or elements, with its packs expanded.
    pub(super) fn arguments(
        &mut self,
        list: &'a [&'a ast::Expression<'a>],
    ) -> Result<SmallVec<[Expr<'a>; 4]>> {
        let mut values = SmallVec::with_capacity(list.len());
        for syntax in list {
            match syntax.kind {
                ast::ExpressionKind::Expansion(pattern) => {
                    for (value, is_open) in
                        self.expand_pack(syntax.span, |sema| sema.expression(pattern))?
                    {
                        values.push(if is_open {
                            self.unknown_value(value.span)
                        } else {
                            value
                        });
                    }
                }
                _ => values.push(self.expression(syntax)?),
            }
        }
        Ok(values)
    }

    pub(super) fn expression(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Expr<'a>> {
        match self.known_expression(syntax) {
            Err(Error::Dependent) if self.is_generic() => Ok(self.unknown_value(syntax.span)),
            result => result,
        }
    }

    fn known_expression(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Expr<'a>> {
        use ast::ExpressionKind::*;
        let span = syntax.span;
        self.check_edition(Construct::Expression(syntax), span)?;
        match syntax.kind {
            Number(spelling) => literal::number(&mut self.model, spelling, span)
                .map(|literal| self.literal_value(literal, true))?,
            Character(spelling) => {
                literal::character(&mut self.model, spelling, self.options.utf8_unit(), span)
                    .map(|literal| self.literal_value(literal, false))?
            }
            Strings(spellings) => {
                literal::strings(&mut self.model, spellings, self.options.utf8_unit(), span)
                    .map(|literal| self.literal_value(literal, false))?
            }
            Bool(value) => Ok(self.integer(value.into(), Type::BOOL, span)),
            Nullptr => Ok(self.prvalue(ExprKind::Zero, Type::NULLPTR, span)),
            This => self.this_pointer(span),
            Name(name) if self.is_generic() && self.names_no_template(name) => {
                Err(self.undeclared(Qualifier::None, self.binding_of(name), "name"))
            }
            Name(_) | Member { .. } => self
                .named(syntax, Filter::All)
                .and_then(|named| self.named_value(named, span)),
            Parenthesized(inner) => self.expression(inner),
            Braced(elements) => self
                .arguments(elements)
                .map(|elements| self.pending_value(Pending::Braced(self.slice(&elements)), span)),
            Designated(name, value, is_direct) => {
                let value = self.expression(value)?;
                Ok(self.pending_value(
                    Pending::Designated {
                        name,
                        value,
                        is_direct,
                    },
                    span,
                ))
            }
            Expansion(_) => bail!(span, "'...' can expand a pack only in a list"),
            Unary(ast::UnaryOperator::AddressOf, operand) => self.address_expression(operand, span),
            Unary(ast::UnaryOperator::Await, operand) => self.await_expression(operand, span),
            Yield(operand) => self.yield_expression(operand, span),
            Requires(suffix, requirements) => self.requires_expression(suffix, requirements, span),
            Unary(operator, operand) => {
                let operand = self.operand(operand)?;
                self.resolve_operation(syntax, &[operand], |sema| {
                    sema.unary(operator, operand, span)
                })
            }
            Binary(operator, left, right) => {
                let (left, right) = (self.expression(left)?, self.expression(right)?);
                self.resolve_operation(syntax, &[left, right], |sema| {
                    sema.binary(operator, left, right, span)
                })
            }
            Conditional(condition, first, second) => {
                self.conditional_expression(condition, first, second, span)
            }
            Call(callee, arguments) => self.call_expression(syntax, callee, arguments),
            Subscript(array, indices) => {
                let (array, indices) = (self.operand(array)?, self.arguments(indices)?);
                self.subscript(array, &indices, span)
            }
            Cast(kind, ty, operand) => {
                if kind == ast::CastKind::CStyle && matches!(operand.kind, Braced(_)) {
                    self.note_extension(Extension::CompoundLiteral, span);
                }
                let (target, operand) = (self.concrete_type(ty)?, self.expression(operand)?);
                self.cast(kind, target, operand, span)
            }
            FunctionalCast(specifiers, arguments) => {
                self.functional_cast(specifiers, arguments, span)
            }
            Sizeof(operand) | Alignof(operand) => {
                let bytes = self.size_or_alignment(operand, matches!(syntax.kind, Sizeof(_)), span);
                self.or_dependent(bytes, Type::SIZE, span)
            }
            SizeofPack(name) => self.pack_length(name),
            Typeid(operand) => {
                self.require_rtti(span, "'typeid'")?;
                self.typeid(operand, span)
            }
            Noexcept(operand) => {
                let value = self.unevaluated(|sema| sema.discarded(operand))?;
                if self.is_value_dependent(value) {
                    return Ok(self.dependent_value(Type::BOOL, span));
                }
                let may_throw = self.may_throw(value);
                Ok(self.integer((!may_throw).into(), Type::BOOL, span))
            }
            New(new) => self.new_expression(new, span),
            Delete {
                is_global,
                is_array,
                operand,
            } => {
                let deletion = self.delete_expression(operand, is_global, is_array, span);
                self.or_dependent(deletion, Type::VOID, span)
            }
            Throw(operand) => {
                self.require_exceptions(span, "'throw'")?;
                self.throw_expression(operand, span)
            }
            Lambda(lambda) => self.lambda(lambda, span),
            Fold {
                operator,
                left,
                right,
            } => self.fold(operator, left, right, span),
            Trait(name, types) => self.type_trait(name, types, span),
            Offsetof(ty, designator) => self.offset_of(ty, designator, span),
            LabelAddress(label) => {
                self.note_extension(Extension::LabelAddress, span);
                self.label_address(label, span)
            }
            VaArg(list, ty) => self.variadic_argument(list, ty, span),
            Statements(block) => {
                self.note_extension(Extension::StatementExpression, span);
                self.statement_expression(block, span)
            }
        }
    }

    /// Only a call can find a template that plain lookup does not, through its arguments.
    fn names_no_template(&mut self, name: &ast::Name<'a>) -> bool {
        name.last.arguments.is_some()
            && !name.is_qualified()
            && self
                .lookup_name(name)
                .is_ok_and(|(_, found)| found.list.is_empty())
    }

    /// A literal with a user-defined suffix is a call.
    fn literal_value(
        &mut self,
        literal: literal::Literal<'a>,
        is_number: bool,
    ) -> Result<Expr<'a>> {
        let literal::Literal {
            value,
            suffix: Some(suffix),
            digits,
            ..
        } = literal
        else {
            return Ok(literal.value);
        };
        let span = value.span;
        let name = ast::Binding {
            symbol: Symbol::intern(&format!("operator\"\"{suffix}")),
            position: u32::MAX,
            span,
        };
        let mut overloads = Overloads::new(self.lookup_unqualified(name, Filter::All)?, name);
        if overloads.found.list.is_empty() {
            if is_number && let Some(value) = self.gnu_literal(digits, suffix, span) {
                return Ok(value);
            }
            bail!(
                span,
                "there is no literal operator for the suffix '{suffix}'"
            );
        }
        let takes = |sema: &Self, is_wanted: &dyn Fn(&[Type]) -> bool| {
            overloads.found.list.iter().any(|declared| matches!(declared.entity, Entity::Function(id) if is_wanted(sema.model[id].signature.parameters)))
        };
        if let (TypeKind::Array(unit, Some(length)), ExprKind::String(bytes)) =
            (self.model.kind(value.ty), &value.kind)
        {
            if takes(self, &|parameters| parameters.len() == 2) {
                return self.call_overloads(
                    overloads,
                    &[value, self.integer((length - 1).into(), Type::SIZE, span)],
                    span,
                );
            }
            let takes_whole = |declared: &Declared| matches!(declared.entity, Entity::Template(id) if self.templates[id].head.parameters.len() == 1);
            overloads.template_arguments =
                Some(match overloads.found.list.iter().any(takes_whole) {
                    true => self.slice(&[Written::Value(value)]),
                    false => self.string_as_template_arguments(unit, bytes, span),
                });
            return self.call_overloads(overloads, &[], span);
        } else if !is_number || takes(self, &|parameters| parameters == [value.ty]) {
            if let Some(error) = literal.overflow {
                return Err(error.into());
            }
            return self.call_overloads(overloads, &[value], span);
        } else if takes(
            self,
            &|parameters| matches!(*parameters, [only] if self.model.pointee_of(only).is_some()),
        ) {
            let text = self.string_value(digits.as_str(), span);
            return self.call_overloads(overloads, &[text], span);
        }
        let characters = digits
            .as_bytes()
            .iter()
            .map(|&digit| Written::Value(self.integer(digit.into(), Type::CHAR, span)));
        overloads.template_arguments = Some(self.arena.alloc_slice_fill_iter(characters));
        self.call_overloads(overloads, &[], span)
    }

    /// GNU C++ gives a literal operator template a string's character type, and then each character.
    fn string_as_template_arguments(
        &mut self,
        unit: Type,
        bytes: &[u8],
        span: Span,
    ) -> &'a [Written<'a>] {
        let kind = self.model.integer_kind(unit).unwrap_or(IntegerKind::Char);
        let size = kind.bits() as usize / 8;
        let code = |unit: &[u8]| {
            kind.wrap(
                unit.iter()
                    .rfold(0, |code, &byte| code << 8 | i128::from(byte)),
            )
        };
        let characters = bytes[..bytes.len() - size]
            .chunks(size)
            .map(|one| Written::Value(self.integer(code(one), unit, span)));
        self.slice(
            &[Written::Type(unit)]
                .into_iter()
                .chain(characters)
                .collect::<Vec<_>>(),
        )
    }

    fn type_of_operand(&mut self, operand: ast::TypeOrExpression<'a>) -> Result<Type> {
        match operand {
            ast::TypeOrExpression::Type(ty) => {
                let context = Context {
                    allows_variable_arrays: self.context.function.is_some()
                        && !self.context.is_substituting,
                    ..self.context
                };
                self.within(context, |sema| sema.concrete_type(ty))
                    .map(|ty| self.model.without_reference(ty))
            }
            ast::TypeOrExpression::Expression(syntax) => {
                match self.unevaluated(|sema| sema.operand(syntax))? {
                    value if value.is_glvalue() && self.bit_field_of(value).is_some() => {
                        bail!(value.span, "a bit-field has no size or alignment in bytes")
                    }
                    value => Ok(value.ty),
                }
            }
        }
    }

    fn size_or_alignment(
        &mut self,
        operand: ast::TypeOrExpression<'a>,
        is_size: bool,
        span: Span,
    ) -> Result<Expr<'a>> {
        // GNU's own spelling, `__alignof__`, says that the extension is meant.
        if matches!(operand, ast::TypeOrExpression::Expression(_))
            && !is_size
            && self.sources.bytes(span).starts_with(b"alignof")
        {
            self.note_extension(Extension::AlignmentOfExpression, span);
        }
        let ty = self.type_of_operand(operand)?;
        if self.model.signature_of(ty).is_some() {
            bail!(span, "a function has no size or alignment");
        }
        let ty = if is_size {
            ty
        } else {
            self.model.innermost_element(ty)
        };
        self.require_stride(ty, span)?;
        if self.is_variable_array(ty) {
            return Ok(self.prvalue(ExprKind::SizeOfVariableArray(ty), Type::SIZE, span));
        }
        let bytes = if is_size {
            self.abi.size_of(&self.model, ty)
        } else {
            self.declared_alignment_of(operand)
                .unwrap_or_else(|| self.abi.align_of(&self.model, ty))
        };
        Ok(self.integer(bytes.into(), Type::SIZE, span))
    }

    /// In GNU C++, `alignof` also tells what an attribute gave a variable, member or typedef.
    fn declared_alignment_of(&mut self, operand: ast::TypeOrExpression<'a>) -> Option<u64> {
        match operand {
            ast::TypeOrExpression::Type(ty) => {
                self.typedef_alignment(ty.specifiers, ty.declarator.operators)
            }
            ast::TypeOrExpression::Expression(syntax) => {
                match self.unevaluated(|sema| sema.operand(syntax)).ok()?.kind {
                    ExprKind::Variable(variable) => self
                        .at_least_natural(self.model[variable].alignment, self.model[variable].ty),
                    ExprKind::Field(_, field) if self.model[field].is_packed => {
                        self.model[field].alignment.or(Some(1))
                    }
                    ExprKind::Field(_, field) => {
                        self.at_least_natural(self.model[field].alignment, self.model[field].ty)
                    }
                    _ => None,
                }
            }
        }
    }

    fn at_least_natural(&self, alignment: Option<u64>, ty: Type) -> Option<u64> {
        Some(alignment?.max(self.abi.align_of(&self.model, ty)))
    }

    fn pack_length(&mut self, name: &ast::Name<'a>) -> Result<Expr<'a>> {
        let elements = self.named_pack(name)?.elements;
        Ok(
            match elements
                .iter()
                .any(|&element| self.is_open_element(element))
            {
                true => self.dependent_value(Type::SIZE, name.span),
                false => self.integer(elements.len() as i128, Type::SIZE, name.span),
            },
        )
    }

    fn typeid(&mut self, operand: ast::TypeOrExpression<'a>, span: Span) -> Result<Expr<'a>> {
        let Some(Entity::Tag(type_info)) = self.lookup_standard(known::TYPE_INFO) else {
            return Err(error!(span, "'typeid' needs 'std::type_info'")
                .with_hint("add #include <typeinfo>")
                .into());
        };
        let ty = self.type_of_operand(operand)?.unqualified();
        if self.waits_for_arguments(ty) {
            // The operand may turn out to be evaluated, so a lambda must capture it.
            if let ast::TypeOrExpression::Expression(syntax) = operand {
                self.operand(syntax)?;
            }
            return Ok(self.lvalue(ExprKind::Dependent, type_info.with(Qualifiers::CONST), span));
        }
        let class = self.model.class_of(ty);
        class.map_or(Ok(()), |_| self.require_complete(ty, span))?;
        let mut kind = ExprKind::TypeInfo(ty);
        // Only a polymorphic glvalue is evaluated.
        if let (ast::TypeOrExpression::Expression(syntax), true) = (
            operand,
            class.is_some_and(|class| self.model[class].is_polymorphic),
        ) {
            kind = Some(self.operand(syntax)?)
                .filter(|object| object.is_glvalue())
                .map_or(kind, ExprKind::DynamicTypeInfo);
        }
        Ok(self.lvalue(kind, type_info.with(Qualifiers::CONST), span))
    }

    fn throw_expression(
        &mut self,
        operand: Option<&'a ast::Expression<'a>>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let Some(operand) = operand else {
            return Ok(self.prvalue(ExprKind::Throw(None), Type::VOID, span));
        };
        let value = self.operand(operand)?;
        if self.any_is_type_dependent(&[value]) {
            return Ok(self.prvalue(ExprKind::Throw(Some(value)), Type::VOID, span));
        }
        let ty = self.model.decay(value.ty);
        self.require_object_type(ty, value.span)?;
        if let Some(pointee) = self.model.pointee_of(ty) {
            self.try_complete(pointee, span);
        }
        self.use_destructor(ty, span)?;
        // A variable from outside the try block outlives the throw, so only those inside it may be moved from.
        let is_dying = self.movable_local(value).is_some_and(|local| {
            (!self.model[local].flags.is_parameter || self.options.standard >= 2020)
                && Some(local) >= self.body().first_in_try
        });
        let exception = if is_dying {
            self.move_or_copy(value, ty)?
        } else {
            self.convert(value, ty)?
        };
        Ok(self.prvalue(ExprKind::Throw(Some(exception)), Type::VOID, span))
    }

    fn fold(
        &mut self,
        operator: ast::BinaryOperator,
        left: Option<&'a ast::Expression<'a>>,
        right: Option<&'a ast::Expression<'a>>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let (mut operands, mut packs) = (Vec::new(), [false; 2]);
        for (side, syntax) in [left, right].into_iter().enumerate() {
            let Some(syntax) = syntax else { continue };
            let Expanded { elements, has_pack } = self.expand(|sema| sema.expression(syntax))?;
            packs[side] = has_pack;
            operands.extend(elements);
        }
        // The side with no pack in it is the initial value.
        let is_right_fold = packs[0];
        if packs[0] == packs[1] {
            bail!(
                span,
                "exactly one side of a fold must name a parameter pack"
            );
        } else if operands.iter().any(|&(_, is_open)| is_open) {
            return Err(Error::Dependent);
        }
        let mut operands: Vec<_> = operands.into_iter().map(|(value, _)| value).collect();
        let Some(first) = (if is_right_fold {
            operands.pop()
        } else {
            (!operands.is_empty()).then(|| operands.remove(0))
        }) else {
            return match operator {
                ast::BinaryOperator::LogicalAnd => Ok(self.integer(1, Type::BOOL, span)),
                ast::BinaryOperator::LogicalOr => Ok(self.integer(0, Type::BOOL, span)),
                ast::BinaryOperator::Comma => Ok(self.void_value(span)),
                _ => bail!(
                    span,
                    "a fold of an empty pack with this operator needs an initial value"
                ),
            };
        };
        match is_right_fold {
            true => operands.into_iter().try_rfold(first, |folded, operand| {
                self.binary(operator, operand, folded, span)
            }),
            false => operands.into_iter().try_fold(first, |folded, operand| {
                self.binary(operator, folded, operand, span)
            }),
        }
    }

    fn statement_expression(&mut self, syntax: &'a ast::Block<'a>, span: Span) -> Result<Expr<'a>> {
        if self.context.function.is_none() {
            bail!(
                span,
                "a statement expression can stand only inside a function"
            );
        }
        let mut value = None;
        let block = self.block(span, |sema| {
            let Some((last, others)) = sema.parse(syntax)?.split_last() else {
                return Ok(());
            };
            others
                .iter()
                .for_each(|statement| sema.check_and_report(statement));
            match sema.parse(last)?.kind {
                ast::StatementKind::Expression(result) => {
                    let result = sema.operand(result)?;
                    let ty = sema.model.decay(result.ty);
                    value = Some(if ty.is_void() {
                        result
                    } else {
                        sema.convert(result, ty)?
                    });
                }
                _ => sema.check_and_report(last),
            }
            Ok(())
        })?;
        Ok(self.prvalue(
            ExprKind::Statements(block.statements, value),
            value.map_or(Type::VOID, |value| value.ty),
            span,
        ))
    }

    /// Whether evaluating the expression could throw, as the `noexcept` operator judges it.
    pub(super) fn may_throw(&mut self, value: Expr<'a>) -> bool {
        let (mut called, mut throws) = (Vec::new(), false);
        let model = &self.model;
        model.walk(Node::Expression(value), &mut |node| {
            let Node::Expression(value) = node else {
                return;
            };
            match value.kind {
                ExprKind::Call(&Call {
                    callee: Callee::Direct(function, _) | Callee::Virtual(function, _),
                    ..
                })
                | ExprKind::Construct {
                    constructor: function,
                    ..
                }
                | ExprKind::Destroy {
                    destructor: function,
                    ..
                }
                | ExprKind::New(&New {
                    allocator: function,
                    ..
                }) => called.push(function),
                ExprKind::Call(&Call {
                    callee: Callee::Pointer(pointer) | Callee::MemberPointer { pointer, .. },
                    ..
                }) => {
                    let (TypeKind::Pointer(function)
                    | TypeKind::MemberPointer {
                        member: function, ..
                    }) = model.kind(pointer.ty)
                    else {
                        return;
                    };
                    throws |= model
                        .signature_of(function)
                        .is_some_and(|signature| !signature.is_noexcept);
                }
                ExprKind::Materialize(..) => called.extend(model.destructor_of(value.ty)),
                ExprKind::Delete(delete) => called.extend(
                    model
                        .pointee_of(delete.pointer.ty)
                        .and_then(|ty| model.destructor_of(ty)),
                ),
                ExprKind::Convert(Conversion::Dynamic, _) => throws |= value.is_glvalue(),
                ExprKind::Throw(_) | ExprKind::DynamicTypeInfo(_) => throws = true,
                _ => {}
            }
        });
        throws
            || called
                .into_iter()
                .any(|function| !self.is_noexcept(function))
    }
}
