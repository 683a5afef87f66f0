//! Values that are worked out and then thrown away.

use super::checker::Checker;
use super::values::{
    are_same, as_written, called_function, has_effects, library_class, library_name, moved,
    plain_name,
};
use crate::diagnostic::{Diagnostic, InGxx, Kind};
use crate::model::{Call, Callee, ClassId, ComparisonOperator, Expr, ExprKind, FunctionId, Parent};
use crate::syntax::ast::Advice;

/// The members of the library's classes that do nothing but give a result.
const QUERIES: &[&str] = &[
    "back",
    "begin",
    "c_str",
    "capacity",
    "contains",
    "count",
    "empty",
    "end",
    "find",
    "front",
    "has_value",
    "length",
    "operator!=",
    "operator<",
    "operator==",
    "operator>",
    "size",
    "substr",
    "top",
];

/// The same for the library's free functions.
const COMPUTATIONS: &[&str] = &[
    "abs",
    "accumulate",
    "binary_search",
    "ceil",
    "clamp",
    "count",
    "fabs",
    "find",
    "floor",
    "max",
    "max_element",
    "min",
    "min_element",
    "move",
    "operator!=",
    "operator+",
    "operator<",
    "operator==",
    "operator>",
    "pow",
    "round",
    "setfill",
    "setprecision",
    "setw",
    "sqrt",
    "strcmp",
    "strlen",
    "to_string",
    "tolower",
    "toupper",
];

/// g++ knows that these change nothing, not even `errno`, so it takes a call for a statement with no effect.
const PURE_IN_GXX: &[&str] = &[
    "abs", "ceil", "fabs", "floor", "round", "strcmp", "strlen", "tolower", "toupper",
];

