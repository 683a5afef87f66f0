//! Which function overrides which, and which classes are abstract. The vtables themselves are `abi`'s.

use crate::diagnostic::Diagnostic;
use crate::model::{
    Class, ClassId, ClassKey, Function, FunctionId, FunctionName, Qualifiers, Signature, Type,
    TypeKind,
};
use crate::sema::Sema;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Declared, Entity, is_near};
use crate::source::{Span, known};
use crate::syntax::ast;

impl<'a> Sema<'a> {
    /// Makes a member function virtual if it overrides one, and checks that it may.
    pub(super) fn check_overriding(
        &mut self,
        class: ClassId,
        function: FunctionId,
        specifiers: &ast::Specifiers,
        syntax: &ast::InitDeclarator<'a>,
    ) -> Result<()> {
        let overridden = self.register_overrider(class, function);
        let Function { flags, span, .. } = self.model[function];
        let has_damaged_base = || {
            self.model[class]
                .bases
                .iter()
                .any(|base| self.is_damaged(self.model[base.class].ty))
        };
        if overridden.is_empty() && self.may_override(class, function) {
            self.model[function].flags.is_virtual |= syntax.is_override
                || flags.is_final
                || matches!(syntax.initializer, ast::Initializer::Copy(_));
        } else if syntax.is_override && overridden.is_empty() && !has_damaged_base() {
            return Err(self.overrides_nothing_error(class, function));
        } else if flags.is_virtual && syntax.constraint.is_some() {
            bail!(span, "a virtual function cannot have a requires-clause");
        } else if flags.is_final && !flags.is_virtual {
            bail!(span, "only a virtual function can be final");
        } else if flags.is_virtual && self.model[class].key == ClassKey::Union {
            bail!(span, "a union cannot have virtual functions");
        } else if flags.is_virtual && self.holds_placeholder(self.model[function].signature.result)
        {
            bail!(span, "a virtual function's return type must be written out");
        } else if overridden.iter().any(|&base| {
            self.model[base].flags.is_deleted
                != matches!(syntax.initializer, ast::Initializer::Deleted)
                && !self.model[base].flags.is_defaulted
        }) {
            bail!(
                span,
                "a function and its overrider must both be deleted, or neither"
            );
        }
        overridden.into_iter().try_for_each(|base_function| {
            self.check_overrider(function, base_function, specifiers.is_consteval)
        })
    }

    /// Whether only an instantiation can tell what a member of a generic class overrides.
    fn may_override(&self, class: ClassId, function: FunctionId) -> bool {
        let Function {
            flags,
            signature,
            name,
            ..
        } = self.model[function];
        let has_dependent_parameter = signature
            .parameters
            .iter()
            .any(|&ty| self.model.is_dependent(ty));
        let has_open_base = !self.classes[class].unknown_bases.is_empty()
            || has_dependent_parameter && !self.model[class].bases.is_empty();
        has_open_base && flags.has_this && name != FunctionName::Constructor
    }

    pub(super) fn register_overrider(
        &mut self,
        class: ClassId,
        function: FunctionId,
    ) -> Vec<FunctionId> {
        let mut overridden = Vec::new();
        if self.model[function].name != FunctionName::Constructor {
            let Function {
                name, signature, ..
            } = self.model[function];
            let matches = |other: FunctionId| {
                self.model[other].name == name
                    && (self.is_same_overload(other, signature)
                        || self.would_override(function, other))
            };
            self.find_virtual_functions(class, &matches, &mut Vec::new(), &mut overridden);
        }
        let entry = &mut self.model[function];
        entry.flags.is_virtual |= entry.flags.has_this && !overridden.is_empty();
        if entry.flags.is_virtual {
            entry.overrides = overridden.clone();
            self.model[class].is_polymorphic = true;
            self.model[class].virtual_functions.push(function);
        }
        overridden
    }

    /// A function with a `this` parameter cannot override, but nor may it hide what it matches without that parameter.
    fn would_override(&self, function: FunctionId, base_function: FunctionId) -> bool {
        let Function {
            flags, signature, ..
        } = self.model[function];
        let base = self.model[base_function].signature;
        flags.has_explicit_object
            && signature.parameters[1..] == *base.parameters
            && self
                .model
                .without_reference(signature.parameters[0])
                .qualifiers()
                == base.qualifiers
    }

    /// An `operator=` that the compiler declares overrides like any other, so it cannot wait until it is looked up.
    pub(super) fn let_implicit_assignments_override(&mut self, class: ClassId) {
        let assignment = FunctionName::Operator(known::ASSIGN);
        if self
            .inherited_virtuals(class, &|function| self.model[function].name == assignment)
            .is_empty()
        {
            return;
        }
        for declared in self.declared_in(self.classes[class].scope, known::ASSIGN) {
            if let Entity::Function(function) = declared.entity
                && self.model[function].flags.is_implicit
            {
                self.register_overrider(class, function);
            }
        }
    }

