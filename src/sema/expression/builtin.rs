//! The `__builtin_` functions of g++ that programs and the library use.

use rustc_apfloat::Float as _;

use crate::builtins::{self, Meaning, Operand};
use crate::model::{
    ArithmeticOperator, Builtin, ComparisonOperator, Expr, ExprKind, Float, IntegerKind,
    NamespaceId, Qualifier, Type,
};
use crate::sema::error::Result;
use crate::sema::expression::{Overloads, Pending};
use crate::sema::name::{Declared, Entity, Filter};
use crate::sema::{Sema, error};
use crate::source::{Span, Symbol};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(super) fn call_builtin(
        &mut self,
        name: ast::Binding,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let arguments = arguments
            .iter()
            .map(|argument| self.settle(argument))
            .collect::<Result<Vec<_>>>()?;
        let found = builtins::by_identifier(name.symbol.as_str());
        let built_in = match found.and_then(|found| Some((found.function.meaning?, found.operand)))
        {
            Some((meaning @ (Meaning::Atomic(..) | Meaning::IsLockFree), _)) => {
                Some(self.call_atomic_builtin(name.symbol, meaning, &arguments, span)?)
            }
            Some((meaning, Some(operand))) => {
                self.numeric_builtin(meaning, operand_type(operand), &arguments, span)?
            }
            Some((meaning, None)) => self.language_builtin(meaning, &arguments, span)?,
            None => None,
        };
        let plain = Symbol::intern(name.symbol.as_str().trim_start_matches("__builtin_"));
        built_in.map_or_else(
            || self.call_library_builtin(name, plain, &arguments, span),
            Ok,
        )
    }

    fn language_builtin(
        &mut self,
        meaning: Meaning,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        use ArithmeticOperator::{Add, Multiply, Subtract};
        let is_variadic = self
            .context
            .function
            .is_some_and(|function| self.model[function].signature.is_variadic);
        let value = match (meaning, arguments) {
            (Meaning::AddressOf, &[object]) => self.address_of(object, span),
            (Meaning::Launder, &[pointer]) => Ok(self.load(pointer)),
            (Meaning::Expect, &[value, _]) => self.convert(value, Type::LONG),
            (Meaning::IsChecked, []) => {
                Ok(self.integer(self.options.is_checked.into(), Type::BOOL, span))
            }
            (Meaning::StandardYear, []) => {
                Ok(self.integer(self.options.standard.into(), Type::INT, span))
            }
            (Meaning::IsConstantEvaluated, []) => {
                self.builtin(Builtin::IsConstantEvaluated, &[], Type::BOOL, span)
            }
            (Meaning::ConstantP, &[value]) => self.is_constant_operand(value, span),
            (Meaning::Line | Meaning::Column | Meaning::File | Meaning::Function, []) => {
                self.source_position(meaning, span)
            }
            (Meaning::SourceLocation, []) => self.source_location(span),
            (Meaning::RealPart, &[value]) => self.complex_part(value, 0, span),
            (Meaning::ImaginaryPart, &[value]) => self.complex_part(value, 1, span),
            (Meaning::Shuffle, [sources @ .., indices]) if matches!(sources.len(), 1 | 2) => {
                self.shuffle(sources, indices, span)
            }
            (Meaning::ShuffleByList, &[first, second, ref indices @ ..]) => {
                self.shuffle_by_list([first, second], indices, span)
            }
            (Meaning::Vector(builtin), _) => {
                return self.vector_instruction(builtin, arguments, span);
            }
            (Meaning::Unreachable, []) => self.builtin(Builtin::Unreachable, &[], Type::VOID, span),
            (Meaning::Trap, []) => self.builtin(Builtin::Trap, &[], Type::VOID, span),
            (Meaning::Alloca, &[size]) => self.allocate_in_frame(size, span),
            (Meaning::VaEnd | Meaning::Prefetch, &[first, ..]) => {
                self.cast(ast::CastKind::Static, Type::VOID, first, span)
            }
            (Meaning::VaStart, &[list, ..]) if is_variadic => {
                self.variadic_builtin(Builtin::VaStart, &[list], Type::VOID, span)
            }
            (Meaning::VaStart, _) => bail!(
                span,
                "'va_start' belongs in a function whose parameters end in '...'"
            ),
            (Meaning::VaCopy, &[target, source]) => {
                self.variadic_builtin(Builtin::VaCopy, &[target, source], Type::VOID, span)
            }
            (Meaning::AddOverflow, &[left, right, result]) => {
                self.overflow_builtin(Add, [left, right, result], span)
            }
            (Meaning::SubtractOverflow, &[left, right, result]) => {
                self.overflow_builtin(Subtract, [left, right, result], span)
            }
            (Meaning::MultiplyOverflow, &[left, right, result]) => {
                self.overflow_builtin(Multiply, [left, right, result], span)
            }
            (Meaning::IsInfinite | Meaning::IsNan | Meaning::IsFinite, &[value]) => {
                self.classify_float(meaning, value, span)
            }
            _ => return Ok(None),
        };
        value.map(Some)
    }

    /// In a constexpr function, a parameter is constant whenever the call is.
    fn is_constant_operand(&mut self, value: Expr<'a>, span: Span) -> Result<Expr<'a>> {
        let value = self.load(value);
        self.require_known_value(value)?;
        let is_constant = self.evaluate(value).is_ok();
        if is_constant
            || !self
                .context
                .function
                .is_some_and(|function| self.model[function].flags.is_constexpr)
        {
            return Ok(self.integer(is_constant.into(), Type::INT, span));
        }
        let is_evaluated = self.builtin(Builtin::IsConstantEvaluated, &[], Type::BOOL, span)?;
        self.convert(is_evaluated, Type::INT)
    }

    fn source_position(&mut self, meaning: Meaning, span: Span) -> Result<Expr<'a>> {
        let (place, function) = self
            .context
            .call_site
            .unwrap_or((span, self.context.function));
        let location = self.sources.presumed_location(place);
        let text = match meaning {
            Meaning::Line => {
                return Ok(self.integer(
                    location.map_or(0, |at| at.line).into(),
                    Type::UNSIGNED,
                    span,
                ));
            }
            Meaning::Column => {
                return Ok(self.integer(
                    location.map_or(0, |at| at.column).into(),
                    Type::UNSIGNED,
                    span,
                ));
            }
            Meaning::File => location.map_or("", |at| at.file).to_string(),
            _ => function.map_or(String::new(), |function| {
                self.pretty_function_name(function)
            }),
        };
        let text = self.string_value(&text, span);
        Ok(self.load(text))
    }

    /// The address of a constant `std::source_location::__impl`, which libstdc++ declares.
    fn source_location(&mut self, span: Span) -> Result<Expr<'a>> {
        let class = match self.lookup_standard(Symbol::intern("source_location")) {
            Some(Entity::Tag(ty)) => self.model.class_of(ty),
            _ => None,
        };
        let found = class
            .map(|class| self.lookup_member(class, Symbol::intern("__impl"), span))
            .transpose()?;
        let Some(Entity::Tag(ty)) = found.and_then(|found| found.entity()) else {
            bail!(
                span,
                "'__builtin_source_location' needs libstdc++'s <source_location>"
            );
        };
        let parts = [
            Meaning::File,
            Meaning::Function,
            Meaning::Line,
            Meaning::Column,
        ];
        let parts = parts
            .into_iter()
            .map(|part| self.source_position(part, span))
            .collect::<Result<Vec<_>>>()?;
        let list = self.pending_value(Pending::Braced(self.slice(&parts)), span);
        let record = self.convert(list, ty)?;
        let value = self.evaluate(record)?;
        let variable = self.new_constant(value, record);
        self.address_of(
            self.lvalue(ExprKind::Variable(variable), self.model[variable].ty, span),
            span,
        )
    }

    /// `value == 0 ? 0 : trailing_zeros(value) + 1`
    fn first_set_bit(&mut self, value: Expr<'a>, ty: Type, span: Span) -> Result<Expr<'a>> {
        let value = self.convert(value, ty)?;
        self.with_saved([value], |sema, [value]| {
            let zeros =
                sema.builtin(Builtin::CountTrailingZeros, &[(value, ty)], Type::INT, span)?;
            let position = sema.binary(
                ast::BinaryOperator::Arithmetic(ArithmeticOperator::Add),
                zeros,
                sema.integer(1, Type::INT, span),
                span,
            )?;
            sema.conditional(value, position, sema.integer(0, Type::INT, span), span)
        })
    }

    fn allocate_in_frame(&mut self, size: Expr<'a>, span: Span) -> Result<Expr<'a>> {
        let Some(body) = self.bodies.innermost() else {
            bail!(span, "'alloca' belongs in a function")
        };
        body.calls_alloca = true;
        let address = self.model.pointer_to(Type::VOID);
        self.builtin(Builtin::Alloca, &[(size, Type::SIZE)], address, span)
    }

    /// The operand is evaluated once: its magnitude is compared with infinity, which no NaN compares with.
    fn classify_float(
        &mut self,
        meaning: Meaning,
        value: Expr<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        if self.model.float_kind(value.ty).is_none() {
            bail!(
                value.span,
                "a floating-point value is needed here, not '{}'",
                self.show(value.ty)
            );
        }
        let ty = value.ty.unqualified();
        let magnitude = self.builtin(Builtin::AbsoluteValue, &[(value, ty)], ty, span)?;
        let comparison = match meaning {
            Meaning::IsInfinite => ComparisonOperator::Equal,
            Meaning::IsFinite => ComparisonOperator::Less,
            _ => ComparisonOperator::LessOrEqual,
        };
        let infinity = self.prvalue(ExprKind::Float(Float::INFINITY), ty, span);
        let holds = self.binary(
            ast::BinaryOperator::Comparison(comparison),
            magnitude,
            infinity,
            span,
        )?;
        let holds = if meaning == Meaning::IsNan {
            self.unary(ast::UnaryOperator::Not, holds, span)?
        } else {
            holds
        };
        self.convert(holds, Type::INT)
    }

    /// `__builtin_strlen` and its kin are the C library's functions, with no header needed.
    pub(in crate::sema) fn call_library_builtin(
        &mut self,
        name: ast::Binding,
        symbol: Symbol,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        self.force_c_function(symbol);
        let plain = ast::Binding {
            symbol,
            position: 0,
            ..name
        };
        let mut found = self.lookup_in_namespace(NamespaceId::GLOBAL, plain, Filter::All)?;
        // The overloads that C++ adds are not meant, and may be what calls the built-in.
        let is_c = |declared: &Declared| matches!(declared.entity, Entity::Function(id) if self.model[id].flags.is_extern_c);
        if found.list.iter().any(is_c) {
            found.list.retain(|declared| is_c(declared));
        }
        if !found
            .entity()
            .is_some_and(|entity| self.is_function(entity))
        {
            return error::unsupported(
                name.span,
                &format!("'{}' with {} argument(s)", name.symbol, arguments.len()),
            );
        }
        self.call_overloads(Overloads::new(found, plain), arguments, span)
    }

    /// Calls a function of `bits/builtins.h`.
    pub(in crate::sema) fn call_helper(
        &mut self,
        name: &str,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let symbol = Symbol::intern(name);
        let name = ast::Binding {
            symbol,
            position: 0,
            span,
        };
        self.call_library_builtin(name, symbol, arguments, span)
    }

    fn builtin(
        &mut self,
        builtin: Builtin,
        operands: &[(Expr<'a>, Type)],
        result: Type,
        span: Span,
    ) -> Result<Expr<'a>> {
        let operands = operands
            .iter()
            .map(|&(value, ty)| self.convert(value, ty))
            .collect::<Result<Vec<_>>>()?;
        Ok(self.prvalue(
            ExprKind::Builtin(builtin, self.slice(&operands)),
            result,
            span,
        ))
    }

    /// The families whose suffix gives the type, as in `popcountll` and `inff`.
    fn numeric_builtin(
        &mut self,
        meaning: Meaning,
        ty: Type,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let constant = |value| Ok(Some(self.prvalue(ExprKind::Float(value), ty, span)));
        let (builtin, result) = match (meaning, arguments) {
            (Meaning::Infinity, _) => return constant(Float::INFINITY),
            (Meaning::QuietNan, _) => return constant(Float::NAN),
            (Meaning::SignalingNan, _) => return constant(Float::snan(None)),
            (Meaning::PopulationCount | Meaning::Parity, [_]) => {
                (Builtin::PopulationCount, Type::INT)
            }
            (Meaning::CountLeadingZeros, [_]) => (Builtin::CountLeadingZeros, Type::INT),
            (Meaning::CountTrailingZeros, [_]) => (Builtin::CountTrailingZeros, Type::INT),
            (Meaning::FirstSet, &[value]) => return self.first_set_bit(value, ty, span).map(Some),
            (Meaning::ByteSwap, [_]) => (Builtin::ByteSwap, ty),
            (Meaning::SquareRoot, [_]) if matches!(ty, Type::FLOAT | Type::DOUBLE) => {
                (Builtin::SquareRoot, ty)
            }
            (Meaning::FloatAbsolute, [_]) => (Builtin::AbsoluteValue, ty),
            _ => return Ok(None),
        };
        let value = self.builtin(builtin, &[(arguments[0], ty)], result, span)?;
        if meaning != Meaning::Parity {
            return Ok(Some(value));
        }
        self.binary(
            ast::BinaryOperator::Arithmetic(ArithmeticOperator::And),
            value,
            self.integer(1, Type::INT, span),
            span,
        )
        .map(Some)
    }

    fn overflow_builtin(
        &mut self,
        operator: ArithmeticOperator,
        [left, right, result]: [Expr<'a>; 3],
        span: Span,
    ) -> Result<Expr<'a>> {
        let ty = self
            .model
            .pointee_of(result.ty)
            .filter(|&ty| self.model.is_integral(ty));
        let Some(kind) = ty.and_then(|ty| self.model.integer_kind(ty)) else {
            bail!(result.span, "the result must be a pointer to an integer")
        };
        if let Some(operand) = [left, right]
            .into_iter()
            .find(|operand| !self.is_whole_number(operand.ty))
        {
            bail!(
                operand.span,
                "an integer is needed here, not '{}'",
                self.show(operand.ty)
            );
        }
        for operand in [left, right] {
            let loaded = self.load(operand);
            let fits = self
                .known_integer(loaded)
                .is_some_and(|value| kind.wrap(value) == value);
            if !fits
                && !self
                    .model
                    .integer_kind(operand.ty)
                    .is_some_and(|source| self.holds_every_value(kind, source, operand))
            {
                let helper = format!("__minicpp_{}_overflow", operator.word());
                let operands = [self.promote(left), self.promote(right), result];
                return self.call_helper(&helper, &operands, span);
            }
        }
        self.builtin(
            Builtin::Overflows(operator),
            &[(left, kind.ty()), (right, kind.ty()), (result, result.ty)],
            Type::BOOL,
            span,
        )
    }

    fn variadic_builtin(
        &mut self,
        builtin: Builtin,
        lists: &[Expr<'a>],
        result: Type,
        span: Span,
    ) -> Result<Expr<'a>> {
        let operands: Vec<_> = lists
            .iter()
            .map(|&list| (list, self.model.decay(list.ty)))
            .collect();
        if let Some((list, _)) = operands.iter().find(|&&(_, ty)| {
            self.model
                .pointee_of(ty)
                .and_then(|record| self.model.class_of(record))
                .is_none()
        }) {
            bail!(
                list.span,
                "a 'va_list' is needed here, not '{}'",
                self.show(list.ty)
            );
        }
        self.builtin(builtin, &operands, result, span)
    }

    pub(super) fn variadic_argument(
        &mut self,
        list: &'a ast::Expression<'a>,
        ty: &'a ast::TypeId<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let (list, ty) = (self.operand(list)?, self.concrete_type(ty)?);
        self.require_known_types(&[list])?;
        self.require_complete(ty, span)?;
        self.variadic_builtin(Builtin::VaArg, &[list], ty.unqualified(), span)
    }

    pub(super) fn offset_of(
        &mut self,
        ty: &'a ast::TypeId<'a>,
        designator: &'a ast::Expression<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
        let ty = self.concrete_type(ty)?;
        let (offset, _) = self.designated_offset(ty, designator)?;
        Ok(self.integer(offset, Type::SIZE, span))
    }

    /// The offset and type of `a.b[1]` within `whole`.
    fn designated_offset(
        &mut self,
        whole: Type,
        designator: &'a ast::Expression<'a>,
    ) -> Result<(i128, Type)> {
        let span = designator.span;
        let ((mut offset, outer), name) = match designator.kind {
            ast::ExpressionKind::Name(name) => ((0, whole), name),
            ast::ExpressionKind::Member {
                object,
                is_arrow: false,
                name,
            } => (self.designated_offset(whole, object)?, name),
            ast::ExpressionKind::Subscript(array, &[index])
                if let (offset, ty) = self.designated_offset(whole, array)?
                    && let Some(element) = self.model.element_of(ty) =>
            {
                return Ok((
                    offset
                        + self.constant_integer(index)?.0
                            * i128::from(self.abi.size_of(&self.model, element)),
                    element,
                ));
            }
            _ => bail!(span, "'offsetof' needs a member's name"),
        };
        self.require_complete(outer, span)?;
        let Some(Entity::Field(field)) = self
            .lookup(Qualifier::Type(outer), self.binding_of(name), Filter::All)?
            .entity()
        else {
            return Err(self.undeclared(
                Qualifier::Type(outer),
                self.binding_of(name),
                "data member",
            ));
        };
        let path = self.field_path(field);
        for step in self
            .static_path(outer, self.model[self.model[path[0]].class].ty, false, span)?
            .unwrap_or_default()
        {
            offset += i128::from(self.abi.base_offset(&self.model, step.derived, step.base));
        }
        Ok((
            offset
                + path
                    .iter()
                    .map(|&step| i128::from(self.abi.field_offset(&self.model, step)))
                    .sum::<i128>(),
            self.model[field].ty,
        ))
    }
}

/// Whether a name that nothing declares is meant for one of GCC's built-in functions.
pub(super) fn is_builtin_name(name: Symbol) -> bool {
    name.as_bytes().starts_with(b"__builtin_") || builtins::by_identifier(name.as_str()).is_some()
}

fn operand_type(operand: Operand) -> Type {
    match operand {
        Operand::Float => Type::FLOAT,
        Operand::Double => Type::DOUBLE,
        Operand::LongDouble => Type::LONG_DOUBLE,
        Operand::Quad => Type::QUAD,
        Operand::Short => IntegerKind::UnsignedShort.ty(),
        Operand::Int => Type::UNSIGNED,
        Operand::Long | Operand::LongLong => Type::SIZE,
    }
}
