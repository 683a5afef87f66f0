//! What a program means: interned types, declarations and the typed tree.
//!
//! Sema fills the model; `abi`, `lower` and `explain` only read it. It knows nothing of syntax or machine code.

mod constant;
mod declaration;
mod display;
mod lanes;
mod link_attributes;
mod table;
mod term;
mod tree;
mod types;
mod walk;

pub use constant::*;
pub use declaration::*;
pub use display::Style;
pub use lanes::Lanes;
pub use link_attributes::{LinkAttributes, Linked, Visibility};
pub use table::*;
pub use term::*;
pub use tree::*;
pub use types::*;
pub use walk::Node;

use bumpalo::Bump;

pub use crate::lex::operator::{ArithmeticOperator, ComparisonOperator};

/// One translation unit. Index it with any id: `model[class].fields`.
pub struct Model<'a> {
    pub arena: &'a Bump,
    types: TypeTable<'a>,
    terms: TermTable<'a>,
    pub namespaces: Table<NamespaceId, Namespace>,
    pub classes: Table<ClassId, Class<'a>>,
    pub enums: Table<EnumId, Enum>,
    pub fields: Table<FieldId, Field>,
    pub functions: Table<FunctionId, Function<'a>>,
    pub variables: Table<VariableId, Variable<'a>>,
    pub templates: Table<TemplateId, Template>,
    /// The user's namespace-level definitions and explicit instantiations, in source order, which is the order of
    /// initialisation. Inline functions are left out: like the library, they are compiled only when reached.
    pub definitions: Vec<Definition>,
    /// For a debugger: by the start of a declared name, the typedef that its specifiers spell, and that one's type.
    pub typedef_uses: rustc_hash::FxHashMap<u32, (crate::source::Span, Type)>,
    /// The types that `__attribute__((may_alias))` lets read and write any object, as `char` may.
    pub may_alias: rustc_hash::FxHashSet<Type>,
    pub link_attributes: LinkAttributes,
    /// For `explain`: the program's comparisons that call another operator than they spell.
    pub rewritten_comparisons:
        rustc_hash::FxHashMap<(crate::source::Span, FunctionId), RewrittenComparison>,
    /// The named module that each entity belongs to, which is part of its symbol.
    pub modules: rustc_hash::FxHashMap<Attached, crate::source::Symbol>,
    /// The class that defines each constrained friend. It is another function in each class: [temp.friend].
    pub member_like_friends: rustc_hash::FxHashMap<Attached, ClassId>,
    pub constraints: rustc_hash::FxHashMap<TemplateId, TemplateConstraints>,
}

/// A member of a namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attached {
    Class(ClassId),
    Enum(EnumId),
    Function(FunctionId),
    Variable(VariableId),
    Template(TemplateId),
}

#[derive(Clone, Copy, Debug)]
pub struct RewrittenComparison {
    /// The operator as it is written; none for `<=>`.
    pub operator: Option<ComparisonOperator>,
    /// In the order in which the function takes them.
    pub operands: [crate::source::Span; 2],
    pub is_reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    Function(FunctionId),
    Variable(VariableId),
}

impl NamespaceId {
    pub const GLOBAL: Self = Self(0);
}

impl<'a> Model<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        let mut namespaces = Table::default();
        namespaces.push(Namespace {
            name: None,
            parent: None,
            is_inline: false,
        });
        Self {
            arena,
            types: TypeTable::new(),
            terms: TermTable::default(),
            namespaces,
            classes: Table::default(),
            enums: Table::default(),
            fields: Table::default(),
            functions: Table::default(),
            variables: Table::default(),
            templates: Table::default(),
            definitions: Vec::new(),
            typedef_uses: Default::default(),
            may_alias: Default::default(),
            link_attributes: Default::default(),
            modules: Default::default(),
            rewritten_comparisons: Default::default(),
            member_like_friends: Default::default(),
            constraints: Default::default(),
        }
    }

    /// The destructor to run for an object or array of this type, unless it is trivial.
    pub fn destructor_of(&self, ty: Type) -> Option<FunctionId> {
        let destructor = self[self.class_of(self.innermost_element(ty))?].destructor?;
        (!self[destructor].is_trivial).then_some(destructor)
    }

    pub fn has_mutable_member(&self, ty: Type) -> bool {
        self.class_of(self.innermost_element(ty))
            .is_some_and(|class| {
                let Class { bases, fields, .. } = &self[class];
                fields
                    .iter()
                    .any(|&field| self[field].is_mutable || self.has_mutable_member(self[field].ty))
                    || bases
                        .iter()
                        .any(|base| self.has_mutable_member(self[base.class].ty))
            })
    }

    /// Whether `base` is a direct or indirect base of `derived`.
    pub fn derives_from(&self, derived: ClassId, base: ClassId) -> bool {
        let (mut pending, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        let mut current = Some(derived);
        while let Some(class) = current {
            for direct in &self[class].bases {
                if direct.class == base {
                    return true;
                }
                // Only a virtual base can be met exponentially often.
                if !self[direct.class].bases.is_empty()
                    && (!direct.is_virtual || seen.insert(direct.class))
                {
                    pending.push(direct.class);
                }
            }
            current = pending.pop();
        }
        false
    }

    /// The parent of a class, function or namespace; none for the global namespace.
    pub fn parent_of(&self, parent: Parent) -> Option<Parent> {
        match parent {
            Parent::Namespace(namespace) => self[namespace].parent.map(Parent::Namespace),
            Parent::Class(class) => Some(self[class].parent),
            Parent::Function(function) => Some(self[function].parent),
        }
    }

    /// `parent`, then all that encloses it, ending with the global namespace.
    pub fn ancestors(&self, parent: Parent) -> impl Iterator<Item = Parent> {
        std::iter::successors(Some(parent), |&parent| self.parent_of(parent))
    }
}
