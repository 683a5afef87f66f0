//! Variables: globals, locals and static members.

use super::Declarator;
use crate::diagnostic::Diagnostic;
use crate::model::{
    Constant, Definition, Dependent, Expr, Linked, NamespaceId, Parent, Qualifier, Qualifiers,
    StatementKind, Storage, Type, TypeKind, Variable, VariableFlags, VariableId,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::initialize::Init;
use crate::sema::name::{Entity, ScopeId, ScopeKind};
use crate::sema::numbering::Series;
use crate::source::{Span, Symbol, known};
use crate::syntax::ast;

/// An initialiser that waits until its variable is needed.
#[derive(Clone, Copy)]
pub(in crate::sema) struct Deferral<'a> {
    pub initializer: ast::Initializer<'a>,
    pub scope: ScopeId,
    /// The concept before its `auto`.
    pub constraint: Option<&'a ast::Name<'a>>,
}

impl<'a> Sema<'a> {
    pub(super) fn declare_variable(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            specifiers,
            syntax,
            name,
            target,
            ..
        } = *declarator;
        let has_initializer = !matches!(syntax.initializer, ast::Initializer::None);
        let is_member = self.declaring_class().is_some();
        if specifiers.is_virtual
            || specifiers.is_mutable
            || specifiers.is_friend
            || syntax.bit_width.is_some()
        {
            bail!(
                name.span,
                "'virtual', 'mutable', 'friend' and bit-fields do not apply to this variable"
            );
        } else if specifiers.is_constexpr && !has_initializer && (is_member || specifiers.is_extern)
        {
            bail!(
                name.span,
                "a constexpr variable needs its initialiser where it is declared"
            );
        } else if syntax
            .declarator
            .name
            .is_some_and(|name| name.last.arguments.is_some())
        {
            bail!(
                name.span,
                "a specialisation of '{}' must start with 'template <>'",
                name.symbol
            );
        } else if is_member && has_initializer && !specifiers.is_constexpr && !specifiers.is_inline
        {
            self.check_in_class_initializer(declarator)?;
        }
        // Only a constant needs `extern` to be seen from other files.
        if specifiers.is_extern
            && has_initializer
            && !self.model.without_reference(declarator.ty).is_const()
        {
            let message = format!(
                "'{}' has an initialiser, so this defines it in spite of 'extern'",
                name.symbol
            );
            let hint = "keep 'extern' in the header, and the value in one source file";
            self.emit(
                Diagnostic::warning(name.span, "extern-initializer", message).with_hint(hint),
            );
        }
        let is_local = self.scope(target).kind == ScopeKind::Block && !specifiers.is_extern;
        let variable = if is_local {
            self.new_variable(declarator, target)?
        } else {
            self.find_or_create_variable(declarator)?
        };
        if declarator.qualifier == Qualifier::None {
            self.introduce(target, name, Entity::Variable(variable))?;
        } else if self.model[variable].flags.is_instantiated && !self.is_instantiated() {
            bail!(
                name.span,
                "a member of a template's instance can be defined only after 'template <>'"
            );
        }
        if specifiers.is_consteval {
            bail!(name.span, "only a function can be consteval");
        } else if specifiers.is_constinit && self.model[variable].storage == Storage::Automatic {
            bail!(
                name.span,
                "only a static or thread_local variable can be constinit"
            );
        } else if specifiers.is_constinit || is_member && has_initializer && !specifiers.is_inline {
            self.model[variable].flags.needs_constant_initializer = true;
        }
        if !has_initializer && (specifiers.is_extern || is_member && !specifiers.is_inline) {
            return Ok(());
        }
        self.define_declared_variable(variable, declarator)?;
        if let (ast::Initializer::Copy(value), true) =
            (syntax.initializer, declarator.ty.is_const())
        {
            self.note_parameter_alias(name.symbol, value);
        }
        Ok(())
    }

    pub(in crate::sema) fn define_declared_variable(
        &mut self,
        variable: VariableId,
        declarator: &Declarator<'a>,
    ) -> Result<()> {
        let Declarator {
            syntax,
            name,
            scope,
            ..
        } = *declarator;
        let (is_member, is_instantiated) =
            (self.declaring_class().is_some(), self.is_instantiated());
        let is_deferred = self.defers_any_definition(name.span)
            || declarator.specifiers.is_constexpr
                && self.is_on_demand(name.span)
                && !declarator.specifiers.is_extern;
        let entry = &mut self.model[variable];
        let is_local = matches!(entry.parent, Parent::Function(_));
        if entry.flags.is_defined {
            // A constant that was initialised in its class may still be defined outside it.
            let is_repeated = declarator.qualifier != Qualifier::None
                && matches!(syntax.initializer, ast::Initializer::None);
            if is_repeated && entry.flags.is_inline
                || entry.flags.is_instantiated != is_instantiated && !is_local
            {
                return Ok(());
            }
            let twice = error!(name.span, "'{}' is defined twice", name.symbol);
            return Err(twice
                .with_note(self.model[variable].span, "the first definition is here")
                .into());
        }
        (entry.flags.is_defined, entry.span) = (true, name.span);
        entry.flags.is_inline |= is_member
            || declarator.specifiers.is_constexpr && matches!(entry.parent, Parent::Class(_));
        entry.flags.is_constexpr |= declarator.specifiers.is_constexpr;
        if !is_local && is_deferred {
            self.worklist.defer_variable(
                variable,
                Deferral {
                    initializer: syntax.initializer,
                    scope,
                    constraint: declarator.specifiers.constraint,
                },
            );
            return Ok(());
        }
        let initialized = self.in_scope(scope, |sema| {
            sema.initialize_as_written(variable, syntax.initializer)?;
            sema.check_deduced_type(
                declarator.specifiers.constraint,
                declarator.ty,
                sema.model[variable].ty,
                name.span,
            )
        });
        initialized.inspect_err(|_| self.forget_if_undeduced(variable))?;
        self.place_definition(variable);
        Ok(())
    }

    /// A variable whose type or constant value is not known would only cause more errors.
    fn forget_if_undeduced(&mut self, variable: VariableId) {
        let Variable {
            ty,
            name: Some(name),
            flags,
            ..
        } = self.model[variable]
        else {
            return;
        };
        let is_needed_as_constant =
            flags.is_constexpr || ty.is_const() && self.model.is_integral(ty);
        let is_known =
            (self.model.is_reference(ty) || self.is_complete(ty)) && !self.model.is_dependent(ty);
        if is_known && !is_needed_as_constant || self.waits_for_arguments(ty) {
            return;
        }
        let scope = self.declaration_scope();
        for declared in self.scope_mut(scope).declarations_mut(name) {
            declared.entity = Entity::Invalid;
        }
    }

    pub(super) fn place_definition(&mut self, variable: VariableId) {
        match self.model[variable] {
            Variable {
                parent: Parent::Function(_),
                span,
                ..
            } => self.push_statement(StatementKind::Declare(variable), span),
            _ if self.is_generic() => {}
            Variable { flags, .. }
                if !flags.is_inline && self.modules.is_imported(self.context.position) =>
            {
                self.model[variable].flags.is_imported = true
            }
            _ => self.model.definitions.push(Definition::Variable(variable)),
        }
    }

    fn check_in_class_initializer(&self, declarator: &Declarator<'a>) -> Result<()> {
        let is_integer = self.model.integer_kind(declarator.ty).is_some()
            || self.model.is_dependent(declarator.ty);
        let may_be_const = matches!(self.model.kind(declarator.ty), TypeKind::Dependent(_))
            && self.waits_for_arguments(declarator.ty);
        if is_integer && (declarator.ty.is_const() || may_be_const) {
            return Ok(());
        }
        let refusal = error!(
            declarator.name.span,
            "of static members, only a const integer can be initialised in its class"
        );
        Err(refusal
            .with_hint("make it 'inline' or 'constexpr', or define it after the class")
            .into())
    }

    fn find_or_create_variable(&mut self, declarator: &Declarator<'a>) -> Result<VariableId> {
        let Declarator {
            name,
            ty,
            qualifier,
            target,
            ..
        } = *declarator;
        let home = if self.scope(target).kind == ScopeKind::Block {
            self.enclosing_namespace()
        } else {
            target
        };
        let is_dependent_local = home != target && self.waits_for_arguments(ty);
        let is_redeclarable = self.declaring_class().is_none() && !is_dependent_local;
        let earlier = self
            .redeclarable(home, name.symbol)
            .into_iter()
            .find_map(|entity| match entity {
                Entity::Variable(variable) if is_redeclarable => Some(variable),
                _ => None,
            });
        let Some(variable) = earlier else {
            if qualifier != Qualifier::None {
                return Err(self.undeclared(qualifier, name, "static data member"));
            }
            let variable = self.new_variable(declarator, home)?;
            if home != target && !is_dependent_local {
                self.hide(home, name.symbol, Entity::Variable(variable));
            }
            return Ok(variable);
        };
        if declarator.specifiers.is_static
            && !self.model[variable].flags.is_internal
            && qualifier == Qualifier::None
        {
            let mismatch = error!(
                name.span,
                "'{}' was not static when it was first declared", name.symbol
            );
            return Err(mismatch
                .with_note(self.model[variable].span, "that declaration is here")
                .into());
        }
        if self.context.is_extern_c
            && !self.model[variable].flags.is_extern_c
            && !self.model[variable].flags.is_internal
            && qualifier == Qualifier::None
        {
            let mismatch = error!(
                name.span,
                "'{}' was not extern \"C\" when it was first declared", name.symbol
            );
            return Err(mismatch
                .with_note(self.model[variable].span, "that declaration is here")
                .into());
        }
        if declarator.specifiers.is_thread_local
            != (self.model[variable].storage == Storage::Thread)
        {
            let mismatch = error!(
                name.span,
                "'{}' must be thread_local in all of its declarations or in none", name.symbol
            );
            return Err(mismatch
                .with_note(self.model[variable].span, "the other declaration is here")
                .into());
        }
        self.model[variable].flags.is_inline |= declarator.specifiers.is_inline;
        let old = self.model[variable].ty;
        let is_same_array = self.model.element_of(old).is_some()
            && self.model.element_of(old) == self.model.element_of(ty);
        match (self.model.kind(old), self.model.kind(ty)) {
            (TypeKind::Array(_, None), _) if is_same_array => self.model[variable].ty = ty,
            (_, TypeKind::Array(_, None)) if is_same_array => {}
            _ if old == ty || self.needs_deduction(ty) || self.needs_deduction(old) => {}
            (TypeKind::Dependent(Dependent::Unknown), _) => {}
            _ => {
                let mismatch = error!(
                    name.span,
                    "'{}' was declared with the type '{}'",
                    name.symbol,
                    self.show(old)
                );
                return Err(mismatch
                    .with_note(self.model[variable].span, "that declaration is here")
                    .into());
            }
        }
        self.apply_variable_attributes(variable, declarator)?;
        Ok(variable)
    }

    pub(in crate::sema) fn new_variable(
        &mut self,
        declarator: &Declarator<'a>,
        home: ScopeId,
    ) -> Result<VariableId> {
        let Declarator {
            specifiers,
            name,
            ty,
            ..
        } = *declarator;
        let variable =
            self.variable_from_specifiers(specifiers, Some(name.symbol), ty, home, name.span);
        self.apply_variable_attributes(variable, declarator)
            .map(|()| variable)
    }

    /// Each declaration adds its own.
    fn apply_variable_attributes(
        &mut self,
        variable: VariableId,
        declarator: &Declarator<'a>,
    ) -> Result<()> {
        let Declarator {
            specifiers, syntax, ..
        } = *declarator;
        let alignment = self.declared_alignment(declarator)?;
        self.model[variable].alignment = self.model[variable].alignment.max(alignment);
        let lists = [specifiers.attributes, syntax.attributes];
        self.note_link_attributes(Linked::Variable(variable), &lists, syntax.declarator.span);
        for attribute in specifiers.attributes.iter().chain(syntax.attributes) {
            match *attribute {
                ast::Attribute::AsmLabel(symbol) => self.model[variable].asm_label = Some(symbol),
                ast::Attribute::Weak => self.model[variable].flags.is_weak = true,
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn variable_from_specifiers(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        name: Option<Symbol>,
        ty: Type,
        home: ScopeId,
        span: Span,
    ) -> VariableId {
        let parent = self.scope(home).owner;
        let is_local = matches!(parent, Parent::Function(_));
        let storage = match (
            specifiers.is_thread_local,
            is_local && !specifiers.is_static,
        ) {
            (true, _) => Storage::Thread,
            (false, true) => Storage::Automatic,
            (false, false) => Storage::Static,
        };
        let variable = self.create_variable(name, ty, parent, storage, span);
        let is_global = matches!(parent, Parent::Namespace(_));
        let is_private_constant = ty.is_const()
            && !ty.is_volatile()
            && !specifiers.is_extern
            && !specifiers.is_inline
            && !self.modules.is_in_purview(self.context.position);
        self.model[variable].flags = VariableFlags {
            is_internal: is_global
                && (specifiers.is_static || is_private_constant || name.is_none()),
            is_extern_c: is_global && self.context.is_extern_c,
            is_inline: specifiers.is_inline,
            is_instantiated: matches!(parent, Parent::Class(_)) && self.is_instantiated(),
            is_value_dependent: storage != Storage::Automatic
                && self.scope(home).templating.is_generic,
            is_constexpr: specifiers.is_constexpr,
            ..VariableFlags::default()
        };
        variable
    }

    pub(super) fn create_variable(
        &mut self,
        name: Option<Symbol>,
        ty: Type,
        parent: Parent,
        storage: Storage,
        span: Span,
    ) -> VariableId {
        let is_counted = storage != Storage::Automatic
            && (name.is_none() || matches!(parent, Parent::Function(_)));
        let discriminator = if is_counted {
            self.numbering
                .next(Series::Namesakes(parent, name.unwrap_or(known::EMPTY)))
        } else {
            0
        };
        self.model.variables.push(Variable {
            name,
            ty,
            parent,
            storage,
            instance: None,
            discriminator,
            flags: VariableFlags::default(),
            alignment: None,
            asm_label: None,
            initializer: None,
            value: None,
            extended_by: None,
            span,
        })
    }

    pub(in crate::sema) fn new_parameter(
        &mut self,
        name: Option<Symbol>,
        ty: Type,
        span: Span,
    ) -> VariableId {
        let variable = self.create_variable(name, ty, self.owner(), Storage::Automatic, span);
        (
            self.model[variable].flags.is_parameter,
            self.model[variable].flags.is_defined,
        ) = (true, true);
        variable
    }

    /// A local that no statement declares yet.
    pub(in crate::sema) fn new_local(
        &mut self,
        name: Option<Symbol>,
        ty: Type,
        span: Span,
    ) -> VariableId {
        let variable = self.create_variable(name, ty, self.owner(), Storage::Automatic, span);
        self.model[variable].flags.is_defined = true;
        variable
    }

    /// Declares an unnamed local from a value that already has its type.
    pub(in crate::sema) fn hidden_local(&mut self, ty: Type, value: Expr<'a>) -> VariableId {
        let variable = self.new_local(None, ty, value.span);
        self.model[variable].initializer = Some(value);
        self.extend_lifetimes(variable, value, self.model.is_reference(ty));
        self.push_statement(StatementKind::Declare(variable), value.span);
        variable
    }

    /// An unnamed constexpr variable that holds the value of `source`.
    pub(in crate::sema) fn new_constant(
        &mut self,
        value: Constant<'a>,
        source: Expr<'a>,
    ) -> VariableId {
        let ty = self.type_with_category(source);
        let ty = self.model.qualify(ty, Qualifiers::CONST);
        let variable = self.create_variable(
            None,
            ty,
            Parent::Namespace(NamespaceId::GLOBAL),
            Storage::Static,
            source.span,
        );
        // With no initialiser it counts as a temporary, which nothing destroys.
        let initializer = self.model.destructor_of(ty).is_none().then_some(source);
        let entry = &mut self.model[variable];
        entry.flags = VariableFlags {
            is_internal: true,
            is_defined: true,
            is_constexpr: true,
            ..VariableFlags::default()
        };
        entry.initializer = initializer;
        entry.value = Some(self.arena.alloc(value));
        variable
    }

    /// A function's static is shared between translation units, so its symbol borrows the name of its `first` part.
    pub(super) fn unnamed_variable(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        first: Option<Symbol>,
        ty: Type,
        span: Span,
    ) -> VariableId {
        let name = first.filter(|_| specifiers.is_static && self.context.function.is_some());
        let variable =
            self.variable_from_specifiers(specifiers, name, ty, self.declaration_scope(), span);
        self.model[variable].flags.is_defined = true;
        variable
    }
    pub(super) fn define_unnamed_variable(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        first: Option<Symbol>,
        ty: Type,
        init: Init<'a>,
        span: Span,
    ) -> Result<VariableId> {
        let variable = self.unnamed_variable(specifiers, first, ty, span);
        self.initialize_variable(variable, init)?;
        self.place_definition(variable);
        Ok(variable)
    }
}
