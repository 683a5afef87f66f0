//! The entities that a program declares.

use super::*;
use crate::source::{Span, Symbol};

/// What a declaration is a member of, or local to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Parent {
    Namespace(NamespaceId),
    Class(ClassId),
    Function(FunctionId),
}

/// From the most open to the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    #[default]
    Public,
    Protected,
    Private,
}

pub struct Namespace {
    /// None for the global namespace and for unnamed ones.
    pub name: Option<Symbol>,
    pub parent: Option<NamespaceId>,
    pub is_inline: bool,
}

/// The name of a class, function, variable or alias template. Its definition is syntax, which sema keeps.
pub struct Template {
    pub name: Symbol,
    pub parent: Parent,
    pub span: Span,
}

/// What a function template requires. Two templates may differ in nothing else, so it is part of their symbols.
#[derive(Clone, Debug, Default)]
pub struct TemplateConstraints {
    /// For each parameter, the concept-id that its type-constraint stands for.
    pub parameters: Vec<Option<TermId>>,
    /// The requires-clause after the template's parameters.
    pub clause: Option<TermId>,
    /// The one after the function's.
    pub trailing: Option<TermId>,
}

/// Which specialisation of which template an entity is.
#[derive(Clone, Copy, Debug)]
pub struct Instance<'a> {
    pub template: TemplateId,
    /// One for each parameter; a pack's is a [`TemplateArgument::Pack`].
    pub arguments: &'a [TemplateArgument<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKey {
    Class,
    Struct,
    Union,
}

pub struct Class<'a> {
    /// For an unnamed class, the first typedef that names it.
    pub name: Option<Symbol>,
    pub key: ClassKey,
    pub parent: Parent,
    pub ty: Type,
    pub instance: Option<Instance<'a>>,
    /// Made from a template, itself or as a member of something that was.
    pub is_instantiated: bool,
    /// How many came before it in its parent: closures, unnamed types, or local types of the same name.
    pub discriminator: u32,
    /// For a closure type, the type of its call operator (a pattern, if the lambda is generic).
    pub closure_signature: Option<Type>,
    pub closure_context: Option<ClosureContext>,
    pub is_complete: bool,
    pub is_final: bool,
    /// Declares or inherits a virtual function.
    pub is_polymorphic: bool,
    /// A POD by C++03's rules, whose tail padding the ABI does not reuse.
    pub is_pod_for_layout: bool,
    /// Can be copied bit by bit into argument registers; otherwise it is passed by invisible reference.
    pub is_trivial_for_calls: bool,
    pub bases: Vec<Base>,
    /// The non-static data members, in declaration order.
    pub fields: Vec<FieldId>,
    /// Those declared here, overriders too, in declaration order; an implicit destructor comes last.
    pub virtual_functions: Vec<FunctionId>,
    /// Every complete class has one.
    pub destructor: Option<FunctionId>,
    /// From `alignas`.
    pub alignment: Option<u64>,
    /// The cap on the alignment of its bases and fields, from `#pragma pack`.
    pub packing: Option<u64>,
    /// `__attribute__((packed))`, which packs its fields but not its bases.
    pub is_packed: bool,
    /// Microsoft's `__declspec(empty_bases)`, which only `layout --abi msvc` heeds.
    pub has_empty_bases: bool,
    /// Microsoft's `__interface`, whose member functions are pure virtual without saying so.
    pub is_interface: bool,
    pub span: Span,
    /// The closing brace.
    pub end: Span,
}

