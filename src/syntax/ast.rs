//! The syntax tree. It holds names, never what they mean, so one tree serves every instantiation of a template.
//!
//! How C++ parses depends on the declarations that came before. Every part that can see a new name is therefore
//! [`Deferred`]: it stays a token range until sema has declared what precedes it and asks for its tree.

use std::cell::OnceCell;

use crate::source::{Span, Symbol};

/// Token indices, `start..end`, without the brackets around them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenRange {
    pub start: u32,
    pub end: u32,
}

impl TokenRange {
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }
}

/// Tokens that are parsed as a `T` on first use.
#[derive(Debug)]
pub struct Deferred<'a, T: ?Sized> {
    pub tokens: TokenRange,
    pub parsed: OnceCell<&'a T>,
}

pub type DeferredExpression<'a> = &'a Deferred<'a, Expression<'a>>;
pub type DeferredType<'a> = &'a Deferred<'a, TypeId<'a>>;
/// A compound statement, or the sub-statement of an `if`, loop or `switch`, which is a scope too.
pub type Block<'a> = Deferred<'a, [Deferred<'a, Statement<'a>>]>;
/// The contents of a file, namespace, linkage block or class.
pub type Declarations<'a> = Deferred<'a, [Deferred<'a, Declaration<'a>>]>;

// ---------- Names ----------

/// `::a::b<c>::d`
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub has_typename: bool,
    /// Its last part follows the keyword `template`.
    pub has_template: bool,
    pub is_global: bool,
    pub qualifiers: &'a [NamePart<'a>],
    pub last: NamePart<'a>,
    /// The index of its first token. Lookup sees only what was declared before it, even in a late instantiation.
    pub position: u32,
    pub span: Span,
}

impl Name<'_> {
    pub fn plain(name: Binding) -> Self {
        Name {
            has_typename: false,
            has_template: false,
            is_global: false,
            qualifiers: &[],
            last: NamePart {
                identifier: Identifier::Simple(name.symbol),
                arguments: None,
            },
            position: name.position,
            span: name.span,
        }
    }

    pub fn is_qualified(&self) -> bool {
        self.is_global || !self.qualifiers.is_empty()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NamePart<'a> {
    pub identifier: Identifier<'a>,
    pub arguments: Option<&'a [TemplateArgument<'a>]>,
}

#[derive(Clone, Copy, Debug)]
pub enum Identifier<'a> {
    Simple(Symbol),
    /// Spelled without spaces: `operator<<`, `operatornew[]`, `operator""_km`.
    Operator(Symbol),
    /// `operator T`
    Conversion(&'a TypeId<'a>),
    /// `~T`
    Destructor(Symbol),
    /// `decltype(e)`, as a whole type or as the first qualifier.
    Decltype(DeferredExpression<'a>),
}

#[derive(Clone, Copy, Debug)]
pub enum TemplateArgument<'a> {
    /// Also the bare name of a template.
    Type(&'a TypeId<'a>),
    /// A pack expansion is an [`ExpressionKind::Expansion`].
    Expression(&'a Expression<'a>),
}

impl TemplateArgument<'_> {
    pub fn is_expansion(&self) -> bool {
        match self {
            Self::Type(ty) => ty.declarator.is_pack,
            Self::Expression(value) => matches!(value.kind, ExpressionKind::Expansion(_)),
        }
    }
}

/// A name being introduced, with the index of its token.
#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub symbol: Symbol,
    pub position: u32,
    pub span: Span,
}

// ---------- Types and declarators ----------

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CvQualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct TypeId<'a> {
    pub specifiers: &'a Specifiers<'a>,
    /// Has no name. `is_pack` marks the expansion `T...`.
    pub declarator: Declarator<'a>,
    pub span: Span,
}

