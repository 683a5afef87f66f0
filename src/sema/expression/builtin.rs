//! The `__builtin_` functions of g++ that programs and the library use.

use rustc_apfloat::Float as _;

use crate::sema::*;

impl<'a> Sema<'a> {
    pub(super) fn call_builtin(
        &mut self,
        name: ast::Binding,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        let short = &name.symbol.as_str()["__builtin_".len()..];
        let arguments = arguments
            .iter()
            .map(|argument| self.settle(argument))
            .collect::<Result<Vec<_>>>()?;
        if let Some(value) = self.numeric_builtin(short, &arguments, span)? {
            return Ok(value);
        }
        match (short, &arguments[..]) {
            ("addressof", &[object]) => self.address_of(object, span),
            ("launder", &[pointer]) => Ok(self.load(pointer)),
            ("expect", &[value, _]) => self.convert(value, Type::LONG),
            ("is_checked", []) => {
                Ok(self.integer(self.options.is_checked.into(), Type::BOOL, span))
            }
            ("standard_year", []) => {
                Ok(self.integer(self.options.standard.into(), Type::INT, span))
            }
            ("is_constant_evaluated", []) => {
                self.builtin(Builtin::IsConstantEvaluated, &[], Type::BOOL, span)
            }
            ("constant_p", &[value]) => {
                let value = self.load(value);
                let is_constant = self.evaluate(value).is_ok();
                Ok(self.integer(is_constant.into(), Type::INT, span))
            }
            ("unreachable", []) => self.builtin(Builtin::Unreachable, &[], Type::VOID, span),
            ("trap", []) => self.builtin(Builtin::Trap, &[], Type::VOID, span),
            ("alloca", &[size]) => {
                let Some(body) = self.bodies.last_mut() else {
                    bail!(span, "'alloca' belongs in a function")
                };
                body.calls_alloca = true;
                let address = self.model.pointer_to(Type::VOID);
                self.builtin(Builtin::Alloca, &[(size, Type::SIZE)], address, span)
            }
            ("va_end" | "prefetch", &[first, ..]) => {
                self.cast(ast::CastKind::Static, Type::VOID, first, span)
            }
            ("va_start", &[list, ..])
                if self
                    .context
                    .function
                    .is_some_and(|function| self.model[function].signature.is_variadic) =>
            {
                self.variadic_builtin(Builtin::VaStart, &[list], Type::VOID, span)
            }
            ("va_start", _) => bail!(
                span,
                "'va_start' belongs in a function whose parameters end in '...'"
            ),
            ("va_copy", &[target, source]) => {
                self.variadic_builtin(Builtin::VaCopy, &[target, source], Type::VOID, span)
            }
            ("add_overflow", &[left, right, result]) => {
                self.overflow_builtin(ArithmeticOperator::Add, [left, right, result], span)
            }
            ("sub_overflow", &[left, right, result]) => {
                self.overflow_builtin(ArithmeticOperator::Subtract, [left, right, result], span)
            }
            ("mul_overflow", &[left, right, result]) => {
                self.overflow_builtin(ArithmeticOperator::Multiply, [left, right, result], span)
            }
            _ => self.call_library_builtin(name, Symbol::intern(short), &arguments, span),
        }
    }

    /// `__builtin_strlen` and its kin are the C library's functions, with no header needed.
    pub(in crate::sema) fn call_library_builtin(
        &mut self,
        name: ast::Binding,
        symbol: Symbol,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Expr<'a>> {
        self.force_library(symbol);
        let plain = ast::Binding {
            symbol,
            position: 0,
            ..name
        };
        let found = self.lookup_in_namespace(NamespaceId::GLOBAL, plain, Filter::All)?;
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
        name: &str,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<Option<Expr<'a>>> {
        let float_type = |family| {
            Some(match name.strip_prefix(family)? {
                "f" => Type::FLOAT,
                "" => Type::DOUBLE,
                "l" => Type::LONG_DOUBLE,
                _ => return None,
            })
        };
        let integer_type = |family| {
            Some(match name.strip_prefix(family)? {
                "16" => IntegerKind::UnsignedShort.ty(),
                "" | "32" => Type::UNSIGNED,
                "l" | "ll" | "64" => Type::SIZE,
                _ => return None,
            })
        };
        for (family, value) in [
            ("huge_val", Float::INFINITY),
            ("inf", Float::INFINITY),
            ("nan", Float::NAN),
            ("nans", Float::snan(None)),
        ] {
            if let Some(ty) = float_type(family) {
                return Ok(Some(self.prvalue(ExprKind::Float(value), ty, span)));
            }
        }
        let &[operand] = arguments else {
            return Ok(None);
        };
        let counts = [
            ("popcount", Builtin::PopulationCount),
            ("clz", Builtin::CountLeadingZeros),
            ("ctz", Builtin::CountTrailingZeros),
        ];
        let counting = counts
            .into_iter()
            .find_map(|(family, builtin)| Some((builtin, integer_type(family)?, Type::INT)));
        let swapping = integer_type("bswap").map(|ty| (Builtin::ByteSwap, ty, ty));
        let floating = [
            ("sqrt", Builtin::SquareRoot),
            ("fabs", Builtin::AbsoluteValue),
        ]
        .into_iter()
        .find_map(|(family, builtin)| {
            float_type(family)
                .filter(|&ty| ty != Type::LONG_DOUBLE)
                .map(|ty| (builtin, ty, ty))
        });
        if let Some(ty) = integer_type("parity") {
            let count =
                self.builtin(Builtin::PopulationCount, &[(operand, ty)], Type::INT, span)?;
            return self
                .binary(
                    ast::BinaryOperator::Arithmetic(ArithmeticOperator::And),
                    count,
                    self.integer(1, Type::INT, span),
                    span,
                )
                .map(Some);
        }
        counting
            .or(swapping)
            .or(floating)
            .map(|(builtin, ty, result)| self.builtin(builtin, &[(operand, ty)], result, span))
            .transpose()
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
                return error::unsupported(
                    operand.span,
                    "an overflow check whose operand may not fit the result's type",
                );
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
            ast::ExpressionKind::Subscript(array, index)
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
