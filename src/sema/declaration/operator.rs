//! The rules for declaring operator functions: [over.oper], [over.literal] and [basic.stc.dynamic].

use super::FunctionSyntax;
use crate::diagnostic::Diagnostic;
use crate::model::{
    Function, FunctionId, IntegerKind, NamespaceId, Parent, Qualifiers, TemplateId, Type, TypeKind,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::source::{Span, Symbol, known};

impl<'a> Sema<'a> {
    pub(super) fn check_operator_function(
        &mut self,
        function: FunctionId,
        symbol: Symbol,
        syntax: &FunctionSyntax<'a>,
    ) -> Result<()> {
        if super::function::is_allocation_function(syntax.name) {
            self.check_allocation_function(function, symbol)
        } else if symbol.as_bytes().starts_with(b"operator\"\"") {
            self.check_literal_operator(function, symbol)
        } else {
            self.check_operator(function, symbol)
        }
    }

    fn check_literal_operator(&mut self, function: FunctionId, symbol: Symbol) -> Result<()> {
        let Function {
            parent,
            signature,
            instance,
            flags,
            span,
            ..
        } = self.model[function];
        if symbol.as_bytes().ends_with(b"\"") {
            bail!(span, "a literal operator needs a suffix");
        } else if !matches!(parent, Parent::Namespace(_)) || flags.is_extern_c {
            bail!(
                span,
                "a literal operator cannot be a member, nor have C linkage"
            );
        }
        self.check_literal_suffix(symbol, span);
        let is_character = |ty: Type| {
            use IntegerKind::{Char, Char8, Char16, Char32, WChar};
            matches!(
                self.model.kind(ty),
                TypeKind::Integer(Char | WChar | Char8 | Char16 | Char32)
            )
        };
        let text = |ty: Type| {
            self.model
                .pointee_of(ty)
                .filter(|&unit| unit.qualifiers() == Qualifiers::CONST && is_character(unit))
        };
        let is_valid = match (signature.parameters, instance) {
            ([], Some(instance)) => self.is_literal_operator_head(instance.template),
            (&[only], None) => {
                [IntegerKind::UnsignedLongLong.ty(), Type::LONG_DOUBLE].contains(&only)
                    || is_character(only)
                    || text(only).map(Type::unqualified) == Some(Type::CHAR)
            }
            (&[first, Type::SIZE], None) => text(first).is_some(),
            _ => false,
        };
        if !is_valid || signature.is_variadic {
            bail!(span, "no literal has these parameters");
        }
        Ok(())
    }

    /// `template <char...>`, GNU's `template <class Char, Char...>`, or one object that a string converts to.
    fn is_literal_operator_head(&mut self, template: TemplateId) -> bool {
        let head = self.templates[template].head;
        match (head.parameters, &self.value_parameter_types(head)[..]) {
            ([only], &[Some(ty)]) if !only.is_pack => !self.model.is_scalar(ty),
            ([_], &[ty]) => ty == Some(Type::CHAR),
            ([first, second], &[None, Some(ty)]) => {
                !first.is_pack && second.is_pack && self.model.is_dependent(ty)
            }
            _ => false,
        }
    }

    fn check_literal_suffix(&mut self, operator: Symbol, span: Span) {
        let suffix = operator.as_str().trim_start_matches("operator\"\"");
        if !suffix.starts_with('_') && !span.is_library() {
            let message = format!("the suffix '{suffix}' is reserved for the standard library");
            let warning = Diagnostic::warning(span, "literal-suffix", message);
            self.emit(warning.with_hint(format!("name it '_{suffix}'")));
        }
    }

    fn check_allocation_function(&mut self, function: FunctionId, symbol: Symbol) -> Result<()> {
        let Function {
            signature,
            parent,
            flags,
            span,
            ..
        } = self.model[function];
        if flags.is_internal
            || matches!(parent, Parent::Namespace(namespace) if namespace != NamespaceId::GLOBAL)
        {
            bail!(
                span,
                "an allocation function is a member, or else global and not static"
            );
        }
        let address = self.model.pointer_to(Type::VOID);
        let is_new = matches!(symbol, known::NEW | known::NEW_ARRAY);
        let (result, first) = match parent {
            _ if is_new => (address, Type::SIZE),
            Parent::Class(class) if self.is_destroying_delete(function) => {
                (Type::VOID, self.model.pointer_to(self.model[class].ty))
            }
            _ => (Type::VOID, address),
        };
        let fits = |ty: Type, wanted| {
            ty == wanted || self.model.is_dependent(ty) && self.model[function].instance.is_none()
        };
        if !fits(signature.result, result)
            || !signature
                .parameters
                .first()
                .is_some_and(|&ty| fits(ty, first))
        {
            let name = self.model.unqualified_function_name(function);
            bail!(
                span,
                "'{name}' must take a '{}' first, and return '{}'",
                self.show(first),
                self.show(result)
            );
        }
        Ok(())
    }

    fn check_operator(&self, function: FunctionId, symbol: Symbol) -> Result<()> {
        let Function {
            signature,
            flags,
            span,
            ..
        } = self.model[function];
        let operator = symbol.as_str().trim_start_matches("operator");
        let (operands, is_member_only) = match operator {
            _ if operator.starts_with('"') => return Ok(()),
            "()" => (1..=usize::MAX, true),
            "[]" if !self.options.is_before(2023) => (1..=usize::MAX, true),
            "[]" if flags.has_this && signature.parameters.len() != 1 => bail!(
                span,
                "an 'operator[]' without exactly one parameter needs -std=c++23"
            ),
            "=" | "[]" => (2..=2, true),
            "->" => (1..=1, true),
            "!" | "~" | "co_await" => (1..=1, false),
            "+" | "-" | "*" | "&" | "++" | "--" => (1..=2, false),
            _ => (2..=2, false),
        };
        let has_pack = signature
            .parameters
            .iter()
            .any(|&ty| self.model.expanded_type(ty).is_some());
        let is_user_type = |&ty: &Type| {
            matches!(
                self.model.kind(self.model.without_reference(ty)),
                TypeKind::Class(_) | TypeKind::Enum(_) | TypeKind::Dependent(_)
            )
        };
        let is_member = self.model[function].class().is_some();
        if is_member
            && !flags.has_this
            && !flags.has_explicit_object
            && matches!(operator, "()" | "[]")
        {
            return Ok(());
        } else if !flags.has_this && !flags.has_explicit_object && (is_member_only || is_member) {
            bail!(span, "'{symbol}' must be a non-static member function here");
        } else if !has_pack
            && !operands.contains(&(signature.parameters.len() + usize::from(flags.has_this)))
        {
            let count = error!(span, "'{symbol}' has the wrong number of parameters");
            let hint =
                "a member's left operand is '*this'; to name both operands, make it a friend";
            return Err(if flags.has_this {
                count.with_hint(hint)
            } else {
                count
            }
            .into());
        } else if !flags.has_this && !signature.parameters.iter().any(is_user_type) {
            bail!(
                span,
                "'{symbol}' needs a parameter of class or enumeration type"
            );
        } else if matches!(operator, "++" | "--")
            && signature
                .parameters
                .get(usize::from(!flags.has_this))
                .is_some_and(|&ty| ty != Type::INT && !self.model.is_dependent(ty))
        {
            bail!(
                span,
                "the parameter that marks a postfix '{symbol}' must be an 'int'"
            );
        }
        Ok(())
    }
}