impl TypeId<'_> {
    /// Whether an expression could stand anywhere in the type, as in `decltype(a)` or `Array<sizeof a>`.
    pub fn may_hold_expression(&self) -> bool {
        let in_argument = |argument: &TemplateArgument| match argument {
            TemplateArgument::Type(ty) => ty.may_hold_expression(),
            TemplateArgument::Expression(_) => true,
        };
        let in_part = |part: &NamePart| {
            matches!(part.identifier, Identifier::Decltype(_))
                || part.arguments.unwrap_or_default().iter().any(in_argument)
        };
        let in_specifiers = match self.specifiers.ty {
            Some(TypeSpecifier::Named(name)) => {
                name.qualifiers.iter().chain([&name.last]).any(in_part)
            }
            Some(TypeSpecifier::Typeof(_) | TypeSpecifier::Transform(..)) => true,
            _ => false,
        };
        let is_plain = |operator: &DeclaratorOperator| {
            use DeclaratorOperator::{LValueReference, Pointer, RValueReference};
            matches!(operator, Pointer(_) | LValueReference | RValueReference)
        };
        in_specifiers || !self.declarator.operators.iter().all(is_plain)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Specifiers<'a> {
    /// Absent for constructors, destructors, conversion functions and deduction guides.
    pub ty: Option<TypeSpecifier<'a>>,
    pub qualifiers: CvQualifiers,
    pub is_typedef: bool,
    pub is_static: bool,
    pub is_extern: bool,
    pub is_thread_local: bool,
    pub is_mutable: bool,
    pub is_inline: bool,
    pub is_virtual: bool,
    pub is_explicit: bool,
    pub is_friend: bool,
    /// Also set by `consteval`.
    pub is_constexpr: bool,
    pub is_consteval: bool,
    /// `_Complex`
    pub is_complex: bool,
    pub is_constinit: bool,
    /// The operand of `explicit(...)`, which leaves `is_explicit` unset.
    pub explicit_condition: Option<DeferredExpression<'a>>,
    /// The concept before `auto`.
    pub constraint: Option<&'a Name<'a>>,
    pub attributes: &'a [Attribute<'a>],
    pub span: Span,
}

impl Specifiers<'_> {
    pub fn defines_type(&self) -> bool {
        match self.ty {
            Some(TypeSpecifier::Class(class)) => class.body.is_some(),
            Some(TypeSpecifier::Enum(enumeration)) => enumeration.enumerators.is_some(),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum TypeSpecifier<'a> {
    Fundamental(Fundamental),
    Auto,
    DecltypeAuto,
    /// With or without `typename`. A class template without arguments asks for deduction.
    Named(&'a Name<'a>),
    Class(&'a ClassSpecifier<'a>),
    Enum(&'a EnumSpecifier<'a>),
    /// GNU `__typeof__`.
    Typeof(TypeOrExpression<'a>),
    /// An intrinsic such as `__underlying_type(E)`.
    Transform(Symbol, &'a TypeId<'a>),
}

/// A valid combination of type keywords, such as `long unsigned int`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fundamental {
    Void,
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    WChar,
    Char8,
    Char16,
    Char32,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    Float,
    Double,
    LongDouble,
    Float128,
}

/// The operand of the attribute `mode`.
#[derive(Clone, Copy, Debug)]
pub enum Mode {
    /// With its bits.
    Integer(u32),
    Float(Fundamental),
    Complex(Fundamental),
}

/// The attributes that change a program's meaning or its warnings; the parser drops the others.
#[derive(Clone, Copy, Debug)]
pub enum Attribute<'a> {
    /// `alignas` or `aligned`; with no operand, the largest alignment.
    Aligned(Option<TypeOrExpression<'a>>),
    Mode(Mode),
    VectorSize(&'a Expression<'a>),
    MayAlias,
    /// These two are what `layout` makes of Microsoft's `__declspec(empty_bases)` and `__interface`.
    EmptyBases,
    Interface,
    Packed,
    NoReturn,
    NoUniqueAddress,
    NoInline,
    AlwaysInline,
    GnuInline,
    Weak,
    /// `__attribute__((constructor))`
    RunsAtStart,
    /// `__attribute__((destructor))`
    RunsAtExit,
    Visibility(crate::model::Visibility),
    /// `init_priority(N)`, or the operand of `constructor(N)` or `destructor(N)`.
    Priority(&'a Expression<'a>),
    Section(Symbol),
    /// It makes an `Alias` a weak reference to its symbol.
    WeakReference,
    /// `abi_tag("one", "other")`
    AbiTags(&'a [Symbol]),
    /// `alias("symbol")`
    Alias(Symbol),
    /// `asm("symbol")` after a declarator.
    AsmLabel(Symbol),
    Advice(Advice),
}

/// An attribute that only asks for warnings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    NoDiscard,
    /// With its reason, if it gives one.
    Deprecated(Option<Symbol>),
    /// `format(printf, N, N + 1)`: the arguments of `...` must fit the format that comes before them.
    Printf,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeOrExpression<'a> {
    Type(&'a TypeId<'a>),
    Expression(&'a Expression<'a>),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Declarator<'a> {
    pub name: Option<&'a Name<'a>>,
    /// In the order that they apply to the specifiers' type: `*a[3]` is pointer, then array.
    pub operators: &'a [DeclaratorOperator<'a>],
    pub is_pack: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclaratorOperator<'a> {
    Pointer(CvQualifiers),
    LValueReference,
    RValueReference,
    /// `C::*`; the name is the class.
    MemberPointer(&'a Name<'a>, CvQualifiers),
    Array(Option<DeferredExpression<'a>>),
    Function(&'a FunctionSuffix<'a>),
}

#[derive(Debug)]
pub struct FunctionSuffix<'a> {
    pub parameters: &'a Deferred<'a, Parameters<'a>>,
    pub qualifiers: CvQualifiers,
    pub reference: Option<ReferenceKind>,
    pub exceptions: ExceptionSpecification<'a>,
    pub trailing_return: Option<DeferredType<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceKind {
    LValue,
    RValue,
}

#[derive(Clone, Copy, Debug)]
pub enum ExceptionSpecification<'a> {
    Unspecified,
    /// `noexcept` or `throw()`
    Noexcept,
    Conditional(DeferredExpression<'a>),
    /// `throw(A, B)`, which C++17 removed.
    Dynamic(&'a [&'a TypeId<'a>], Span),
}

#[derive(Debug)]
pub struct Parameters<'a> {
    pub list: &'a [Parameter<'a>],
    /// Ends in a C-style `...`.
    pub is_variadic: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    /// An explicit object parameter, written after `this`.
    pub is_object: bool,
    pub specifiers: &'a Specifiers<'a>,
    pub declarator: Declarator<'a>,
    pub default: Option<DeferredExpression<'a>>,
    pub span: Span,
}

