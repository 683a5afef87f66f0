//! Rules that only ever refuse a declaration. A valid program means the same without them, so trusted code skips them.

use rustc_hash::FxHashSet;

use super::Declarator;
use super::function::suffix_of;
use crate::model::{
    ClassId, ClassKey, Function, FunctionId, FunctionName, Parent, Qualifier, RefQualifier,
    TypeKind,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::{Entity, ScopeId, ScopeKind};
use crate::source::{Span, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn check_specifiers(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            specifiers,
            syntax,
            name,
            qualifier,
            target,
            ty,
            ..
        } = *declarator;
        let is_function = self.model.signature_of(ty).is_some();
        let is_outside_class =
            matches!(qualifier, Qualifier::Type(_)) && self.declaring_class().is_none();
        let misplaced = [
            (specifiers.is_static, "static"),
            (specifiers.is_virtual, "virtual"),
            (specifiers.is_explicit, "explicit"),
            (syntax.is_override, "override"),
            (syntax.is_final, "final"),
        ];
        if let Some((_, word)) = misplaced
            .into_iter()
            .find(|&(is_written, _)| is_written && is_outside_class)
        {
            bail!(
                name.span,
                "'{word}' is written only inside the class, so remove it from this definition"
            );
        } else if is_outside_class
            && is_function
            && matches!(syntax.initializer, ast::Initializer::None)
            && !self.is_instantiated()
        {
            let again = error!(
                name.span,
                "a member function cannot be declared again outside its class"
            );
            return Err(again
                .with_hint("to define it, put its body in place of the ';'")
                .into());
        }
        if let ScopeKind::Class(class) = self.scope(target).kind
            && specifiers.is_static
            && !is_function
            && matches!(self.model[class].parent, Parent::Function(_))
        {
            bail!(
                name.span,
                "a class inside a function cannot have static data members"
            );
        }
        self.check_declarator(declarator)?;
        suffix_of(syntax.declarator.operators)
            .map_or(Ok(()), |suffix| self.check_parameters(name, suffix))
    }

    fn check_parameters(
        &mut self,
        function: ast::Binding,
        suffix: &'a ast::FunctionSuffix<'a>,
    ) -> Result<()> {
        let mut names = FxHashSet::default();
        for parameter in self.parse(suffix.parameters)?.list {
            if let Some(name) = parameter.declarator.name.map(|name| self.binding_of(name))
                && !names.insert(name.symbol)
            {
                bail!(name.span, "two parameters are called '{}'", name.symbol);
            }
            let operator = function
                .symbol
                .as_bytes()
                .strip_prefix(b"operator")
                .filter(|_| parameter.default.is_some());
            if operator
                .and_then(<[u8]>::first)
                .is_some_and(|&first| first.is_ascii_punctuation() && !b"([_".contains(&first))
            {
                bail!(parameter.span, "an operator cannot have default arguments");
            }
        }
        Ok(())
    }

    /// Two members with the same parameters must differ in how they take `*this`, and in one way only.
    pub(super) fn check_member_overload(&self, old: FunctionId, new: FunctionId) -> Result<()> {
        let (one, other) = (&self.model[old], &self.model[new]);
        let is_plain = |function: &Function| function.signature.reference == RefQualifier::None;
        let fault = if self.is_same_overload(old, other.signature) {
            "is declared twice"
        } else if self.restates_object(one, other) || self.restates_object(other, one) {
            "takes the same object and parameters as another overload"
        } else if (one.signature.parameters, one.signature.is_variadic)
            != (other.signature.parameters, other.signature.is_variadic)
            || one.name == FunctionName::Conversion
        {
            return Ok(());
        } else if one.flags.has_this != other.flags.has_this {
            "has the parameters of another overload, so neither may be static"
        } else if is_plain(one) != is_plain(other) {
            "has the parameters of another overload, so both or neither must end in '&' or '&&'"
        } else {
            return Ok(());
        };
        let conflict = error!(
            other.span,
            "'{}' {fault}",
            self.model.function_signature(new)
        );
        Err(conflict
            .with_note(one.span, "the first declaration is here")
            .into())
    }

    /// Whether a member with a `this` parameter corresponds to one without: [basic.scope.scope].
    fn restates_object(&self, explicit: &Function, implicit: &Function) -> bool {
        let Some((&object, parameters)) = explicit.signature.parameters.split_first() else {
            return false;
        };
        let has_same_parameters = explicit.flags.has_explicit_object
            && !implicit.flags.has_explicit_object
            && parameters == implicit.signature.parameters
            && explicit.signature.is_variadic == implicit.signature.is_variadic;
        let Some(class) = implicit.class().filter(|_| has_same_parameters) else {
            return false;
        };
        let this = self.model[class].ty.with(implicit.signature.qualifiers);
        match implicit.signature.reference {
            _ if !implicit.flags.has_this => true,
            RefQualifier::None => self.model.without_reference(object) == this,
            RefQualifier::LValue => self.model.kind(object) == TypeKind::LValueReference(this),
            RefQualifier::RValue => self.model.kind(object) == TypeKind::RValueReference(this),
        }
    }

    /// All declarations of a function must agree on `noexcept`.
    pub(in crate::sema) fn check_same_exceptions(
        &mut self,
        old: FunctionId,
        declarator: &Declarator<'a>,
    ) -> Result<()> {
        let Function {
            name, span, flags, ..
        } = self.model[old];
        let (Some(suffix), Some(&written)) = (
            suffix_of(declarator.syntax.declarator.operators),
            self.model.signature_of(declarator.ty),
        ) else {
            return Ok(());
        };
        let is_implied =
            name == FunctionName::Destructor || super::function::is_allocation_function(name);
        let is_dynamic = matches!(suffix.exceptions, ast::ExceptionSpecification::Dynamic(..));
        let is_trusted = self.is_on_demand(span) || self.defers_definition(declarator.name.span);
        let is_early = self.declaring_class().is_some() && self.functions[old].exceptions.is_some();
        if is_implied || is_dynamic || is_trusted || is_early || flags.is_defaulted {
            return Ok(());
        }
        self.evaluate_noexcept(old);
        let new = self.in_scope(declarator.scope, |sema| {
            sema.with_noexcept_condition(written, suffix, Some(old))
        })?;
        let signature = self.model[old].signature;
        let was = match (signature.is_noexcept, signature.noexcept_condition) {
            said if said == (new.is_noexcept, new.noexcept_condition) => return Ok(()),
            (_, Some(_)) => "with another",
            (true, None) => "with",
            (false, None) => "without",
        };
        let mismatch = error!(
            declarator.name.span,
            "'{}' was declared {was} 'noexcept'",
            self.model.function_signature(old)
        );
        Err(mismatch.with_note(span, "that declaration is here").into())
    }

    /// Checks a data member against those before it.
    pub(super) fn check_field(&self, class: ClassId, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            syntax, name, ty, ..
        } = *declarator;
        let info = &self.classes[class];
        if self.model[class].key != ClassKey::Union {
            let Some(span) = info.flexible_array else {
                return Ok(());
            };
            let unsized_array = error!(span, "an array that is not the last member needs a length");
            return Err(unsized_array
                .with_hint("give it one, or use std::vector")
                .into());
        } else if self.model.is_reference(ty) {
            bail!(name.span, "a union cannot have a reference member");
        } else if !info.field_initializers.is_empty()
            && !matches!(syntax.initializer, ast::Initializer::None)
        {
            bail!(
                name.span,
                "only one member of a union can have an initialiser"
            );
        }
        Ok(())
    }

    /// Whether the specifiers and the initialiser suit what is being declared, and where.
    fn check_declarator(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator {
            specifiers,
            syntax,
            name,
            ty,
            qualifier,
            target,
            ..
        } = *declarator;
        let is_function = self.model.signature_of(ty).is_some() && !specifiers.is_typedef;
        let is_variable = !is_function && !specifiers.is_typedef;
        let is_local = self.scope(target).kind == ScopeKind::Block;
        let is_initialized = !matches!(syntax.initializer, ast::Initializer::None);
        let is_outside = qualifier != Qualifier::None && !specifiers.is_friend;
        let is_open_array = matches!(self.model.kind(ty), TypeKind::Array(_, None));
        let is_member = self.declaring_class().is_some() && !specifiers.is_friend;
        let is_field = is_member && !specifiers.is_static;
        let is_main = name.symbol == known::MAIN && target == ScopeId::GLOBAL;
        let is_plain = !specifiers.is_static && !specifiers.is_inline && !specifiers.is_constexpr;
        let has_plain_name = syntax
            .declarator
            .name
            .is_none_or(|name| matches!(name.last.identifier, ast::Identifier::Simple(_)));

        #[rustfmt::skip]
        refuse_first(name.span, &[
            (specifiers.is_typedef && is_initialized, "a typedef cannot have an initialiser"),
            (specifiers.is_typedef && self.holds_placeholder(ty), "a typedef's type must be written out"),
            (is_function && specifiers.is_thread_local, "a function cannot be thread_local"),
            (is_main && !is_plain, "'main' cannot be static, inline or constexpr"),
            (specifiers.is_extern && is_member, "a member cannot be extern"),
            (!is_function && !has_plain_name, "only a function can have this name; is a parameter list missing?"),
            (is_function && specifiers.is_mutable, "only a data member can be mutable"),
            (is_function && is_local && specifiers.is_static, "a function declared in a block cannot be static"),
            (is_function && specifiers.defines_type(), "a return type cannot be defined here; is a ';' missing?"),
            (is_variable && is_local && specifiers.is_inline, "a local variable cannot be inline"),
            (is_variable && is_local && specifiers.is_extern && is_initialized, "a local 'extern' takes no value"),
            (is_field && is_open_array && is_initialized, "a member array's length must be written out"),
            (is_variable && is_main, "'main' must be a function"),
            (is_variable && specifiers.is_explicit, "only a constructor or a conversion function can be explicit"),
            (specifiers.is_friend && self.declaring_class().is_none(), "only a class can declare a friend"),
            (is_outside && !self.encloses(target), "a member can be defined only in a namespace that encloses it"),
        ])?;
        self.check_misplaced_defaults(
            &syntax.declarator.operators[..syntax
                .declarator
                .operators
                .len()
                .saturating_sub(is_function.into())],
        )
    }

    /// In `auto a = 1, *b = &a;` the `auto` must stand for one type.
    pub(super) fn check_one_deduction(
        &self,
        declarators: &[ast::InitDeclarator<'a>],
    ) -> Result<()> {
        let scope = self.scope(self.declaration_scope());
        let mut deduced = declarators.iter().filter_map(|syntax| {
            let name = self.binding_of(syntax.declarator.name?);
            let Entity::Variable(variable) = scope.declarations(name.symbol).last()?.entity else {
                return None;
            };
            let undo = |ty, _| {
                self.model
                    .pointee_of(ty)
                    .unwrap_or(self.model.without_reference(ty))
            };
            let ty = syntax
                .declarator
                .operators
                .iter()
                .fold(self.model[variable].ty, undo)
                .unqualified();
            (!self.model.is_dependent(ty)).then_some((name.span, ty))
        });
        let Some((_, first)) = deduced.next() else {
            return Ok(());
        };
        match deduced.find(|&(_, ty)| ty != first) {
            Some((span, ty)) => bail!(
                span,
                "one 'auto' cannot be both '{}' and '{}'",
                self.show(first),
                self.show(ty)
            ),
            None => Ok(()),
        }
    }

    pub(in crate::sema) fn is_in_local_class(&self) -> bool {
        self.declaring_class().is_some()
            && self
                .model
                .ancestors(self.owner())
                .any(|parent| matches!(parent, Parent::Function(_)))
    }

    fn encloses(&self, target: ScopeId) -> bool {
        let here = self.scope(self.declaration_scope()).owner;
        self.model
            .ancestors(self.scope(target).owner)
            .any(|parent| parent == here)
    }

    fn check_misplaced_defaults(
        &mut self,
        operators: &[ast::DeclaratorOperator<'a>],
    ) -> Result<()> {
        for operator in operators {
            if let ast::DeclaratorOperator::Function(suffix) = operator
                && let Some(parameter) = self
                    .parse(suffix.parameters)?
                    .list
                    .iter()
                    .find(|one| one.default.is_some())
            {
                bail!(
                    parameter.span,
                    "only a function's own parameters can have default arguments"
                );
            }
        }
        Ok(())
    }
}

/// Refuses with the message of the first rule that is broken.
fn refuse_first(span: Span, rules: &[(bool, &str)]) -> Result<()> {
    rules
        .iter()
        .find(|&&(is_broken, _)| is_broken)
        .map_or(Ok(()), |(_, message)| bail!(span, "{message}"))
}
