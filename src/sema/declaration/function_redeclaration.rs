//! Finds a function's earlier declaration, and merges the new one into it.

use super::Declarator;
use super::comparison::comparison_of;
use super::{FunctionSyntax, Source, suffix_of};
use crate::model::{Definition, Function, FunctionId, FunctionName, Qualifier, Signature, Style};
use crate::sema::Sema;
use crate::sema::constraint::Constraints;
use crate::sema::declaration::Late;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Entity, Filter};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// A constructor or destructor may repeat its class's template arguments, but no others.
    pub(super) fn has_foreign_arguments(
        &mut self,
        function: FunctionId,
        syntax: &FunctionSyntax<'a>,
    ) -> bool {
        let name = syntax
            .declarator
            .declarator
            .name
            .filter(|name| name.last.arguments.is_some() && !name.is_qualified());
        let (Some(name), Some(class)) = (name, self.model[function].class()) else {
            return false;
        };
        let ty = match syntax.name {
            FunctionName::Destructor => self.destructor_type(Qualifier::None, name),
            _ => self.resolve_type_name(name, Filter::TypesAndScopes),
        };
        !ty.is_ok_and(|ty| ty == self.model[class].ty)
    }

    pub(in crate::sema) fn is_same_overload(
        &self,
        function: FunctionId,
        other: &Signature,
    ) -> bool {
        let Function {
            name, signature, ..
        } = self.model[function];
        signature.parameters == other.parameters
            && (signature.is_variadic, signature.qualifiers)
                == (other.is_variadic, other.qualifiers)
            && signature.reference == other.reference
            && (name != FunctionName::Conversion || signature.result == other.result)
    }

    /// The function of the declarator's own scope that it declares again.
    pub(super) fn earlier_function(
        &mut self,
        declarator: &Declarator<'a>,
    ) -> Result<Option<FunctionId>> {
        let syntax =
            self.function_syntax(declarator.specifiers, declarator.syntax, declarator.target)?;
        let Some(signature) = self.model.signature_of(declarator.ty) else {
            return Ok(None);
        };
        let parent = self.scope(declarator.target).owner;
        let candidates = self.redeclarable_with(
            declarator.target,
            self.key_of(syntax.name),
            Some(signature.parameters),
        );
        let constraints = Some((
            Constraints::default().with_function(&syntax),
            declarator.scope,
        ))
        .filter(|(own, _)| !own.is_empty());
        let earlier = candidates.into_iter().find_map(|entity| match entity {
            Entity::Function(old)
                if self.is_same_overload(old, signature)
                    && self.model[old].parent == parent
                    && self.are_constrained_alike(self.functions[old].constraints, constraints) =>
            {
                Some(old)
            }
            _ => None,
        });
        if let Some(old) = earlier
            && self.model[old]
                .pattern
                .unwrap_or(self.model[old].signature)
                .result
                != signature.result
        {
            let (name, result) = (
                self.model.function_name(old),
                self.show(self.model[old].signature.result),
            );
            let mismatch = error!(
                syntax.span,
                "'{name}' was declared to return '{result}', and overloads cannot differ in that alone"
            );
            return Err(mismatch
                .with_note(self.model[old].span, "that declaration is here")
                .into());
        }
        earlier.map_or(Ok(()), |old| self.check_same_exceptions(old, declarator))?;
        Ok(earlier)
    }

    /// The function that a qualified declarator, or one with template arguments, refers to.
    pub(in crate::sema) fn find_declared_function(
        &mut self,
        declarator: &Declarator<'a>,
    ) -> Result<FunctionId> {
        // A constructor or destructor, which has no type in front, may repeat its class's arguments.
        let has_arguments = declarator.specifiers.ty.is_some()
            && declarator
                .syntax
                .declarator
                .name
                .is_some_and(|name| name.last.arguments.is_some());
        if !has_arguments && let Some(function) = self.earlier_function(declarator)? {
            return Ok(function);
        } else if let Some(function) = self.find_function_specialization(declarator)? {
            return Ok(function);
        }
        let syntax =
            self.function_syntax(declarator.specifiers, declarator.syntax, declarator.target)?;
        let candidates = self.declared_in(declarator.target, self.key_of(syntax.name));
        if candidates
            .iter()
            .any(|declared| declared.entity == Entity::Invalid)
        {
            return Err(Error::Reported);
        } else if candidates.is_empty()
            && matches!(
                syntax.name,
                FunctionName::Identifier(_) | FunctionName::Operator(_)
            )
        {
            return Err(self.undeclared(declarator.qualifier, declarator.name, "function"));
        }
        let parameters = self
            .model
            .signature_of(declarator.ty)
            .map(|signature| self.model.styled_parameters(signature, &Style::default()));
        let mut mismatch = error!(
            syntax.span,
            "no declaration of '{}' matches '{}'",
            declarator.name.symbol,
            parameters.unwrap_or_default()
        );
        for declared in candidates.iter().take(4) {
            if let Entity::Function(other) = declared.entity
                && let Some(signature) = self
                    .model
                    .signature_of(declarator.ty)
                    .filter(|_| !self.model[other].flags.is_implicit)
            {
                mismatch = mismatch.with_note(
                    self.model[other].span,
                    self.describe_difference(other, signature),
                );
            }
        }
        Err(mismatch.into())
    }

    /// Adds what one more declaration says of a function, and checks its body if that is due.
    pub(in crate::sema) fn merge_declaration(
        &mut self,
        function: FunctionId,
        declarator: &Declarator<'a>,
    ) -> Result<()> {
        let Declarator {
            specifiers,
            syntax,
            name,
            scope,
            ..
        } = *declarator;
        let suffix = suffix_of(syntax.declarator.operators);
        self.apply_specifiers(function, specifiers, syntax);
        if let Some(suffix) = suffix {
            self.add_default_arguments(function, suffix, scope)?;
            let info = &self.functions[function];
            if (!info.defaults.is_empty() || info.exceptions.is_some())
                && !self.defers_definition(name.span)
            {
                self.check_when_complete(Late::Signature(function));
            }
        }
        let is_in_class = self.declaring_class().is_some();
        let source = match (syntax.initializer, suffix) {
            (ast::Initializer::None, _) => return Ok(()),
            (ast::Initializer::Copy(zero), _) if is_in_class => {
                return self.make_pure(function, zero);
            }
            (ast::Initializer::Body(_), _) if self.is_only_for_inlining(function, declarator) => {
                self.model[function].flags.is_inline = false;
                return Ok(());
            }
            (ast::Initializer::Body(body), Some(suffix)) => Some(Source::Written {
                suffix,
                body,
                scope,
            }),
            (ast::Initializer::Defaulted, _)
                if self.special_kind(function).is_some() || self.may_become_special(function) =>
            {
                self.check_defaulted(function, name.span)
                    .map(|()| Some(Source::Defaulted))?
            }
            (ast::Initializer::Defaulted, _)
                if comparison_of(self.model[function].name).is_some() =>
            {
                self.default_comparison(function, name.span)
                    .map(|()| Some(Source::Defaulted))?
            }
            (ast::Initializer::Defaulted, _) => {
                bail!(
                    name.span,
                    "only a special member function or a comparison can be defaulted"
                )
            }
            (ast::Initializer::Deleted, _) => None,
            _ => bail!(name.span, "a function cannot have an initialiser"),
        };
        if self.model[function].flags.is_defined {
            if self.is_instantiated()
                && self.model[function].class().is_some()
                && !self.model[function].flags.is_instantiated
            {
                return Ok(()); // An explicit specialisation came first.
            }
            let twice = error!(
                name.span,
                "'{}' is defined twice",
                self.model.function_signature(function)
            );
            return Err(twice
                .with_note(self.model[function].span, "the first definition is here")
                .into());
        }
        let flags = self.model[function].flags;
        let is_only_called = (is_in_class || flags.is_inline || flags.is_internal)
            && !flags.runs_at_start
            && !flags.runs_at_exit;
        let is_deferred = self.defers_any_definition(name.span)
            || self.is_on_demand(name.span) && (is_only_called || self.is_generic());
        let is_generic = self.is_generic();
        let (entry, info) = (&mut self.model[function], &mut self.functions[function]);
        (entry.span, entry.flags.is_defined, entry.flags.is_deleted) =
            (name.span, true, source.is_none());
        entry.flags.is_defaulted = matches!(source, Some(Source::Defaulted));
        entry.flags.is_inline |= is_in_class;
        (info.source, info.is_unsettled) = (source, is_in_class && entry.flags.is_defaulted);
        let is_imported = self.modules.is_imported(name.position);
        entry.flags.is_imported =
            is_imported && !entry.flags.is_inline && !entry.flags.is_instantiated;
        if is_deferred
            || is_imported && !is_generic
            || source.is_none()
            || info.is_unsettled
            || is_generic && entry.flags.is_defaulted
        {
            return Ok(());
        } else if !entry.flags.is_inline && !is_generic {
            self.model.definitions.push(Definition::Function(function));
        }
        self.check_when_complete(Late::Body(function));
        Ok(())
    }

    /// A `gnu_inline` body is only a copy of a function that is defined elsewhere, so it need not be used. With
    /// `always_inline` there may be no such function, unless an `asm` label names it.
    fn is_only_for_inlining(&self, function: FunctionId, declarator: &Declarator<'a>) -> bool {
        let attributes = || {
            declarator
                .specifiers
                .attributes
                .iter()
                .chain(declarator.syntax.attributes)
        };
        let Function {
            flags, asm_label, ..
        } = self.model[function];
        let is_always_inlined =
            attributes().any(|attribute| matches!(attribute, ast::Attribute::AlwaysInline));
        attributes().any(|attribute| matches!(attribute, ast::Attribute::GnuInline))
            && declarator.specifiers.is_inline
            && !(flags.is_constexpr || flags.is_internal || flags.is_instantiated)
            && (!is_always_inlined || asm_label.is_some())
    }
}
