//! The grammar's longer actions. They build tree nodes and change nothing else.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::ast::*;
use super::operator::binary_operator;
use super::{NESTING_LIMIT, Parser, Result, error, split};
use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::source::{Span, Symbol};

impl<'a> Parser<'a> {
    pub(super) fn keep<T>(self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    pub(super) fn slice<T: Copy>(self, items: &[T]) -> &'a [T] {
        if items.is_empty() {
            &[]
        } else {
            self.arena.alloc_slice_copy(items)
        }
    }

    /// The source text of the tokens `start..end`.
    pub(super) fn span(self, start: u32, end: u32) -> Span {
        let first = self.tokens[start].span;
        if end > start + 1 {
            first.to(self.tokens[end - 1].span)
        } else {
            first
        }
    }

    pub(super) fn binding(self, at: u32) -> Binding {
        Binding {
            symbol: self.tokens[at].symbol,
            position: at,
            span: self.tokens[at].span,
        }
    }

    pub(super) fn declaration(
        self,
        start: u32,
        kind: DeclarationKind<'a>,
        end: u32,
    ) -> &'a Declaration<'a> {
        self.keep(Declaration {
            kind,
            span: self.span(start, end),
        })
    }

    pub(super) fn linkage(
        self,
        language: u32,
        has_braces: bool,
        body: TokenRange,
    ) -> Result<DeclarationKind<'a>> {
        let token = self.tokens[language];
        let is_c = match token.symbol.as_bytes() {
            b"\"C\"" => true,
            b"\"C++\"" => false,
            _ => {
                return Err(
                    Diagnostic::error(token.span, "a linkage must be \"C\" or \"C++\"").into(),
                );
            }
        };
        let body = self.declarations(has_braces, body);
        Ok(DeclarationKind::Linkage {
            is_c,
            has_braces,
            body,
        })
    }

    pub(super) fn declarations(self, has_braces: bool, tokens: TokenRange) -> &'a Declarations<'a> {
        if has_braces {
            self.defer(tokens)
        } else {
            self.sequence_of_one(tokens)
        }
    }

    /// Parameters with nothing after them.
    pub(super) fn plain_suffix(self, parameters: TokenRange) -> FunctionSuffix<'a> {
        FunctionSuffix {
            parameters: self.defer(parameters),
            qualifiers: CvQualifiers::default(),
            reference: None,
            exceptions: ExceptionSpecification::Unspecified,
            trailing_return: None,
        }
    }

    /// A sequence that needs no splitting.
    fn sequence_of_one<T>(self, tokens: TokenRange) -> &'a Deferred<'a, [Deferred<'a, T>]> {
        self.keep(Deferred {
            tokens,
            parsed: OnceCell::from(self.defer_each(&[tokens])),
        })
    }

    pub(super) fn no_specifiers(self, at: u32) -> &'a Specifiers<'a> {
        self.keep(Specifiers {
            span: self.tokens[at].span,
            ..Specifiers::default()
        })
    }

    pub(super) fn unnamed(self, start: u32, end: u32) -> InitDeclarator<'a> {
        uninitialised(Declarator {
            span: self.span(start, end),
            ..Declarator::default()
        })
    }

    pub(super) fn named(self, declarator: Declarator<'a>) -> Result<&'a mut InitDeclarator<'a>> {
        if declarator.name.is_none() {
            return Err(
                Diagnostic::error(declarator.span, "expected a name in this declaration").into(),
            );
        }
        Ok(self.arena.alloc(uninitialised(declarator)))
    }

    pub(super) fn structured_binding(
        self,
        start: u32,
        reference: Option<ReferenceKind>,
        names: &[Binding],
        end: u32,
    ) -> &'a mut InitDeclarator<'a> {
        let mut binding = InitDeclarator {
            bindings: self.slice(names),
            ..self.unnamed(start, end)
        };
        binding.declarator.operators = match reference {
            None => &[],
            Some(ReferenceKind::LValue) => &[DeclaratorOperator::LValueReference],
            Some(ReferenceKind::RValue) => &[DeclaratorOperator::RValueReference],
        };
        self.arena.alloc(binding)
    }

    /// Puts an operator around a declarator. The outermost operator is the first to apply to the type.
    pub(super) fn derive(
        self,
        start: u32,
        inner: Option<Declarator<'a>>,
        operator: DeclaratorOperator<'a>,
        end: u32,
    ) -> Result<Declarator<'a>> {
        let (inner, span) = (inner.unwrap_or_default(), self.span(start, end));
        let count = inner.operators.len();
        if count >= NESTING_LIMIT as usize {
            return Err(error::too_deep(span));
        }
        let is_reference = |operator: &DeclaratorOperator| {
            matches!(
                operator,
                DeclaratorOperator::LValueReference | DeclaratorOperator::RValueReference
            )
        };
        if is_reference(&operator) && inner.operators.first().is_some_and(is_reference) {
            return Err(Diagnostic::error(span, "there are no references to references").into());
        }
        let operators = self.arena.alloc_slice_fill_copy(count + 1, operator);
        operators[1..].copy_from_slice(inner.operators);
        Ok(Declarator {
            operators,
            span,
            ..inner
        })
    }

    pub(super) fn type_id(
        self,
        start: u32,
        specifiers: &'a Specifiers<'a>,
        declarator: Option<Declarator<'a>>,
        end: u32,
    ) -> Result<&'a TypeId<'a>> {
        if specifiers.ty.is_none() {
            return Err(Diagnostic::error(specifiers.span, "expected a type").into());
        }
        let Specifiers {
            is_typedef,
            is_static,
            is_extern,
            is_mutable,
            is_inline,
            is_virtual,
            is_friend,
            is_constexpr,
            ..
        } = *specifiers;
        if is_typedef
            || is_static
            || is_extern
            || is_mutable
            || is_inline
            || is_virtual
            || is_friend
            || is_constexpr
        {
            return Err(Diagnostic::error(
                specifiers.span,
                "only a type, with 'const' or 'volatile', can stand here",
            )
            .into());
        }
        let span = self.span(start, end);
        let declarator = declarator.unwrap_or(Declarator {
            span,
            ..Declarator::default()
        });
        Ok(self.keep(TypeId {
            specifiers,
            declarator,
            span,
        }))
    }

    pub(super) fn parameters(
        self,
        list: &[Parameter<'a>],
        is_variadic: bool,
    ) -> &'a Parameters<'a> {
        self.keep(Parameters {
            list: self.slice(list),
            is_variadic,
        })
    }

    pub(super) fn value_parameter(self, parameter: Parameter<'a>) -> &'a TemplateParameter<'a> {
        let Parameter {
            specifiers,
            declarator,
            default,
            span,
            ..
        } = parameter;
        let name = declarator.name.map(|name| self.binding(name.position));
        let concept = specifiers
            .constraint
            .filter(|_| declarator.operators.is_empty());
        self.keep(TemplateParameter {
            name,
            is_pack: declarator.is_pack,
            kind: TemplateParameterKind::Value(specifiers, declarator),
            constraint: concept
                .zip(name)
                .map(|(concept, name)| self.value_constraint(concept, name, declarator.is_pack)),
            default: default.map(|default| self.defer(default.tokens)),
            span,
        })
    }

    pub(super) fn substatement(self, tokens: TokenRange) -> &'a Block<'a> {
        if self.kind(tokens.start) == TokenKind::LeftBrace {
            self.defer(TokenRange {
                start: tokens.start + 1,
                end: self.tokens.mate(tokens.start),
            })
        } else if split::label_end(self.tokens, tokens.start).is_some() {
            self.defer(tokens)
        } else {
            // Splitting it again would walk the rest of an `else if` chain once for each link.
            self.sequence_of_one(tokens)
        }
    }

    pub(super) fn expression(
        self,
        start: u32,
        kind: ExpressionKind<'a>,
        end: u32,
    ) -> &'a Expression<'a> {
        self.keep(Expression {
            kind,
            span: self.span(start, end),
        })
    }

    pub(super) fn binary(
        self,
        left: &'a Expression<'a>,
        at: u32,
        right: &'a Expression<'a>,
    ) -> &'a Expression<'a> {
        let (operator, _) =
            binary_operator(self.tokens, at).expect("the grammar matched an operator");
        self.keep(Expression {
            kind: ExpressionKind::Binary(operator, left, right),
            span: left.span.to(right.span),
        })
    }

    pub(super) fn literal(self, start: u32, end: u32) -> ExpressionKind<'a> {
        let token = self.tokens[start];
        match token.kind {
            TokenKind::Number => ExpressionKind::Number(token.symbol),
            TokenKind::Character => ExpressionKind::Character(token.symbol),
            TokenKind::True => ExpressionKind::Bool(true),
            TokenKind::False => ExpressionKind::Bool(false),
            TokenKind::Nullptr => ExpressionKind::Nullptr,
            TokenKind::GnuNull => ExpressionKind::Number(Symbol::intern("0L")),
            _ => {
                let spellings: SmallVec<[Symbol; 4]> =
                    (start..end).map(|at| self.tokens[at].symbol).collect();
                ExpressionKind::Strings(self.slice(&spellings))
            }
        }
    }
}

fn uninitialised(declarator: Declarator) -> InitDeclarator {
    InitDeclarator {
        declarator,
        bindings: &[],
        is_override: false,
        is_final: false,
        attributes: &[],
        constraint: None,
        bit_width: None,
        initializer: Initializer::None,
    }
}
