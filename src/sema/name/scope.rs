//! Scopes and the entities that are declared in them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::diagnostic::Diagnostic;
use crate::model::{
    Access, ClassId, Dependent, EnumId, FieldId, FunctionId, NamespaceId, Parent, TemplateArgument,
    TemplateId, TermId, Type, TypeKind, VariableId,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::ScopeId;
use crate::sema::template::TemplateKind;
use crate::source::Symbol;
use crate::syntax::{NameKind, ast};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sema) enum ScopeKind {
    Namespace(NamespaceId),
    Class(ClassId),
    Enum,
    /// Binds a template's parameters. Declarations pass through it.
    Template,
    /// Also holds a function's parameters.
    Block,
    /// Stands on the scope of a class for a member that is defined outside it, which does not see what the class
    /// calls its template parameters.
    OutOfLine,
    /// Shows a deduction guide the members of the class whose constructor it was made from.
    Guide(ClassId),
}

pub(in crate::sema) struct Scope<'a> {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    pub owner: Parent,
    pub templating: Templating,
    /// Those that a [`ScopeKind::Template`] binds.
    pub parameters: &'a [&'a ast::TemplateParameter<'a>],
    pub constraints: &'a [ast::DeferredExpression<'a>],
    pub arguments: &'a [TemplateArgument<'a>],
    /// The class template whose member this template head defines, while that definition is checked.
    pub entered: Option<ClassId>,
    pub(super) names: FxHashMap<Symbol, SmallVec<[Declared<'a>; 1]>>,
    pub(super) nominated: Vec<Nomination>,
}

/// What the template parameters around a scope are bound to. A generic lambda in an instantiation has both kinds.
#[derive(Clone, Copy, Default)]
pub(in crate::sema) struct Templating {
    /// Some have arguments.
    pub is_instantiated: bool,
    /// Some stand for themselves, so that names here can be dependent.
    pub is_generic: bool,
    /// How many parameter lists stand for themselves.
    pub depth: u16,
}

impl Templating {
    pub fn is_templated(self) -> bool {
        self.is_instantiated || self.is_generic
    }
}

/// A namespace whose names show through in another scope.
#[derive(Clone, Copy)]
pub(in crate::sema) struct Nomination {
    pub scope: ScopeId,
    /// An inline or unnamed namespace, rather than a using-directive.
    pub is_inline: bool,
    pub position: u32,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sema) struct Declared<'a> {
    pub entity: Entity<'a>,
    pub access: Access,
    /// The class that declares it, perhaps by a using-declaration.
    pub class: Option<ClassId>,
    pub is_exported: bool,
    /// The first token that can see it.
    pub position: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::sema) enum Entity<'a> {
    Namespace(NamespaceId),
    Typedef(Type),
    /// The name of a class or enumeration, which a variable or function of the same scope hides.
    Tag(Type),
    /// A class's name inside itself. In an instance it also names the template.
    InjectedClassName(ClassId),
    Template(TemplateId),
    Function(FunctionId),
    Variable(VariableId),
    Field(FieldId),
    Enumerator(EnumId, u32),
    /// What a template parameter is bound to.
    Argument(&'a TemplateArgument<'a>),
    Pack(&'a Pack<'a>),
    /// What `using Base<T>::name;` brings into a template: a value, or any number of functions.
    Dependent(TermId),
    /// Its declaration had an error, so its uses stay quiet.
    Invalid,
}

/// A template or function parameter pack.
#[derive(Debug, PartialEq)]
pub(in crate::sema) struct Pack<'a> {
    pub kind: NameKind,
    pub elements: &'a [Entity<'a>],
}

impl<'a> Declared<'a> {
    pub fn public(entity: Entity<'a>) -> Self {
        Self {
            entity,
            access: Access::Public,
            class: None,
            is_exported: false,
            position: 0,
        }
    }

