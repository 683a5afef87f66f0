//! The warnings that a declaration asks for with an attribute, and those of what the standard deprecates.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::checker::Checker;
use super::values::{called_function, library_callee};
use crate::diagnostic::Diagnostic;
use crate::model::{Call, Expr, FunctionId, Linked, Parent, VariableId};
use crate::sema::Options;
use crate::source::{Span, Symbol};
use crate::syntax::ast::Advice;

#[derive(Default)]
pub struct AdviceTable(FxHashMap<Linked, SmallVec<[Advice; 2]>>);

impl AdviceTable {
    pub fn add(&mut self, entity: Linked, advice: Advice) {
        self.0.entry(entity).or_default().push(advice);
    }

    fn on(&self, entity: Linked) -> &[Advice] {
        self.0.get(&entity).map_or(&[], |advice| advice)
    }

    pub(super) fn has(&self, entity: Parent, advice: Advice) -> bool {
        self.on(Linked::Scope(entity)).contains(&advice)
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn check_deprecated_variable(
        &self,
        node: Expr,
        variable: VariableId,
    ) -> Option<Diagnostic> {
        self.check_deprecated(node, Linked::Variable(variable), || {
            self.model.variable_name(variable)
        })
    }

    pub fn check_deprecated_call(&self, node: Expr, call: &Call) -> Option<Diagnostic> {
        let function = called_function(call)?;
        match library_callee(self.model, call) {
            Some(name) if self.model[function].span.is_library() => {
                library_deprecation(node.span, name, self.unit.options)
            }
            _ => self.check_deprecated_function(node, function),
        }
    }

    pub fn check_deprecated_function(
        &self,
        node: Expr,
        function: FunctionId,
    ) -> Option<Diagnostic> {
        let entity = Linked::Scope(Parent::Function(function));
        self.check_deprecated(node, entity, || self.model.function_name(function))
    }

    fn check_deprecated(
        &self,
        node: Expr,
        entity: Linked,
        name: impl Fn() -> String,
    ) -> Option<Diagnostic> {
        let mut advice = self.unit.advice.on(entity).iter();
        advice.find_map(|advice| match *advice {
            Advice::Deprecated(reason) => Some(deprecation_warning(node.span, &name(), reason)),
            _ => None,
        })
    }
}

pub(super) fn deprecation_warning(span: Span, name: &str, reason: Option<Symbol>) -> Diagnostic {
    let hint = reason.map_or("see its declaration for what to use instead", |text| {
        text.as_str()
    });
    Diagnostic::warning(
        span,
        "deprecated-declarations",
        format!("'{name}' is deprecated"),
    )
    .with_hint(hint)
}

/// The warning for a use of the built-in library's `std::NAME`, if the standard has deprecated that.
pub(super) fn library_deprecation(span: Span, name: &str, options: Options) -> Option<Diagnostic> {
    /// What g++ compiles with no `-std`.
    const DEFAULT_IN_GXX: u32 = 2017;
    let (year, hint) = match name {
        "auto_ptr" => (2011, "use std::unique_ptr"),
        "bind1st" | "bind2nd" | "binder1st" | "binder2nd" | "ptr_fun" => (2011, "use a lambda"),
        "mem_fun" | "mem_fun_ref" => (2011, "use std::mem_fn"),
        "unary_function" | "binary_function" => (2011, "a function object needs no base class"),
        "random_shuffle" => (2014, "use std::shuffle"),
        "iterator" => (2017, "declare the five member types in the iterator itself"),
        "not1" | "not2" | "unary_negate" | "binary_negate" => (2017, "use std::not_fn"),
        "get_temporary_buffer" => (2017, "use std::vector or std::allocator"),
        "raw_storage_iterator" => (2017, "use std::uninitialized_copy"),
        "is_literal_type" | "is_literal_type_v" => (2017, "use the type in a constant expression"),
        "uncaught_exception" => (2017, "use std::uncaught_exceptions"),
        "is_pod" | "is_pod_v" => (
            2020,
            "use std::is_standard_layout and std::is_trivially_copyable",
        ),
        "aligned_storage" | "aligned_storage_t" | "aligned_union" | "aligned_union_t" => {
            (2023, "use an array of std::byte with 'alignas'")
        }
        _ => return None,
    };
    let is_unchosen = !options.is_standard_chosen;
    (options.has_reached(year) || is_unchosen && year <= DEFAULT_IN_GXX).then(|| {
        let message = format!("'std::{name}' is deprecated since C++{}", year % 100);
        Diagnostic::warning(span, "deprecated-declarations", message)
            .with_hint(hint)
            .style_if(is_unchosen)
    })
}
