//! Declarations at namespace, class and block scope.

mod binding;
mod class;
mod comparison;
mod constexpr;
mod constructor;
mod defaults;
mod enumeration;
mod friend;
mod function;
mod function_redeclaration;
mod link_attributes;
mod member;
mod namespace;
mod operator;
mod redeclaration;
mod rules;
mod special;
mod variable;
mod variable_initializer;
mod virtuals;

pub(super) use binding::StructuredBinding;
pub(super) use class::{ClassInfo, ClassState, Holder, Late, class_key};
pub(super) use enumeration::EnumInfo;
pub(super) use function::{FunctionInfo, FunctionSyntax, Progress, Source, suffix_of};
pub(super) use special::Special;
pub(super) use variable::Deferral;

use crate::diagnostic::Diagnostic;
use crate::model::{ExprKind, Qualifier, Qualifiers, TemplateArgument, Type};
use crate::sema::context::Context;
use crate::sema::edition::Construct;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Entity, Filter, ScopeId, ScopeKind};
use crate::sema::{Sema, error, types};
use crate::source::{Symbol, known};
use crate::syntax::ast;

/// One name of a simple declaration, with its type worked out.
#[derive(Clone, Copy)]
pub(super) struct Declarator<'a> {
    pub specifiers: &'a ast::Specifiers<'a>,
    pub syntax: &'a ast::InitDeclarator<'a>,
    pub name: ast::Binding,
    pub ty: Type,
    pub qualifier: Qualifier,
    /// The scope that the name belongs to.
    pub target: ScopeId,
    /// The scope in which the rest of the declaration is looked up.
    pub scope: ScopeId,
}

impl<'a> Sema<'a> {
    pub(super) fn declare_all(&mut self, declarations: &'a ast::Declarations<'a>) {
        let split = self.parse(declarations);
        for declaration in self
            .recover(split, self.span_of(declarations.tokens))
            .unwrap_or_default()
        {
            self.declare_and_report(declaration);
        }
    }

    pub(super) fn declare_and_report(
        &mut self,
        deferred: &ast::Deferred<'a, ast::Declaration<'a>>,
    ) {
        if !self.reporter.has_stopped() {
            self.noting_c_declarations(deferred.tokens.start, |sema| {
                sema.declare_or_recover(deferred)
            });
        }
    }

    fn declare_or_recover(&mut self, deferred: &ast::Deferred<'a, ast::Declaration<'a>>) {
        self.context.position = deferred.tokens.end - 1;
        let declared = match self.parse(deferred) {
            Ok(declaration) => self.declare(declaration).map_err(|error| {
                let error = self.blame_later_keyword(error, deferred.tokens);
                self.report(error, declaration.span)
            }),
            Err(error) => {
                self.report_syntax_error(error, deferred.tokens);
                Err(())
            }
        };
        if let (Err(()), Some(class)) = (declared, self.declaring_class()) {
            self.reporter.note_damage(class);
        }
    }

    pub(super) fn report_syntax_error(&mut self, error: Error, tokens: ast::TokenRange) {
        let error = self.blame_misspelled_keyword(error, tokens);
        let error = self.blame_later_keyword(error, tokens);
        self.report(error, self.span_of(tokens));
        self.invalidate_names(tokens);
    }