impl Parameter<'_> {
    /// Whether its `auto` stands for a template parameter, and not for the trailing return type of a function.
    pub fn has_placeholder(&self) -> bool {
        let has_trailing_return = matches!(self.declarator.operators.first(), Some(DeclaratorOperator::Function(suffix)) if suffix.trailing_return.is_some());
        matches!(self.specifiers.ty, Some(TypeSpecifier::Auto)) && !has_trailing_return
    }
}

// ---------- Classes and enumerations ----------

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKey {
    Class,
    Struct,
    Union,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Public,
    Protected,
    Private,
}

/// A class definition or, without a body, `struct Name`.
#[derive(Debug)]
pub struct ClassSpecifier<'a> {
    pub key: ClassKey,
    pub name: Option<&'a Name<'a>>,
    pub is_final: bool,
    pub attributes: &'a [Attribute<'a>],
    pub bases: Option<&'a Deferred<'a, [BaseSpecifier<'a>]>>,
    pub body: Option<&'a Declarations<'a>>,
    /// From the key to the name.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct BaseSpecifier<'a> {
    pub name: &'a Name<'a>,
    pub access: Option<Access>,
    pub is_virtual: bool,
    pub is_pack: bool,
}

#[derive(Debug)]
pub struct EnumSpecifier<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub name: Option<&'a Name<'a>>,
    pub is_scoped: bool,
    pub underlying: Option<&'a Specifiers<'a>>,
    pub enumerators: Option<&'a [Enumerator<'a>]>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator<'a> {
    pub name: Binding,
    pub attributes: &'a [Attribute<'a>],
    pub value: Option<DeferredExpression<'a>>,
}

// ---------- Declarations ----------

