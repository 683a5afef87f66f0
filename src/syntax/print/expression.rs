//! Prints expressions in prefix form.

use super::*;

impl<'a> Printer<'a, '_> {
    pub(super) fn expression(&mut self, expression: &Expression<'a>) {
        match expression.kind {
            ExpressionKind::Number(spelling) | ExpressionKind::Character(spelling) => {
                self.put(spelling)
            }
            ExpressionKind::Strings(pieces) => {
                self.separated(pieces, " ", |this, piece| this.put(piece))
            }
            ExpressionKind::Bool(value) => self.put(value),
            ExpressionKind::Nullptr => self.put("nullptr"),
            ExpressionKind::This => self.put("this"),
            ExpressionKind::Name(name) => self.name(name),
            ExpressionKind::Parenthesized(inner) => self.expression(inner),
            ExpressionKind::Braced(elements) => {
                self.put('{');
                self.separated(elements, ", ", |this, element| this.expression(element));
                self.put('}');
            }
            ExpressionKind::Expansion(pattern) => {
                self.expression(pattern);
                self.put("...");
            }
            _ => {
                self.put('(');
                self.operation(&expression.kind);
                self.put(')');
            }
        }
    }

    fn operation(&mut self, kind: &ExpressionKind<'a>) {
        match *kind {
            ExpressionKind::Designated(member, value, _) => {
                self.apply(format_args!(".{member} ="), [value])
            }
            ExpressionKind::Unary(operator, operand) => {
                self.apply(unary_spelling(operator), [operand])
            }
            ExpressionKind::Binary(operator, left, right) => {
                self.apply(binary_spelling(operator), [left, right])
            }
            ExpressionKind::Conditional(condition, then, otherwise) => {
                self.apply(
                    "?:",
                    [Some(condition), then, Some(otherwise)]
                        .into_iter()
                        .flatten(),
                );
            }
            ExpressionKind::Call(callee, arguments) => {
                self.apply("call", [&[callee], arguments].concat())
            }
            ExpressionKind::Subscript(array, indices) => {
                self.apply("[]", [&[array], indices].concat())
            }
            ExpressionKind::Yield(operand) => self.apply("co_yield", [operand]),
            ExpressionKind::Requires(suffix, requirements) => {
                self.put("requires ");
                self.parameters(suffix.parameters);
                self.indented(|this| {
                    this.deferred_lines(requirements, |this, list| {
                        list.iter().for_each(|requirement| {
                            this.deferred_lines(requirement, Self::requirement)
                        });
                    })
                });
            }
            ExpressionKind::Member {
                object,
                is_arrow,
                name,
            } => {
                self.apply(if is_arrow { "->" } else { "." }, [object]);
                self.put(' ');
                self.name(name);
            }
            ExpressionKind::Cast(CastKind::CStyle, ty, operand) => {
                self.apply_to_type("cast", ty, operand)
            }
            ExpressionKind::Cast(kind, ty, operand) => {
                self.apply_to_type(&(words(kind) + "_cast"), ty, operand)
            }
            ExpressionKind::FunctionalCast(specifiers, arguments) => {
                self.put("make [");
                self.base_type(specifiers);
                self.put("] ");
                self.arguments(arguments);
            }
            ExpressionKind::Sizeof(operand) => self.query("sizeof ", operand),
            ExpressionKind::Alignof(operand) => self.query("alignof ", operand),
            ExpressionKind::Typeid(operand) => self.query("typeid ", operand),
            ExpressionKind::SizeofPack(name) => {
                self.put("sizeof... ");
                self.name(name);
            }
            ExpressionKind::Noexcept(operand) => self.apply("noexcept", [operand]),
            ExpressionKind::New(new) => self.new_expression(new),
            ExpressionKind::Delete {
                is_global,
                is_array,
                operand,
            } => {
                self.put_if(is_global, "::");
                self.apply(if is_array { "delete[]" } else { "delete" }, [operand]);
            }
            ExpressionKind::Throw(operand) => self.apply("throw", operand),
            ExpressionKind::Lambda(lambda) => self.lambda(lambda),
            ExpressionKind::Fold {
                operator,
                left,
                right,
            } => {
                self.apply(format_args!("fold {}", binary_spelling(operator)), left);
                self.apply(" ...", right);
            }
            ExpressionKind::Trait(name, types) => {
                self.put(format_args!("{name} "));
                self.separated(types, " ", |this, ty| this.bracketed_type(ty));
            }
            ExpressionKind::Offsetof(ty, member) => self.apply_to_type("offsetof", ty, member),
            ExpressionKind::VaArg(list, ty) => self.apply_to_type("va_arg", ty, list),
            ExpressionKind::LabelAddress(label) => self.put(format_args!("&& {label}")),
            ExpressionKind::Statements(block) => {
                self.put("statements");
                self.indented_block(block);
            }
            _ => unreachable!("`expression` prints the kinds that need no parentheses"),
        }
    }

    fn requirement(&mut self, requirement: &Requirement<'a>) {
        self.line("");
        match *requirement {
            Requirement::Simple(expression) => self.expression(expression),
            Requirement::Type(ty) => self.bracketed_type(ty),
            Requirement::Nested(constraint) => self.apply("requires", [constraint]),
            Requirement::Compound {
                expression,
                is_noexcept,
                constraint,
            } => {
                self.expression(expression);
                self.put_if(is_noexcept, " noexcept");
                self.put_if(constraint.is_some(), " giving ");
                constraint
                    .into_iter()
                    .for_each(|concept| self.name(concept));
            }
        }
    }

    pub(super) fn requires_clause(&mut self, clause: Option<DeferredExpression<'a>>) {
        if let Some(clause) = clause {
            self.put(" requires ");
            self.deferred(clause, Self::expression);
        }
    }

    fn apply(
        &mut self,
        operator: impl std::fmt::Display,
        operands: impl IntoIterator<Item = &'a Expression<'a>>,
    ) {
        self.put(operator);
        self.operands(operands);
    }

    pub(super) fn operands(&mut self, operands: impl IntoIterator<Item = &'a Expression<'a>>) {
        for operand in operands {
            self.put(' ');
            self.expression(operand);
        }
    }

    fn apply_to_type(&mut self, operator: &str, ty: &TypeId<'a>, operand: &'a Expression<'a>) {
        self.put(format_args!("{operator} "));
        self.bracketed_type(ty);
        self.operands([operand]);
    }

    fn query(&mut self, operator: &str, operand: TypeOrExpression<'a>) {
        self.put(operator);
        self.type_or_expression(operand);
    }

    pub(super) fn arguments(&mut self, arguments: Arguments<'a>) {
        match arguments {
            Arguments::Parenthesized(list) => {
                self.put('(');
                self.separated(list, ", ", |this, argument| this.expression(argument));
                self.put(')');
            }
            Arguments::Braced(list) => self.expression(list),
        }
    }

    fn new_expression(&mut self, new: &New<'a>) {
        self.put(if new.is_global { "::new " } else { "new " });
        self.bracketed_type(new.ty);
        if !new.placement.is_empty() {
            self.put(" at ");
            self.arguments(Arguments::Parenthesized(new.placement));
        }
        if let Some(arguments) = new.initializer {
            self.put(" from ");
            self.arguments(arguments);
        }
    }

    fn lambda(&mut self, lambda: &Lambda<'a>) {
        self.put("lambda [");
        if let Some(mode) = lambda.default_capture {
            self.put(if mode == CaptureMode::Copy { "=" } else { "&" });
            self.put_if(!lambda.captures.is_empty(), ", ");
        }
        self.separated(lambda.captures, ", ", |this, capture| match *capture {
            Capture::This(mode, _) => this.put(if mode == CaptureMode::Copy {
                "*this"
            } else {
                "this"
            }),
            Capture::Variable(mode, name, initializer) | Capture::Pack(mode, name, initializer) => {
                this.put_if(matches!(capture, Capture::Pack(..)), "pack of ");
                this.put_if(mode == CaptureMode::Reference, "&");
                this.put(name.symbol);
                this.initializer(initializer);
            }
        });
        self.put("] ");
        self.storage(lambda.specifiers);
        self.function_suffix(lambda.suffix);
        self.requires_clause(lambda.head_constraint);
        self.requires_clause(lambda.trailing_constraint);
        self.initializer(Initializer::Body(lambda.body));
    }
}

