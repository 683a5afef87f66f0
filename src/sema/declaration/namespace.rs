//! Namespaces, linkage blocks, using-directives and using-declarations.

use crate::model::{ClassId, Dependent, Namespace, NamespaceId, Qualifier, Type};
use crate::sema::Sema;
use crate::sema::context::Context;
use crate::sema::error::Result;
use crate::sema::name::{Declared, Entity, Filter, ScopeKind};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(super) fn declare_namespace(
        &mut self,
        path: &[(ast::Binding, bool)],
        is_inline: bool,
        attributes: &[ast::Attribute<'a>],
        body: &'a ast::Declarations<'a>,
        span: Span,
    ) -> Result<()> {
        let ScopeKind::Namespace(mut namespace) = self.scope(self.context.scope).kind else {
            bail!(
                span,
                "a namespace can be defined only inside another, or at the top of the file"
            );
        };
        let unnamed = [(
            ast::Binding {
                symbol: known::EMPTY,
                position: body.tokens.start,
                span,
            },
            false,
        )];
        for &(name, is_inline_step) in if path.is_empty() { &unnamed } else { path } {
            namespace = self.open_namespace(namespace, name, is_inline || is_inline_step)?;
        }
        self.note_namespace_attributes(namespace, attributes, body.tokens);
        if let Some(name) = self.model[namespace].name {
            self.note_deprecation(name, Entity::Namespace(namespace), &[attributes]);
        }
        self.in_scope(self.scopes.of_namespace(namespace), |sema| {
            sema.declare_all(body)
        });
        Ok(())
    }

    fn open_namespace(
        &mut self,
        parent: NamespaceId,
        name: ast::Binding,
        is_inline: bool,
    ) -> Result<NamespaceId> {
        let scope = self.scopes.of_namespace(parent);
        if let Some(Declared {
            entity: Entity::Namespace(namespace),
            ..
        }) = self.declared_in(scope, name.symbol).first()
        {
            return Ok(*namespace);
        }
        let namespace = self.new_namespace(parent, name.symbol, is_inline);
        self.introduce(scope, name, Entity::Namespace(namespace))?;
        Ok(namespace)
    }

    pub(in crate::sema) fn new_namespace(
        &mut self,
        parent: NamespaceId,
        symbol: Symbol,
        is_inline: bool,
    ) -> NamespaceId {
        let name = (symbol != known::EMPTY).then_some(symbol);
        let namespace = self.model.namespaces.push(Namespace {
            name,
            parent: Some(parent),
            is_inline,
        });
        self.new_scope(
            ScopeKind::Namespace(namespace),
            self.scopes.of_namespace(parent),
        );
        if is_inline || name.is_none() {
            self.nominate(self.scopes.of_namespace(parent), namespace, true, 0);
        }
        namespace
    }

    pub(super) fn declare_linkage(
        &mut self,
        is_c: bool,
        has_braces: bool,
        body: &'a ast::Declarations<'a>,
    ) -> Result<()> {
        self.within(
            Context {
                is_extern_c: is_c,
                is_detached: true,
                ..self.context
            },
            |sema| {
                // Without braces, `extern "C"` also means `extern`.
                if let (false, [only]) = (has_braces, sema.parse(body)?)
                    && let ast::DeclarationKind::Simple(specifiers, declarators) =
                        sema.parse(only)?.kind
                {
                    let specifiers = sema.arena.alloc(ast::Specifiers {
                        is_extern: true,
                        ..*specifiers
                    });
                    return sema.declare_simple(specifiers, declarators);
                }
                sema.declare_all(body);
                Ok(())
            },
        )
    }

    pub(super) fn declare_using_directive(&mut self, name: &ast::Name<'a>) -> Result<()> {
        if self.declaring_class().is_some() {
            bail!(name.span, "'using namespace' cannot stand in a class");
        }
        if self.binding_of(name).symbol == known::STD {
            self.open_std();
        }
        let namespace = self.resolve_namespace_name(name)?;
        self.nominate(self.declaration_scope(), namespace, false, name.position);
        Ok(())
    }

    pub(super) fn declare_using_enum(&mut self, name: &ast::Name<'a>) -> Result<()> {
        self.require_standard(2020, name.span, "'using enum'")?;
        let ty = self.resolve_type_name(name, Filter::TypesAndScopes)?;
        let Some(id) = self.declared_enum(ty) else {
            bail!(
                name.span,
                "'{}' is not an enumeration that is known here",
                self.show(ty)
            )
        };
        for (index, (symbol, _)) in (0..).zip(self.model[id].enumerators.clone()) {
            self.introduce(
                self.declaration_scope(),
                ast::Binding {
                    symbol,
                    ..self.binding_of(name)
                },
                Entity::Enumerator(id, index),
            )?;
        }
        Ok(())
    }

    pub(in crate::sema) fn declare_using(&mut self, name: &ast::Name<'a>) -> Result<()> {
        let (qualifier, binding) = (self.resolve_qualifier(name)?, self.binding_of(name));
        if name.last.arguments.is_some() {
            bail!(
                name.span,
                "a using-declaration cannot name a specialisation"
            );
        }
        match (self.declaring_class(), qualifier) {
            (Some(class), Qualifier::Type(ty)) if self.waits_for_arguments(ty) => {
                return self.declare_dependent_using(class, ty, name);
            }
            (None, Qualifier::Type(ty)) if self.waits_for_arguments(ty) => bail!(
                name.span,
                "only a derived class can bring in a member with 'using'"
            ),
            (_, Qualifier::None) => bail!(name.span, "a using-declaration needs a qualified name"),
            (Some(class), Qualifier::Type(ty)) if self.model.class_of(ty).is_some() => {
                return self.declare_using_member(class, ty, name);
            }
            (None, Qualifier::Type(ty)) if self.model.class_of(ty).is_some() => {
                bail!(
                    name.span,
                    "only a derived class can bring in a member with 'using'"
                )
            }
            (Some(_), Qualifier::Namespace(_)) => bail!(
                name.span,
                "in a class, 'using' must name a member of a base"
            ),
            _ => {}
        }
        let found = self.lookup(qualifier, binding, Filter::All)?;
        if found.list.is_empty() {
            self.invalidate(binding);
            return Err(self.undeclared(qualifier, binding, "name"));
        }
        if matches!(found.entity(), Some(Entity::Namespace(_))) {
            bail!(
                name.span,
                "'{0}' is a namespace; write 'using namespace {0};'",
                binding.symbol
            );
        }
        // `using ::stat;` brings both the function and the structure that it hides.
        let tags = self.lookup(qualifier, binding, Filter::TypesAndScopes)?;
        self.scopes.borrowed_names.insert(binding.symbol);
        let mut all = found.list.iter().chain(&tags.list);
        all.try_for_each(|declared| {
            self.check_using_conflict(self.declaration_scope(), binding, declared.entity)?;
            self.introduce(self.declaration_scope(), binding, declared.entity)
        })
    }

    fn declare_using_member(
        &mut self,
        class: ClassId,
        ty: Type,
        name: &ast::Name<'a>,
    ) -> Result<()> {
        let binding = self.binding_of(name);
        let may_derive = !self.classes[class].unknown_bases.is_empty();
        let Some(base) = self
            .model
            .class_of(ty)
            .filter(|&base| may_derive || self.model.derives_from(class, base))
        else {
            bail!(
                name.span,
                "'{}' is not a base of '{}'",
                self.show(ty),
                self.model.class_name(class)
            );
        };
        if self.repeats_qualifier(name)
            || self.model[base].name == Some(binding.symbol) && !name.has_typename
        {
            self.classes[class].inherits_constructors_of.push(base);
            return Ok(());
        }
        let found = self.lookup(Qualifier::Type(ty), binding, Filter::All);
        let Some(found) = self.unless_dependent(found)? else {
            return self.declare_dependent_using(class, ty, name);
        };
        if found.list.is_empty() {
            return Err(self.undeclared(Qualifier::Type(ty), binding, "member"));
        }
        let mut found = found;
        if let ast::Identifier::Conversion(ty) = name.last.identifier {
            let conversions = self.conversions_to(base, ty);
            found.list = self.unless_dependent(conversions)?.unwrap_or(found.list);
            if found.list.is_empty() {
                bail!(
                    name.span,
                    "'{}' has no such conversion function",
                    self.model.class_name(base)
                );
            }
        }
        self.note_used_member(class, ty, name)?;
        let scope = self.classes[class].scope;
        for &declared in &found.list {
            self.check_access(found.naming_class, declared, None, binding)?;
            let is_hidden =
                |own: &Declared<'a>| self.hides_used_member(own.entity, declared.entity);
            if !self
                .scope(scope)
                .declarations(binding.symbol)
                .iter()
                .any(is_hidden)
            {
                self.bind(scope, binding.symbol, declared.entity, binding.position);
            }
        }
        Ok(())
    }

    /// `using Base::Base;` names the constructors.
    fn repeats_qualifier(&self, name: &ast::Name<'a>) -> bool {
        let qualifier = name.qualifiers.last().map(|part| part.identifier);
        matches!(qualifier, Some(ast::Identifier::Simple(symbol)) if symbol == self.binding_of(name).symbol)
    }

    fn note_used_member(&mut self, class: ClassId, base: Type, name: &ast::Name<'a>) -> Result<()> {
        let symbol = self.binding_of(name).symbol;
        if symbol != known::CONVERSION_KEY
            && self.classes[class].used_members.contains(&(base, symbol))
        {
            bail!(
                name.span,
                "this class has a using-declaration of '{symbol}' already"
            );
        }
        self.classes[class].used_members.push((base, symbol));
        Ok(())
    }

    /// Of a member of a dependent base, only `typename` tells what it is.
    fn declare_dependent_using(
        &mut self,
        class: ClassId,
        base: Type,
        name: &ast::Name<'a>,
    ) -> Result<()> {
        let binding = self.binding_of(name);
        let info = &self.classes[class];
        let has_no_base = info.unknown_bases.is_empty() && self.model[class].bases.is_empty();
        if has_no_base || base.unqualified() == self.model[class].ty {
            bail!(
                name.span,
                "'{}' is not a base of '{}'",
                self.show(base),
                self.model.class_name(class)
            );
        } else if let ast::Identifier::Conversion(ty) = name.last.identifier {
            return self.resolve_type(ty).map(drop);
        } else if self.repeats_qualifier(name) {
            self.classes[class]
                .inherits_constructors_of_unknown
                .push(base);
            return Ok(());
        }
        self.note_used_member(class, base, name)?;
        let entity = match name.has_typename {
            true => Entity::Typedef(self.model.dependent(Dependent::Member(
                base,
                binding.symbol,
                None,
            ))),
            false => Entity::Dependent(self.member_term(base, binding.symbol)),
        };
        self.introduce(self.classes[class].scope, binding, entity)
    }

    /// A member function hides the one with its parameters that a using-declaration brings from a base.
    pub(super) fn hides_used_member(&self, own: Entity<'a>, used: Entity<'a>) -> bool {
        match (own, used) {
            (Entity::Function(own), Entity::Function(used)) => {
                own == used || self.is_same_overload(own, self.model[used].signature)
            }
            _ => own == used,
        }
    }
}
