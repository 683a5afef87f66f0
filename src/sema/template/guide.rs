//! Class template argument deduction: each constructor and each written guide acts as a function template.

use super::{FunctionTemplate, PatternDefinition};
use crate::lex::TokenKind;
use crate::sema::declaration::FunctionSyntax;
use crate::sema::overload::Request;
use crate::sema::*;

#[derive(Clone, Copy)]
pub(in crate::sema) enum Guide<'a> {
    /// Its trailing return type says what it deduces.
    Written,
    /// Its head is the class's parameters, then the constructor's own.
    Constructor {
        template: TemplateId,
        class_parameters: usize,
        members: &'a [ast::Deferred<'a, ast::Declaration<'a>>],
    },
}

impl Guide<'_> {
    pub fn class_parameter_count(self) -> usize {
        if let Self::Constructor {
            class_parameters, ..
        } = self
        {
            class_parameters
        } else {
            0
        }
    }
}

impl<'a> Sema<'a> {
    /// The class template, if this declares a deduction guide for one.
    pub(in crate::sema) fn guided_template(
        &mut self,
        specifiers: &ast::Specifiers,
        declarator: &ast::InitDeclarator<'a>,
    ) -> Result<Option<TemplateId>> {
        match (
            specifiers.ty,
            declarator.declarator.name,
            declarator.declarator.operators,
        ) {
            (None, Some(name), [ast::DeclaratorOperator::Function(suffix)])
                if suffix.trailing_return.is_some() =>
            {
                self.specialized_template(Qualifier::None, self.binding_of(name))
                    .map(Some)
            }
            _ => Ok(None),
        }
    }

    pub(in crate::sema) fn declare_guide(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &'a ast::InitDeclarator<'a>,
    ) -> Result<()> {
        self.add_guide(template, head, specifiers, declarator, Guide::Written);
        Ok(())
    }

    fn add_guide(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &'a ast::InitDeclarator<'a>,
        guide: Guide<'a>,
    ) -> TemplateId {
        let (symbol, span) = (self.model[template].name, declarator.declarator.span);
        let syntax = FunctionSyntax {
            name: FunctionName::Identifier(symbol),
            specifiers,
            declarator,
            span,
        };
        let kind = TemplateKind::Function(FunctionTemplate {
            guide: Some(guide),
            ..FunctionTemplate::new(syntax, Access::Public)
        });
        let guide = self.new_template(
            ast::Binding {
                symbol,
                position: 0,
                span,
            },
            Parent::Namespace(NamespaceId::GLOBAL),
            head,
            kind,
        );
        self.templates[template].guides.push(guide);
        guide
    }

