//! The values of constant expressions.

use super::{ClassId, Expr, FieldId, Float, FunctionId, Member, Type, VariableId};

#[derive(Clone, Debug)]
pub enum Constant<'a> {
    /// Not initialised; in static storage, zero bytes.
    Indeterminate,
    Integer(i128),
    Float(Float),
    /// A null pointer or null member pointer.
    Null,
    /// A pointer, or what a reference is bound to.
    Address(Box<Address<'a>>),
    /// A pointer to member, with the bytes that conversions to other classes have added.
    Member(Member, i64),
    /// In the order of [`Class::bases`](super::Class::bases) and [`Class::fields`](super::Class::fields).
    Class {
        bases: Vec<Constant<'a>>,
        fields: Vec<Constant<'a>>,
    },
    Union(Option<(FieldId, Box<Constant<'a>>)>),
    /// The elements after the listed ones equal `filler`.
    Array {
        elements: Vec<Constant<'a>>,
        filler: Box<Constant<'a>>,
    },
}

#[derive(Clone, Debug)]
pub struct Address<'a> {
    pub root: Root<'a>,
    pub path: Vec<Step>,
}

/// The complete object that an address points into.
#[derive(Clone, Copy, Debug)]
pub enum Root<'a> {
    /// One with static storage.
    Variable(VariableId),
    Function(FunctionId),
    /// An [`ExprKind::String`](super::ExprKind::String).
    String(Expr<'a>),
    TypeInfo(Type),
    /// An object that lives only during one evaluation.
    Transient(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The direct base at this index of the class.
    Base(ClassId, u32),
    Field(FieldId),
    /// An element of this type; on an object that is no array, 1 is one past it.
    Element(Type, u64),
}