    /// Along each path through the bases of `class`, the nearest virtual function that matches.
    pub(in crate::sema) fn find_virtual_functions(
        &self,
        class: ClassId,
        matches: &dyn Fn(FunctionId) -> bool,
        seen_virtual_bases: &mut Vec<ClassId>,
        found: &mut Vec<FunctionId>,
    ) {
        for base in self.model[class]
            .bases
            .iter()
            .filter(|base| self.model[base.class].is_polymorphic)
        {
            if base.is_virtual && seen_virtual_bases.contains(&base.class) {
                continue;
            }
            seen_virtual_bases.extend(base.is_virtual.then_some(base.class));
            match self.model[base.class]
                .virtual_functions
                .iter()
                .find(|&&function| matches(function))
            {
                Some(function) if found.contains(function) => {}
                Some(&function) => found.push(function),
                None => self.find_virtual_functions(base.class, matches, seen_virtual_bases, found),
            }
        }
    }

    fn check_overrider(
        &mut self,
        function: FunctionId,
        base_function: FunctionId,
        is_consteval: bool,
    ) -> Result<()> {
        let Function {
            signature,
            flags,
            span,
            name,
            ..
        } = self.model[function];
        let base_result = self.model[base_function].signature.result;
        let fault = if self.model[base_function].flags.is_final {
            "cannot override a final function".to_string()
        } else if is_consteval != self.model[base_function].flags.is_consteval {
            "must be consteval exactly if the function that it overrides is".to_string()
        } else if !flags.has_this {
            "cannot be static or have a 'this' parameter, since it overrides a virtual function"
                .to_string()
        } else if !self.is_covariant(signature.result, base_result, span) {
            format!(
                "must return '{}', or a covariant type, to override",
                self.show(base_result)
            )
        } else if name != FunctionName::Destructor
            && self.is_noexcept(base_function)
            && !self.is_noexcept(function)
            && self.model[function].signature.noexcept_condition.is_none()
        {
            "must be noexcept, since the function that it overrides is".to_string()
        } else {
            return Ok(());
        };
        let refusal = error!(span, "'{}' {fault}", self.model.function_name(function));
        let note = format!(
            "'{}' is declared here",
            self.model.function_name(base_function)
        );
        Err(refusal
            .with_note(self.model[base_function].span, note)
            .into())
    }

    fn is_covariant(&mut self, result: Type, base_result: Type, span: Span) -> bool {
        use TypeKind::*;
        let (derived, base) = match (self.model.kind(result), self.model.kind(base_result)) {
            _ if result == base_result || self.waits_for_arguments(result) => return true,
            (Pointer(derived), Pointer(base))
            | (LValueReference(derived), LValueReference(base))
            | (RValueReference(derived), RValueReference(base)) => (derived, base),
            _ => return false,
        };
        self.try_complete(derived, span);
        let (Some(derived_class), Some(base_class)) =
            (self.model.class_of(derived), self.model.class_of(base))
        else {
            return false;
        };
        base.qualifiers().contains(derived.qualifiers())
            && self
                .accessible_base_path(derived_class, base_class, span)
                .is_ok()
    }

    fn overrides_nothing_error(&mut self, class: ClassId, function: FunctionId) -> Error {
        let Function {
            name,
            span,
            signature,
            ..
        } = self.model[function];
        let mut refusal = error!(
            span,
            "'{}' is marked 'override', but overrides nothing",
            self.model.function_signature(function)
        );
        let near = self.inherited_virtuals(class, &|other| self.model[other].name == name);
        for &other in &near {
            refusal = refusal.with_note(
                self.model[other].span,
                self.describe_difference(other, signature),
            );
        }
        if !near.is_empty() {
            return refusal.into();
        }
        let key = self.key_of(name);
        for base in self.model[class].bases.clone() {
            if let Ok(Some(Entity::Function(other))) = self
                .lookup_member(base.class, key, span)
                .map(|found| found.entity())
            {
                let note = format!("'{}' is not virtual", self.model.function_signature(other));
                return refusal.with_note(self.model[other].span, note).into();
            }
        }
        let is_near = |other: FunctionId| matches!(self.model[other].name, FunctionName::Identifier(other) if is_near(key.as_str(), other.as_str()));
        match self.inherited_virtuals(class, &is_near).first() {
            Some(&other) => refusal.with_hint(format!(
                "did you mean '{}'?",
                self.model.unqualified_function_name(other)
            )),
            None => refusal,
        }
        .into()
    }

    fn inherited_virtuals(
        &self,
        class: ClassId,
        matches: &dyn Fn(FunctionId) -> bool,
    ) -> Vec<FunctionId> {
        let mut found = Vec::new();
        self.find_virtual_functions(class, matches, &mut Vec::new(), &mut found);
        found
    }

