//! Gives a written name, with its qualifiers and template arguments, its meaning.

use crate::model::{
    Dependent, Enum, NamespaceId, Parent, Qualifier, TemplateArgument, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::declaration::ClassState;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Declared, Entity, Filter, Found, ScopeId};
use crate::source::{Span, Symbol, known};
use crate::syntax::{NameKind, ast};

impl<'a> Sema<'a> {
    /// The key under which scopes file the last part of a name.
    pub(in crate::sema) fn binding_of(&self, name: &ast::Name) -> ast::Binding {
        Self::part_binding(name, &name.last)
    }

    fn part_binding(name: &ast::Name, part: &ast::NamePart) -> ast::Binding {
        let symbol = match part.identifier {
            ast::Identifier::Simple(symbol) | ast::Identifier::Operator(symbol) => symbol,
            ast::Identifier::Conversion(_) => known::CONVERSION_KEY,
            ast::Identifier::Destructor(_) => known::DESTRUCTOR_KEY,
            ast::Identifier::Decltype(_) => known::EMPTY,
        };
        ast::Binding {
            symbol,
            position: name.position,
            span: name.span,
        }
    }

    pub(in crate::sema) fn first_qualifier(name: &ast::Name) -> Qualifier {
        if name.is_global {
            Qualifier::Namespace(NamespaceId::GLOBAL)
        } else {
            Qualifier::None
        }
    }

    pub(in crate::sema) fn resolve_qualifier(&mut self, name: &ast::Name<'a>) -> Result<Qualifier> {
        name.qualifiers
            .iter()
            .try_fold(Self::first_qualifier(name), |qualifier, part| {
                self.resolve_part(qualifier, name, part, true)
            })
    }

    /// Resolves a name that must be a type. A class template without arguments gives a [bare](Self::bare_template) one.
    pub(in crate::sema) fn resolve_type_name(
        &mut self,
        name: &ast::Name<'a>,
        filter: Filter,
    ) -> Result<Type> {
        let qualifier = self.resolve_qualifier(name)?;
        match self.resolve_part(
            qualifier,
            name,
            &name.last,
            filter == Filter::TypesAndScopes,
        )? {
            Qualifier::Type(ty) => Ok(ty),
            _ => bail!(
                name.span,
                "'{}' is a namespace, not a type",
                self.binding_of(name).symbol
            ),
        }
    }

    /// A type that is a member of something that depends on a template parameter needs `typename`: [temp.res].
    pub(in crate::sema) fn check_typename(&mut self, name: &ast::Name<'a>) -> Result<()> {
        let is_template_name = name.has_template && name.last.arguments.is_none();
        if name.has_typename
            || is_template_name
            || name.qualifiers.is_empty()
            || !self.is_at_definition(name.span)
        {
            return Ok(());
        }
        let Qualifier::Type(scope) = self.resolve_qualifier(name)? else {
            return Ok(());
        };
        // The members of the class that is being defined are known without its arguments.
        let is_known = match self
            .enclosing_instantiation(scope)
            .or(self.declared_class(scope))
        {
            Some(class) => !self
                .lookup_in_class(class, self.binding_of(name), Filter::All)?
                .list
                .is_empty(),
            None => !self.model.is_dependent(scope),
        };
        if is_known {
            return Ok(());
        }
        let missing = error!(
            name.span,
            "'typename' is needed here, since this type depends on a template parameter"
        );
        Err(missing
            .with_hint("without it, the name is taken for a value")
            .into())
    }

    pub(in crate::sema) fn resolve_namespace_name(
        &mut self,
        name: &ast::Name<'a>,
    ) -> Result<NamespaceId> {
        let (qualifier, binding) = (self.resolve_qualifier(name)?, self.binding_of(name));
        match self
            .lookup(qualifier, binding, Filter::TypesAndScopes)?
            .entity()
        {
            Some(entity @ Entity::Namespace(namespace)) => {
                self.check_deprecated_name(&Declared::public(entity), binding);
                Ok(namespace)
            }
            None => Err(self.undeclared(qualifier, binding, "namespace")),
            _ => bail!(name.span, "'{}' is not a namespace", binding.symbol),
        }
    }