    pub(super) fn declare(&mut self, declaration: &'a ast::Declaration<'a>) -> Result<()> {
        use ast::DeclarationKind::*;
        self.check_edition(Construct::Declaration(declaration), declaration.span)?;
        if self.is_generic()
            && let ScopeKind::Class(class) = self.scope(self.context.scope).kind
        {
            self.classes[class].written_members.push(declaration);
        }
        match declaration.kind {
            Empty => {}
            Simple(specifiers, declarators) => self.declare_simple(specifiers, declarators)?,
            Template([], _, inner) => self.declare_specialization(inner, 1)?,
            Template(parameters, clause, inner) => {
                self.declare_template(parameters, clause, inner, declaration.span)?
            }
            Concept(name, _) => bail!(name.span, "a concept needs 'template <...>' before it"),
            Export(body) => self.declare_exported(body, declaration.span)?,
            UsingEnum(name) => self.declare_using_enum(name)?,
            ExplicitInstantiation {
                is_extern,
                declaration,
            } => self.instantiate_explicitly(declaration, is_extern)?,
            Namespace {
                path,
                is_inline,
                attributes,
                body,
            } => self.declare_namespace(path, is_inline, attributes, body, declaration.span)?,
            NamespaceAlias(alias, name) => {
                let namespace = self.resolve_namespace_name(name)?;
                self.introduce(
                    self.declaration_scope(),
                    alias,
                    Entity::Namespace(namespace),
                )?;
            }
            Linkage {
                is_c,
                has_braces,
                body,
            } => self.declare_linkage(is_c, has_braces, body)?,
            UsingDirective(name) => self.declare_using_directive(name)?,
            Using(names) => {
                for &(name, is_pack) in names {
                    self.for_each_element(is_pack, name.span, |sema| sema.declare_using(name))?;
                }
            }
            Alias(name, ty) => {
                let syntax = self.parse(ty).inspect_err(|_| self.invalidate(name))?;
                let ty = self
                    .resolve_type(syntax)
                    .inspect_err(|_| self.invalidate(name))?;
                if self.needs_deduction(self.model.innermost_element(ty)) {
                    bail!(name.span, "an alias's type must be written out");
                }
                self.declare_typedef(name, ty)?;
                self.note_typedef_deprecation(name.symbol, &[syntax.specifiers.attributes]);
            }
            StaticAssert(..) if self.options.declarations_only => {}
            StaticAssert(condition, message) => self.check_static_assert(condition, message)?,
            Access(_) if self.declaring_class().is_none() => {
                bail!(declaration.span, "only a class has access labels")
            }
            Access(access) => self.context.access = member::access_of(access),
        }
        Ok(())
    }