    /// How `function` differs from a declaration with this signature that was meant to match it.
    pub(super) fn describe_difference(
        &self,
        function: FunctionId,
        signature: &Signature,
    ) -> String {
        let own = self.model[function].signature;
        let differing = own
            .parameters
            .iter()
            .zip(signature.parameters)
            .position(|(own, other)| own != other);
        let difference = if own.parameters.len() != signature.parameters.len()
            || own.is_variadic != signature.is_variadic
        {
            "has another number of parameters".to_string()
        } else if let Some(index) = differing {
            let [own, other] =
                [own, signature].map(|signature| self.show(signature.parameters[index]));
            format!("takes '{own}' as parameter {}, not '{other}'", index + 1)
        } else {
            match [own, signature].map(|signature| signature.qualifiers.contains(Qualifiers::CONST))
            {
                [true, false] => {
                    "is const; add 'const' after the parameters to match it".to_string()
                }
                [false, true] => {
                    "is not const; remove the 'const' after the parameters to match it".to_string()
                }
                _ => "has other qualifiers after its parameters".to_string(),
            }
        };
        format!("'{}' {difference}", self.model.function_signature(function))
    }

    /// A function with the name of a base's virtual function, where none of that name overrides, was meant to.
    pub(super) fn warn_of_hidden_virtuals(&mut self, class: ClassId) {
        if self.is_on_demand(self.model[class].span)
            || self.model[class].bases.is_empty()
            || self.reporter.error_count() > 0
        {
            return;
        }
        let mut warnings = Vec::new();
        for (_, overloads) in self.scope(self.classes[class].scope).overload_sets() {
            let is_new = |declared: &Declared| matches!(declared.entity, Entity::Function(id) if self.model[id].class() == Some(class) && self.model[id].overrides.is_empty());
            let Some(Entity::Function(function)) = overloads
                .first()
                .filter(|_| overloads.iter().all(is_new))
                .map(|first| first.entity)
            else {
                continue;
            };
            let Function {
                name,
                signature,
                span,
                ..
            } = self.model[function];
            if matches!(
                name,
                FunctionName::Identifier(_) | FunctionName::Operator(_)
            ) && self.key_of(name) != known::ASSIGN
                && let Some(&hidden) = self
                    .inherited_virtuals(class, &|other| self.model[other].name == name)
                    .first()
            {
                let message = format!(
                    "'{}' hides a virtual function instead of overriding it",
                    self.model.function_signature(function)
                );
                let warning = Diagnostic::warning(span, "overloaded-virtual", message);
                warnings.push(warning.with_note(
                    self.model[hidden].span,
                    self.describe_difference(hidden, signature),
                ));
            }
        }
        warnings.sort_by_key(|warning| warning.span);
        warnings.into_iter().for_each(|warning| self.emit(warning));
    }

    pub(super) fn make_pure(
        &mut self,
        function: FunctionId,
        zero: ast::DeferredExpression<'a>,
    ) -> Result<()> {
        let syntax = self.parse(zero)?;
        if !matches!(syntax.kind, ast::ExpressionKind::Number(digits) if digits.as_str() == "0") {
            bail!(syntax.span, "a pure virtual function is written '= 0'");
        } else if !self.model[function].flags.is_virtual {
            bail!(syntax.span, "only a virtual function can be pure");
        }
        self.model[function].flags.is_pure = true;
        Ok(())
    }

    pub(super) fn check_final_overriders(&mut self, class: ClassId) {
        let Class {
            bases,
            virtual_functions,
            span,
            ..
        } = &self.model[class];
        let span = *span;
        let declares_pure = virtual_functions
            .iter()
            .any(|&function| self.model[function].flags.is_pure);
        let inherits_pure = bases
            .iter()
            .any(|base| self.classes[base.class].is_abstract);
        let may_be_ambiguous = bases.len() > 1 && !self.classes[class].virtual_bases.is_empty();
        self.classes[class].is_abstract = declares_pure
            || inherits_pure
                && !self
                    .abi
                    .pure_final_overriders(&self.model, class)
                    .is_empty();
        if may_be_ambiguous && let Some(function) = self.abi.ambiguous_overrider(&self.model, class)
        {
            let (class, function) = (
                self.model.class_name(class),
                self.model.function_name(function),
            );
            let ambiguity = error!(
                span,
                "'{class}' inherits more than one overrider of '{function}'"
            );
            self.emit(ambiguity.with_hint(format!("override it in '{class}' too")));
        }
    }

    pub(in crate::sema) fn require_concrete(&mut self, class: ClassId, span: Span) -> Result<()> {
        if !self.classes[class].is_abstract || self.is_damaged(self.model[class].ty) {
            return Ok(());
        }
        let mut refusal = error!(
            span,
            "'{}' is abstract, so there can be no object of it",
            self.model.class_name(class)
        );
        for pure in self
            .abi
            .pure_final_overriders(&self.model, class)
            .into_iter()
            .take(4)
        {
            let note = format!(
                "'{}' is pure, and is not overridden",
                self.model.function_signature(pure)
            );
            refusal = refusal.with_note(self.model[pure].span, note);
            let key = self.key_of(self.model[pure].name);
            for declared in self.declared_in(self.classes[class].scope, key) {
                if let Entity::Function(near) = declared.entity
                    && !self.model[near].flags.is_virtual
                {
                    let difference = self.describe_difference(pure, self.model[near].signature);
                    let note = format!("this does not override it: {difference}");
                    refusal = refusal.with_note(self.model[near].span, note);
                }
            }
        }
        Err(refusal.into())
    }
}
