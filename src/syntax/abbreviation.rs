//! Writes out the syntax that `Concept T` and `auto` parameters stand for: [temp.param], [dcl.fct].

use std::cell::OnceCell;

use super::Parser;
use super::ast::*;
use crate::lex::TokenKind;
use crate::source::{Span, Symbol};

/// The name of the template parameter that the `auto` of a function parameter stands for.
pub fn invented_name(index: usize) -> Symbol {
    Symbol::intern(&format!("auto:{}", index + 1))
}

impl<'a> Parser<'a> {
    /// False if the parameters need not be parsed to know that none is `auto`.
    pub fn may_be_abbreviated(self, suffix: &FunctionSuffix) -> bool {
        let TokenRange { start, end } = suffix.parameters.tokens;
        (start..end).any(|at| self.kind(at) == TokenKind::Auto)
    }

    pub fn has_object_parameter(self, suffix: &FunctionSuffix) -> bool {
        self.kind(super::split::attributes_end(
            self.tokens,
            suffix.parameters.tokens.start,
        )) == TokenKind::This
            && !suffix.parameters.tokens.is_empty()
    }

    /// One template parameter for each `auto` among a function's parameters.
    pub fn invented_parameters(
        self,
        parameters: &[Parameter<'a>],
    ) -> Vec<&'a TemplateParameter<'a>> {
        let placeholders = parameters
            .iter()
            .enumerate()
            .filter(|(_, parameter)| parameter.has_placeholder());
        let invent = |(index, parameter): (usize, &Parameter<'a>)| {
            let name = Binding {
                symbol: invented_name(index),
                position: 0,
                span: parameter.span,
            };
            let concept = parameter.specifiers.constraint;
            self.keep(self.type_parameter(
                concept,
                parameter.declarator.is_pack,
                Some(name),
                parameter.span,
            ))
        };
        placeholders.map(invent).collect()
    }

    pub(super) fn type_parameter(
        self,
        concept: Option<&'a Name<'a>>,
        is_pack: bool,
        name: Option<Binding>,
        span: Span,
    ) -> TemplateParameter<'a> {
        // The constraint must be able to name its parameter.
        let unnamed = |concept: &Name| Binding {
            symbol: Symbol::intern(&format!("unnamed:{}", concept.position)),
            position: 0,
            span,
        };
        let name = name.or(concept.map(unnamed));
        let constraint = concept.zip(name).map(|(concept, name)| {
            self.declared_constraint(
                concept,
                Name::plain(Binding {
                    span: concept.span,
                    ..name
                }),
                is_pack,
            )
        });
        TemplateParameter {
            name,
            is_pack,
            kind: TemplateParameterKind::Type,
            constraint,
            default: None,
            span,
        }
    }

    /// `Concept<decltype(N)>` for `Concept auto N`.
    pub(super) fn value_constraint(
        self,
        concept: &'a Name<'a>,
        name: Binding,
        is_pack: bool,
    ) -> DeferredExpression<'a> {
        let mut subject = Name::plain(name);
        let value = self.keep(Expression {
            kind: ExpressionKind::Name(self.keep(subject)),
            span: name.span,
        });
        let tokens = TokenRange {
            start: name.position,
            end: name.position + 1,
        };
        subject.last.identifier = Identifier::Decltype(self.keep(Deferred {
            tokens,
            parsed: OnceCell::from(value),
        }));
        self.declared_constraint(concept, subject, is_pack)
    }

    /// `Concept<T, A>` for `Concept<A> T`, or `(Concept<T, A> && ...)` for a pack.
    fn declared_constraint(
        self,
        concept: &'a Name<'a>,
        subject: Name<'a>,
        is_pack: bool,
    ) -> DeferredExpression<'a> {
        let span = concept.span;
        let first = [TemplateArgument::Type(self.named_type(subject, span))];
        let arguments = self.slice(&[&first, concept.last.arguments.unwrap_or_default()].concat());
        let name = self.keep(Name {
            last: NamePart {
                arguments: Some(arguments),
                ..concept.last
            },
            ..*concept
        });
        let mut expression = self.keep(Expression {
            kind: ExpressionKind::Name(name),
            span,
        });
        if is_pack {
            let kind = ExpressionKind::Fold {
                operator: BinaryOperator::LogicalAnd,
                left: Some(expression),
                right: None,
            };
            expression = self.keep(Expression { kind, span });
        }
        let tokens = TokenRange {
            start: concept.position,
            end: concept.position + 1,
        };
        self.keep(Deferred {
            tokens,
            parsed: OnceCell::from(expression),
        })
    }

    fn named_type(self, name: Name<'a>, span: Span) -> &'a TypeId<'a> {
        let ty = Some(TypeSpecifier::Named(self.keep(name)));
        let specifiers = self.keep(Specifiers {
            ty,
            span,
            ..Specifiers::default()
        });
        self.keep(TypeId {
            specifiers,
            declarator: Declarator {
                span,
                ..Declarator::default()
            },
            span,
        })
    }
}