fn unary_spelling(operator: UnaryOperator) -> &'static str {
    match operator {
        UnaryOperator::Plus => "+",
        UnaryOperator::Minus => "-",
        UnaryOperator::Not => "!",
        UnaryOperator::Complement => "~",
        UnaryOperator::Dereference => "*",
        UnaryOperator::AddressOf => "&",
        UnaryOperator::PreIncrement => "++",
        UnaryOperator::PreDecrement => "--",
        UnaryOperator::PostIncrement => "post++",
        UnaryOperator::PostDecrement => "post--",
        UnaryOperator::Await => "co_await",
    }
}

fn binary_spelling(operator: BinaryOperator) -> String {
    let spelling = match operator {
        BinaryOperator::CompoundAssign(operator) => return format!("{}=", operator.spelling()),
        BinaryOperator::Arithmetic(operator) => operator.spelling(),
        BinaryOperator::Comparison(operator) => operator.spelling(),
        BinaryOperator::ThreeWay => "<=>",
        BinaryOperator::Assign => "=",
        BinaryOperator::LogicalAnd => "&&",
        BinaryOperator::LogicalOr => "||",
        BinaryOperator::Comma => ",",
        BinaryOperator::DotStar => ".*",
        BinaryOperator::ArrowStar => "->*",
    };
    spelling.into()
}