    pub(in crate::sema) fn resolve_part(
        &mut self,
        qualifier: Qualifier,
        name: &ast::Name<'a>,
        part: &ast::NamePart<'a>,
        skips_values: bool,
    ) -> Result<Qualifier> {
        if let ast::Identifier::Decltype(operand) = part.identifier {
            return Ok(Qualifier::Type(self.resolve_decltype(operand)?));
        }
        let binding = Self::part_binding(name, part);
        // A declaration that is read late would otherwise see the later members that hide a type.
        let is_late = || self.context.repeats_parameters || self.defers_definition(name.span);
        let filter = if skips_values || qualifier == Qualifier::None && is_late() {
            Filter::TypesAndScopes
        } else {
            Filter::All
        };
        let found = match (self.lookup(qualifier, binding, filter), qualifier) {
            (Err(Error::Dependent), Qualifier::Type(scope)) => {
                let arguments = part
                    .arguments
                    .map(|arguments| self.dependent_arguments(arguments))
                    .transpose()?;
                let member = Dependent::Member(scope.unqualified(), binding.symbol, arguments);
                return Ok(Qualifier::Type(self.model.dependent(member)));
            }
            (found, _) => found?,
        };
        let Some(&declared) = found.list.first() else {
            return Err(self.undeclared(qualifier, binding, "type"));
        };
        self.check_access(found.naming_class, declared, None, binding)?;
        self.check_deprecated_name(&declared, binding);
        if let (Entity::InjectedClassName(class), false) = (
            declared.entity,
            skips_values || name.has_typename || self.is_instantiated(),
        ) && qualifier == Qualifier::Type(self.model[class].ty)
        {
            let refusal = error!(
                name.span,
                "this names a constructor, which cannot be called or used as a type"
            );
            return Err(refusal
                .with_hint("a base is constructed in the list after a constructor's ':'")
                .into());
        }
        match self.pick_from_pack(declared.entity, binding)? {
            Entity::Namespace(namespace) => Ok(Qualifier::Namespace(namespace)),
            entity => Ok(Qualifier::Type(self.type_of_entity(
                entity,
                part.arguments,
                binding,
            )?)),
        }
    }

