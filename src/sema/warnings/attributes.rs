//! Attributes that are unknown, or that stand where they mean nothing.

use super::spelling::Spelling;
use crate::diagnostic::Diagnostic;
use crate::lex::{TokenKind, boundary};
use crate::model::Type;
use crate::sema::Sema;
use crate::source::Span;
use crate::syntax::ast;

const STANDARD: &str = "assume carries_dependency deprecated fallthrough indeterminate likely maybe_unused \
    no_unique_address nodiscard noreturn unlikely";

/// Those that g++ knows on x86-64, as `__attribute__((NAME))` and as `[[gnu::NAME]]`.
const GNU: &str = "abi_tag access alias aligned alloc_align alloc_size always_inline artificial assume \
    assume_aligned btf_decl_tag btf_type_tag callee_pop_aggregate_return cdecl cf_check cleanup cold common const \
    constructor copy counted_by deprecated designated_init destructor error expected_throw externally_visible \
    fallthrough fastcall fd_arg fd_arg_read fd_arg_write fentry_name fentry_section flag_enum flatten \
    force_align_arg_pointer format format_arg function_return gcc_struct gnu_inline hardbool hot ifunc \
    indirect_branch indirect_return init_priority interrupt leaf likely malloc may_alias mode ms_abi \
    ms_hook_prologue ms_struct musttail naked no_address_safety_analysis no_callee_saved_registers \
    no_caller_saved_registers no_dangling no_icf no_instrument_function no_profile_instrument_function no_reorder \
    no_sanitize no_sanitize_address no_sanitize_coverage no_sanitize_thread no_sanitize_undefined no_split_stack \
    no_stack_limit no_stack_protector nocf_check noclone nocommon nodirect_extern_access noinit noinline noipa \
    nonnull nonnull_if_nonzero nonstring noplt noreturn nothrow null_terminated_string_arg objc_nullability \
    objc_root_class optimize packed patchable_function_entry persistent preserve_none pure regparm reproducible \
    retain returns_nonnull returns_twice scalar_storage_order section sentinel signed_bool_precision simd \
    sseregparm stack_protect stdcall strict_flex_array strub symver sysv_abi tainted_args target target_clones \
    target_version thiscall tls_model transaction_callable transaction_may_cancel_outer transaction_pure \
    transaction_safe transaction_safe_dynamic transaction_unsafe transaction_wrap transparent_union unavailable \
    uninitialized unlikely unsequenced unused used vector_mask vector_size visibility volatile \
    warn_if_not_aligned warn_unused warn_unused_result warning weak weakref zero_call_used_regs";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

fn warning(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::warning(span, "attributes", message).with_hint(hint)
}

/// One attribute of a list, as it is written.
pub(super) struct Written {
    /// Empty for a standard attribute.
    namespace: &'static str,
    pub name: &'static str,
    token: u32,
}

