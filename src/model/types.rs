//! Interned types: two types are the same exactly when their [`Type`] values are equal.

use rustc_hash::FxHashMap;

use super::{ClassId, EnumId, FunctionId, Member, Model, Parent, TemplateId, TermId, VariableId};
use crate::source::Symbol;

/// An index into the type table, with the cv-qualifiers in its two low bits.
/// An array carries its elements' qualifiers; references and functions have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Type(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers(u8);

impl Qualifiers {
    pub const NONE: Self = Self(0);
    pub const CONST: Self = Self(1);
    pub const VOLATILE: Self = Self(2);

    pub fn new(is_const: bool, is_volatile: bool) -> Self {
        Self(u8::from(is_const) | u8::from(is_volatile) << 1)
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind<'a> {
    Void,
    Nullptr,
    Integer(IntegerKind),
    Float(FloatKind),
    /// GNU's `vector_size`, with the number of its lanes. As in an array, the lane is unqualified here.
    Vector(Type, u32),
    /// GNU's `_Complex`.
    Complex(Type),
    Pointer(Type),
    LValueReference(Type),
    RValueReference(Type),
    /// The element is unqualified here; [`Model::element_of`] qualifies it.
    Array(Type, Option<u64>),
    /// Its length is in a hidden local `size_t`, declared just before the array.
    VariableArray(Type, VariableId),
    Function(&'a Signature<'a>),
    MemberPointer {
        class: Type,
        member: Type,
    },
    Class(ClassId),
    Enum(EnumId),
    /// Stands in a template as it is written, never in a finished body.
    Dependent(Dependent<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dependent<'a> {
    Parameter(TemplateParameter),
    /// `auto`, until it is deduced.
    Auto,
    DecltypeAuto,
    /// `vector<T>`; the template is a [`TemplateArgument::Template`] or a parameter.
    Specialization(&'a TemplateArgument<'a>, &'a [TemplateArgument<'a>]),
    /// A template without arguments: a template argument, or a request to deduce them.
    TemplateName(&'a TemplateArgument<'a>),
    /// A class or enumeration that is declared inside a template.
    Class(ClassId),
    Enum(EnumId),
    /// `typename T::name` or `typename T::template name<arguments>`
    Member(Type, Symbol, Option<&'a [TemplateArgument<'a>]>),
    /// `T[N]`
    Array(Type, &'a TemplateArgument<'a>),
    /// `T...`
    Expansion(Type),
    /// `decltype(a + b)`. A plain name or member gives its declared type, whatever its value category.
    Decltype {
        operand: TermId,
        is_name: bool,
    },
    /// An intrinsic such as `__underlying_type(T)`.
    Transform(Symbol, Type),
    /// The type of an expression such as `a + b`, which only the template's arguments can tell.
    Unknown,
}

/// A template's parameter by position. `depth` counts the enclosing parameter lists that have no arguments yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemplateParameter {
    pub depth: u16,
    pub index: u16,
    pub is_pack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateArgument<'a> {
    Type(Type),
    /// Also an enumerator, and a null pointer (0) of any pointer type.
    Integer(Type, i128),
    /// A pointer or reference, as the type says.
    Variable(Type, VariableId),
    Function(Type, FunctionId),
    Member(Type, Member),
    /// A value of floating or class type, as the term that spells it.
    Constant(Type, TermId),
    Template(TemplateId),
    Pack(&'a [TemplateArgument<'a>]),
    /// In a pattern: a value or template parameter.
    Parameter(TemplateParameter),
    /// In a pattern: `N...`
    Expansion(&'a TemplateArgument<'a>),
    /// In a pattern: a value such as `N + 1`.
    Expression(TermId),
}