    pub fn function(&self) -> Option<FunctionId> {
        match self.entity {
            Entity::Function(function) => Some(function),
            _ => None,
        }
    }
}

impl<'a> Scope<'a> {
    pub fn declarations(&self, name: Symbol) -> &[Declared<'a>] {
        self.names.get(&name).map_or(&[], SmallVec::as_slice)
    }

    pub fn declarations_mut(&mut self, name: Symbol) -> &mut SmallVec<[Declared<'a>; 1]> {
        self.names.entry(name).or_default()
    }

    pub fn has(&self, name: Symbol) -> bool {
        self.names.contains_key(&name)
    }

    pub fn overload_sets(&self) -> impl Iterator<Item = (Symbol, &[Declared<'a>])> {
        self.names.iter().map(|(&name, set)| (name, set.as_slice()))
    }

    pub fn inline_namespaces(&self) -> impl Iterator<Item = ScopeId> {
        self.nominated
            .iter()
            .filter(|other| other.is_inline)
            .map(|other| other.scope)
    }

    pub(super) fn global() -> Self {
        Self {
            kind: ScopeKind::Namespace(NamespaceId::GLOBAL),
            parent: None,
            owner: Parent::Namespace(NamespaceId::GLOBAL),
            templating: Templating::default(),
            parameters: &[],
            constraints: &[],
            arguments: &[],
            entered: None,
            names: FxHashMap::default(),
            nominated: Vec::new(),
        }
    }
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn scope(&self, scope: ScopeId) -> &Scope<'a> {
        self.scopes.get(scope)
    }

