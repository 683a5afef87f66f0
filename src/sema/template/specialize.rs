//! Explicit specialisation (`template <> ...`) and explicit instantiation (`template ...`).

use crate::model::{
    Class, ClassId, Definition, Function, FunctionFlags, Instance, Parent, Type, Variable,
    VariableId,
};
use crate::sema::declaration::{ClassState, Declarator, Progress};
use crate::sema::error::Result;
use crate::sema::name::{Entity, Filter, ScopeKind};
use crate::sema::template::TemplateKind;
use crate::sema::{Sema, declaration};
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn declare_specialization(
        &mut self,
        inner: &'a ast::Deferred<'a, ast::Declaration<'a>>,
        heads: usize,
    ) -> Result<()> {
        let declaration = self.parse(inner)?;
        if self.is_generic() && self.declaring_class().is_none() {
            bail!(
                declaration.span,
                "a member can be specialised only if the classes around it are too"
            );
        } else if self.is_generic() {
            // Only an instantiation has the template that this specialises.
            return Ok(());
        }
        match declaration.kind {
            ast::DeclarationKind::Template([], _, inner) => {
                self.declare_specialization(inner, heads + 1)
            }
            ast::DeclarationKind::Template(..) => self.declare(declaration),
            ast::DeclarationKind::Simple(
                &ast::Specifiers {
                    ty: Some(ast::TypeSpecifier::Class(syntax)),
                    ..
                },
                [],
            ) => {
                let class = self.named_class(syntax)?;
                let Class {
                    parent, instance, ..
                } = self.model[class];
                self.check_specialization(parent, instance, heads, syntax.span)?;
                if self.classes[class].state != ClassState::Declared
                    && self.model[class].is_instantiated
                {
                    bail!(
                        syntax.span,
                        "'{}' is specialised after it was used",
                        self.model.class_name(class)
                    );
                } else if std::mem::take(&mut self.model[class].is_instantiated) {
                    self.classes[class].deferred = None;
                }
                syntax
                    .body
                    .map_or(Ok(()), |_| self.attach_definition(class, syntax))
            }
            ast::DeclarationKind::Simple(specifiers, [syntax]) => {
                let declarator = self.whole_declarator(specifiers, syntax)?;
                match self.model.signature_of(declarator.ty) {
                    Some(_) => self.specialize_function_explicitly(&declarator, heads),
                    None => self.specialize_variable_explicitly(&declarator, heads),
                }
            }
            _ => bail!(
                declaration.span,
                "only one class, function or variable can follow 'template <>'"
            ),
        }
    }

    fn named_class(&mut self, syntax: &ast::ClassSpecifier<'a>) -> Result<ClassId> {
        let Some(name) = syntax.name else {
            bail!(syntax.span, "this class needs a name")
        };
        let ty = self
            .without_access_checks(|sema| sema.resolve_type_name(name, Filter::TypesAndScopes))?;
        self.model.class_of(ty).ok_or_else(|| {
            error!(
                name.span,
                "this must name one class, with its template arguments"
            )
            .into()
        })
    }

    /// There is one `template <>` for each template that is given its arguments here.
    fn check_specialization(
        &self,
        parent: Parent,
        instance: Option<Instance>,
        heads: usize,
        span: Span,
    ) -> Result<()> {
        if self.defers_definition(span) {
            return Ok(());
        }
        let outside = self
            .model
            .ancestors(parent)
            .take_while(|&outer| outer != self.owner());
        let is_implicit_instance = |outer: &Parent| matches!(*outer, Parent::Class(class) if self.model[class].instance.is_some() && self.model[class].is_instantiated);
        match outside.filter(is_implicit_instance).count() + usize::from(instance.is_some()) {
            0 => bail!(
                span,
                "this is no template and no member of an instance, so it takes no 'template <>'"
            ),
            needed if needed != heads => bail!(
                span,
                "this specialisation needs {needed} 'template <>', not {heads}"
            ),
            _ => self.check_specialization_place(parent, span),
        }
    }

    /// A specialisation is declared in a scope that encloses its template.
    pub(super) fn check_specialization_place(&self, parent: Parent, span: Span) -> Result<()> {
        let here = self.owner();
        if !self.model.ancestors(parent).any(|outer| outer == here) {
            bail!(
                span,
                "a template can be specialised or instantiated only in a namespace that encloses it"
            );
        }
        Ok(())
    }

    fn whole_declarator(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        syntax: &'a ast::InitDeclarator<'a>,
    ) -> Result<Declarator<'a>> {
        self.without_access_checks(|sema| {
            let base = specifiers
                .ty
                .map_or(Ok(Type::VOID), |_| sema.resolve_specifiers(specifiers))?;
            sema.resolve_declarator(specifiers, base, syntax)
        })
    }

    fn specialize_function_explicitly(
        &mut self,
        declarator: &Declarator<'a>,
        heads: usize,
    ) -> Result<()> {
        let (function, span) = (
            self.find_declared_function(declarator)?,
            declarator.name.span,
        );
        let Function {
            parent,
            instance,
            flags,
            ..
        } = self.model[function];
        self.check_specialization(parent, instance, heads, span)?;
        let parameters = declaration::suffix_of(declarator.syntax.declarator.operators)
            .and_then(|suffix| suffix.parameters.parsed.get());
        if parameters.is_some_and(|parameters| {
            parameters
                .list
                .iter()
                .any(|parameter| parameter.default.is_some())
        }) {
            bail!(
                span,
                "a specialisation takes its default arguments from its template"
            );
        } else if flags.is_implicit {
            bail!(
                span,
                "a member that the compiler declares cannot be specialised"
            );
        } else if !flags.is_instantiated {
            self.check_function_again(function, declarator.specifiers, span)?;
            return self.merge_declaration(function, declarator);
        } else if self.functions[function].progress != Progress::Unused
            && !flags.is_virtual
            && self.find_source(function).is_some()
        {
            bail!(
                span,
                "'{}' is specialised after it was used",
                self.model.function_name(function)
            );
        }
        self.functions[function].source = None;
        self.functions[function].progress = Progress::Unused;
        // What the template says of its own definition does not hold for this one.
        self.model[function].flags = FunctionFlags {
            is_instantiated: false,
            is_defined: false,
            is_inline: false,
            is_constexpr: false,
            is_consteval: false,
            is_deleted: false,
            is_defaulted: false,
            ..flags
        };
        self.merge_declaration(function, declarator)
    }

    fn specialize_variable_explicitly(
        &mut self,
        declarator: &Declarator<'a>,
        heads: usize,
    ) -> Result<()> {
        let span = declarator.name.span;
        let variable = match declarator
            .syntax
            .declarator
            .name
            .and_then(|name| name.last.arguments)
        {
            Some(arguments) => self.variable_to_specialize(declarator, arguments)?,
            None => self.named_variable(declarator)?,
        };
        let Variable {
            parent,
            instance,
            flags,
            ..
        } = self.model[variable];
        self.check_specialization(parent, instance, heads, span)?;
        if flags.is_instantiated {
            self.worklist.take_deferred(variable);
            self.model[variable].flags.is_instantiated = false;
            self.model[variable].flags.is_defined = false;
        }
        match declarator.syntax.initializer {
            ast::Initializer::None if instance.is_none() || declarator.specifiers.is_extern => {
                Ok(())
            }
            _ => self.define_declared_variable(variable, declarator),
        }
    }

    fn variable_to_specialize(
        &mut self,
        declarator: &Declarator<'a>,
        arguments: &'a [ast::TemplateArgument<'a>],
    ) -> Result<VariableId> {
        let name = declarator.name;
        let template = self.specialized_template(declarator.qualifier, name)?;
        if !matches!(self.templates[template].kind, TemplateKind::Variable(_)) {
            bail!(name.span, "'{}' is not a variable template", name.symbol);
        }
        let written = self.written_arguments(arguments)?;
        let arguments = self.complete_arguments(template, &written, name.span)?;
        match self.templates[template].instances.get(&arguments[..]) {
            Some(&Entity::Variable(variable)) if !self.model[variable].flags.is_instantiated => {
                Ok(variable)
            }
            Some(_) => bail!(
                name.span,
                "'{}' is specialised after it was used",
                name.symbol
            ),
            None => self.variable_instance(
                Instance {
                    template,
                    arguments: self.slice(&arguments),
                },
                declarator,
            ),
        }
    }

    fn named_variable(&mut self, declarator: &Declarator<'a>) -> Result<VariableId> {
        let arguments = declarator
            .syntax
            .declarator
            .name
            .and_then(|name| name.last.arguments);
        match (
            self.lookup(declarator.qualifier, declarator.name, Filter::All)?
                .entity(),
            arguments,
        ) {
            (Some(Entity::Variable(variable)), None) => Ok(variable),
            (Some(Entity::Template(template)), Some(arguments)) => {
                let written = self.written_arguments(arguments)?;
                self.specialize_variable(template, &written, declarator.name.span)
            }
            _ => Err(self.undeclared(declarator.qualifier, declarator.name, "variable")),
        }
    }

    /// After `extern template`, a definition that is used is compiled all the same, and the linker keeps one copy.
    pub(in crate::sema) fn instantiate_explicitly(
        &mut self,
        declaration: &'a ast::Declaration<'a>,
        is_extern: bool,
    ) -> Result<()> {
        let span = declaration.span;
        if !matches!(self.scope(self.context.scope).kind, ScopeKind::Namespace(_)) {
            bail!(span, "an explicit instantiation cannot stand in a class");
        }
        match declaration.kind {
            _ if is_extern && span.is_library() => {}
            ast::DeclarationKind::Simple(
                &ast::Specifiers {
                    ty: Some(ast::TypeSpecifier::Class(syntax)),
                    ..
                },
                [],
            ) => {
                let class = self.named_class(syntax)?;
                self.check_specialization_place(self.model[class].parent, span)?;
                if !is_extern || !self.is_on_demand(span) {
                    self.require_complete(self.model[class].ty, span)?;
                }
                self.classes[class].is_instantiated_elsewhere = is_extern;
                if !is_extern {
                    self.instantiate_members(class, span);
                }
            }
            _ if is_extern && self.is_on_demand(span) => {}
            ast::DeclarationKind::Simple(specifiers, _)
                if specifiers.is_constexpr || specifiers.is_inline || specifiers.is_static =>
            {
                bail!(
                    span,
                    "an explicit instantiation cannot be constexpr, inline or static"
                )
            }
            ast::DeclarationKind::Simple(specifiers, [syntax]) => {
                let declarator = self.whole_declarator(specifiers, syntax)?;
                let entity = self.entity_to_instantiate(&declarator)?;
                if !is_extern {
                    self.instantiate_entity(entity, span);
                }
            }
            _ => bail!(
                span,
                "only one class, function or variable can follow 'template'"
            ),
        }
        Ok(())
    }

    fn entity_to_instantiate(&mut self, declarator: &Declarator<'a>) -> Result<Entity<'a>> {
        let (entity, parent) = match self.model.signature_of(declarator.ty) {
            Some(_) => self
                .find_declared_function(declarator)
                .map(|function| (Entity::Function(function), self.model[function].parent))?,
            None => self
                .named_variable(declarator)
                .map(|variable| (Entity::Variable(variable), self.model[variable].parent))?,
        };
        self.check_specialization_place(parent, declarator.name.span)
            .map(|()| entity)
    }

    fn instantiate_members(&mut self, class: ClassId, span: Span) {
        if self.model[class].span.is_library() {
            return; // Every translation unit that uses its members has their definitions.
        }
        self.load_all_members(class);
        let declared = self
            .scope(self.classes[class].scope)
            .overload_sets()
            .flat_map(|(_, set)| set);
        for entity in declared.map(|declared| declared.entity).collect::<Vec<_>>() {
            match entity {
                Entity::Function(function)
                    if self.model[function].class() == Some(class)
                        && !self.model[function].flags.is_defaulted
                        && self.is_eligible(function) =>
                {
                    self.instantiate_entity(entity, span);
                }
                Entity::Variable(_) => self.instantiate_entity(entity, span),
                Entity::Tag(ty) if self.try_complete(ty, span) => {
                    self.model
                        .class_of(ty)
                        .into_iter()
                        .for_each(|inner| self.instantiate_members(inner, span));
                }
                _ => {}
            }
        }
    }

    fn instantiate_entity(&mut self, entity: Entity<'a>, span: Span) {
        let definition = match entity {
            Entity::Function(function) if !self.model[function].flags.is_deleted => {
                Definition::Function(function)
            }
            Entity::Variable(variable) => Definition::Variable(variable),
            _ => return,
        };
        self.worklist.enqueue(definition, self.context.frame, span);
        self.model.definitions.push(definition);
    }
}
