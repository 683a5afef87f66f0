//! Checks the parts of the user's templates that no instantiation reached.
//!
//! Without arguments there are no types, so this finds what does not need them: syntax errors, and names that nothing
//! declares. It declares each name as an [`Entity::Outline`], which tells the parser its kind and nothing more.

use super::PatternDefinition;
use crate::lex::TokenKind;
use crate::sema::declaration::suffix_of;
use crate::sema::*;
use crate::syntax::NameKind;

/// A member function whose body waits until all the members are declared.
type LateBody<'a> = (
    ScopeId,
    &'a ast::FunctionSuffix<'a>,
    &'a ast::Deferred<'a, ast::FunctionBody<'a>>,
);

impl<'a> Sema<'a> {
    pub(in crate::sema) fn check_unreached_templates(&mut self) {
        let is_users = |(_, template): &(TemplateId, &Template)| {
            !template.span.is_library() && matches!(template.parent, Parent::Namespace(_))
                || matches!(template.parent, Parent::Class(class)
                    if !template.span.is_library() && !self.model[class].is_instantiated && !self.closures.contains_key(&class))
        };
        for template in self
            .model
            .templates
            .iter()
            .filter(is_users)
            .map(|(id, _)| id)
            .collect::<Vec<_>>()
        {
            let (result, span) = (self.outline_template(template), self.model[template].span);
            if let Err(error @ Error::Diagnostic(_)) = result {
                self.report(error, span);
            }
        }
    }

    fn outline_template(&mut self, template: TemplateId) -> Result<()> {
        match self.templates[template].kind {
            TemplateKind::Function(super::FunctionTemplate {
                definition: Some((head, syntax)),
                ..
            }) => {
                let (ast::Initializer::Body(body), Some(suffix)) =
                    (syntax.declarator.initializer, syntax.suffix())
                else {
                    return Ok(());
                };
                let scope = self.outline_head(head.parameters, head.scope);
                self.outline_function((scope, suffix, body))
            }
            TemplateKind::Class(primary) => {
                let partial = self.templates[template].partial_specializations.clone();
                [primary]
                    .into_iter()
                    .chain(partial)
                    .try_for_each(|pattern| self.outline_pattern(pattern))
            }
            _ => Ok(()),
        }
    }

    fn outline_head(
        &mut self,
        parameters: &'a [&'a ast::TemplateParameter<'a>],
        scope: ScopeId,
    ) -> ScopeId {
        let head = Head { parameters, scope };
        let placeholders = self.placeholders(head);
        self.bind_arguments(head, placeholders)
    }

    fn outline_pattern(&mut self, pattern: PatternId) -> Result<()> {
        let Pattern {
            head,
            definition: Some(PatternDefinition::Class(syntax)),
            ..
        } = self.patterns[pattern]
        else {
            return Ok(());
        };
        let (scope, mut late) = (self.outline_head(head.parameters, head.scope), Vec::new());
        let members = self.elsewhere(scope, |sema| sema.outline_class(syntax, &mut late))?;
        // Members of nested classes are left out, since their scope is not this one.
        let mut outside: Vec<_> = self.patterns[pattern]
            .out_of_line
            .values()
            .flatten()
            .copied()
            .collect();
        outside.sort_by_key(|member| member.declaration.span.start);
        for OutOfLine { head, declaration } in outside {
            if let ast::DeclarationKind::Simple(_, [member]) = declaration.kind
                && member.declarator.name.is_some_and(|name| {
                    name.qualifiers
                        .last()
                        .is_some_and(|part| part.arguments.is_some())
                })
                && let (ast::Initializer::Body(body), Some(suffix)) =
                    (member.initializer, suffix_of(member.declarator.operators))
            {
                late.push((self.outline_head(head.parameters, members), suffix, body));
            }
        }
        late.into_iter()
            .try_for_each(|body| self.outline_function(body))
    }