    pub(in crate::sema) fn scope_mut(&mut self, scope: ScopeId) -> &mut Scope<'a> {
        self.scopes.get_mut(scope)
    }

    pub(in crate::sema) fn new_scope(&mut self, kind: ScopeKind, parent: ScopeId) -> ScopeId {
        self.scopes.open(kind, parent)
    }

    /// Runs `work` in a new block scope.
    pub(in crate::sema) fn in_block<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        // Lookup can pass over an empty block, which keeps a long chain of `else if` from taking quadratic time.
        let Scope {
            kind,
            parent,
            owner,
            ref names,
            ref nominated,
            ..
        } = *self.scope(self.context.scope);
        let is_empty = kind == ScopeKind::Block && names.is_empty() && nominated.is_empty();
        let is_sibling =
            |&outer: &ScopeId| self.scope(outer).kind == kind && self.scope(outer).owner == owner;
        let parent = parent
            .filter(|outer| is_empty && is_sibling(outer))
            .unwrap_or(self.context.scope);
        let scope = self.new_scope(ScopeKind::Block, parent);
        let result = self.in_scope(scope, work);
        self.scopes.close_if_unused(scope);
        result
    }

    /// `scope`, then those around it.
    pub(in crate::sema) fn scope_chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scope(scope).parent)
    }

    /// The scope that a declaration made here goes into.
    pub(in crate::sema) fn declaration_scope(&self) -> ScopeId {
        let mut chain = self.scope_chain(self.context.scope);
        chain
            .find(|&scope| {
                !matches!(
                    self.scope(scope).kind,
                    ScopeKind::Template | ScopeKind::OutOfLine
                )
            })
            .unwrap_or(ScopeId::GLOBAL)
    }

    /// The class whose members are being declared.
    pub(in crate::sema) fn declaring_class(&self) -> Option<ClassId> {
        if let ScopeKind::Class(class) = self.scope(self.declaration_scope()).kind {
            Some(class)
        } else {
            None
        }
    }

    pub(in crate::sema) fn enclosing_namespace(&self) -> ScopeId {
        let mut chain = self.scope_chain(self.context.scope);
        chain
            .find(|&scope| matches!(self.scope(scope).kind, ScopeKind::Namespace(_)))
            .unwrap_or(ScopeId::GLOBAL)
    }

    /// The scope for the rest of an out-of-line definition: that of its class or namespace,
    /// and on top of it the template parameters that the definition itself names.
    pub(in crate::sema) fn rebase(&mut self, scope: ScopeId, target: ScopeId) -> ScopeId {
        let Scope {
            kind,
            parent,
            templating,
            parameters,
            ..
        } = *self.scope(scope);
        let copy = match (kind, parent) {
            (ScopeKind::Template, Some(parent)) => {
                let parent = self.rebase(parent, target);
                let copy = self.new_scope(kind, parent);
                self.scopes.copy_names(scope, copy);

                copy
            }
            _ if self.scope(target).templating.is_templated() => {
                self.new_scope(ScopeKind::OutOfLine, target)
            }
            _ => return target,
        };
        self.scope_mut(copy).templating = templating;
        self.scope_mut(copy).parameters = parameters;
        copy
    }

    /// The scopes whose names can be seen from `scope`, innermost first.
    pub(in crate::sema) fn visible_scopes(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let mut is_out_of_line = false;
        self.scope_chain(scope).filter(move |&scope| {
            let kind = self.scope(scope).kind;
            is_out_of_line |= kind == ScopeKind::OutOfLine;
            !is_out_of_line || kind != ScopeKind::Template
        })
    }

    /// The declarations of `name` in `scope` itself.
    pub(in crate::sema) fn declared_in(
        &mut self,
        scope: ScopeId,
        name: Symbol,
    ) -> SmallVec<[Declared<'a>; 4]> {
        self.declared_like(scope, name, None)
    }

    /// The same, but if `parameters` are given, functions that take others may be left out.
    pub(in crate::sema) fn declared_like(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        parameters: Option<&'a [Type]>,
    ) -> SmallVec<[Declared<'a>; 4]> {
        self.load_declarations(scope, name);
        let mut all: SmallVec<[Declared; 4]> = match parameters
            .and_then(|parameters| self.declarations_like(scope, name, parameters))
        {
            Some(alike) => alike.into(),
            None => SmallVec::from_slice(self.scope(scope).declarations(name)),
        };
        if self.is_too_new(scope, name, self.tokens.get(self.context.position).span) {
            all.retain(|declared| declared.position != 0);
        }
        if !self.modules.is_absent() {
            all.retain(|declared| self.can_redeclare(declared));
        }
        all
    }

    /// Adds a name without looking for conflicts.
    pub(in crate::sema) fn bind(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        entity: Entity<'a>,
        position: u32,
    ) {
        let mut declared = Declared::public(entity);
        match self.scope(scope).kind {
            ScopeKind::Class(class) => {
                (declared.class, declared.access) = (Some(class), self.context.access);
            }
            // The library is read in any order, so all of it can see all of it.
            _ if self.tokens.is_library(position) => {}

            ScopeKind::Namespace(_) => {
                declared.position = position;
                declared.is_exported = self.context.is_exporting;
                self.attach_to_module(entity, scope, position);
            }
            ScopeKind::Enum => {
                declared.position = position;
                declared.is_exported = true;
            }
            _ => declared.position = position,
        }
        self.scopes.add(scope, name, declared);
    }

    /// Adds a name, unless the scope already gives it a meaning that cannot stand beside the new one.
    pub(in crate::sema) fn introduce(
        &mut self,
        scope: ScopeId,
        name: ast::Binding,
        entity: Entity<'a>,
    ) -> Result<()> {
        self.check_template_shadowing(scope, name)?;
        let function = Declared::public(entity).function();
        let parameters = function.map(|function| self.model[function].signature.parameters);
        for old in self.declared_like(scope, name.symbol, parameters) {
            let can_coexist = match (old.entity, entity) {
                _ if !self.modules.can_see(&old, name.position) => true,
                (Entity::Function(old), Entity::Function(new)) if old != new => true,
                (old, new) if old == new => {
                    self.export_if_asked(scope, name.symbol, new);
                    return Ok(());
                }
                (Entity::Tag(old) | Entity::Typedef(old), Entity::Typedef(new)) if old == new => {
                    return Ok(());
                }
                (Entity::Invalid, _) => return Ok(()),
                // Only the template's arguments can tell whether these are the same.
                (Entity::Typedef(old), Entity::Typedef(new))
                    if !matches!(self.scope(scope).kind, ScopeKind::Class(_))
                        && (self.model.is_dependent(old) || self.model.is_dependent(new)) =>
                {
                    return Ok(());
                }
                (Entity::Tag(_) | Entity::InjectedClassName(_), other)
                | (other, Entity::Tag(_)) => !self.names_type_or_scope(other),
                (old, new) => self.is_function(old) && self.is_function(new),
            };
            if !can_coexist {
                let conflict = error!(
                    name.span,
                    "'{}' is already declared in this scope", name.symbol
                );
                return Err(self
                    .with_declaration_note(conflict, old.entity, "the earlier declaration is here")
                    .into());
            }
        }
        self.bind(scope, name.symbol, entity, name.position);
        Ok(())
    }

    pub(in crate::sema) fn with_declaration_note(
        &self,
        on: Diagnostic,
        entity: Entity,
        note: &str,
    ) -> Diagnostic {
        let span = match entity {
            Entity::Template(template) => self.model[template].span,
            Entity::Function(function) => self.model[function].span,
            Entity::Variable(variable) => self.model[variable].span,
            Entity::Field(field) => self.model[field].span,
            Entity::Enumerator(id, _) => self.model[id].span,
            Entity::Tag(ty) => match self.model.kind(ty) {
                TypeKind::Class(class) | TypeKind::Dependent(Dependent::Class(class)) => {
                    self.model[class].span
                }
                TypeKind::Enum(id) | TypeKind::Dependent(Dependent::Enum(id)) => {
                    self.model[id].span
                }
                _ => return on,
            },
            _ => return on,
        };
        if span.is_nowhere() {
            on
        } else {
            on.with_note(span, note)
        }
    }

    pub(in crate::sema) fn name_kind(&self, entity: Entity) -> NameKind {
        match entity {
            Entity::Namespace(_) => NameKind::Namespace,
            Entity::InjectedClassName(class) if self.model[class].instance.is_some() => {
                NameKind::TypeTemplate
            }
            Entity::Typedef(_) | Entity::Tag(_) | Entity::InjectedClassName(_) => NameKind::Type,
            Entity::Template(template) => match self.templates[template].kind {
                TemplateKind::Function(_) => NameKind::FunctionTemplate,
                TemplateKind::Variable(_) => NameKind::VariableTemplate,
                TemplateKind::Concept(_) => NameKind::Concept,
                _ => NameKind::TypeTemplate,
            },
            Entity::Function(_) | Entity::Dependent(_) => NameKind::Function,
            Entity::Variable(_) | Entity::Field(_) | Entity::Enumerator(..) => NameKind::Value,
            Entity::Argument(TemplateArgument::Type(ty)) if self.bare_template(*ty).is_some() => {
                NameKind::TypeTemplate
            }
            Entity::Argument(TemplateArgument::Type(_)) => NameKind::Type,
            Entity::Argument(TemplateArgument::Template(_)) => NameKind::TypeTemplate,
            Entity::Argument(_) => NameKind::Value,
            Entity::Pack(pack) => pack.kind,

            Entity::Invalid => NameKind::Undeclared,
        }
    }

    #[inline]
    pub(in crate::sema) fn is_function(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Function(_))
            || matches!(
                self.name_kind(entity),
                NameKind::Function | NameKind::FunctionTemplate
            )
    }

    pub(in crate::sema) fn names_type_or_scope(&self, entity: Entity) -> bool {
        matches!(
            self.name_kind(entity),
            NameKind::Type | NameKind::TypeTemplate | NameKind::Namespace
        )
    }
}
