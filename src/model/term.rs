//! Dependent expressions, such as the `a + b` of `decltype(a + b)` or the `N + 1` of `Array<N + 1>`.
//!
//! A term is the expression as it was written, with each name replaced by what it means, and each parameter by its
//! position. Terms are interned, so two are equivalent ([temp.over.link]) exactly when their ids are equal.

use rustc_hash::FxHashMap;

use super::{
    Dependent, Model, NamespaceId, Table, TemplateArgument, TemplateParameter, Type, TypeKind,
};
use crate::source::Symbol;

ids!(TermId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term<'a> {
    /// Whatever could be a template argument: a type, an integer, a template's parameter or a known entity.
    Argument(TemplateArgument<'a>),
    /// A floating literal, by the bits of its own type.
    Float(Type, u128),
    String(Type, &'a [u8]),
    /// `level` counts the parameter lists that are still open between the use and the parameter.
    FunctionParameter {
        level: u16,
        index: u16,
    },
    This,
    /// What cannot stand in a signature, such as a lambda, and so equals only itself. This is where it starts.
    Unique(u32),
    Name(UnresolvedName<'a>),
    Operation(Operation, &'a [TermId]),
}

/// A name whose meaning waits for the template's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnresolvedName<'a> {
    pub qualifier: Qualifier,
    pub identifier: UnresolvedIdentifier,
    pub arguments: Option<&'a [TemplateArgument<'a>]>,
}

/// What stands before the last `::` of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Qualifier {
    None,
    Namespace(NamespaceId),
    Type(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnresolvedIdentifier {
    Simple(Symbol),
    Operator(Symbol),
    Conversion(Type),
    Destructor(Type),
}

/// An operator goes by the name of its function, such as `operator+`. A type is the first operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Prefix(Symbol),
    Postfix(Symbol),
    Binary(Symbol),
    Conditional,
    Call,
    Subscript,
    Dot,
    Arrow,
    /// `static_cast` and its kin, by their keyword.
    NamedCast(&'static str),
    /// `(T)a`, `T(a)` and `T(a, b)`
    Conversion,
    /// `{a, b}`
    Braced,
    /// `.name = a`
    Designated(Symbol),
    /// `T{a, b}`
    TypedBraced,
    /// `(a, b)`, in a new-expression.
    List,
    Sizeof,
    Alignof,
    /// The operands are the pack's elements, as far as they are known.
    SizeofPack,
    Typeid,
    Noexcept,
    Throw,
    /// The operands are the placement list, the type, and any initialiser.
    New {
        is_global: bool,
    },
    Delete {
        is_global: bool,
        is_array: bool,
    },
    /// `a...`
    Expansion,
    LeftFold(Symbol),
    RightFold(Symbol),
    /// The operands are the list of parameter types, then the requirements.
    Requires,
    /// `{ a } noexcept -> Concept`
    CompoundRequirement {
        is_noexcept: bool,
    },
    NestedRequirement,
    /// A trait such as `__is_same`.
    Intrinsic(Symbol),
}

#[derive(Default)]
pub(super) struct TermTable<'a> {
    terms: Table<TermId, Term<'a>>,
    ids: FxHashMap<Term<'a>, TermId>,
}

impl<'a> Model<'a> {
    pub fn term(&self, id: TermId) -> Term<'a> {
        self.terms.terms[id]
    }

    pub fn intern_term(&mut self, term: Term<'a>) -> TermId {
        let TermTable { terms, ids } = &mut self.terms;
        *ids.entry(term).or_insert_with(|| terms.push(term))
    }

    /// The type, if the term is one rather than an expression.
    pub fn term_as_type(&self, id: TermId) -> Option<Type> {
        match self.term(id) {
            Term::Argument(TemplateArgument::Type(ty)) => Some(ty),
            _ => None,
        }
    }

    /// Visits each template parameter that stands anywhere in an argument.
    pub fn for_each_parameter(
        &self,
        argument: &TemplateArgument<'a>,
        visit: &mut dyn FnMut(TemplateParameter),
    ) {
        match *argument {
            TemplateArgument::Parameter(parameter) => visit(parameter),
            TemplateArgument::Type(ty) if self.is_dependent(ty) => {
                self.parameters_in_type(ty, visit)
            }
            TemplateArgument::Pack(elements) => elements
                .iter()
                .for_each(|element| self.for_each_parameter(element, visit)),
            TemplateArgument::Expansion(pattern) => self.for_each_parameter(pattern, visit),
            TemplateArgument::Expression(term) => self.parameters_in_term(term, visit),
            _ => {}
        }
    }

    fn parameters_in_type(&self, ty: Type, visit: &mut dyn FnMut(TemplateParameter)) {
        let (types, arguments): (&[Type], &[TemplateArgument<'a>]) = match self.kind(ty) {
            TypeKind::Dependent(Dependent::Parameter(parameter)) => return visit(parameter),
            TypeKind::Dependent(Dependent::Decltype { operand, .. }) => {
                return self.parameters_in_term(operand, visit);
            }
            TypeKind::Pointer(inner)
            | TypeKind::LValueReference(inner)
            | TypeKind::RValueReference(inner)
            | TypeKind::Array(inner, _)
            | TypeKind::Dependent(Dependent::Expansion(inner) | Dependent::Transform(_, inner)) => {
                (&[inner], &[])
            }
            TypeKind::MemberPointer { class, member } => (&[class, member], &[]),
            TypeKind::Function(signature) => {
                self.for_each_parameter(&TemplateArgument::Type(signature.result), visit);
                (
                    signature.parameters,
                    signature
                        .noexcept_condition
                        .map_or(&[], std::slice::from_ref),
                )
            }
            TypeKind::Dependent(Dependent::Specialization(template, arguments)) => {
                self.for_each_parameter(template, visit);
                (&[], arguments)
            }
            TypeKind::Dependent(Dependent::TemplateName(template)) => {
                (&[], std::slice::from_ref(template))
            }
            TypeKind::Dependent(Dependent::Member(scope, _, arguments)) => {
                (&[scope], arguments.unwrap_or_default())
            }
            TypeKind::Dependent(Dependent::Array(element, length)) => {
                (&[element], std::slice::from_ref(length))
            }
            _ => return,
        };
        types
            .iter()
            .for_each(|&ty| self.for_each_parameter(&TemplateArgument::Type(ty), visit));
        self.for_each_parameter(&TemplateArgument::Pack(arguments), visit);
    }

    fn parameters_in_term(&self, term: TermId, visit: &mut dyn FnMut(TemplateParameter)) {
        match self.term(term) {
            Term::Argument(argument) => self.for_each_parameter(&argument, visit),
            Term::Name(name) => {
                if let Qualifier::Type(scope) = name.qualifier {
                    self.for_each_parameter(&TemplateArgument::Type(scope), visit);
                }
                self.for_each_parameter(
                    &TemplateArgument::Pack(name.arguments.unwrap_or_default()),
                    visit,
                );
            }
            Term::Operation(_, operands) => operands
                .iter()
                .for_each(|&operand| self.parameters_in_term(operand, visit)),
            _ => {}
        }
    }
}