    fn outline_class(
        &mut self,
        syntax: &'a ast::ClassSpecifier<'a>,
        late: &mut Vec<LateBody<'a>>,
    ) -> Result<ScopeId> {
        let name = syntax.name.map(|name| self.binding_of(name));
        let class = self.create_class(
            name.map(|name| name.symbol),
            ClassKey::Class,
            self.context.scope,
            syntax.span,
        );
        self.classes[class].state = ClassState::BeingDefined;
        for base in syntax
            .bases
            .map_or(Ok(&[][..]), |bases| self.parse(bases))?
            .iter()
            .filter(|base| !base.is_pack)
        {
            match self.without_access_checks(|sema| {
                sema.resolve_type_name(base.name, Filter::TypesAndScopes)
            }) {
                Ok(ty)
                    if let Some(known) = self.model.class_of(ty)
                        && self.try_complete(ty, base.name.span) =>
                {
                    self.model[class].bases.push(Base {
                        class: known,
                        is_virtual: false,
                        access: Access::Public,
                        span: base.name.span,
                    });
                }
                Ok(ty) if self.model.is_dependent(ty) && ty != self.outline_type() => {}
                // A nested class as a base may lend any name.
                _ => return Err(Error::Dependent),
            }
        }
        let scope = self.classes[class].scope;
        self.in_scope(scope, |sema| {
            name.into_iter()
                .for_each(|name| sema.outline_name(name, NameKind::TypeTemplate));
            let members = syntax.body.map_or(Ok(&[][..]), |body| sema.parse(body))?;
            members.iter().try_for_each(|member| {
                sema.skip_current_instantiation(member.tokens)?;
                sema.parse(member)
                    .and_then(|member| sema.outline_declaration(member, false, late))
            })
        })?;
        Ok(scope)
    }

    /// What every outlined type name stands for.
    pub(in crate::sema) fn outline_type(&mut self) -> Type {
        self.model.intern(TypeKind::Dependent(Dependent::Opaque(0)))
    }

    fn outline_name(&mut self, name: ast::Binding, kind: NameKind) {
        let scope = self.declaration_scope();
        let declared = self.scope_mut(scope).names.entry(name.symbol).or_default();
        if declared
            .iter()
            .all(|old| old.entity != Entity::Outline(NameKind::FunctionTemplate))
        {
            declared.clear();
            self.bind(scope, name.symbol, Entity::Outline(kind), name.position);
        }
    }

