//! Explicit specialisation (`template <> ...`) and explicit instantiation (`template ...`).

use crate::sema::declaration::Declarator;
use crate::sema::*;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn declare_specialization(
        &mut self,
        inner: &'a ast::Deferred<'a, ast::Declaration<'a>>,
    ) -> Result<()> {
        let declaration = self.parse(inner)?;
        match declaration.kind {
            ast::DeclarationKind::Template(..) => self.declare(declaration),
            ast::DeclarationKind::Simple(
                &ast::Specifiers {
                    ty: Some(ast::TypeSpecifier::Class(syntax)),
                    ..
                },
                [],
            ) => {
                let class = self.named_class(syntax)?;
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
                    Some(_) => self.specialize_function_explicitly(&declarator),
                    None => self.specialize_variable_explicitly(&declarator),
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

    fn specialize_function_explicitly(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let function = self.find_declared_function(declarator)?;
        let (entry, info) = (&mut self.model[function], &mut self.functions[function]);
        if std::mem::take(&mut entry.flags.is_instantiated) {
            if entry.body.is_some() {
                bail!(
                    declarator.name.span,
                    "'{}' is specialised after it was used",
                    self.model.function_name(function)
                );
            }
            (
                entry.flags.is_defined,
                entry.flags.is_inline,
                entry.flags.is_deleted,
                info.source,
            ) = (false, false, false, None);
        }
        self.merge_declaration(function, declarator)
    }

    fn specialize_variable_explicitly(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let variable = match declarator
            .syntax
            .declarator
            .name
            .and_then(|name| name.last.arguments)
        {
            Some(arguments) => {
                let template = self.specialized_template(declarator.qualifier, declarator.name)?;
                let written = self.written_arguments(arguments)?;
                let arguments =
                    self.complete_arguments(template, &written, declarator.name.span)?;
                self.variable_instance(
                    Instance {
                        template,
                        arguments: self.slice(&arguments),
                    },
                    declarator,
                )?
            }
            None => self.named_variable(declarator)?,
        };
        self.deferred_variables.remove(&variable);
        let flags = &mut self.model[variable].flags;
        (flags.is_instantiated, flags.is_defined) = (false, false);
        match declarator.syntax.initializer {
            ast::Initializer::None if self.model[variable].instance.is_none() => Ok(()),
            _ => self.define_declared_variable(variable, declarator),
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

    /// `extern template` changes nothing: a definition that is used is compiled, and the linker keeps one copy.
    pub(in crate::sema) fn instantiate_explicitly(
        &mut self,
        declaration: &'a ast::Declaration<'a>,
        is_extern: bool,
    ) -> Result<()> {
        let span = declaration.span;
        match declaration.kind {
            _ if is_extern => {}
            ast::DeclarationKind::Simple(
                &ast::Specifiers {
                    ty: Some(ast::TypeSpecifier::Class(syntax)),
                    ..
                },
                [],
            ) => {
                let class = self.named_class(syntax)?;
                self.require_complete(self.model[class].ty, span)?;
                self.instantiate_members(class, span);
            }
            ast::DeclarationKind::Simple(specifiers, [syntax]) => {
                let declarator = self.whole_declarator(specifiers, syntax)?;
                let entity = match self.model.signature_of(declarator.ty) {
                    Some(_) => Entity::Function(self.find_declared_function(&declarator)?),
                    None => Entity::Variable(self.named_variable(&declarator)?),
                };
                self.instantiate_entity(entity, span);
            }
            _ => bail!(
                span,
                "only one class, function or variable can follow 'template'"
            ),
        }
        Ok(())
    }

    fn instantiate_members(&mut self, class: ClassId, span: Span) {
        if self.model[class].span.is_library() {
            return; // Every translation unit has the library's definitions.
        }
        let declared = self
            .scope(self.classes[class].scope)
            .names
            .values()
            .flatten();
        for entity in declared.map(|declared| declared.entity).collect::<Vec<_>>() {
            match entity {
                Entity::Function(function)
                    if self.model[function].class() == Some(class)
                        && !self.model[function].flags.is_defaulted =>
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
        self.queue.push_back((definition, self.context.frame, span));
        self.model.definitions.push(definition);
    }
}