    /// Binds a template's parameters. A constructor's guide also sees its class's name and member typedefs.
    pub(super) fn template_scope(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        arguments: &'a [TemplateArgument<'a>],
    ) -> ScopeId {
        let scope = self.bind_arguments(head, arguments);
        match self.templates[template].kind {
            TemplateKind::Function(FunctionTemplate {
                guide:
                    Some(Guide::Constructor {
                        template,
                        class_parameters,
                        members,
                    }),
                ..
            }) if arguments.len() >= class_parameters => {
                self.member_types_scope(template, &arguments[..class_parameters], members, scope)
            }
            _ => scope,
        }
    }

    fn member_types_scope(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArgument<'a>],
        members: &'a [ast::Deferred<'a, ast::Declaration<'a>>],
        outer: ScopeId,
    ) -> ScopeId {
        let (scope, Template { name, span, .. }) = (
            self.new_scope(ScopeKind::Block, outer),
            &self.model[template],
        );
        let (name, span) = (*name, *span);
        let Ok(ty) = self.type_instance(template, arguments, span) else {
            return scope;
        };
        self.elsewhere(scope, |sema| {
            for member in members {
                let [first, second] =
                    [0, 1].map(|offset| *sema.tokens.get(member.tokens.start + offset));
                match first.kind {
                    // One that fails only makes the constructors that use it fail.
                    TokenKind::Using | TokenKind::Typedef => drop(
                        sema.parse(member)
                            .and_then(|declaration| sema.declare(declaration)),
                    ),
                    TokenKind::Struct | TokenKind::Class | TokenKind::Union | TokenKind::Enum => {
                        let nested = sema.model.intern(TypeKind::Dependent(Dependent::Member(
                            ty,
                            second.symbol,
                            None,
                        )));
                        sema.bind(
                            scope,
                            second.symbol,
                            Entity::Typedef(if sema.model.is_dependent(ty) {
                                nested
                            } else {
                                Type::NULLPTR
                            }),
                            0,
                        );
                    }
                    _ => {}
                }
            }
        });
        if let Some(class) = self.model.class_of(ty) {
            self.bind(scope, name, Entity::InjectedClassName(class), 0);
        } else {
            self.bind(scope, name, Entity::Typedef(ty), 0);
        }
        scope
    }

    pub(super) fn guided_type(
        &mut self,
        guide: Guide<'a>,
        arguments: &[TemplateArgument<'a>],
        span: Span,
    ) -> Result<Type> {
        match guide {
            Guide::Written => Ok(Type::VOID),
            Guide::Constructor {
                template,
                class_parameters,
                ..
            } => self.type_instance(template, &arguments[..class_parameters], span),
        }
    }

    fn declare_constructor_guides(&mut self, template: TemplateId) -> Result<()> {
        let TemplateKind::Class(primary) = self.templates[template].kind else {
            return Ok(());
        };
        let Pattern {
            head,
            definition:
                Some(PatternDefinition::Class(&ast::ClassSpecifier {
                    body: Some(body), ..
                })),
            ..
        } = self.patterns[primary]
        else {
            return Ok(());
        };
        if std::mem::replace(&mut self.templates[template].has_implicit_guides, true) {
            return Ok(());
        }
        // The parser needs a class of this name around it to recognise the constructors.
        let (members, Template { name, span, .. }) = (self.parse(body)?, &self.model[template]);
        let (name, span, placeholders) = (*name, *span, self.placeholders(head));
        let outer = self.bind_arguments(head, placeholders);
        let outer = self.member_types_scope(template, placeholders, members, outer);
        let stand_in = self.create_class(Some(name), ClassKey::Class, outer, span);
        self.elsewhere(self.classes[stand_in].scope, |sema| {
            for member in members
                .iter()
                .filter(|member| sema.is_constructor_declaration(member.tokens, name))
                .collect::<Vec<_>>()
            {
                let Ok((own, specifiers, declarator)) = sema.constructor_parts(member) else {
                    continue;
                };
                let whole = Head {
                    parameters: sema.slice(&[head.parameters, own].concat()),
                    scope: head.scope,
                };
                let guide = Guide::Constructor {
                    template,
                    class_parameters: head.parameters.len(),
                    members,
                };
                let guide = sema.add_guide(template, whole, specifiers, declarator, guide);
                let class_defaults = sema.templates[template].defaults.clone();
                sema.templates[guide].defaults[..class_defaults.len()]
                    .copy_from_slice(&class_defaults);
            }
        });
        Ok(())
    }

    fn is_constructor_declaration(&self, tokens: ast::TokenRange, class: Symbol) -> bool {
        let before_brackets = self
            .tokens
            .slice(tokens.start..tokens.end)
            .windows(2)
            .take_while(|pair| pair[0].kind != TokenKind::LeftBrace);
        before_brackets
            .into_iter()
            .any(|pair| pair[0].symbol == class && pair[1].kind == TokenKind::LeftParen)
    }

    fn constructor_parts(
        &mut self,
        member: &'a ast::Deferred<'a, ast::Declaration<'a>>,
    ) -> Result<ConstructorParts<'a>> {
        let (own, declaration) = match self.parse(member)? {
            &ast::Declaration {
                kind: ast::DeclarationKind::Template(parameters, inner),
                ..
            } => (
                self.parse_head(parameters, inner, 0)?.parameters,
                self.parse(inner)?,
            ),
            declaration => (&[][..], declaration),
        };
        match declaration.kind {
            ast::DeclarationKind::Simple(
                specifiers @ ast::Specifiers { ty: None, .. },
                [declarator],
            ) if declarator
                .declarator
                .name
                .is_some_and(|name| matches!(name.last.identifier, ast::Identifier::Simple(_))) =>
            {
                Ok((own, specifiers, declarator))
            }
            _ => Err(Error::Reported),
        }
    }

    pub(super) fn deduce_class_arguments(
        &mut self,
        template: TemplateId,
        init: Init<'a>,
        span: Span,
    ) -> Result<Type> {
        let (list, arguments) = match init {
            Init::Default => (None, &[][..]),
            Init::Direct(arguments) => (None, arguments),
            Init::Copy(value) | Init::DirectList(value) => self
                .braced(value)
                .map_or((None, self.slice(&[value])), |elements| {
                    (Some(value), elements)
                }),
        };
        let is_instance = |class: &ClassId| {
            self.model[*class]
                .instance
                .is_some_and(|instance| instance.template == template)
        };
        match arguments {
            [only] if let Some(class) = self.model.class_of(only.ty).filter(is_instance) => {
                return Ok(self.model[class].ty);
            }
            [] if let Ok(ty) =
                self.specialize_type(TemplateArgument::Template(template), &[], span) =>
            {
                return Ok(ty);
            }
            _ => {}
        }
        self.declare_constructor_guides(template)?;
        let guides: Vec<_> = self.templates[template]
            .guides
            .iter()
            .map(|&guide| Declared::public(Entity::Template(guide)))
            .collect();
        if let Some(list) = list {
            let list_guides: Vec<_> = guides
                .iter()
                .copied()
                .filter(|guide| self.takes_initializer_list(guide.entity, span))
                .collect();
            if let Ok(best) = self.choose(&list_guides, &Request::new(&[list], span)) {
                return Ok(self.model[best.function].signature.result);
            }
        }
        let request = Request::new(arguments, span);
        match self.choose(&guides, &request) {
            Ok(best) => Ok(self.model[best.function].signature.result),
            Err(_) if self.options.standard >= 2020 && guides.is_empty() => error::unsupported(
                span,
                "deducing an aggregate's template arguments (C++20); write a deduction guide",
            ),
            Err(failure) => Err(self.overload_error(
                failure,
                &format!("deduction guide of '{}'", self.model[template].name),
                &guides,
                &request,
            )),
        }
    }

    /// A written guide beats a constructor's that is otherwise as good.
    pub(in crate::sema) fn is_written_guide(&self, function: FunctionId) -> bool {
        self.model[function].instance.is_some_and(|instance| {
            matches!(
                self.function_template(instance.template).guide,
                Some(Guide::Written)
            )
        })
    }
}

type ConstructorParts<'a> = (
    &'a [&'a ast::TemplateParameter<'a>],
    &'a ast::Specifiers<'a>,
    &'a ast::InitDeclarator<'a>,
);