impl<'a> Checker<'_, 'a> {
    pub fn check_discarded(
        &self,
        expression: Expr<'a>,
        is_before_comma: bool,
    ) -> Option<Diagnostic> {
        use ExprKind::*;
        let value = as_written(expression);
        let hint = match value.kind {
            Comma(_, last) => return self.check_discarded(last, is_before_comma),
            Call(call) => return self.check_discarded_call(value, call),
            Construct { constructor, .. } => {
                return self.check_discarded_object(value, constructor);
            }
            _ if expression.ty.is_void() || value.ty.is_volatile() => return None,
            Function(function) => {
                let name = plain_name(&self.model[function])?;
                let warning = Diagnostic::warning(
                    value.span,
                    "unused-value",
                    format!("'{name}' is named here, but not called"),
                );
                return Some(warning.with_hint(format!("write '{name}()' to call it")));
            }
            LogicalAnd(_, last) | LogicalOr(_, last) if has_effects(self.model, last) => {
                return None;
            }
            Conditional(_, then, otherwise)
                if has_effects(self.model, then) || has_effects(self.model, otherwise) =>
            {
                return None;
            }
            Compare(ComparisonOperator::Equal, ..) => "write '=' to assign".into(),
            Arithmetic(operator, left, _) if as_written(left).is_glvalue() => {
                format!(
                    "write '{}=' to change '{}'",
                    operator.spelling(),
                    self.spelling.quote(left)
                )
            }
            Dereference(pointer) if matches!(pointer.kind, Modify { .. }) => {
                "this moves the pointer; '(*p)++' changes what it points to".into()
            }
            Integer(_)
            | Float(_)
            | String(_)
            | Variable(_)
            | Field(..)
            | AddressOf(_)
            | Dereference(_)
            | Unary(..)
            | Arithmetic(..)
            | Compare(..)
            | PointerAdd(..)
            | PointerDifference(..)
            | LogicalAnd(..)
            | LogicalOr(..)
            | Conditional(..)
            | Load(_) => match is_before_comma {
                true => "a comma drops what is on its left".into(),
                false => "store, print or return the value".into(),
            },
            _ => return None,
        };
        let is_expansion = self.is_instantiated
            && self
                .spelling
                .bytes(value.span)
                .windows(3)
                .any(|dots| dots == b"...");
        // A macro such as `UNUSED(x)` leaves only its argument.
        let is_from_macro = || {
            self.spelling.written_token(value.span).is_some_and(|name| {
                !self
                    .spelling
                    .between(value.span, self.spelling.span(name + 1))
                    .trim_ascii()
                    .is_empty()
            })
        };
        if is_expansion || matches!(value.kind, Variable(_)) && is_from_macro() {
            return None;
        }
        let has_effects = has_effects(self.model, value);
        let message = if has_effects {
            "this value is worked out, but not used"
        } else {
            "this has no effect"
        };
        // Before `[[maybe_unused]]`, naming a variable was a way to use it.
        let is_often_meant = has_effects && !matches!(value.kind, Arithmetic(..) | Compare(..))
            || matches!(value.kind, Variable(_) | Integer(_));
        let is_often_meant = is_often_meant && !is_before_comma || self.is_instantiated;
        Some(
            Diagnostic::warning(value.span, "unused-value", message)
                .with_hint(hint)
                .style_if(is_often_meant),
        )
    }

    fn check_discarded_call(&self, value: Expr, call: &Call<'a>) -> Option<Diagnostic> {
        let function = called_function(call).filter(|_| !value.ty.is_void())?;
        let name = plain_name(&self.model[function])?;
        let warn = |hint: &str| {
            Diagnostic::warning(
                value.span,
                "unused-result",
                format!("the result of '{name}' is not used"),
            )
            .with_hint(hint)
        };
        let result_class = self
            .model
            .class_of(value.ty)
            .filter(|_| !value.is_glvalue());
        if library_name(self.model, function).is_some() {
            // Accumulating into an iterator is a way to write to it.
            let writes = name == "accumulate" && result_class.is_some();
            let hint = self.hint_for_library(name, call).filter(|_| !writes)?;
            if self.model[function].flags.is_extern_c && PURE_IN_GXX.contains(&name) {
                return Some(warn(hint).with_kind(Kind::Warning("unused-value")));
            }
            return Some(warn(hint).missed_by_gxx_if(!self.is_nodiscard_in_gxx(name, function)));
        } else if name == "operator==" {
            return Some(warn("write '=' to assign").in_gxx(InGxx::Missed));
        }
        self.asks_to_be_used(function, result_class)
            .then(|| warn("it is declared 'nodiscard'; cast it to 'void' if it is not needed"))
    }

    /// Later versions of g++'s library mark more functions than these.
    fn is_nodiscard_in_gxx(&self, name: &str, function: FunctionId) -> bool {
        let class = self.model[function].class();
        let owner = class.and_then(|class| library_class(self.model, self.model[class].ty));
        matches!(name, "empty" | "async" | "move")
            || matches!(owner, Some("array" | "deque" | "list" | "vector"))
    }

    /// What to say of a library function whose result is its whole point.
    fn hint_for_library(&self, name: &str, call: &Call) -> Option<&'static str> {
        let is_member = !matches!(call.callee, Callee::Direct(_, None));
        let is_pure = if is_member { QUERIES } else { COMPUTATIONS }.contains(&name);
        Some(match (name, call.arguments.len()) {
            ("empty", _) => "'empty' only asks; 'clear' makes a container empty",
            ("operator==", _) => "write '=' to assign",
            ("operator+", _) => "write '+=' to append",
            ("move", 2..) => return None,
            ("setfill" | "setprecision" | "setw", _) if is_pure => {
                "send it to the stream, with '<<'"
            }
            ("remove" | "remove_if" | "unique", 2..) if !is_member => {
                "nothing is shortened yet; pass the result and the end to 'erase'"
            }
            ("async", _) => "keep the future, or its destructor waits for the task at once",
            _ if is_pure => "it changes nothing, and only gives a result",
            _ => return None,
        })
    }

    fn asks_to_be_used(&self, function: FunctionId, result: Option<ClassId>) -> bool {
        let mut entities = [Parent::Function(function)]
            .into_iter()
            .chain(result.map(Parent::Class));
        entities.any(|entity| self.unit.advice.has(entity, Advice::NoDiscard))
    }

    fn check_discarded_object(&self, value: Expr, constructor: FunctionId) -> Option<Diagnostic> {
        let class = self.model.class_of(value.ty);
        let hint = match library_class(self.model, value.ty) {
            Some("lock_guard" | "scoped_lock" | "unique_lock") => {
                "give it a name, so that the lock is held"
            }
            Some(name)
                if name.ends_with("_error")
                    || matches!(name, "invalid_argument" | "out_of_range") =>
            {
                "'throw' is probably missing"
            }
            None if self.asks_to_be_used(constructor, class) => {
                "it is declared 'nodiscard'; give it a name"
            }
            _ => return None,
        };
        let message = format!(
            "this '{}' is made, and destroyed at once",
            self.model.type_name(value.ty)
        );
        Some(
            Diagnostic::warning(value.span, "unused-result", message)
                .with_hint(hint)
                .in_gxx(InGxx::Missed),
        )
    }

    /// `name = name`, as in a constructor whose parameter hides a member.
    pub fn check_self_assignment(
        &self,
        node: Expr,
        target: Expr,
        value: Expr,
    ) -> Option<Diagnostic> {
        let (target, source) = (as_written(target), as_written(value));
        if !matches!(target.kind, ExprKind::Variable(_) | ExprKind::Field(..))
            || !are_same(self.model, target, source)
        {
            return None;
        }
        let name = self.spelling.quote(target);
        let class = self.function.and_then(|function| function.class());
        let fields = class.iter().flat_map(|&class| &self.model[class].fields);
        let hides_member = matches!(target.kind, ExprKind::Variable(_))
            && fields
                .filter_map(|&field| self.model[field].name)
                .any(|field| field.as_str() == name);
        let hint = match hides_member {
            true => format!("the member is hidden here; write 'this->{name} = {name}'"),
            false => "one side was probably meant to be something else".into(),
        };
        // `x = x` is how a test tries an assignment operator, and how old code quiets a warning.
        let is_often_meant = !hides_member && matches!(target.kind, ExprKind::Variable(_));
        let warning = Diagnostic::warning(
            node.span,
            "self-assign",
            format!("'{name}' is assigned to itself"),
        );
        Some(warning.with_hint(hint).style_if(is_often_meant))
    }

    pub fn check_assignment_call(&self, node: Expr<'a>, call: &Call<'a>) -> Option<Diagnostic> {
        let (Callee::Direct(function, Some(target)), &[source]) = (call.callee, call.arguments)
        else {
            return None;
        };
        if plain_name(&self.model[function]) != Some("operator=") {
            return None;
        } else if moved(self.model, source)
            .is_some_and(|source| are_same(self.model, as_written(target), as_written(source)))
        {
            let message = format!(
                "'{}' is moved into itself, which may empty it",
                self.spelling.quote(target)
            );
            return Some(
                Diagnostic::warning(node.span, "self-move", message)
                    .with_hint("one side was probably meant to be something else"),
            );
        }
        self.check_self_assignment(node, target, source)
            .or_else(|| self.check_implicit_copy(node))
    }
}