    fn declare_simple(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        declarators: &'a [ast::InitDeclarator<'a>],
    ) -> Result<()> {
        let Some(first) = declarators.first() else {
            return self.declare_type_alone(specifiers);
        };
        if declarators.len() == 1 && self.is_abbreviated_template(specifiers, first)? {
            if self.is_in_local_class() {
                bail!(
                    first.declarator.span,
                    "a member of a class inside a function cannot have an 'auto' parameter"
                );
            }
            return self.declare_function_template(
                self.head_in(self.context.scope, &[]),
                specifiers,
                first,
            );
        }
        let base = self
            .base_type(specifiers, first)
            .inspect_err(|_| self.invalidate_declarators(declarators))?;
        for (index, syntax) in declarators.iter().enumerate() {
            let declared = self.declare_one(specifiers, base, syntax);
            declared.inspect_err(|_| self.invalidate_declarators(&declarators[index..]))?;
        }
        if declarators.len() > 1 && self.holds_placeholder(base) {
            self.check_one_deduction(declarators)
        } else {
            Ok(())
        }
    }

    fn is_abbreviated_template(
        &mut self,
        specifiers: &ast::Specifiers,
        syntax: &'a ast::InitDeclarator<'a>,
    ) -> Result<bool> {
        let suffix = suffix_of(syntax.declarator.operators)
            .filter(|suffix| self.parser.may_be_abbreviated(suffix));
        if suffix.is_none()
            || specifiers.is_typedef
            || self.scope(self.declaration_scope()).kind == ScopeKind::Block
        {
            return Ok(false);
        }
        let (_, _, scope) = self.declarator_scopes(syntax.declarator.name)?;
        Ok(!self
            .with_invented_parameters(self.head_in(scope, &[]), suffix)?
            .parameters
            .is_empty())
    }

    /// The type that the declarators start from.
    fn base_type(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        first: &ast::InitDeclarator<'a>,
    ) -> Result<Type> {
        let name = first.declarator.name;
        match specifiers.ty {
            // g++ still takes C's `main()`.
            None if self.declaring_class().is_none()
                && name.is_some_and(|name| self.binding_of(name).symbol == known::MAIN) =>
            {
                let warning = Diagnostic::warning(
                    first.declarator.span,
                    "return-type",
                    "'main' is declared without a type",
                );
                self.emit(warning.with_hint("write 'int main'").style_if(true));
                Ok(Type::INT)
            }
            None => Ok(Type::VOID),
            // The typedef's name is the class's name for linkage, so it must be there before any member is.
            Some(ast::TypeSpecifier::Class(class))
                if specifiers.is_typedef && first.declarator.operators.is_empty() =>
            {
                let name = name.map(|name| self.binding_of(name).symbol);
                Ok(self
                    .declare_class(class, name)?
                    .with(types::qualifiers_of(specifiers.qualifiers)))
            }
            // Since C++20, `typename` is needed only where an expression could stand too.
            Some(ast::TypeSpecifier::Named(ty))
                if self.is_generic()
                    && self.context.function.is_some()
                    && self.declaring_class().is_none() =>
            {
                let base = self.resolve_specifiers_or_template(specifiers)?;
                if self.bare_template(base).is_none() {
                    self.check_typename(ty)?;
                }
                Ok(base)
            }
            _ if name.is_some_and(|name| !name.qualifiers.is_empty()) => {
                self.without_access_checks(|sema| sema.resolve_specifiers_or_template(specifiers))
            }
            _ => self.resolve_specifiers_or_template(specifiers),
        }
    }

    fn declare_one(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        base: Type,
        syntax: &'a ast::InitDeclarator<'a>,
    ) -> Result<()> {
        if !syntax.bindings.is_empty() {
            self.check_edition(
                Construct::Declarator(specifiers, syntax),
                syntax.declarator.span,
            )?;
            return self.declare_bindings(specifiers, base, syntax, None);
        } else if syntax.declarator.name.is_some_and(|name| name.has_typename) {
            bail!(
                syntax.declarator.span,
                "'typename' marks a type, but this is the name being declared"
            );
        } else if specifiers.is_friend
            && self.is_generic()
            && self.has_dependent_qualifier(syntax)?
        {
            return Ok(());
        }
        let declarator = self.resolve_declarator(specifiers, base, syntax)?;
        if !self.is_on_demand(declarator.name.span) {
            self.check_specifiers(&declarator)?;
            self.check_function_attributes(specifiers, syntax, declarator.ty, declarator.name.span);
        }
        if specifiers.is_typedef {
            self.declare_typedef(declarator.name, declarator.ty)?;
            self.apply_typedef_attributes(&declarator)
        } else if self.model.signature_of(declarator.ty).is_some() {
            self.declare_function(&declarator)
        } else if self.declaring_class().is_some() && !specifiers.is_static {
            self.declare_field(&declarator)
        } else {
            self.declare_variable(&declarator)
        }
    }

    /// Only an instantiation can tell what `friend void T::f();` names.
    fn has_dependent_qualifier(&mut self, syntax: &ast::InitDeclarator<'a>) -> Result<bool> {
        let Some(name) = syntax.declarator.name else {
            return Ok(false);
        };
        // The arguments may declare a class.
        self.written_arguments(name.last.arguments.unwrap_or_default())?;
        let qualifier = self.without_access_checks(|sema| sema.resolve_qualifier(name))?;
        Ok(matches!(qualifier, Qualifier::Type(ty) if self.waits_for_arguments(ty)))
    }

    pub(super) fn resolve_declarator(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        mut base: Type,
        syntax: &'a ast::InitDeclarator<'a>,
    ) -> Result<Declarator<'a>> {
        let ast::Declarator {
            name: written,
            operators,
            span,
            ..
        } = syntax.declarator;
        let name = written.map_or(
            ast::Binding {
                symbol: known::EMPTY,
                position: 0,
                span,
            },
            |name| self.binding_of(name),
        );
        let (qualifier, target, scope) = self.declarator_scopes(written)?;
        if let Some(TemplateArgument::Template(template)) = self.bare_template(base)
            && (!operators.is_empty() || specifiers.is_typedef)
        {
            return Err(self.missing_arguments(template, specifiers.span));
        }
        let is_local =
            self.scope(target).kind == ScopeKind::Block && self.context.function.is_some();
        let context = Context {
            scope,
            allows_variable_arrays: is_local && !specifiers.is_static && !specifiers.is_extern,
            // A function may turn out to be a friend.
            checks_access: self.context.checks_access && function::suffix_of(operators).is_none(),
            ..self.context
        };
        let ty = self.within(context, |sema| {
            if let Some(ast::Identifier::Conversion(result)) =
                written.map(|name| name.last.identifier)
            {
                base = sema.resolve_type(result)?;
            }
            let base = sema.with_type_attributes(base, syntax.attributes, span)?;
            if specifiers.is_typedef {
                sema.apply_operators(base, operators, span)
            } else {
                sema.apply_declarator(base, operators, span)
            }
        })?;
        self.check_edition(Construct::Declarator(specifiers, syntax), span)?;
        self.note_typedef(specifiers, &syntax.declarator);
        let is_function = self.model.signature_of(ty).is_some();
        if specifiers.ty.is_none() && !is_function {
            if self.lookup_unqualified(name, Filter::All)?.list.is_empty() {
                bail!(name.span, "'{}' is declared without a type", name.symbol);
            }
            bail!(
                name.span,
                "only declarations can stand here; statements belong inside a function"
            );
        }
        let ty = if specifiers.is_constexpr {
            self.model.qualify(ty, Qualifiers::CONST)
        } else {
            ty
        };
        Ok(Declarator {
            specifiers,
            syntax,
            name,
            ty,
            qualifier,
            target,
            scope,
        })
    }

    /// The declarator's qualifier, the scope that its name belongs to, and the scope for the rest of it.
    pub(super) fn declarator_scopes(
        &mut self,
        name: Option<&ast::Name<'a>>,
    ) -> Result<(Qualifier, ScopeId, ScopeId)> {
        let Some(name) = name.filter(|name| name.is_qualified()) else {
            let here = self.declaration_scope();
            let target = name.map_or(here, |name| self.library_home(here, self.binding_of(name)));
            return Ok((Qualifier::None, target, self.context.scope));
        };
        self.deprecations.note_declarator_name(name);
        let qualifier = self.without_access_checks(|sema| {
            sema.entering_classes(|sema| sema.resolve_qualifier(name))
        })?;
        let target = match self.scope_of_qualifier(qualifier, name.span) {
            Err(Error::Dependent) if self.declaring_class().is_none() => {
                bail!(
                    name.span,
                    "this qualifier names no class template or member of one that is defined"
                )
            }
            target => self.inline_home(target?, self.binding_of(name).symbol),
        };
        // A friend's parameters are written in the class that grants the friendship.
        let is_friend = self.declaring_class().is_some();
        Ok((
            qualifier,
            target,
            if is_friend {
                self.context.scope
            } else {
                self.rebase(self.context.scope, target)
            },
        ))
    }

    /// The namespace that declares a name: this one, or else an inline namespace within it.
    fn inline_home(&mut self, scope: ScopeId, name: Symbol) -> ScopeId {
        if !matches!(self.scope(scope).kind, ScopeKind::Namespace(_))
            || !self.declared_in(scope, name).is_empty()
        {
            return scope;
        }
        let inner: Vec<_> = self.scope(scope).inline_namespaces().collect();
        let mut homes = inner
            .into_iter()
            .map(|inner| self.inline_home(inner, name))
            .collect::<Vec<_>>()
            .into_iter();
        homes
            .find(|&home| !self.declared_in(home, name).is_empty())
            .unwrap_or(scope)
    }

    /// Programs declare `std::ostream` and the like themselves, not knowing of the library's inline namespace.
    fn library_home(&mut self, scope: ScopeId, name: ast::Binding) -> ScopeId {
        let is_in_std = matches!(self.scope(scope).kind, ScopeKind::Namespace(namespace) if self.model.is_std(namespace));
        if !is_in_std || name.span.is_library() || self.tokens.library().is_replaced {
            return scope;
        }
        self.library_scope_of_class(name.symbol).unwrap_or(scope)
    }

    /// `struct S;`, `enum E {...};`, `friend class C;` or an anonymous union.
    fn declare_type_alone(&mut self, specifiers: &'a ast::Specifiers<'a>) -> Result<()> {
        if specifiers.is_typedef && specifiers.defines_type() {
            let warning = Diagnostic::warning(
                specifiers.span,
                "missing-declarations",
                "this 'typedef' gives no name, so it does nothing",
            );
            self.emit(warning.with_hint("remove it, or put the new name before the ';'"));
        }
        self.check_attributes_of_no_declarator(specifiers);
        match specifiers.ty {
            _ if specifiers.is_friend => {
                self.deprecations.note_missed_by_gxx(specifiers.span);
                self.declare_friend_type(specifiers)
            }
            Some(ast::TypeSpecifier::Class(class))
                if class.name.is_none() && !specifiers.is_typedef =>
            {
                self.declare_anonymous_class(specifiers, class)
            }
            Some(ast::TypeSpecifier::Class(class)) if class.body.is_none() => {
                self.declare_class_name(class).map(drop)
            }
            Some(ast::TypeSpecifier::Class(_) | ast::TypeSpecifier::Enum(_)) => {
                self.resolve_specifiers(specifiers).map(drop)
            }
            _ => bail!(specifiers.span, "this declaration declares nothing"),
        }
    }

    fn declare_typedef(&mut self, name: ast::Binding, ty: Type) -> Result<()> {
        if let Some(id) = self.model.enum_of(ty) {
            self.model[id].name.get_or_insert(name.symbol);
        }
        self.introduce(self.declaration_scope(), name, Entity::Typedef(ty))
    }

    fn apply_typedef_attributes(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            specifiers,
            syntax,
            name,
            ty,
            target,
            ..
        } = *declarator;
        self.note_typedef_deprecation(name.symbol, &[specifiers.attributes, syntax.attributes]);
        if specifiers
            .attributes
            .iter()
            .chain(syntax.attributes)
            .any(|attribute| matches!(attribute, ast::Attribute::MayAlias))
        {
            self.model.may_alias.insert(ty.unqualified());
        }
        let own =
            self.requested_alignment(&[specifiers.attributes, syntax.attributes], name.span)?;
        let Some(alignment) =
            own.or(self.typedef_alignment(specifiers, syntax.declarator.operators))
        else {
            return Ok(());
        };
        // A typedef may repeat the name of its class, or of another typedef.
        let Some(declared) = self.declared_in(target, name.symbol).pop() else {
            return Ok(());
        };
        self.scopes.align_typedef(name.symbol, &declared, alignment);
        Ok(())
    }

    /// The alignment that a declarator's attributes ask for, or those of the typedef that it uses.
    pub(super) fn declared_alignment(
        &mut self,
        declarator: &Declarator<'a>,
    ) -> Result<Option<u64>> {
        let Declarator {
            specifiers,
            syntax,
            name,
            ..
        } = *declarator;
        let own =
            self.requested_alignment(&[specifiers.attributes, syntax.attributes], name.span)?;
        Ok(own.max(self.typedef_alignment(specifiers, syntax.declarator.operators)))
    }

    fn check_static_assert(
        &mut self,
        condition: &'a ast::Expression<'a>,
        message: Option<&'a ast::Expression<'a>>,
    ) -> Result<()> {
        let holds = self.constant_bool(condition);
        // Even a condition that depends on nothing fails only in an instantiation.
        if self.unless_dependent(holds)? == Some(true) || self.is_generic() {
            return Ok(());
        }
        match message
            .map(|message| self.expression(message))
            .transpose()?
            .map(|message| &message.kind)
        {
            Some(ExprKind::String([text @ .., _])) => {
                let text = String::from_utf8_lossy(text);
                // This is how the library refuses what it lacks.
                match text
                    .strip_prefix("not supported by minicpp: ")
                    .filter(|_| condition.span.is_library())
                {
                    Some(what) => error::unsupported(condition.span, what),
                    None => bail!(condition.span, "static assertion failed: {text}"),
                }
            }
            _ => Err(match self.failed_concept(condition) {
                Some(cause) => Diagnostic {
                    message: format!("static assertion failed: {}", cause.message),
                    ..cause
                },
                None => error!(condition.span, "static assertion failed"),
            }
            .into()),
        }
    }

    /// Declares a name whose declaration failed, so that its uses are not errors too.
    pub(super) fn invalidate(&mut self, name: ast::Binding) {
        let scope = self.declaration_scope();
        let is_class_name = self
            .declaring_class()
            .is_some_and(|class| self.model[class].name == Some(name.symbol));
        let declared = self.declared_in(scope, name.symbol);
        if !is_class_name
            && declared
                .iter()
                .all(|declared| self.is_function(declared.entity))
        {
            self.bind(scope, name.symbol, Entity::Invalid, name.position);
        }
    }

    pub(super) fn invalidate_declarators(&mut self, declarators: &'a [ast::InitDeclarator<'a>]) {
        for syntax in declarators {
            let name = syntax
                .declarator
                .name
                .filter(|name| name.qualifiers.is_empty());
            for binding in name
                .map(|name| self.binding_of(name))
                .iter()
                .chain(syntax.bindings)
            {
                self.invalidate(*binding);
            }
        }
    }

    /// After a syntax error we cannot tell what was being declared, so each unknown name outside brackets may be it.
    pub(super) fn invalidate_names(&mut self, tokens: ast::TokenRange) {
        let mut position = tokens.start;
        while position < tokens.end {
            let token = *self.tokens.get(position);
            let name = ast::Binding {
                symbol: token.symbol,
                position,
                span: token.span,
            };
            if token.kind == crate::lex::TokenKind::Identifier
                && self
                    .lookup_unqualified(name, Filter::All)
                    .is_ok_and(|found| found.list.is_empty())
            {
                self.invalidate(name);
            } else if position == tokens.start + 1
                && self.tokens.get(tokens.start).kind.is_keyword()
                && let Some(class) = self
                    .tag_in(self.declaration_scope(), name.symbol)
                    .and_then(|ty| self.model.class_of(ty))
                && self.classes[class].state == ClassState::Declared
                && self.classes[class].deferred.is_none()
            {
                // This may have been the definition of a class that was declared earlier.
                self.classes[class].state = ClassState::Invalid;
            }
            position = if token.kind.is_opening_bracket() {
                token.mate
            } else {
                position + 1
            };
        }
    }
}
