//! Function declarations: overloading, default arguments and `noexcept`.

use super::Declarator;
use crate::diagnostic::Diagnostic;
use crate::model::{
    ClassId, Dependent, Function, FunctionFlags, FunctionId, FunctionName, Linked, NamespaceId,
    Parent, Qualifier, Qualifiers, RefQualifier, Signature, Type, TypeKind, VariableId,
};
use crate::sema::Sema;
use crate::sema::constraint::Constraints;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Declared, Entity, ScopeId, ScopeKind};
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

pub(super) const COPY_BY_VALUE: &str =
    "a copy constructor must take a reference, or it would have to call itself";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::sema) enum Progress {
    #[default]
    Unused,
    Queued,
    Started,
    Done,
}

/// Where a function's body comes from.
#[derive(Clone, Copy)]
pub(in crate::sema) enum Source<'a> {
    Written {
        suffix: &'a ast::FunctionSuffix<'a>,
        body: &'a ast::Deferred<'a, ast::FunctionBody<'a>>,
        scope: ScopeId,
    },
    Defaulted,
    /// Passes its arguments to this constructor of a base.
    Inherited(FunctionId),
    /// Passes its arguments to this call operator of a lambda without captures.
    Invoker(FunctionId),
    /// Returns the address of this invoker.
    PointerTo(FunctionId),
}

#[derive(Default)]
pub(in crate::sema) struct FunctionInfo<'a> {
    pub source: Option<Source<'a>>,
    pub progress: Progress,
    /// By parameter; empty if there are none.
    pub defaults: Vec<Option<(ast::DeferredExpression<'a>, ScopeId)>>,
    /// A `noexcept(condition)` that was not evaluated yet.
    pub exceptions: Option<(&'a ast::FunctionSuffix<'a>, ScopeId)>,
    /// Defaulted on its first declaration, and not yet known to be deleted, trivial or `noexcept`.
    pub is_unsettled: bool,
    /// The requires-clause of a function that is no template, and the scope that it stands in.
    pub constraints: Option<(Constraints<'a>, ScopeId)>,
    /// Its explicit object parameter, once its body is being checked.
    pub object: Option<VariableId>,
    /// The concept before the `auto` of its return type.
    pub result_constraint: Option<&'a ast::Name<'a>>,
}

/// The parts of a function's declaration that an instantiation needs again.
#[derive(Clone, Copy)]
pub(in crate::sema) struct FunctionSyntax<'a> {
    pub name: FunctionName,
    pub specifiers: &'a ast::Specifiers<'a>,
    pub declarator: &'a ast::InitDeclarator<'a>,
    pub span: Span,
}

impl<'a> FunctionSyntax<'a> {
    /// None if the function is declared through a typedef.
    pub fn suffix(&self) -> Option<&'a ast::FunctionSuffix<'a>> {
        suffix_of(self.declarator.declarator.operators)
    }
}

pub(in crate::sema) fn suffix_of<'a>(
    operators: &[ast::DeclaratorOperator<'a>],
) -> Option<&'a ast::FunctionSuffix<'a>> {
    if let Some(ast::DeclaratorOperator::Function(suffix)) = operators.last() {
        Some(suffix)
    } else {
        None
    }
}

