//! Gives a written name, with its qualifiers and template arguments, its meaning. The parser asks here too.

use crate::lex::TokenKind;
use crate::sema::*;
use crate::syntax::{NameKind, Names};

/// What stands before the last `::` of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sema) enum Qualifier {
    None,
    Namespace(NamespaceId),
    Type(Type),
}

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

    pub(in crate::sema) fn resolve_qualifier(&mut self, name: &ast::Name<'a>) -> Result<Qualifier> {
        let start = if name.is_global {
            Qualifier::Namespace(NamespaceId::GLOBAL)
        } else {
            Qualifier::None
        };
        name.qualifiers.iter().try_fold(start, |qualifier, part| {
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

    /// Before C++20, a type that is a member of something that depends on a template parameter needs `typename`.
    /// We could do without the word, but g++ cannot.
    pub(in crate::sema) fn check_typename(&mut self, name: &ast::Name<'a>) -> Result<()> {
        let is_marked = |position| self.tokens.get(position).kind == TokenKind::Typename;
        if name.qualifiers.is_empty()
            || name.span.is_library()
            || !self.is_templated()
            || self.options.standard >= 2020
            || is_marked(name.position)
            || is_marked(name.position - 1)
            || !self.mentions_type_parameter(name, name.qualifiers)
        {
            return Ok(());
        }
        let mut qualifier = if name.is_global {
            Qualifier::Namespace(NamespaceId::GLOBAL)
        } else {
            Qualifier::None
        };
        for part in name.qualifiers {
            qualifier = self.resolve_part(qualifier, name, part, true)?;
            // The members of the class that is being defined are known without its arguments.
            let is_current = |scope| matches!(self.scope(scope).kind, ScopeKind::Class(class) if qualifier == Qualifier::Type(self.model[class].ty));
            if self.scope_chain(self.context.scope).any(is_current) {
                return Ok(());
            }
        }
        let missing = error!(
            name.span,
            "'typename' is needed here, since this type depends on a template parameter"
        );
        Err(missing
            .with_hint("without it, the name is taken for a value")
            .into())
    }

    /// Whether these parts of the name are, or have as an argument, a template's type parameter.
    fn mentions_type_parameter(
        &mut self,
        name: &ast::Name<'a>,
        parts: &[ast::NamePart<'a>],
    ) -> bool {
        let Some(first) = parts.first() else {
            return false;
        };
        let found = self
            .lookup_unqualified(Self::part_binding(name, first), Filter::TypesAndScopes)
            .unwrap_or_default();
        let mut arguments = parts
            .iter()
            .flat_map(|part| part.arguments.unwrap_or_default());
        matches!(found.entity(), Some(Entity::Argument(_) | Entity::Pack(_)))
            || arguments.any(|argument| match argument {
                ast::TemplateArgument::Type(ast::TypeId {
                    specifiers:
                        ast::Specifiers {
                            ty: Some(ast::TypeSpecifier::Named(inner)),
                            ..
                        },
                    ..
                }) => {
                    self.mentions_type_parameter(inner, &[inner.qualifiers, &[inner.last]].concat())
                }
                _ => false,
            })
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
            Some(Entity::Namespace(namespace)) => Ok(namespace),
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
        if let Qualifier::Type(scope) = qualifier
            && self.model.is_dependent(scope)
        {
            let arguments = part
                .arguments
                .map(|arguments| self.dependent_arguments(arguments))
                .transpose()?;
            let member = Dependent::Member(scope, binding.symbol, arguments);
            return Ok(Qualifier::Type(
                self.model.intern(TypeKind::Dependent(member)),
            ));
        }
        let found = self.lookup(
            qualifier,
            binding,
            if skips_values {
                Filter::TypesAndScopes
            } else {
                Filter::All
            },
        )?;
        let Some(&declared) = found.list.first() else {
            return Err(self.undeclared(qualifier, binding, "type"));
        };
        self.check_access(found.naming_class, declared, None, binding)?;
        if let (Entity::InjectedClassName(class), false) =
            (declared.entity, skips_values || self.is_templated())
            && qualifier == Qualifier::Type(self.model[class].ty)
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
            (Entity::Outline(_), _) => return Ok(self.outline_type()),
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
            None => Ok(self.dependent_specialization(template, &[])),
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
        let scope = self.scope_of_type(ty, name.span)?;
        match self.model.class_of(ty) {
            Some(class) => self.lookup_in_class(class, name, filter),
            None => Ok(Found {
                list: self.declared_in(scope, name.symbol),
                naming_class: None,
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
            Qualifier::Namespace(namespace) => Ok(self.namespaces[namespace]),
            Qualifier::Type(ty) => self.scope_of_type(ty, span),
        }
    }

    pub(in crate::sema) fn lookup_name(
        &mut self,
        name: &ast::Name<'a>,
    ) -> Result<(Qualifier, Found<'a>)> {
        let qualifier = self.resolve_qualifier(name)?;
        Ok((
            qualifier,
            self.lookup(qualifier, self.binding_of(name), Filter::All)?,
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

impl<'a> Names<'a> for Sema<'a> {
    fn classify(&mut self, name: &ast::Name<'a>) -> NameKind {
        // The tree must not depend on which element of a pack is being expanded.
        let outer = (self.expansion.take(), self.dependent_lookups);
        let found = self.without_access_checks(|sema| sema.lookup_name(name));
        (self.expansion, self.dependent_lookups) = outer;
        let Ok((_, found)) = found else {
            return NameKind::Unknown;
        };
        let mut kinds = found
            .list
            .iter()
            .map(|declared| self.name_kind(declared.entity));
        match kinds.next() {
            Some(NameKind::Function) if kinds.any(|kind| kind == NameKind::FunctionTemplate) => {
                NameKind::FunctionTemplate
            }
            kind => kind.unwrap_or(NameKind::Unknown),
        }
    }

    fn current_class(&self) -> Option<Symbol> {
        self.model[self.declaring_class()?].name
    }
}