#[derive(Debug)]
pub struct Declaration<'a> {
    pub kind: DeclarationKind<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum DeclarationKind<'a> {
    Empty,
    /// Variables, functions (a definition too), typedefs, classes and enumerations.
    Simple(&'a Specifiers<'a>, &'a [InitDeclarator<'a>]),
    /// `template <parameters> requires clause declaration`; with no parameters, an explicit specialisation.
    Template(
        &'a [Deferred<'a, TemplateParameter<'a>>],
        Option<DeferredExpression<'a>>,
        &'a Deferred<'a, Declaration<'a>>,
    ),
    Concept(Binding, DeferredExpression<'a>),
    /// `export`, with or without braces.
    Export(&'a Declarations<'a>),
    ExplicitInstantiation {
        is_extern: bool,
        declaration: &'a Declaration<'a>,
    },
    /// `namespace a::inline b { }`: each name, and whether `inline` precedes it. An unnamed namespace has none.
    Namespace {
        path: &'a [(Binding, bool)],
        is_inline: bool,
        attributes: &'a [Attribute<'a>],
        body: &'a Declarations<'a>,
    },
    NamespaceAlias(Binding, &'a Name<'a>),
    /// `extern "C"`, or `extern "C++"`, with or without braces.
    Linkage {
        is_c: bool,
        has_braces: bool,
        body: &'a Declarations<'a>,
    },
    UsingDirective(&'a Name<'a>),
    UsingEnum(&'a Name<'a>),
    /// Each name, and whether `...` follows it.
    Using(&'a [(&'a Name<'a>, bool)]),
    Alias(Binding, DeferredType<'a>),
    StaticAssert(&'a Expression<'a>, Option<&'a Expression<'a>>),
    Access(Access),
}

#[derive(Clone, Copy, Debug)]
pub struct InitDeclarator<'a> {
    pub declarator: Declarator<'a>,
    /// The names of a structured binding; empty otherwise.
    pub bindings: &'a [Binding],
    pub is_override: bool,
    pub is_final: bool,
    pub attributes: &'a [Attribute<'a>],
    /// A trailing requires-clause.
    pub constraint: Option<DeferredExpression<'a>>,
    pub bit_width: Option<DeferredExpression<'a>>,
    pub initializer: Initializer<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Initializer<'a> {
    None,
    /// `= e`, `= {...}`, and a pure virtual's `= 0`.
    Copy(DeferredExpression<'a>),
    /// `{...}`; the expression is the [`ExpressionKind::Braced`] list.
    Braced(DeferredExpression<'a>),
    Parenthesized(&'a Deferred<'a, [&'a Expression<'a>]>),
    Defaulted,
    Deleted,
    Body(&'a Deferred<'a, FunctionBody<'a>>),
}

#[derive(Debug)]
pub struct FunctionBody<'a> {
    pub initializers: &'a [MemberInitializer<'a>],
    pub block: &'a Block<'a>,
    /// Those of a function try block.
    pub handlers: &'a [Handler<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct MemberInitializer<'a> {
    pub name: &'a Name<'a>,
    pub arguments: Arguments<'a>,
    pub is_pack: bool,
}

#[derive(Debug)]
pub struct TemplateParameter<'a> {
    pub name: Option<Binding>,
    pub is_pack: bool,
    pub kind: TemplateParameterKind<'a>,
    /// For `Concept<A> T`, the expression `Concept<T, A>`.
    pub constraint: Option<DeferredExpression<'a>>,
    pub default: Option<&'a Deferred<'a, TemplateArgument<'a>>>,
    pub span: Span,
}

#[derive(Debug)]
pub enum TemplateParameterKind<'a> {
    Type,
    Value(&'a Specifiers<'a>, Declarator<'a>),
    Template(&'a [Deferred<'a, TemplateParameter<'a>>]),
}

// ---------- Statements ----------

#[derive(Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub span: Span,
}

/// A label is a statement of its own, which keeps a long run of `case`s flat.
#[derive(Debug)]
pub enum StatementKind<'a> {
    Empty,
    Expression(&'a Expression<'a>),
    Declaration(&'a Declaration<'a>),
    Block(&'a Block<'a>),
    If {
        is_constexpr: bool,
        header: Header<'a>,
        then: &'a Block<'a>,
        otherwise: Option<&'a Block<'a>>,
    },
    IfConsteval {
        is_negated: bool,
        then: &'a Block<'a>,
        otherwise: Option<&'a Block<'a>>,
    },
    Switch(Header<'a>, &'a Block<'a>),
    While(&'a Deferred<'a, Condition<'a>>, &'a Block<'a>),
    DoWhile(&'a Block<'a>, DeferredExpression<'a>),
    For {
        init: &'a Deferred<'a, Statement<'a>>,
        condition: Option<&'a Deferred<'a, Condition<'a>>>,
        step: Option<DeferredExpression<'a>>,
        body: &'a Block<'a>,
    },
    RangeFor {
        init: Option<&'a Deferred<'a, Statement<'a>>>,
        /// A [`Condition::Declaration`] with no initialiser.
        variable: &'a Deferred<'a, Condition<'a>>,
        range: DeferredExpression<'a>,
        body: &'a Block<'a>,
    },
    /// `case low:`, or GNU's `case low ... high:`.
    Case(&'a Expression<'a>, Option<&'a Expression<'a>>),
    Default,
    Label(Symbol),
    Goto(Symbol),
    /// `goto *address;`
    ComputedGoto(&'a Expression<'a>),
    /// `__label__ one, other;`
    LocalLabels(&'a [Binding]),
    Break,
    Continue,
    Return(Option<&'a Expression<'a>>),
    CoReturn(Option<&'a Expression<'a>>),
    Try(&'a Block<'a>, &'a [Handler<'a>]),
    Assembly(&'a Assembly<'a>),
}

/// GNU's `asm("text" : outputs : inputs : clobbers)`.
#[derive(Debug)]
pub struct Assembly<'a> {
    pub text: Symbol,
    /// The outputs, then the inputs.
    pub operands: &'a [AssemblyOperand<'a>],
    /// `asm goto`
    pub has_labels: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct AssemblyOperand<'a> {
    /// Such as `=a`, `+r,m` or `0`.
    pub constraint: Symbol,
    pub value: DeferredExpression<'a>,
}

