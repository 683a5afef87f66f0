//! The syntax that an earlier `-std` lacks. As in g++, some of it is refused, and the rest is taken with a warning.

use crate::diagnostic::Diagnostic;
use crate::lex::TokenKind;
use crate::sema::Sema;
use crate::sema::declaration::suffix_of;
use crate::sema::error::Result;
use crate::source::{Span, known};
use crate::syntax::ast;

/// Something that a standard added to the language.
struct Feature {
    year: u32,
    name: &'static str,
    treatment: Treatment,
}

#[derive(Clone, Copy)]
enum Treatment {
    Refused,
    Warned,
    WarnedIfPedantic,
}

fn refused(year: u32, name: &'static str) -> Option<Feature> {
    Some(Feature {
        year,
        name,
        treatment: Treatment::Refused,
    })
}

fn extension(year: u32, name: &'static str) -> Option<Feature> {
    Some(Feature {
        year,
        name,
        treatment: Treatment::Warned,
    })
}

fn pedantic(year: u32, name: &'static str) -> Option<Feature> {
    Some(Feature {
        year,
        name,
        treatment: Treatment::WarnedIfPedantic,
    })
}

/// A part of the tree that may be written with later syntax. Only its own form counts, and not that of its parts.
#[derive(Clone, Copy)]
pub(super) enum Construct<'c, 'a> {
    Declaration(&'c ast::Declaration<'a>),
    Declarator(&'c ast::Specifiers<'a>, &'c ast::InitDeclarator<'a>),
    TemplateParameter(&'c ast::TemplateParameter<'a>),
    Statement(&'c ast::Statement<'a>),
    Expression(&'c ast::Expression<'a>),
}

impl<'a> Sema<'a> {
    #[inline]
    pub(super) fn check_edition(&mut self, construct: Construct<'_, 'a>, span: Span) -> Result<()> {
        if !self.options.is_before(2023) || self.is_on_demand(span) || self.is_instantiated() {
            return Ok(());
        }
        let feature = self.feature_of(construct);
        let Some(Feature {
            year,
            name,
            treatment,
        }) = feature.filter(|feature| self.options.is_before(feature.year))
        else {
            return Ok(());
        };
        let flag = match (treatment, year) {
            (Treatment::Refused, _) => return self.require_standard(year, span, name),
            (Treatment::WarnedIfPedantic, _) => "pedantic",
            (Treatment::Warned, 2011) => "c++11-extensions",
            (Treatment::Warned, 2014) => "c++14-extensions",
            (Treatment::Warned, 2017) => "c++17-extensions",
            (Treatment::Warned, 2020) => "c++20-extensions",
            (Treatment::Warned, _) => "c++23-extensions",
        };
        self.emit(later_syntax_warning(span, flag, name, year));
        Ok(())
    }

    fn feature_of(&self, construct: Construct<'_, 'a>) -> Option<Feature> {
        match construct {
            Construct::Declaration(declaration) => self.of_declaration(declaration),
            Construct::Declarator(specifiers, declarator) => {
                self.of_declarator(specifiers, declarator)
            }
            Construct::TemplateParameter(parameter) => of_template_parameter(parameter),
            Construct::Statement(statement) => of_statement(statement),
            Construct::Expression(expression) => self.of_expression(expression),
        }
    }

    fn of_declaration(&self, declaration: &ast::Declaration) -> Option<Feature> {
        use ast::DeclarationKind::{Alias, Empty, Namespace, Simple, StaticAssert};
        match declaration.kind {
            Alias(..) => refused(2011, "an alias with 'using'"),
            // In a class, one may follow the body of a function.
            Empty if self.declaring_class().is_none() => pedantic(2011, "an extra ';'"),
            Namespace {
                path: [_, _, ..], ..
            } => pedantic(2017, "a namespace's name with '::'"),
            StaticAssert(_, None) => pedantic(2017, "'static_assert' with no message"),
            Simple(
                &ast::Specifiers {
                    ty: Some(ast::TypeSpecifier::Enum(enumeration)),
                    ..
                },
                _,
            ) => {
                let last = enumeration.enumerators?.last()?;
                let after = last
                    .value
                    .map_or(last.name.position + 1, |value| value.tokens.end);
                pedantic(2011, "a comma after the last enumerator")
                    .filter(|_| self.tokens[after].kind == TokenKind::Comma)
            }
            _ => None,
        }
    }

    fn of_declarator(
        &self,
        specifiers: &ast::Specifiers<'a>,
        syntax: &ast::InitDeclarator<'a>,
    ) -> Option<Feature> {
        use ast::TypeSpecifier::{Auto, DecltypeAuto};
        let operators = syntax.declarator.operators;
        let identifier = syntax.declarator.name.map(|name| name.last.identifier);
        let is_rvalue_reference =
            |operator| matches!(operator, &ast::DeclaratorOperator::RValueReference);
        match (specifiers.ty, suffix_of(operators)) {
            _ if matches!(
                identifier,
                Some(ast::Identifier::Operator(known::THREE_WAY))
            ) =>
            {
                refused(2020, "'operator<=>'")
            }
            (Some(DecltypeAuto), _) => refused(2014, "'decltype(auto)'"),
            (Some(Auto), Some(suffix))
                if suffix.trailing_return.is_none() && self.options.is_before(2014) =>
            {
                refused(2014, "a deduced return type")
            }
            (Some(Auto), _) if self.options.is_before(2011) => refused(2011, "'auto' as a type"),
            _ if self.options.is_before(2011) && operators.iter().any(is_rvalue_reference) => {
                refused(2011, "an rvalue reference")
            }
            _ if !syntax.bindings.is_empty() => extension(2017, "a structured binding"),
            _ if specifiers.explicit_condition.is_some() => {
                extension(2020, "'explicit' with a condition")
            }
            (_, Some(suffix)) => self.of_function(specifiers, suffix, identifier),
            _ if specifiers.is_inline => extension(2017, "an inline variable"),
            _ if syntax.bit_width.is_some()
                && !matches!(syntax.initializer, ast::Initializer::None) =>
            {
                extension(2020, "an initialiser of a bit-field")
            }
            _ if self.declaring_class().is_some()
                && !specifiers.is_static
                && matches!(
                    syntax.initializer,
                    ast::Initializer::Copy(_) | ast::Initializer::Braced(_)
                ) =>
            {
                extension(2011, "a default member initialiser")
            }
            _ => None,
        }
    }