impl TemplateArgument<'_> {
    /// The type of a value that is known.
    pub fn value_type(self) -> Option<Type> {
        match self {
            Self::Integer(ty, _)
            | Self::Variable(ty, _)
            | Self::Function(ty, _)
            | Self::Member(ty, _)
            | Self::Constant(ty, _) => Some(ty),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature<'a> {
    pub result: Type,
    /// Decayed and unqualified, without `this`.
    pub parameters: &'a [Type],
    pub is_variadic: bool,
    /// Those of `*this`.
    pub qualifiers: Qualifiers,
    pub reference: RefQualifier,
    pub is_noexcept: bool,
    /// In a pattern: the `B` of `noexcept(B)`.
    pub noexcept_condition: Option<&'a TemplateArgument<'a>>,
}

impl<'a> Signature<'a> {
    pub fn new(result: Type, parameters: &'a [Type]) -> Self {
        Self {
            result,
            parameters,
            is_variadic: false,
            qualifiers: Qualifiers::NONE,
            reference: RefQualifier::None,
            is_noexcept: false,
            noexcept_condition: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RefQualifier {
    None,
    LValue,
    RValue,
}

/// From `Int` on, in order of rank, each signed type before its unsigned one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum IntegerKind {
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
    /// `long` on Windows, for `layout --abi msvc`.
    Long32,
    UnsignedLong32,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
}

impl IntegerKind {
    #[rustfmt::skip]
    pub const ALL: [Self; 20] = [
        Self::Bool, Self::Char, Self::SignedChar, Self::UnsignedChar, Self::WChar, Self::Char8, Self::Char16, Self::Char32,
        Self::Short, Self::UnsignedShort, Self::Int, Self::UnsignedInt, Self::Long32, Self::UnsignedLong32,
        Self::Long, Self::UnsignedLong, Self::LongLong, Self::UnsignedLongLong, Self::Int128, Self::UnsignedInt128,
    ];

    /// The width of its storage.
    pub fn bits(self) -> u32 {
        use IntegerKind::*;
        match self {
            Bool | Char | SignedChar | UnsignedChar | Char8 => 8,
            Char16 | Short | UnsignedShort => 16,
            WChar | Char32 | Int | UnsignedInt | Long32 | UnsignedLong32 => 32,
            Long | UnsignedLong | LongLong | UnsignedLongLong => 64,
            Int128 | UnsignedInt128 => 128,
        }
    }

    pub fn is_signed(self) -> bool {
        use IntegerKind::*;
        matches!(
            self,
            Char | SignedChar | WChar | Short | Int | Long32 | Long | LongLong | Int128
        )
    }

    /// Converts a value to this type. An `unsigned __int128` keeps its bits, so it may read as negative.
    pub fn wrap(self, value: i128) -> i128 {
        let unused = 128 - self.bits();
        match self {
            Self::Bool => i128::from(value != 0),
            _ if self.is_signed() => value << unused >> unused,
            _ => ((value as u128) << unused >> unused) as i128,
        }
    }

    pub const fn ty(self) -> Type {
        Type::at(2 + FloatKind::ALL.len() as u32 + self as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatKind {
    Float,
    Double,
    LongDouble,
    /// `__float128`
    Quad,
}

impl FloatKind {
    pub const ALL: [Self; 4] = [Self::Float, Self::Double, Self::LongDouble, Self::Quad];

    pub const fn ty(self) -> Type {
        Type::at(2 + self as u32)
    }
}

impl Type {
    pub const VOID: Self = Self::at(0);
    pub const NULLPTR: Self = Self::at(1);
    pub const FLOAT: Self = FloatKind::Float.ty();
    pub const DOUBLE: Self = FloatKind::Double.ty();
    pub const LONG_DOUBLE: Self = FloatKind::LongDouble.ty();
    pub const QUAD: Self = FloatKind::Quad.ty();
    pub const BOOL: Self = IntegerKind::Bool.ty();
    pub const CHAR: Self = IntegerKind::Char.ty();
    pub const INT: Self = IntegerKind::Int.ty();
    pub const UNSIGNED: Self = IntegerKind::UnsignedInt.ty();
    /// Also `ptrdiff_t`.
    pub const LONG: Self = IntegerKind::Long.ty();
    pub const SIZE: Self = IntegerKind::UnsignedLong.ty();

    const fn at(index: u32) -> Self {
        Self(index << 2)
    }

    fn index(self) -> usize {
        (self.0 >> 2) as usize
    }

    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers(self.0 as u8 & 3)
    }

    pub fn unqualified(self) -> Self {
        Self(self.0 & !3)
    }

    /// Adds qualifiers to an object type; [`Model::qualify`] takes any type.
    pub fn with(self, qualifiers: Qualifiers) -> Self {
        Self(self.0 | u32::from(qualifiers.0))
    }

    pub fn is_const(self) -> bool {
        self.qualifiers().contains(Qualifiers::CONST)
    }

    pub fn is_volatile(self) -> bool {
        self.qualifiers().contains(Qualifiers::VOLATILE)
    }

    pub fn is_void(self) -> bool {
        self.unqualified() == Self::VOID
    }
}

pub(super) struct TypeTable<'a> {
    /// Each kind, and whether any part of it is dependent.
    kinds: Vec<(TypeKind<'a>, bool)>,
    ids: FxHashMap<TypeKind<'a>, Type>,
}

impl TypeTable<'_> {
    pub(super) fn new() -> Self {
        let floats = FloatKind::ALL.map(TypeKind::Float);
        let integers = IntegerKind::ALL.map(TypeKind::Integer);
        let kinds = [TypeKind::Void, TypeKind::Nullptr]
            .into_iter()
            .chain(floats)
            .chain(integers);
        Self {
            kinds: kinds.clone().map(|kind| (kind, false)).collect(),
            ids: kinds.zip((0..).map(Type::at)).collect(),
        }
    }
}

impl<'a> Model<'a> {
    pub fn kind(&self, ty: Type) -> TypeKind<'a> {
        self.types.kinds[ty.index()].0
    }

    pub fn intern(&mut self, kind: TypeKind<'a>) -> Type {
        if let Some(&ty) = self.types.ids.get(&kind) {
            return ty;
        }
        // `without_noexcept` cannot add a type itself.
        if let TypeKind::Function(&signature) = kind
            && signature.is_noexcept
        {
            self.function_type(Signature {
                is_noexcept: false,
                ..signature
            });
        }
        let is_dependent = match kind {
            TypeKind::Dependent(_) => true,
            TypeKind::Pointer(inner)
            | TypeKind::LValueReference(inner)
            | TypeKind::RValueReference(inner)
            | TypeKind::Array(inner, _)
            | TypeKind::VariableArray(inner, _) => self.is_dependent(inner),
            TypeKind::MemberPointer { class, member } => {
                self.is_dependent(class) || self.is_dependent(member)
            }
            TypeKind::Function(signature) => {
                self.is_dependent(signature.result)
                    || signature.noexcept_condition.is_some()
                    || signature.parameters.iter().any(|&ty| self.is_dependent(ty))
            }
            _ => false,
        };
        let ty = Type::at(self.types.kinds.len() as u32);
        self.types.kinds.push((kind, is_dependent));
        self.types.ids.insert(kind, ty);
        ty
    }

    pub fn is_dependent(&self, ty: Type) -> bool {
        self.types.kinds[ty.index()].1
    }

    pub fn is_dependent_argument(&self, argument: &TemplateArgument) -> bool {
        match *argument {
            TemplateArgument::Type(ty) | TemplateArgument::Integer(ty, _) => self.is_dependent(ty),
            TemplateArgument::Pack(arguments) => arguments
                .iter()
                .any(|inner| self.is_dependent_argument(inner)),
            TemplateArgument::Parameter(_)
            | TemplateArgument::Expansion(_)
            | TemplateArgument::Expression(_) => true,
            TemplateArgument::Template(template) => self.is_dependent_scope(self[template].parent),
            _ => false,
        }
    }

    /// Whether this is a class as a template declares it, whose members wait for the template's arguments.
    pub fn is_dependent_scope(&self, scope: Parent) -> bool {
        matches!(scope, Parent::Class(class) if self.is_dependent(self[class].ty))
    }

    pub fn dependent(&mut self, dependent: Dependent<'a>) -> Type {
        self.intern(TypeKind::Dependent(dependent))
    }

    /// The type, if it was interned before.
    pub fn find_dependent(&self, dependent: Dependent<'a>) -> Option<Type> {
        self.types.ids.get(&TypeKind::Dependent(dependent)).copied()
    }

    pub fn pointer_to(&mut self, pointee: Type) -> Type {
        self.intern(TypeKind::Pointer(pointee))
    }

    /// `T&`, collapsing a reference to a reference.
    pub fn lvalue_reference_to(&mut self, ty: Type) -> Type {
        self.intern(TypeKind::LValueReference(self.without_reference(ty)))
    }

    /// `T&&`, collapsing a reference to a reference.
    pub fn rvalue_reference_to(&mut self, ty: Type) -> Type {
        if self.is_reference(ty) {
            ty
        } else {
            self.intern(TypeKind::RValueReference(ty))
        }
    }

    pub fn array_of(&mut self, element: Type, length: Option<u64>) -> Type {
        self.intern(TypeKind::Array(element.unqualified(), length))
            .with(element.qualifiers())
    }

    pub fn function_type(&mut self, signature: Signature<'a>) -> Type {
        self.intern(TypeKind::Function(self.arena.alloc(signature)))
    }

    /// A function type as it would be without `noexcept`; any other type as it is.
    pub fn without_noexcept(&self, ty: Type) -> Type {
        let Some(&signature) = self.signature_of(ty) else {
            return ty;
        };
        let types = &self.types.ids as &FxHashMap<TypeKind<'_>, Type>;
        types
            .get(&TypeKind::Function(&Signature {
                is_noexcept: false,
                ..signature
            }))
            .copied()
            .unwrap_or(ty)
    }

    /// Adds qualifiers, which references and functions ignore.
    pub fn qualify(&self, ty: Type, qualifiers: Qualifiers) -> Type {
        if self.is_reference(ty) || self.signature_of(ty).is_some() {
            ty
        } else {
            ty.with(qualifiers)
        }
    }

    /// The type of a by-value copy: arrays and functions become pointers, and qualifiers go.
    pub fn decay(&mut self, ty: Type) -> Type {
        match self.element_of(ty) {
            Some(element) => self.pointer_to(element),
            None if self.signature_of(ty).is_some() => self.pointer_to(ty),
            None => ty.unqualified(),
        }
    }

    pub fn class_of(&self, ty: Type) -> Option<ClassId> {
        if let TypeKind::Class(class) = self.kind(ty) {
            Some(class)
        } else {
            None
        }
    }

    pub fn enum_of(&self, ty: Type) -> Option<EnumId> {
        if let TypeKind::Enum(id) = self.kind(ty) {
            Some(id)
        } else {
            None
        }
    }

    pub fn pointee_of(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) {
            Some(pointee)
        } else {
            None
        }
    }

    pub fn signature_of(&self, ty: Type) -> Option<&'a Signature<'a>> {
        if let TypeKind::Function(signature) = self.kind(ty) {
            Some(signature)
        } else {
            None
        }
    }

    pub fn float_kind(&self, ty: Type) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.kind(ty) {
            Some(kind)
        } else {
            None
        }
    }

    /// How an integer or an enumeration is stored.
    pub fn integer_kind(&self, ty: Type) -> Option<IntegerKind> {
        match self.kind(ty) {
            TypeKind::Integer(kind) => Some(kind),
            TypeKind::Enum(id) => Some(self[id].underlying),
            _ => None,
        }
    }

    pub fn element_of(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Array(element, _)
            | TypeKind::VariableArray(element, _)
            | TypeKind::Dependent(Dependent::Array(element, _)) => {
                Some(element.with(ty.qualifiers()))
            }
            _ => None,
        }
    }

    /// `T` of `T...`
    pub fn expanded_type(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Dependent(Dependent::Expansion(pattern)) => Some(pattern),
            _ => None,
        }
    }

    /// The type itself, or what is left of an array without all its dimensions.
    pub fn innermost_element(&self, ty: Type) -> Type {
        self.element_of(ty)
            .map_or(ty, |element| self.innermost_element(element))
    }

    pub fn without_reference(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::LValueReference(referent) | TypeKind::RValueReference(referent) => referent,
            _ => ty,
        }
    }

    pub fn is_reference(&self, ty: Type) -> bool {
        matches!(
            self.kind(ty),
            TypeKind::LValueReference(_) | TypeKind::RValueReference(_)
        )
    }

    pub fn is_integral(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Integer(_))
    }

    pub fn is_arithmetic(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Integer(_) | TypeKind::Float(_))
    }

    pub fn is_scalar(&self, ty: Type) -> bool {
        use TypeKind::*;
        matches!(
            self.kind(ty),
            Integer(_) | Float(_) | Enum(_) | Pointer(_) | MemberPointer { .. } | Nullptr
        )
    }
}
