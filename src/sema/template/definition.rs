//! Checks a template where it is written, by declaring it once with each parameter standing for itself.

use super::PatternDefinition;
use crate::model::{
    ClassId, Dependent, Function, FunctionId, FunctionName, Instance, NamespaceId, Parent,
    Qualifier, Template, TemplateArgument, TemplateId, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::constraint::Constraints;
use crate::sema::context::Context;
use crate::sema::declaration::{Declarator, FunctionSyntax, Late, Source, class_key};
use crate::sema::edition::Construct;
use crate::sema::error::Result;
use crate::sema::name::{Entity, ScopeId};
use crate::sema::template::{Head, Pattern, PatternId};
use crate::source::known;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// The class as its template or partial specialisation writes it, if that has a definition.
    pub(in crate::sema) fn generic_class(&mut self, pattern: PatternId) -> Option<ClassId> {
        let Pattern {
            head,
            written,
            generic,
            template,
            definition,
            span,
            ..
        } = self.templates[pattern];
        let (None, Some(template), Some(PatternDefinition::Class(syntax))) =
            (generic, template, definition)
        else {
            return generic;
        };
        let arguments = match written {
            Some(_) => self.pattern_arguments(template, pattern).ok()?,
            None => self.placeholders(head),
        };
        let Template { name, parent, .. } = self.model[template];
        let scope = self.bind_placeholders(head);
        let class = self.create_class(Some(name), class_key(syntax.key), scope, span);
        self.model[class].ty =
            self.dependent_specialization(TemplateArgument::Template(template), arguments);
        self.model[class].instance = Some(Instance {
            template,
            arguments,
        });
        self.model[class].parent = parent;
        self.templates[pattern].generic = Some(class);
        self.define_class(class, syntax, scope);
        Some(class)
    }

    /// The generic class that `Box<T>` or `Box<T*>` names in the declarator of one of its members.
    pub(in crate::sema) fn generic_class_of(&mut self, ty: Type) -> Option<ClassId> {
        let (template, arguments) = self.specialization_parts(ty)?;
        let pattern = self.pattern_with_arguments(template, arguments)?;
        self.generic_class(pattern)
    }

    /// What a dependent class is if nothing specialises it.
    pub(in crate::sema) fn primary_class_of(&mut self, ty: Type) -> Option<ClassId> {
        let Some((template, _)) = self.specialization_parts(ty) else {
            return self.declared_class(ty);
        };
        let (_, primary) = self.primary_pattern(Entity::Template(template))?;
        self.generic_class(primary)
    }

    pub(super) fn specialization_parts(
        &self,
        ty: Type,
    ) -> Option<(TemplateId, &'a [TemplateArgument<'a>])> {
        match self.model.kind(ty) {
            TypeKind::Dependent(Dependent::Specialization(
                &TemplateArgument::Template(template),
                arguments,
            )) => Some((template, arguments)),
            _ => None,
        }
    }

    pub(super) fn check_alias_template(
        &mut self,
        head: Head<'a>,
        ty: ast::DeferredType<'a>,
    ) -> Result<()> {
        let scope = self.bind_placeholders(head);
        self.in_scope(scope, |sema| {
            let syntax = sema.parse(ty)?;
            if syntax.specifiers.defines_type() {
                bail!(syntax.span, "an alias template cannot define a type");
            }
            sema.concrete_type(syntax).map(drop)
        })
    }

    pub(super) fn check_variable_template(
        &mut self,
        head: Head<'a>,
        specifiers: &'a ast::Specifiers<'a>,
        syntax: &'a ast::InitDeclarator<'a>,
    ) -> Result<()> {
        if self.declaring_class().is_some() && !specifiers.is_static {
            bail!(
                syntax.declarator.span,
                "a data member can be a template only if it is static"
            );
        } else if specifiers.is_typedef {
            bail!(
                specifiers.span,
                "a typedef cannot be a template; write 'using NAME = TYPE;'"
            );
        }
        let scope = self.bind_placeholders(head);
        self.in_scope(scope, |sema| {
            let base = sema.resolve_specifiers_or_template(specifiers)?;
            let declarator = sema.resolve_declarator(specifiers, base, syntax)?;
            let variable = sema.new_variable(&declarator, declarator.target)?;
            match syntax.initializer {
                ast::Initializer::None => Ok(()),
                initializer => sema.initialize_as_written(variable, initializer),
            }
        })
    }

    /// The function as its template writes it. Its signature is resolved in `scope`, which binds the placeholders.
    pub(in crate::sema) fn generic_function(
        &mut self,
        template: TemplateId,
        syntax: FunctionSyntax<'a>,
        scope: ScopeId,
    ) -> Result<FunctionId> {
        // Whose friend it is, only its instantiations know.
        let context = Context {
            scope,
            is_unevaluated: true,
            checks_access: false,
            ..self.context
        };
        let signature = self.within(context, |sema| sema.written_signature(syntax, None))?;
        let function =
            self.function_from_syntax(&syntax, signature, self.model[template].parent, scope);
        let arguments = self.placeholders(self.templates[template].head);
        self.model[function].instance = Some(Instance {
            template,
            arguments,
        });
        self.model[function].pattern = Some(signature);
        self.check_constraints(Constraints::default().with_function(&syntax), scope)?;
        self.apply_specifiers(function, syntax.specifiers, syntax.declarator);
        Ok(function)
    }

    pub(super) fn check_function_template(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        syntax: FunctionSyntax<'a>,
        place: (Qualifier, ScopeId),
    ) -> Result<()> {
        let FunctionSyntax {
            specifiers,
            declarator,
            span,
            ..
        } = syntax;
        let scope = self.bind_placeholders(head);
        let function = self.generic_function(template, syntax, scope)?;
        self.check_edition(Construct::Declarator(specifiers, declarator), span)?;
        // Those of its `auto` parameters were not there when its head was checked.
        self.check_constraints(Constraints::of_head(head), scope)?;
        let name = ast::Binding {
            symbol: self.model[template].name,
            position: 0,
            span,
        };
        let ty = self
            .model
            .intern(TypeKind::Function(self.model[function].signature));
        let (qualifier, target) = place;
        self.check_specifiers(&Declarator {
            specifiers,
            syntax: declarator,
            name,
            ty,
            qualifier,
            target,
            scope,
        })?;
        self.check_declaration(function, &syntax)?;
        self.check_templated_function(function, &syntax)?;
        let Some(suffix) = syntax.suffix() else {
            return Ok(());
        };
        self.add_default_arguments(function, suffix, scope)?;
        if let ast::Initializer::Body(body) = declarator.initializer {
            self.functions[function].source = Some(Source::Written {
                suffix,
                body,
                scope,
            });
        }
        self.check_when_complete(Late::Signature(function));
        self.check_when_complete(Late::Body(function));
        Ok(())
    }

    /// What no template can be.
    fn check_templated_function(
        &self,
        function: FunctionId,
        syntax: &FunctionSyntax<'a>,
    ) -> Result<()> {
        let Function {
            name,
            parent,
            signature,
            span,
            ..
        } = self.model[function];
        match (name, syntax.declarator.initializer) {
            (FunctionName::Destructor, _) => bail!(span, "a destructor cannot be a template"),
            (FunctionName::Identifier(known::MAIN), _)
                if parent == Parent::Namespace(NamespaceId::GLOBAL) =>
            {
                bail!(span, "'main' cannot be a template")
            }
            (
                FunctionName::Operator(
                    known::NEW | known::NEW_ARRAY | known::DELETE | known::DELETE_ARRAY,
                ),
                _,
            ) if signature.parameters.len() < 2 => {
                bail!(
                    span,
                    "an allocation function can be a template only if it has two parameters or more"
                )
            }
            (_, ast::Initializer::Defaulted) => bail!(span, "a template cannot be defaulted"),
            (_, ast::Initializer::None | ast::Initializer::Body(_) | ast::Initializer::Deleted) => {
                if syntax.declarator.is_override || syntax.declarator.is_final {
                    bail!(
                        span,
                        "a member template cannot be virtual, so it overrides nothing"
                    );
                }
                Ok(())
            }
            _ => bail!(
                span,
                "a function template cannot be pure, nor have an initialiser"
            ),
        }
    }
}