/// What a lambda outside any function helps to initialise. That gives its closure one name in every file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClosureContext {
    Variable(VariableId),
    Field(FieldId),
    /// The default argument of the parameter at this index.
    Parameter(FunctionId, u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Base {
    pub class: ClassId,
    pub is_virtual: bool,
    pub access: Access,
}

pub struct Field {
    /// None for an anonymous union or struct, and for a bit-field that only pads.
    pub name: Option<Symbol>,
    pub ty: Type,
    pub class: ClassId,
    /// Its position in [`Class::fields`].
    pub index: u32,
    pub access: Access,
    pub is_mutable: bool,
    pub is_packed: bool,
    /// `[[no_unique_address]]`
    pub may_overlap: bool,
    pub bit_width: Option<u32>,
    pub alignment: Option<u64>,
    pub span: Span,
}

pub struct Enum {
    pub name: Option<Symbol>,
    pub parent: Parent,
    pub ty: Type,
    /// As [`Class::discriminator`].
    pub discriminator: u32,
    pub is_scoped: bool,
    pub has_fixed_underlying: bool,
    pub underlying: IntegerKind,
    pub enumerators: Vec<(Symbol, i128)>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionName {
    Identifier(Symbol),
    /// Spelled without spaces: `operator<<`, `operatornew[]`, `operator""_km`.
    Operator(Symbol),
    /// `operator T`, where `T` is the result type.
    Conversion,
    Constructor,
    Destructor,
}

pub struct Function<'a> {
    pub name: FunctionName,
    pub parent: Parent,
    pub signature: &'a Signature<'a>,
    pub instance: Option<Instance<'a>>,
    /// The signature as declared, where mangling needs it: a template's, with its parameters and any `auto` in place.
    pub pattern: Option<&'a Signature<'a>>,
    pub access: Access,
    pub flags: FunctionFlags,
    /// Copies bits, or does nothing, so the typed tree never calls it.
    pub is_trivial: bool,
    /// The virtual functions that it overrides: along each path of bases, the nearest.
    pub overrides: Vec<FunctionId>,
    /// The symbol given by `asm("symbol")`.
    pub asm_label: Option<Symbol>,
    /// Present once sema has checked it; for the library and templates, only after it was required.
    pub body: Option<&'a Body<'a>>,
    /// Its name in the definition, or else in the first declaration.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FunctionFlags {
    /// A non-static member.
    pub has_this: bool,
    /// A member whose first parameter is its object, written after `this`. It has no `this` pointer.
    pub has_explicit_object: bool,
    /// Declared `static` at namespace level.
    pub is_internal: bool,
    pub is_extern_c: bool,
    /// Declared inline, or implicitly so.
    pub is_inline: bool,
    /// Made from a template, itself or as a member of a class that was; not an explicit specialisation.
    pub is_instantiated: bool,
    /// This translation unit holds its definition, whether or not that was checked yet.
    pub is_defined: bool,
    /// Its definition is in an imported module unit, which is compiled on its own.
    pub is_imported: bool,
    pub is_virtual: bool,
    pub is_pure: bool,
    pub is_final: bool,
    pub is_explicit: bool,
    pub is_constexpr: bool,
    pub is_consteval: bool,
    pub is_deleted: bool,
    pub is_defaulted: bool,
    /// Declared by the compiler.
    pub is_implicit: bool,
    pub is_noreturn: bool,
    pub is_noinline: bool,
    pub is_weak: bool,
    /// `__attribute__((constructor))`
    pub runs_at_start: bool,
    /// `__attribute__((destructor))`
    pub runs_at_exit: bool,
}

impl Function<'_> {
    pub fn class(&self) -> Option<ClassId> {
        if let Parent::Class(class) = self.parent {
            Some(class)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// A local or a parameter.
    Automatic,
    Static,
    Thread,
}

pub struct Variable<'a> {
    /// None for an unnamed parameter and for the variables that the compiler adds.
    pub name: Option<Symbol>,
    pub ty: Type,
    pub parent: Parent,
    pub storage: Storage,
    pub instance: Option<Instance<'a>>,
    /// How many static locals of this name came before it in its function, or temporaries of the same owner.
    pub discriminator: u32,
    pub flags: VariableFlags,
    pub alignment: Option<u64>,
    pub asm_label: Option<Symbol>,
    /// A prvalue of its type or, for a reference, the glvalue that it binds to.
    pub initializer: Option<Expr<'a>>,
    /// Its value, if the initialiser is constant. Always tried for static storage.
    pub value: Option<&'a Constant<'a>>,
    /// For a temporary with static storage, the reference or list that keeps it alive.
    pub extended_by: Option<VariableId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct VariableFlags {
    /// Has internal linkage by its own declaration: `static`, `const`, or no name.
    pub is_internal: bool,
    pub is_extern_c: bool,
    pub is_inline: bool,
    pub is_instantiated: bool,
    pub is_defined: bool,
    pub is_constexpr: bool,
    /// As [`FunctionFlags::is_imported`].
    pub is_imported: bool,
    pub is_parameter: bool,
    /// It is `constinit`, or a static member that is initialised in its class.
    pub needs_constant_initializer: bool,
    /// In a template as it is written: its value or its address waits for the template's arguments.
    pub is_value_dependent: bool,
    pub is_weak: bool,
}