    fn of_function(
        &self,
        specifiers: &ast::Specifiers,
        suffix: &ast::FunctionSuffix<'a>,
        name: Option<ast::Identifier>,
    ) -> Option<Feature> {
        let parameters = suffix
            .parameters
            .parsed
            .get()
            .map_or(&[][..], |parameters| parameters.list);
        let has_rvalue_reference = |parameter: &ast::Parameter| {
            matches!(
                parameter.declarator.operators.last(),
                Some(ast::DeclaratorOperator::RValueReference)
            )
        };
        if self.options.is_before(2011) && parameters.iter().any(has_rvalue_reference) {
            refused(2011, "an rvalue reference")
        } else if self.parser.has_object_parameter(suffix) {
            extension(2023, "a 'this' parameter")
        } else if specifiers.is_static
            && matches!(name, Some(ast::Identifier::Operator(known::CALL)))
        {
            extension(2023, "a static 'operator()'")
        } else if parameters.iter().any(ast::Parameter::has_placeholder) {
            extension(2020, "an 'auto' parameter of a function")
        } else {
            None
        }
    }

    fn of_expression(&self, expression: &ast::Expression<'a>) -> Option<Feature> {
        use ast::ExpressionKind::{Binary, Designated, Fold, FunctionalCast, Lambda, Number};
        match expression.kind {
            Binary(ast::BinaryOperator::ThreeWay, ..) => refused(2020, "'<=>'"),
            FunctionalCast(
                ast::Specifiers {
                    ty: Some(ast::TypeSpecifier::Auto),
                    ..
                },
                _,
            ) => extension(2023, "a cast to 'auto'"),
            Designated(..) => pedantic(2020, "a designated initialiser"),
            Number(spelling) => of_number(spelling.as_bytes()),
            Fold { .. } => extension(2017, "a fold expression"),
            Lambda(lambda) => self.of_lambda(lambda),
            _ => None,
        }
    }

    fn of_lambda(&self, lambda: &ast::Lambda<'a>) -> Option<Feature> {
        let has_initializer = |capture: &ast::Capture| matches!(capture, ast::Capture::Variable(.., initializer) if !matches!(initializer, ast::Initializer::None));
        if self.options.is_before(2014) && self.parser.may_be_abbreviated(lambda.suffix) {
            refused(2014, "a generic lambda")
        } else if lambda.specifiers.is_static {
            extension(2023, "a static lambda")
        } else if !lambda.template_parameters.is_empty() {
            extension(2020, "a lambda with template parameters")
        } else if lambda.captures.iter().any(has_initializer) {
            extension(2014, "a capture with an initialiser")
        } else {
            extension(2011, "a lambda")
        }
    }
}

pub(super) fn later_syntax_warning(
    span: Span,
    flag: &'static str,
    name: &str,
    year: u32,
) -> Diagnostic {
    Diagnostic::warning(span, flag, format!("{name} needs -std=c++{}", year % 100))
}

fn of_number(spelling: &[u8]) -> Option<Feature> {
    match spelling {
        [b'0', b'b' | b'B', ..] => pedantic(2014, "a binary literal"),
        [b'0', b'x' | b'X', digits @ ..] => {
            let mut rest = digits
                .iter()
                .skip_while(|byte| byte.is_ascii_hexdigit() || b".'".contains(byte));
            pedantic(2017, "a hexadecimal floating literal")
                .filter(|_| matches!(rest.next(), Some(b'p' | b'P')))
        }
        _ => None,
    }
}

fn of_template_parameter(parameter: &ast::TemplateParameter) -> Option<Feature> {
    use ast::TypeSpecifier::{Auto, DecltypeAuto};
    match parameter.kind {
        ast::TemplateParameterKind::Value(
            ast::Specifiers {
                ty: Some(Auto | DecltypeAuto),
                ..
            },
            _,
        ) => refused(2017, "an 'auto' template parameter"),
        _ if parameter.is_pack => extension(2011, "a parameter pack"),
        _ => None,
    }
}

fn of_statement(statement: &ast::Statement) -> Option<Feature> {
    use ast::StatementKind::{If, IfConsteval, RangeFor, Switch};
    match statement.kind {
        IfConsteval { .. } => extension(2023, "'if consteval'"),
        If {
            is_constexpr: true, ..
        } => extension(2017, "'if constexpr'"),
        If { header, .. } | Switch(header, _) if header.init.is_some() => {
            extension(2017, "a statement before a condition")
        }
        RangeFor { init: Some(_), .. } => extension(2020, "a statement before a range"),
        RangeFor { .. } => extension(2011, "a range-for"),
        _ => None,
    }
}
