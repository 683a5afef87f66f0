//! What goes into the grammar and what comes out.

use super::ast::*;
use crate::lex::TokenKind;
use crate::source::Symbol;

/// What a run of the grammar is to recognise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Declaration,
    TemplateParameter,
    Bases,
    Parameters,
    Type,
    FunctionBody,
    Statement,
    Condition,
    Expression,
    Arguments,
    Requirement,
}

/// The result for each [`Goal`].
pub enum Tree<'a> {
    Declaration(&'a Declaration<'a>),
    TemplateParameter(&'a TemplateParameter<'a>),
    Bases(&'a [BaseSpecifier<'a>]),
    Parameters(&'a Parameters<'a>),
    Type(&'a TypeId<'a>),
    FunctionBody(&'a FunctionBody<'a>),
    Statement(&'a Statement<'a>),
    Condition(&'a Condition<'a>),
    Expression(&'a Expression<'a>),
    Arguments(&'a [&'a Expression<'a>]),
    Requirement(&'a Requirement<'a>),
}

#[derive(Clone, Copy, Debug)]
pub enum Terminal<'a> {
    Start(Goal),
    End,
    /// A token that fits nowhere. No rule accepts it, so the grammar tells what it expected in its place.
    Unexpected,
    /// A token that stands for itself.
    Token(TokenKind),

    // Runs of tokens that the annotator has parsed.
    Name(&'a Name<'a>),
    /// `C::*`
    MemberPointer(&'a Name<'a>),
    /// A type's name, or the like, among the specifiers of a declaration.
    TypeSpecifier(TypeSpecifier<'a>),
    /// The concept before `auto`.
    PlaceholderConstraint(&'a Name<'a>),
    /// The concept that stands for `typename` in a template parameter.
    TypeConstraint(&'a Name<'a>),
    LambdaSpecifiers(&'a Specifiers<'a>),
    /// The type that starts a functional cast.
    CastType(&'a Specifiers<'a>),
    /// The `: type` of an enumeration.
    UnderlyingType(&'a Specifiers<'a>),
    Type(&'a TypeId<'a>),
    ParenthesizedType(&'a TypeId<'a>),
    Attributes(&'a [Attribute<'a>]),
    /// `op ...`, `... op` or `op ... op`
    Fold(BinaryOperator),
    Trait(Symbol),

    // Runs of tokens that wait until sema asks for them.
    Deferred(TokenRange),
    Bases(TokenRange),
    /// A function's body, with its member initialisers and handlers.
    Body(TokenRange),
    InitStatement(TokenRange),
    SubStatement(TokenRange),
    Parameters(TokenRange),
    Arguments(TokenRange),
    /// The operand of a `noexcept` specifier.
    Condition(TokenRange),
    /// The operand of `explicit`.
    ExplicitCondition(TokenRange),
    RequiresClause(TokenRange),
    Bound(TokenRange),
    /// A braced initialiser; the range includes the braces.
    Initializer(TokenRange),
    Declarations(TokenRange),
    Block(TokenRange),

    // Tokens that play a special part where they stand.
    /// `int`, `const`, `static` and the like, among the specifiers.
    SpecifierKeyword,
    /// One literal, or adjacent strings.
    Literal,
    LambdaStart,
    /// The `requires` that starts a nested requirement.
    NestedRequirement,
    /// The `...` of a C-style variadic function.
    Variadic,
    Final,
    Override,
    /// A whole `asm` statement but for its `;`, and whether it is only a barrier.
    Assembly(&'a crate::syntax::ast::Assembly<'a>),
    BitCast,
    ConvertVector,
    Offsetof,
    VaArg,
    GreaterEqual,
    GreaterGreater,
    GreaterGreaterEqual,
}