impl<'a> Sema<'a> {
    pub(super) fn declare_function(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            specifiers,
            name,
            qualifier,
            target,
            ..
        } = *declarator;
        if specifiers.is_friend {
            return self.declare_friend_function(declarator);
        } else if let Some(template) = self.guided_template(specifiers, declarator.syntax)? {
            return self.declare_guide(
                template,
                self.head_in(self.context.scope, &[]),
                specifiers,
                declarator.syntax,
            );
        } else if qualifier != Qualifier::None {
            if self.declaring_class().is_some() {
                bail!(
                    name.span,
                    "inside its class, a member is declared without the class's name"
                );
            }
            let function = self.find_declared_function(declarator)?;
            if self.model[function].flags.is_implicit {
                let implicit = error!(
                    name.span,
                    "the class does not declare '{}'",
                    self.model.function_signature(function)
                );
                return Err(implicit
                    .with_hint("declare it inside the class first")
                    .into());
            }
            if self.model[function].flags.is_instantiated && !self.is_instantiated() {
                bail!(
                    name.span,
                    "a member of a template's instance can be defined only after 'template <>'"
                );
            }
            self.check_function_again(function, specifiers, name.span)?;
            return self.merge_declaration(function, declarator);
        } else if let Some(class) = self.declaring_class() {
            return self.declare_member_function(class, declarator);
        }
        if declarator
            .syntax
            .declarator
            .name
            .is_some_and(|name| name.last.arguments.is_some())
        {
            bail!(
                name.span,
                "a specialisation of '{}' must start with 'template <>'",
                name.symbol
            );
        }
        // A declaration in a block names a function of the enclosing namespace.
        let namespace = self.enclosing_namespace();
        let scope = if target == namespace {
            declarator.scope
        } else {
            self.new_scope(ScopeKind::Block, target)
        };
        let declarator = Declarator {
            target: namespace,
            scope,
            ..*declarator
        };
        let is_dependent = self.waits_for_arguments(declarator.ty);
        let earlier = if is_dependent {
            None
        } else {
            self.earlier_function(&declarator)?
        };
        let function = match earlier {
            Some(function) => function,
            None => self.new_function(&declarator)?,
        };
        let checked = match earlier {
            Some(_) => self.check_function_again(function, specifiers, name.span),
            None => self.check_unmangled_overload(function, &declarator),
        };
        self.recover(checked, name.span);
        if target != namespace {
            if matches!(declarator.syntax.initializer, ast::Initializer::Body(_)) {
                bail!(
                    name.span,
                    "a function cannot be defined inside another; is a '}}' missing before this?"
                );
            } else if earlier.is_none() && !is_dependent {
                self.hide(namespace, name.symbol, Entity::Function(function));
            }
        }
        if earlier.is_none() {
            self.check_using_conflict(target, name, Entity::Function(function))?;
        }
        self.introduce(target, name, Entity::Function(function))?;
        self.merge_declaration(function, &declarator)
    }

    fn declare_member_function(
        &mut self,
        class: ClassId,
        declarator: &Declarator<'a>,
    ) -> Result<()> {
        let (function, scope) = (self.new_function(declarator)?, declarator.target);
        let name = ast::Binding {
            symbol: self.key_of(self.model[function].name),
            ..declarator.name
        };
        for Declared { entity, .. } in self.scope(scope).declarations(name.symbol).to_vec() {
            match entity {
                Entity::Function(old) if self.differ_in_constraints(old, function) => {}
                Entity::Function(old) if self.model[old].class() == Some(class) => {
                    self.check_member_overload(old, function)?
                }
                _ if self.hides_used_member(Entity::Function(function), entity) => {
                    self.scope_mut(scope)
                        .declarations_mut(name.symbol)
                        .retain(|other| other.entity != entity);
                }
                _ => {}
            }
        }
        self.introduce(scope, name, Entity::Function(function))?;
        let is_valid_overrider =
            self.check_overriding(class, function, declarator.specifiers, declarator.syntax);
        self.merge_declaration(function, declarator)?;
        self.note_member_function(class, function);
        self.recover(is_valid_overrider, name.span);
        Ok(())
    }

    /// In an instantiation, the template's own check has told constrained members apart already.
    fn differ_in_constraints(&mut self, one: FunctionId, other: FunctionId) -> bool {
        let [one, other] = [one, other].map(|function| self.functions[function].constraints);
        if self.is_instantiated() {
            one.or(other).is_some()
        } else {
            !self.are_constrained_alike(one, other)
        }
    }

    /// The key under which a scope files a function.
    pub(in crate::sema) fn key_of(&self, name: FunctionName) -> Symbol {
        match name {
            FunctionName::Identifier(symbol) | FunctionName::Operator(symbol) => symbol,
            FunctionName::Conversion => known::CONVERSION_KEY,
            FunctionName::Constructor => known::CONSTRUCTOR_KEY,
            FunctionName::Destructor => known::DESTRUCTOR_KEY,
        }
    }

    pub(in crate::sema) fn function_syntax(
        &self,
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &'a ast::InitDeclarator<'a>,
        target: ScopeId,
    ) -> Result<FunctionSyntax<'a>> {
        let Some(written) = declarator.declarator.name else {
            bail!(declarator.declarator.span, "this function needs a name")
        };
        let class = if let ScopeKind::Class(class) = self.scope(target).kind {
            Some(class)
        } else {
            None
        };
        let is_class_name =
            |symbol| class.is_some_and(|class| self.model[class].name == Some(symbol));
        let name = match (written.last.identifier, specifiers.ty.is_some()) {
            (ast::Identifier::Simple(symbol), false) if is_class_name(symbol) => {
                FunctionName::Constructor
            }
            (ast::Identifier::Destructor(symbol), false) if is_class_name(symbol) => {
                FunctionName::Destructor
            }
            (ast::Identifier::Conversion(_), false) if class.is_some() => FunctionName::Conversion,
            (ast::Identifier::Simple(symbol), true) if !is_class_name(symbol) => {
                FunctionName::Identifier(symbol)
            }
            (ast::Identifier::Operator(symbol), true) => FunctionName::Operator(symbol),
            (ast::Identifier::Simple(known::MAIN), false) if class.is_none() => {
                FunctionName::Identifier(known::MAIN)
            }
            (ast::Identifier::Simple(symbol) | ast::Identifier::Operator(symbol), false) => {
                bail!(written.span, "'{symbol}' is declared without a return type")
            }
            (_, true) => bail!(
                written.span,
                "a constructor, destructor or conversion function has no return type"
            ),
            (ast::Identifier::Destructor(_), false)
                if let Some(name) = class.and_then(|class| self.model[class].name) =>
            {
                bail!(
                    written.span,
                    "the destructor of '{name}' must be called '~{name}'"
                )
            }
            (_, false) => bail!(
                written.span,
                "a destructor or conversion function must be a member of a class"
            ),
        };
        Ok(FunctionSyntax {
            name,
            specifiers,
            declarator,
            span: written.span,
        })
    }

    pub(super) fn new_function(&mut self, declarator: &Declarator<'a>) -> Result<FunctionId> {
        let syntax =
            self.function_syntax(declarator.specifiers, declarator.syntax, declarator.target)?;
        let Some(signature) = self.model.signature_of(declarator.ty) else {
            return Err(Error::Reported);
        };
        let parent = self.scope(declarator.target).owner;
        let function = self.function_from_syntax(&syntax, signature, parent, declarator.scope);
        let flags = &mut self.model[function].flags;
        flags.is_extern_c = self.context.is_extern_c && matches!(parent, Parent::Namespace(_));
        if !self.is_on_demand(syntax.span) {
            self.check_declaration(function, &syntax)?;
        }
        let constraints = Constraints::default().with_function(&syntax);
        if !constraints.is_empty() {
            if !self.templating().is_templated() {
                bail!(
                    syntax.span,
                    "only a template, or a member of one, can have a requires-clause"
                );
            } else if self.is_at_definition(syntax.span) {
                self.check_constraints(constraints, declarator.scope)?;
            }
            self.functions[function].constraints = Some((constraints, declarator.scope));
        }
        Ok(function)
    }

    pub(in crate::sema) fn function_from_syntax(
        &mut self,
        syntax: &FunctionSyntax<'a>,
        signature: &'a Signature<'a>,
        parent: Parent,
        scope: ScopeId,
    ) -> FunctionId {
        let function = self.create_function(syntax.name, parent, signature, syntax.span);
        let (specifiers, is_member) = (syntax.specifiers, matches!(parent, Parent::Class(_)));
        let is_instantiated = is_member && self.scope(scope).templating.is_instantiated;
        let is_explicit = specifiers.is_explicit
            || specifiers
                .explicit_condition
                .is_some_and(|condition| self.holds_in(scope, condition));
        let trailing = syntax
            .suffix()
            .and_then(|suffix| suffix.trailing_return?.parsed.get());
        self.functions[function].result_constraint = trailing
            .map_or(specifiers, |result| result.specifiers)
            .constraint;
        let is_in_interface =
            matches!(parent, Parent::Class(class) if self.model[class].is_interface);
        let flags = &mut self.model[function].flags;
        flags.has_explicit_object = syntax
            .suffix()
            .is_some_and(|suffix| self.parser.has_object_parameter(suffix));
        flags.has_this = is_member
            && !specifiers.is_static
            && !flags.has_explicit_object
            && !is_allocation_function(syntax.name);
        (flags.is_internal, flags.is_instantiated) =
            (!is_member && specifiers.is_static, is_instantiated);
        (flags.is_virtual, flags.is_explicit) = (specifiers.is_virtual, is_explicit);

        if is_in_interface && flags.has_this && syntax.name != FunctionName::Constructor {
            (flags.is_virtual, flags.is_pure) = (true, true);
        }
        flags.is_final = syntax.declarator.is_final;
        let suffix = syntax.suffix().filter(|suffix| {
            matches!(
                suffix.exceptions,
                ast::ExceptionSpecification::Conditional(_)
            )
        });
        self.functions[function].exceptions = suffix.map(|suffix| (suffix, scope));
        // Destructors and deallocation functions do not throw unless they say so.
        let is_deallocation = matches!(
            syntax.name,
            FunctionName::Operator(known::DELETE | known::DELETE_ARRAY)
        );
        if suffix.is_none() && (syntax.name == FunctionName::Destructor || is_deallocation) {
            self.set_noexcept(function, true);
        }
        function
    }

    /// The value of the condition in `explicit(...)`; false while it is dependent.
    fn holds_in(&mut self, scope: ScopeId, condition: ast::DeferredExpression<'a>) -> bool {
        self.elsewhere(scope, |sema| {
            let holds = sema
                .parse(condition)
                .and_then(|syntax| sema.constant_bool(syntax));
            sema.recover(holds, sema.span_of(condition.tokens))
                .unwrap_or(false)
        })
    }

    pub(in crate::sema) fn create_function(
        &mut self,
        name: FunctionName,
        parent: Parent,
        signature: &'a Signature<'a>,
        span: Span,
    ) -> FunctionId {
        self.functions.push(FunctionInfo::default());
        self.model.functions.push(Function {
            name,
            parent,
            signature,
            instance: None,
            pattern: self
                .holds_placeholder(signature.result)
                .then_some(signature),
            access: self.context.access,
            flags: FunctionFlags::default(),
            is_trivial: false,
            overrides: Vec::new(),
            asm_label: None,
            body: None,
            span,
        })
    }

    /// The rules for particular kinds of function.
    pub(in crate::sema) fn check_declaration(
        &mut self,
        function: FunctionId,
        syntax: &FunctionSyntax<'a>,
    ) -> Result<()> {
        let Function {
            name,
            parent,
            signature,
            flags,
            span,
            ..
        } = self.model[function];
        let is_qualified =
            signature.qualifiers != Qualifiers::NONE || signature.reference != RefQualifier::None;
        let is_special = matches!(name, FunctionName::Constructor | FunctionName::Destructor);

        let is_plain_member =
            matches!(parent, Parent::Class(_)) && !syntax.specifiers.is_static && !is_special;
        if flags.has_explicit_object && (!is_plain_member || flags.is_virtual || is_qualified) {
            bail!(
                span,
                "a 'this' parameter belongs to a member function that is not static, virtual or qualified"
            );
        } else if is_qualified && (!flags.has_this || is_special) {
            bail!(
                span,
                "only an ordinary member function can be 'const', 'volatile' or '&'-qualified"
            );
        } else if flags.is_virtual && (!flags.has_this || name == FunctionName::Constructor) {
            bail!(
                span,
                "only a non-static member function that is not a constructor can be virtual"
            );
        } else if (syntax.declarator.is_override || flags.is_final) && !flags.has_this {
            bail!(
                span,
                "'override' and 'final' are written only on virtual functions, inside their class"
            );
        } else if is_special && !flags.has_this {
            bail!(span, "a constructor or destructor cannot be static");
        } else if flags.is_explicit
            && !matches!(name, FunctionName::Constructor | FunctionName::Conversion)
        {
            bail!(
                span,
                "only a constructor or a conversion function can be explicit"
            );
        }
        match name {
            FunctionName::Destructor | FunctionName::Conversion
                if signature.parameters.len() > usize::from(flags.has_explicit_object) =>
            {
                bail!(
                    span,
                    "a destructor or conversion function takes no parameters"
                )
            }
            _ if signature.parameters.len() == 1 && self.copies_by_value(function) => {
                bail!(span, "{COPY_BY_VALUE}")
            }
            FunctionName::Identifier(known::MAIN)
                if parent == Parent::Namespace(NamespaceId::GLOBAL) =>
            {
                self.check_main(function)
            }
            FunctionName::Operator(symbol) => {
                self.check_operator_function(function, symbol, syntax)
            }
            FunctionName::Constructor | FunctionName::Destructor
                if self.has_foreign_arguments(function, syntax) =>
            {
                bail!(span, "these template arguments are not those of the class")
            }
            _ => Ok(()),
        }
    }

    /// Like g++, this takes the environment as a third parameter, and `const` anywhere.
    fn check_main(&mut self, main: FunctionId) -> Result<()> {
        let (signature, span) = (self.model[main].signature, self.model[main].span);
        if signature.result != Type::INT {
            bail!(span, "'main' must return 'int'");
        }
        let pointee = |ty| self.model.pointee_of(ty).map(Type::unqualified);
        let are_strings = |&ty: &Type| pointee(ty).and_then(pointee) == Some(Type::CHAR);
        let is_usual = match signature.parameters {
            [] => true,
            [Type::INT, lists @ ..] if matches!(lists.len(), 1 | 2) => {
                lists.iter().all(are_strings) && !signature.is_variadic
            }
            _ => false,
        };
        if !is_usual {
            let warning =
                Diagnostic::warning(span, "main", "'main' is not called with these parameters");
            self.emit(
                warning.with_hint("write 'int main()' or 'int main(int argc, char* argv[])'"),
            );
        }
        Ok(())
    }

    pub(in crate::sema) fn apply_specifiers(
        &mut self,
        function: FunctionId,
        specifiers: &ast::Specifiers<'a>,
        syntax: &ast::InitDeclarator<'a>,
    ) {
        let lists = [specifiers.attributes, syntax.attributes];
        self.note_link_attributes(
            Linked::Scope(Parent::Function(function)),
            &lists,
            syntax.declarator.span,
        );
        self.worklist.has_consteval |=
            specifiers.is_consteval && !self.is_on_demand(syntax.declarator.span);
        let entry = &mut self.model[function];
        entry.flags.is_inline |= specifiers.is_inline || specifiers.is_constexpr;
        entry.flags.is_constexpr |= specifiers.is_constexpr;
        entry.flags.is_consteval |= specifiers.is_consteval;
        for attribute in specifiers.attributes.iter().chain(syntax.attributes) {
            match *attribute {
                ast::Attribute::NoReturn => entry.flags.is_noreturn = true,
                ast::Attribute::NoInline => entry.flags.is_noinline = true,
                ast::Attribute::Weak => entry.flags.is_weak = true,
                ast::Attribute::RunsAtStart => entry.flags.runs_at_start = true,
                ast::Attribute::RunsAtExit => entry.flags.runs_at_exit = true,
                ast::Attribute::AsmLabel(symbol) => entry.asm_label = Some(symbol),
                _ => {}
            }
        }
    }

    /// Whether an instantiation could make a copy or move operation of this member of a generic class.
    pub(super) fn may_become_special(&self, function: FunctionId) -> bool {
        let Function {
            name, signature, ..
        } = self.model[function];
        let is_unknown = |&ty: &Type| {
            matches!(
                self.model.kind(self.model.without_reference(ty)),
                TypeKind::Dependent(Dependent::Member(..) | Dependent::Decltype { .. })
            )
        };
        matches!(
            name,
            FunctionName::Constructor | FunctionName::Operator(known::ASSIGN)
        ) && signature.parameters.first().is_some_and(is_unknown)
    }

    /// A defaulted member has the type that the compiler would give it: [dcl.fct.def.default].
    pub(super) fn check_defaulted(&mut self, function: FunctionId, span: Span) -> Result<()> {
        let Function {
            name,
            signature,
            parent,
            ..
        } = self.model[function];
        if signature.is_variadic || !self.functions[function].defaults.is_empty() {
            bail!(
                span,
                "a defaulted function can have no '...' and no default arguments"
            );
        }
        let (FunctionName::Operator(_), Parent::Class(class)) = (name, parent) else {
            return Ok(());
        };
        let is_foreign = |ty| {
            !matches!(
                self.model.kind(self.model.without_reference(ty)),
                TypeKind::Dependent(Dependent::Member(..))
            )
        };
        if is_foreign(signature.result)
            && signature.result != self.model.lvalue_reference_to(self.model[class].ty)
        {
            bail!(
                span,
                "a defaulted 'operator=' must return a reference to its class"
            );
        } else if !self.model.is_reference(signature.parameters[0])
            && !self.model.is_dependent(signature.parameters[0])
        {
            bail!(span, "a defaulted 'operator=' must take a reference");
        }
        Ok(())
    }

    /// Whether this is a constructor whose first parameter is an object of its own class.
    pub(in crate::sema) fn copies_by_value(&self, function: FunctionId) -> bool {
        let entry = &self.model[function];
        entry.name == FunctionName::Constructor
            && entry.signature.parameters.first().copied()
                == entry.class().map(|class| self.model[class].ty)
    }
}

pub(in crate::sema) fn is_allocation_function(name: FunctionName) -> bool {
    matches!(
        name,
        FunctionName::Operator(known::NEW | known::NEW_ARRAY | known::DELETE | known::DELETE_ARRAY)
    )
}