    fn type_of_entity(
        &mut self,
        entity: Entity<'a>,
        arguments: Option<&'a [ast::TemplateArgument<'a>]>,
        name: ast::Binding,
    ) -> Result<Type> {
        let template = match (entity, self.name_kind(entity)) {
            (Entity::Invalid, _) => return Err(Error::Reported),

            (Entity::InjectedClassName(class), _) if arguments.is_none() => {
                return Ok(self.model[class].ty);
            }
            (
                Entity::Typedef(ty)
                | Entity::Tag(ty)
                | Entity::Argument(&TemplateArgument::Type(ty)),
                _,
            ) if arguments.is_none() => {
                return Ok(ty);
            }
            (Entity::InjectedClassName(class), NameKind::TypeTemplate) => self.model[class]
                .instance
                .map(|instance| TemplateArgument::Template(instance.template)),
            (Entity::Template(template), NameKind::TypeTemplate) => {
                Some(TemplateArgument::Template(template))
            }
            (Entity::Argument(&TemplateArgument::Type(ty)), _) => self.bare_template(ty),
            (Entity::Argument(&template), NameKind::TypeTemplate) => Some(template),
            (_, NameKind::Type) => None,
            _ => {
                let not_a_type = error!(name.span, "'{}' is not a type", name.symbol);
                return Err(self
                    .with_declaration_note(not_a_type, entity, "it is declared here")
                    .into());
            }
        };
        let Some(template) = template else {
            bail!(name.span, "'{}' is not a template", name.symbol)
        };
        match arguments {
            Some(arguments) => {
                let written = self.written_arguments(arguments)?;
                self.specialize_type(template, &written, name.span)
            }
            None => Ok(self.template_name(template)),
        }
    }

    pub(in crate::sema) fn lookup(
        &mut self,
        within: Qualifier,
        name: ast::Binding,
        filter: Filter,
    ) -> Result<Found<'a>> {
        let ty = match within {
            Qualifier::None => return self.lookup_unqualified(name, filter),
            Qualifier::Namespace(namespace) => {
                return self.lookup_in_namespace(namespace, name, filter);
            }
            Qualifier::Type(ty) => ty,
        };
        if self.model.is_dependent(ty)
            && let Some(class) = self.current_instantiation(ty)
        {
            return self.lookup_in_current_instantiation(class, name, filter);
        }
        let scope = self.scope_of_type(ty, name.span)?;
        match self.model.class_of(ty) {
            Some(class) => self.lookup_in_class(class, name, filter),
            None => Ok(Found {
                list: self.declared_in(scope, name.symbol),
                ..Found::default()
            }),
        }
    }

    /// The scope of a class or enumeration, ready for lookup.
    pub(in crate::sema) fn scope_of_type(&mut self, ty: Type, span: Span) -> Result<ScopeId> {
        match self.model.kind(ty) {
            TypeKind::Class(class) => {
                if self.classes[class].state != ClassState::BeingDefined {
                    self.require_complete(ty, span)?;
                }
                Ok(self.classes[class].scope)
            }
            TypeKind::Enum(id) => {
                if let Enum {
                    parent: Parent::Class(class),
                    name: Some(name),
                    ..
                } = self.model[id]
                {
                    self.replay_out_of_line(class, name);
                }
                Ok(self.enums[id].scope)
            }
            TypeKind::Dependent(_) if let Some(class) = self.current_instantiation(ty) => {
                Ok(self.classes[class].scope)
            }
            TypeKind::Dependent(_) => match self.bare_template(ty) {
                Some(TemplateArgument::Template(template)) => {
                    Err(self.missing_arguments(template, span))
                }
                _ => Err(Error::Dependent),
            },
            _ if self.model.is_dependent(ty) => Err(Error::Dependent),
            _ => bail!(
                span,
                "'{}' is not a class, so it has no members",
                self.show(ty)
            ),
        }
    }

    /// The scope that a declarator's qualifier names.
    pub(in crate::sema) fn scope_of_qualifier(
        &mut self,
        qualifier: Qualifier,
        span: Span,
    ) -> Result<ScopeId> {
        match qualifier {
            Qualifier::None => Ok(self.declaration_scope()),
            Qualifier::Namespace(namespace) => Ok(self.scopes.of_namespace(namespace)),
            Qualifier::Type(ty) => self.entering_classes(|sema| sema.scope_of_type(ty, span)),
        }
    }

    pub(in crate::sema) fn lookup_name(
        &mut self,
        name: &ast::Name<'a>,
    ) -> Result<(Qualifier, Found<'a>)> {
        self.lookup_name_with(name, Filter::All)
    }

    pub(in crate::sema) fn lookup_name_with(
        &mut self,
        name: &ast::Name<'a>,
        filter: Filter,
    ) -> Result<(Qualifier, Found<'a>)> {
        let qualifier = self.resolve_qualifier(name)?;
        Ok((
            qualifier,
            self.lookup(qualifier, self.binding_of(name), filter)?,
        ))
    }

    /// Something that the language itself needs from namespace `std`.
    pub(in crate::sema) fn lookup_standard(&mut self, symbol: Symbol) -> Option<Entity<'a>> {
        let name = |symbol| ast::Binding {
            symbol,
            position: u32::MAX,
            span: Span::NOWHERE,
        };
        let found = self
            .lookup_in_namespace(NamespaceId::GLOBAL, name(known::STD), Filter::All)
            .ok()?;
        let Entity::Namespace(std) = found.entity()? else {
            return None;
        };
        self.lookup_in_namespace(std, name(symbol), Filter::All)
            .ok()?
            .entity()
    }
}
