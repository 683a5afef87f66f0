//! Rules that only ever refuse a declaration. A valid program means the same without them, so the library skips them.

use super::Declarator;
use super::function::suffix_of;
use crate::sema::*;

impl<'a> Sema<'a> {
    pub(super) fn check_specifiers(&mut self, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator { specifiers, syntax, name, qualifier, target, ty, .. } = *declarator;
        let is_function = self.model.signature_of(ty).is_some();
        let is_outside_class = matches!(qualifier, Qualifier::Type(_)) && self.declaring_class().is_none();
        let misplaced = [
            (specifiers.is_static, "static"),
            (specifiers.is_virtual, "virtual"),
            (specifiers.is_explicit, "explicit"),
            (syntax.is_override, "override"),
            (syntax.is_final, "final"),
        ];
        if let Some((_, word)) = misplaced.into_iter().find(|&(is_written, _)| is_written && is_outside_class) {
            bail!(name.span, "'{word}' is written only inside the class, so remove it from this definition");
        } else if specifiers.is_static && specifiers.is_extern {
            bail!(specifiers.span, "a declaration cannot be both 'static' and 'extern'");
        } else if is_outside_class
            && is_function
            && matches!(syntax.initializer, ast::Initializer::None)
            && !self.is_templated()
        {
            let again = error!(name.span, "a member function cannot be declared again outside its class");
            return Err(again.with_hint("to define it, put its body in place of the ';'").into());
        }
        if let ScopeKind::Class(class) = self.scope(target).kind
            && specifiers.is_static
            && !is_function
            && matches!(self.model[class].parent, Parent::Function(_))
        {
            bail!(name.span, "a class inside a function cannot have static data members");
        }
        suffix_of(syntax.declarator.operators).map_or(Ok(()), |suffix| self.check_parameters(name, suffix))
    }

    fn check_parameters(&mut self, function: ast::Binding, suffix: &'a ast::FunctionSuffix<'a>) -> Result<()> {
        let mut names = FxHashSet::default();
        for parameter in self.parse(suffix.parameters)?.list {
            if let Some(name) = parameter.declarator.name.map(|name| self.binding_of(name))
                && !names.insert(name.symbol)
            {
                bail!(name.span, "two parameters are called '{}'", name.symbol);
            }
            let operator = function.symbol.as_bytes().strip_prefix(b"operator").filter(|_| parameter.default.is_some());
            if operator
                .and_then(<[u8]>::first)
                .is_some_and(|&first| first.is_ascii_punctuation() && !b"(_".contains(&first))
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
        let conflict = error!(other.span, "'{}' {fault}", self.model.function_signature(new));
        Err(conflict.with_note(one.span, "the first declaration is here").into())
    }

    /// All declarations of a function must agree on `noexcept`.
    pub(super) fn check_same_exceptions(&self, old: FunctionId, declarator: &Declarator<'a>) -> Result<()> {
        let Function { name, signature, span, .. } = self.model[old];
        let is_noexcept = match suffix_of(declarator.syntax.declarator.operators).map(|suffix| suffix.exceptions) {
            Some(ast::ExceptionSpecification::Unspecified) => false,
            Some(ast::ExceptionSpecification::Noexcept) => true,
            _ => return Ok(()),
        };
        let is_implied = name == FunctionName::Destructor || super::function::is_allocation_function(name);
        let is_open = self.functions[old].exceptions.is_some() || self.is_templated();
        if is_noexcept == signature.is_noexcept
            || is_implied
            || is_open
            || span.is_library()
            || self.model[old].flags.is_defaulted
        {
            return Ok(());
        }
        let was = if is_noexcept { "without" } else { "with" };
        let mismatch =
            error!(declarator.name.span, "'{}' was declared {was} 'noexcept'", self.model.function_signature(old));
        Err(mismatch.with_note(span, "that declaration is here").into())
    }

    pub(super) fn check_allocation_function(&mut self, function: FunctionId, symbol: Symbol) -> Result<()> {
        let Function { signature, span, .. } = self.model[function];
        let address = self.model.pointer_to(Type::VOID);
        let is_new = matches!(symbol, known::NEW | known::NEW_ARRAY);
        let (result, first) = if is_new { (address, Type::SIZE) } else { (Type::VOID, address) };
        if signature.result != result || signature.parameters.first() != Some(&first) {
            let name = self.model.unqualified_function_name(function);
            bail!(span, "'{name}' must take a '{}' first, and return '{}'", self.show(first), self.show(result));
        }
        Ok(())
    }

    /// Checks a data member against those before it.
    pub(super) fn check_field(&self, class: ClassId, declarator: &Declarator<'a>) -> Result<()> {
        let Declarator { syntax, name, ty, .. } = *declarator;
        let info = &self.classes[class];
        if self.model[class].key != ClassKey::Union {
            let Some(span) = info.flexible_array else { return Ok(()) };
            let unsized_array = error!(span, "an array that is not the last member needs a length");
            return Err(unsized_array.with_hint("give it one, or use std::vector").into());
        } else if self.model.is_reference(ty) {
            bail!(name.span, "a union cannot have a reference member");
        } else if !info.field_initializers.is_empty() && !matches!(syntax.initializer, ast::Initializer::None) {
            bail!(name.span, "only one member of a union can have an initialiser");
        }
        Ok(())
    }
}