impl AssemblyOperand<'_> {
    /// The constraint without its modifiers.
    pub fn letters(&self) -> &'static [u8] {
        self.constraint
            .as_str()
            .trim_start_matches(['=', '+', '&'])
            .as_bytes()
    }

    /// The output whose place an input shares, if its constraint is a digit.
    pub fn matched_output(&self) -> Option<usize> {
        self.constraint.as_str().parse().ok()
    }
}

/// What stands in the parentheses of an `if` or `switch`.
#[derive(Clone, Copy, Debug)]
pub struct Header<'a> {
    pub init: Option<&'a Deferred<'a, Statement<'a>>>,
    pub condition: &'a Deferred<'a, Condition<'a>>,
}

#[derive(Debug)]
pub enum Condition<'a> {
    Expression(&'a Expression<'a>),
    Declaration(&'a Specifiers<'a>, &'a InitDeclarator<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Handler<'a> {
    /// One parameter, or none and `is_variadic`.
    pub parameter: &'a Deferred<'a, Parameters<'a>>,
    pub block: &'a Block<'a>,
    pub span: Span,
}

// ---------- Expressions ----------

#[derive(Debug)]
pub struct Expression<'a> {
    pub kind: ExpressionKind<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExpressionKind<'a> {
    /// The spelling of a number; sema decodes literals.
    Number(Symbol),
    Character(Symbol),
    /// The spellings of adjacent string literals.
    Strings(&'a [Symbol]),
    Bool(bool),
    Nullptr,
    This,
    Name(&'a Name<'a>),
    Parenthesized(&'a Expression<'a>),
    Braced(&'a [&'a Expression<'a>]),
    /// `.name = value` in a braced list.
    /// The flag tells that braces follow with no `=`.
    Designated(Symbol, &'a Expression<'a>, bool),
    /// `pattern...`
    Expansion(&'a Expression<'a>),
    Unary(UnaryOperator, &'a Expression<'a>),
    Binary(BinaryOperator, &'a Expression<'a>, &'a Expression<'a>),
    /// GNU's `a ?: b` has no middle.
    Conditional(
        &'a Expression<'a>,
        Option<&'a Expression<'a>>,
        &'a Expression<'a>,
    ),
    Call(&'a Expression<'a>, &'a [&'a Expression<'a>]),
    Subscript(&'a Expression<'a>, &'a [&'a Expression<'a>]),
    Member {
        object: &'a Expression<'a>,
        is_arrow: bool,
        name: &'a Name<'a>,
    },
    Cast(CastKind, &'a TypeId<'a>, &'a Expression<'a>),
    /// `T(a, b)` or `T{a, b}`
    FunctionalCast(&'a Specifiers<'a>, Arguments<'a>),
    Sizeof(TypeOrExpression<'a>),
    SizeofPack(&'a Name<'a>),
    Alignof(TypeOrExpression<'a>),
    Typeid(TypeOrExpression<'a>),
    Noexcept(&'a Expression<'a>),
    New(&'a New<'a>),
    Delete {
        is_global: bool,
        is_array: bool,
        operand: &'a Expression<'a>,
    },
    Throw(Option<&'a Expression<'a>>),
    Yield(&'a Expression<'a>),
    Lambda(&'a Lambda<'a>),
    /// `requires (parameters) { requirements }`
    Requires(&'a FunctionSuffix<'a>, &'a Requirements<'a>),
    /// `(left op ... op right)`, with either side or both.
    Fold {
        operator: BinaryOperator,
        left: Option<&'a Expression<'a>>,
        right: Option<&'a Expression<'a>>,
    },
    /// An intrinsic over types, such as `__is_same(A, B)`.
    Trait(Symbol, &'a [&'a TypeId<'a>]),
    /// `__builtin_offsetof(T, a.b[1])`; the designator starts with a name.
    Offsetof(&'a TypeId<'a>, &'a Expression<'a>),
    /// `__builtin_va_arg(list, T)`
    VaArg(&'a Expression<'a>, &'a TypeId<'a>),
    /// `&&label`
    LabelAddress(Symbol),
    /// GNU's `({ statements })`.
    Statements(&'a Block<'a>),
}

#[derive(Clone, Copy, Debug)]
pub enum Arguments<'a> {
    Parenthesized(&'a [&'a Expression<'a>]),
    /// The [`ExpressionKind::Braced`] list.
    Braced(&'a Expression<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Not,
    Complement,
    Dereference,
    AddressOf,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
    Await,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Arithmetic(ArithmeticOperator),
    Comparison(ComparisonOperator),
    /// `<=>`
    ThreeWay,
    Assign,
    CompoundAssign(ArithmeticOperator),
    LogicalAnd,
    LogicalOr,
    Comma,
    /// `.*`
    DotStar,
    /// `->*`
    ArrowStar,
}

pub use crate::lex::operator::{ArithmeticOperator, ComparisonOperator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastKind {
    CStyle,
    Static,
    Dynamic,
    Const,
    Reinterpret,
    /// `__builtin_bit_cast(T, value)`
    Bits,
    /// `__builtin_convertvector(value, T)`
    Lanes,
}

impl CastKind {
    pub fn keyword(self) -> Option<&'static str> {
        match self {
            Self::CStyle => None,
            Self::Static => Some("static_cast"),
            Self::Dynamic => Some("dynamic_cast"),
            Self::Const => Some("const_cast"),
            Self::Reinterpret => Some("reinterpret_cast"),
            Self::Bits => Some("__builtin_bit_cast"),
            Self::Lanes => Some("__builtin_convertvector"),
        }
    }
}

#[derive(Debug)]
pub struct New<'a> {
    pub is_global: bool,
    pub placement: &'a [&'a Expression<'a>],
    /// For an array, the last operator holds the length, which need not be constant.
    pub ty: &'a TypeId<'a>,
    pub initializer: Option<Arguments<'a>>,
}

#[derive(Debug)]
pub struct Lambda<'a> {
    pub default_capture: Option<CaptureMode>,
    pub captures: &'a [Capture<'a>],
    pub template_parameters: &'a [Deferred<'a, TemplateParameter<'a>>],
    /// Empty parameters if none were written.
    pub suffix: &'a FunctionSuffix<'a>,
    /// Only `mutable`, `static`, `constexpr` and `consteval`.
    pub specifiers: &'a Specifiers<'a>,
    /// The requires-clause after the template parameters.
    pub head_constraint: Option<DeferredExpression<'a>>,
    pub trailing_constraint: Option<DeferredExpression<'a>>,
    /// Has only a block.
    pub body: &'a Deferred<'a, FunctionBody<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureMode {
    Copy,
    Reference,
}

#[derive(Clone, Copy, Debug)]
pub enum Capture<'a> {
    /// `this` is by reference, `*this` by copy.
    This(CaptureMode, Span),
    /// A pack is captured whole, so its `...` is dropped.
    Variable(CaptureMode, Binding, Initializer<'a>),
    /// `...name = pattern`
    Pack(CaptureMode, Binding, Initializer<'a>),
}

pub type Requirements<'a> = Deferred<'a, [Deferred<'a, Requirement<'a>>]>;

#[derive(Clone, Copy, Debug)]
pub enum Requirement<'a> {
    Simple(&'a Expression<'a>),
    Type(&'a TypeId<'a>),
    /// `{ expression } noexcept -> Concept;`
    Compound {
        expression: &'a Expression<'a>,
        is_noexcept: bool,
        constraint: Option<&'a Name<'a>>,
    },
    Nested(&'a Expression<'a>),
}