    /// A member of the class itself needs no `typename`, so we could not tell what such a qualified name is.
    fn skip_current_instantiation(&mut self, tokens: ast::TokenRange) -> Result<()> {
        for position in tokens.start..tokens.end {
            let (token, next) = (
                *self.tokens.get(position),
                self.tokens.get(position + 1).kind,
            );
            let name = ast::Binding {
                symbol: token.symbol,
                position,
                span: token.span,
            };
            match token.kind {
                TokenKind::Typename
                | TokenKind::LeftBrace
                | TokenKind::Equal
                | TokenKind::LeftParen => break,
                TokenKind::Identifier
                    if matches!(next, TokenKind::ColonColon | TokenKind::Less) =>
                {
                    let is_outlined = matches!(
                        self.lookup_unqualified(name, Filter::All)?.entity(),
                        Some(Entity::Outline(_))
                    );
                    let mut rest = self
                        .tokens
                        .slice(position..tokens.end)
                        .iter()
                        .take_while(|token| !token.kind.is_opening_bracket());
                    if is_outlined && rest.any(|token| token.kind == TokenKind::ColonColon) {
                        return Err(Error::Dependent);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn outline_declaration(
        &mut self,
        declaration: &'a ast::Declaration<'a>,
        is_template: bool,
        late: &mut Vec<LateBody<'a>>,
    ) -> Result<()> {
        let type_kind = if is_template {
            NameKind::TypeTemplate
        } else {
            NameKind::Type
        };
        match declaration.kind {
            ast::DeclarationKind::Template(parameters, inner) => {
                let head = self.parse_head(parameters, inner, 0)?;
                let (scope, inner) = (
                    self.outline_head(head.parameters, head.scope),
                    self.parse(inner)?,
                );
                self.in_scope(scope, |sema| sema.outline_declaration(inner, true, late))?;
            }
            ast::DeclarationKind::Alias(name, _) => self.outline_name(name, type_kind),
            ast::DeclarationKind::Simple(specifiers, declarators) => {
                self.outline_specifiers(specifiers, type_kind, late)?;
                declarators.iter().try_for_each(|declarator| {
                    self.outline_declarator(specifiers, declarator, is_template, late)
                })?;
            }
            ast::DeclarationKind::Using(names) => {
                for (name, _) in names {
                    let is_marked = self.tokens.get(name.position - 1).kind == TokenKind::Typename
                        || self.tokens.get(name.position).kind == TokenKind::Typename;
                    match self.resolve_qualifier(name) {
                        Ok(Qualifier::Namespace(_)) => self.declare_using(name)?,
                        _ if name.qualifiers.last().is_some_and(|part| matches!(part.identifier, ast::Identifier::Simple(class) if class == self.binding_of(name).symbol)) => {}
                        _ => self.outline_name(self.binding_of(name), if is_marked { NameKind::Type } else { NameKind::Unknown }),
                    }
                }
            }
            ast::DeclarationKind::UsingDirective(_) | ast::DeclarationKind::NamespaceAlias(..) => {
                self.declare(declaration)?
            }
            _ => {}
        }
        Ok(())
    }

    fn outline_specifiers(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        type_kind: NameKind,
        late: &mut Vec<LateBody<'a>>,
    ) -> Result<()> {
        match specifiers.ty {
            Some(ast::TypeSpecifier::Named(
                name @ ast::Name {
                    qualifiers: [],
                    is_global: false,
                    ..
                },
            )) if !specifiers.is_friend => {
                self.require_declared(self.binding_of(name), "type")?;
            }
            Some(ast::TypeSpecifier::Class(ast::ClassSpecifier { name: None, .. })) => {
                return Err(Error::Dependent);
            }
            Some(ast::TypeSpecifier::Class(
                class @ ast::ClassSpecifier {
                    name: Some(name), ..
                },
            )) if !specifiers.is_friend
                && (class.body.is_some()
                    || self
                        .lookup_unqualified(self.binding_of(name), Filter::All)?
                        .list
                        .is_empty()) =>
            {
                self.outline_name(self.binding_of(name), type_kind);
                self.outline_class(class, late)?;
            }
            Some(ast::TypeSpecifier::Enum(enumeration)) => {
                enumeration
                    .name
                    .into_iter()
                    .for_each(|name| self.outline_name(self.binding_of(name), NameKind::Type));
                for enumerator in enumeration
                    .enumerators
                    .filter(|_| !enumeration.is_scoped)
                    .unwrap_or_default()
                {
                    self.outline_name(enumerator.name, NameKind::Value);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn outline_declarator(
        &mut self,
        specifiers: &ast::Specifiers,
        syntax: &'a ast::InitDeclarator<'a>,
        is_template: bool,
        late: &mut Vec<LateBody<'a>>,
    ) -> Result<()> {
        let suffix = suffix_of(syntax.declarator.operators);
        let kind = match (suffix, is_template) {
            _ if specifiers.is_typedef => NameKind::Type,
            (Some(_), true) => NameKind::FunctionTemplate,
            (Some(_), false) => NameKind::Function,
            (None, true) => NameKind::VariableTemplate,
            (None, false) => NameKind::Value,
        };
        let name = syntax
            .declarator
            .name
            .filter(|_| specifiers.ty.is_some() && !specifiers.is_friend)
            .map(|name| self.binding_of(name));
        name.iter()
            .chain(syntax.bindings)
            .for_each(|&name| self.outline_name(name, kind));
        match (syntax.initializer, suffix) {
            (ast::Initializer::Body(body), Some(suffix)) => {
                late.push((self.context.scope, suffix, body))
            }
            _ if self.declaring_class().is_some() => {}
            (ast::Initializer::Copy(value) | ast::Initializer::Braced(value), _) => {
                self.outline_expression(value)?
            }
            (ast::Initializer::Parenthesized(list), _) => self
                .parse(list)
                .and_then(|_| self.require_declared_names(list.tokens))?,
            _ => {}
        }
        Ok(())
    }

    fn outline_function(&mut self, (scope, suffix, body): LateBody<'a>) -> Result<()> {
        if body.parsed.get().is_some() {
            return Ok(());
        }
        let scope = self.new_scope(ScopeKind::Block, scope);
        self.elsewhere(scope, |sema| {
            sema.outline_parameters(suffix.parameters)?;
            let body = sema.parse(body)?;
            sema.outline_block(body.block)
                .and_then(|()| sema.outline_handlers(body.handlers))
        })
    }

    fn outline_parameters(
        &mut self,
        parameters: &ast::Deferred<'a, ast::Parameters<'a>>,
    ) -> Result<()> {
        for parameter in self.parse(parameters)?.list {
            parameter
                .declarator
                .name
                .into_iter()
                .for_each(|name| self.outline_name(self.binding_of(name), NameKind::Value));
        }
        Ok(())
    }

    fn outline_handlers(&mut self, handlers: &'a [ast::Handler<'a>]) -> Result<()> {
        handlers.iter().try_for_each(|handler| {
            self.in_block(|sema| {
                sema.outline_parameters(handler.parameter)
                    .and_then(|()| sema.outline_block(handler.block))
            })
        })
    }

    fn outline_block(&mut self, block: &'a ast::Block<'a>) -> Result<()> {
        self.in_block(|sema| {
            sema.parse(block)?
                .iter()
                .try_for_each(|statement| sema.outline_statement(statement))
        })
    }

    fn outline_statement(
        &mut self,
        deferred: &'a ast::Deferred<'a, ast::Statement<'a>>,
    ) -> Result<()> {
        use ast::StatementKind::*;
        self.skip_current_instantiation(deferred.tokens)?;
        let (init, condition, expression, blocks) = match self.parse(deferred)?.kind {
            Expression(_) | Return(_) => return self.require_declared_names(deferred.tokens),
            Declaration(declaration) => {
                return self.outline_declaration(declaration, false, &mut Vec::new());
            }
            Try(block, handlers) => {
                return self
                    .outline_block(block)
                    .and_then(|()| self.outline_handlers(handlers));
            }
            Block(block) => return self.outline_block(block),
            If {
                header,
                then,
                otherwise,
                ..
            } => (
                header.init,
                Some(header.condition),
                None,
                [Some(then), otherwise],
            ),
            Switch(header, body) => (
                header.init,
                Some(header.condition),
                None,
                [Some(body), None],
            ),
            While(condition, body) => (None, Some(condition), None, [Some(body), None]),
            DoWhile(body, condition) => (None, None, Some(condition), [Some(body), None]),
            For {
                init,
                condition,
                step,
                body,
            } => (Some(init), condition, step, [Some(body), None]),
            RangeFor {
                init,
                variable,
                range,
                body,
            } => (init, Some(variable), Some(range), [Some(body), None]),
            Empty | Case(..) | Default | Label(_) | Goto(_) | Break | Continue => return Ok(()),
        };
        self.in_block(|sema| {
            init.map_or(Ok(()), |init| sema.outline_statement(init))?;
            condition.map_or(Ok(()), |condition| sema.outline_condition(condition))?;
            expression.map_or(Ok(()), |expression| sema.outline_expression(expression))?;
            blocks
                .into_iter()
                .flatten()
                .try_for_each(|block| sema.outline_block(block))
        })
    }

    fn outline_condition(
        &mut self,
        condition: &'a ast::Deferred<'a, ast::Condition<'a>>,
    ) -> Result<()> {
        self.skip_current_instantiation(condition.tokens)?;
        match *self.parse(condition)? {
            ast::Condition::Expression(_) => self.require_declared_names(condition.tokens),
            ast::Condition::Declaration(specifiers, declarator) => {
                self.outline_declarator(specifiers, declarator, false, &mut Vec::new())
            }
        }
    }

    fn outline_expression(&mut self, expression: ast::DeferredExpression<'a>) -> Result<()> {
        self.parse(expression)
            .and_then(|_| self.require_declared_names(expression.tokens))
    }

    /// Looks up the plain names of an expression. A callee may yet be found through its arguments.
    fn require_declared_names(&mut self, tokens: ast::TokenRange) -> Result<()> {
        use TokenKind::*;
        for position in tokens.start..tokens.end {
            let [previous, token, next] =
                [position - 1, position, position + 1].map(|index| *self.tokens.get(index));
            let follows_operand = matches!(previous.kind, Identifier | RightParen | RightBracket)
                && position > tokens.start;
            match token.kind {
                // A lambda, a statement expression or an intrinsic declares or takes names of its own.
                LeftBracket if !follows_operand => break,
                LeftBrace if previous.kind == LeftParen => break,
                Identifier if token.symbol.as_bytes().starts_with(b"__") => break,
                Identifier
                    if !matches!(
                        previous.kind,
                        Dot | Arrow | ColonColon | Tilde | Template | Operator | Struct | Class
                    ) && !matches!(next.kind, LeftParen | Less) =>
                {
                    self.require_declared(
                        ast::Binding {
                            symbol: token.symbol,
                            position,
                            span: token.span,
                        },
                        "name",
                    )?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn require_declared(&mut self, name: ast::Binding, what: &str) -> Result<()> {
        let is_missing = name.symbol != known::EMPTY
            && self.lookup_unqualified(name, Filter::All)?.list.is_empty();
        if is_missing {
            Err(self.undeclared(Qualifier::None, name, what))
        } else {
            Ok(())
        }
    }
}