impl Spelling<'_> {
    /// The attributes of the `[[...]]` or `__attribute__((...))` that starts at a token.
    pub fn attributes_at(&self, start: u32) -> Vec<Written> {
        use TokenKind::{Attribute, ColonColon, Using};
        let word = |index: u32| self.tokens[index].symbol.as_str().trim_matches('_');
        let (open, mut shared) = match self.kind(start) {
            Attribute => (start + 2, "gnu"),
            _ => (start + 1, ""),
        };
        let (mut index, mut attributes) = (open + 1, Vec::new());
        if !self.tokens.get(open).kind.is_opening_bracket() {
            return attributes;
        } else if self.kind(index) == Using {
            (shared, index) = (word(index + 1), index + 2);
        }
        while index < self.tokens.mate(open) {
            if self.kind(index).is_word() && self.kind(index + 1) != ColonColon {
                let is_scoped =
                    self.kind(index - 1) == ColonColon && self.kind(index - 2).is_word();
                attributes.push(Written {
                    namespace: if is_scoped { word(index - 2) } else { shared },
                    name: word(index),
                    token: index,
                });
            }
            index = self.after(index);
        }
        attributes
    }

    /// `start` is where the attribute's list starts.
    pub fn check_attribute(&self, attribute: &Written, start: u32) -> Option<Diagnostic> {
        if self.is_from_macro(attribute.token) {
            return None;
        }
        self.check_attribute_name(attribute)
            .or_else(|| self.check_attribute_place(attribute, start))
    }

    fn check_attribute_name(&self, attribute: &Written) -> Option<Diagnostic> {
        let (namespace, name) = (attribute.namespace, attribute.name);
        let (kind, hint) = match namespace {
            "" if is_in(STANDARD, name) => return None,
            "gnu" if is_in(GNU, name) => return None,
            "clang" if name == "musttail" || name == "flag_enum" => return None,
            "" if is_in(GNU, name) => ("a standard", format!("write '[[gnu::{name}]]'")),
            "gnu" if is_in(STANDARD, name) => ("a GNU", format!("write '[[{name}]]'")),
            "" | "gnu" => ("a known", "check its spelling".into()),
            _ => {
                let message = format!("'{namespace}::{name}' is another compiler's attribute");
                let hint = "put it under '#if __has_cpp_attribute(...)'";
                return Some(warning(self.span(attribute.token), message, hint).style_if(true));
            }
        };
        let message = format!("'{name}' is not {kind} attribute");
        Some(warning(self.span(attribute.token), message, hint))
    }

    fn check_attribute_place(&self, attribute: &Written, start: u32) -> Option<Diagnostic> {
        use TokenKind::{Attribute, Const, LeftBrace, LeftBracket};
        use TokenKind::{Noexcept, RightParen, Semicolon};
        let (name, span) = (attribute.name, self.span(attribute.token));
        let outer_bracket = start + u32::from(self.kind(start) == Attribute);
        let next = self.tokens.get(self.after(outer_bracket)).kind;
        match (attribute.namespace, name) {
            (_, "fallthrough") if !matches!(next, Semicolon | LeftBracket | Attribute) => {
                let message = "'fallthrough' is a statement of its own";
                Some(warning(span, message, "put a ';' after it"))
            }
            ("", "nodiscard" | "noreturn")
                if matches!(self.kind(start - 1), RightParen | Const | Noexcept)
                    && matches!(next, Semicolon | LeftBrace) =>
            {
                let message = format!("'{name}' cannot follow a function's parameters");
                Some(warning(
                    span,
                    message,
                    "put it before the declaration, or after a lambda's captures",
                ))
            }
            _ => None,
        }
    }

    /// The declaration that has an attribute at this token.
    pub fn declaration_around(&self, attribute: u32) -> Span {
        let first = attribute - self.leading_tokens(attribute).count() as u32;
        let end = boundary::declaration_end(self.tokens, first).max(attribute + 1);
        self.span(first).to(self.tokens.get(end - 1).span)
    }
}

impl<'a> Sema<'a> {
    /// `[[nodiscard]] struct Result {...};`
    pub(in crate::sema) fn check_attributes_of_no_declarator(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
    ) {
        let key = match specifiers.ty {
            Some(ast::TypeSpecifier::Class(class)) if class.name.is_some() => class.span,
            Some(ast::TypeSpecifier::Enum(enumeration)) => enumeration.span,
            _ => return,
        };
        if !specifiers.attributes.is_empty() && specifiers.span.start < key.start {
            let span = Span::new(specifiers.span.start, key.end);
            let message = "an attribute before the keyword does not apply to the type";
            self.warn_unless_from_macro(warning(span, message, "put it just before the name"));
        }
    }

    /// The attributes that only a function can have.
    pub(in crate::sema) fn check_function_attributes(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        syntax: &ast::InitDeclarator<'a>,
        ty: Type,
        span: Span,
    ) {
        for attribute in specifiers.attributes.iter().chain(syntax.attributes) {
            let name = match attribute {
                ast::Attribute::Advice(ast::Advice::NoDiscard) => "nodiscard",
                ast::Attribute::NoReturn => "noreturn",
                _ => continue,
            };
            // GNU's forms of them may be on a pointer to a function. A constructor has no type.
            let callee = self.model.pointee_of(ty).unwrap_or(ty);
            let callee = self.model.without_reference(callee);
            let what = match self.model.signature_of(callee) {
                _ if self.is_instantiated() || specifiers.ty.is_none() => continue,
                Some(signature) if name == "nodiscard" && signature.result.is_void() => {
                    "a function that returns nothing"
                }
                None if self.model.is_arithmetic(ty) || self.model.class_of(ty).is_some() => {
                    "what is not a function"
                }
                _ => continue,
            };
            let message = format!("'{name}' means nothing on {what}");
            self.warn_unless_from_macro(warning(span, message, "remove the attribute"));
        }
    }
}
