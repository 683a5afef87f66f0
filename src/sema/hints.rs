//! What the programmer probably meant, when a conversion or an operator does not exist.

use super::overload::Request;
use crate::model::{Category, Expr, ExprKind, Type, TypeKind};
use crate::sema::Sema;

impl<'a> Sema<'a> {
    pub(super) fn conversion_hint(&mut self, value: Expr<'a>, target: Type) -> Option<String> {
        if self.context.is_substituting || self.pending_of(value).is_some() {
            return None;
        }
        let (from, to) = (
            self.model.decay(value.ty),
            self.model.without_reference(target).unqualified(),
        );
        let (source, goal) = (self.model.pointee_of(from), self.model.pointee_of(to));
        let is_same = |pointee: Option<Type>, ty: Type| pointee.map(Type::unqualified) == Some(ty);
        let hint = match value.kind {
            _ if from.is_void() => "a function that returns 'void' gives no value",
            ExprKind::String(_) if to == Type::CHAR => {
                "a character is written in single quotes, as in 'a'"
            }
            ExprKind::Integer(_)
                if from == Type::CHAR
                    && (is_same(goal, Type::CHAR) || self.is_library_class(to, "basic_string")) =>
            {
                "a string is written in double quotes, as in \"a\""
            }
            ExprKind::New(_) if is_same(source, to) => {
                "'new' gives a pointer; an object needs no 'new'"
            }
            _ if is_same(goal, from)
                && !value.is_glvalue()
                && self.model.class_of(from).is_some() =>
            {
                "'new' makes an object and gives its address"
            }
            _ if goal.is_some()
                && (self.is_library_class(from, "unique_ptr")
                    || self.is_library_class(from, "shared_ptr")) =>
            {
                "'.get()' lends the plain pointer"
            }
            _ if self.model.is_arithmetic(from) && self.is_library_class(to, "basic_string") => {
                "'std::to_string' turns a number into text"
            }
            _ if self.model.is_arithmetic(to) && self.is_library_class(from, "basic_string") => {
                "'std::stoi' and 'std::stod' read a number from text"
            }
            _ if is_same(source, to) => "dereference the pointer with '*'",
            _ if is_same(goal, from) && value.category == Category::LValue => {
                "take its address with '&'"
            }
            _ if is_same(goal, Type::CHAR) && self.is_library_class(from, "basic_string") => {
                "call '.c_str()' on the string"
            }
            _ if goal.is_some_and(|goal| is_same(source, goal))
                || from == to && value.ty.is_const() =>
            {
                "this would drop a 'const'"
            }
            _ if is_same(source, Type::VOID) && goal.is_some() => {
                "unlike C, C++ needs a cast from 'void*'"
            }
            _ if self.model.integer_kind(from).is_some()
                && self.model.integer_kind(to).is_some()
                && !self.model.is_reference(target) =>
            {
                return Some(format!(
                    "write 'static_cast<{}>(...)' if you mean it",
                    self.show(to)
                ));
            }
            _ => {
                return self
                    .downcast_hint(source.unwrap_or(from), goal.unwrap_or(to))
                    .or_else(|| self.explicit_hint(value, to));
            }
        };
        Some(hint.into())
    }

    fn downcast_hint(&self, from: Type, to: Type) -> Option<String> {
        let (base, derived) = (self.model.class_of(from)?, self.model.class_of(to)?);
        let cast = if self.model[base].is_polymorphic {
            "dynamic_cast"
        } else {
            "static_cast"
        };
        let [base_name, derived_name] = [base, derived].map(|class| self.model.class_name(class));
        let hint = format!(
            "not every '{base_name}' is a '{derived_name}'; a pointer or reference goes down with '{cast}'"
        );
        self.model.derives_from(derived, base).then_some(hint)
    }

    fn explicit_hint(&mut self, value: Expr<'a>, target: Type) -> Option<String> {
        let class = self
            .model
            .class_of(target)
            .filter(|&class| self.model[class].is_complete)?;
        let constructors = self.constructors(class);
        let chosen = self
            .choose(&constructors, &Request::new(&[value], value.span))
            .ok()?;
        let hint = format!(
            "its constructor is explicit, so write '{}(...)'",
            self.show(target)
        );
        self.model[chosen.function]
            .flags
            .is_explicit
            .then_some(hint)
    }

    /// For a binary operator that does not apply to these operands.
    pub(super) fn operator_hint(
        &mut self,
        operator: &str,
        left: Expr<'a>,
        right: Expr<'a>,
    ) -> Option<String> {
        if self.context.is_substituting {
            return None;
        }
        let (writes, reads) = (
            self.is_library_class(left.ty, "basic_ostream"),
            self.is_library_class(left.ty, "basic_istream"),
        );
        let [is_left_text, is_right_text] = [left, right].map(|operand| {
            let ty = self.model.decay(operand.ty);
            self.model
                .pointee_of(ty)
                .is_some_and(|pointee| pointee.unqualified() == Type::CHAR)
        });
        let is_string = self.is_library_class(left.ty, "basic_string")
            || self.is_library_class(right.ty, "basic_string");
        let name = self.show(right.ty.unqualified());
        let hint = match operator {
            ">>" if writes && !reads => "output goes through '<<'",
            "<<" if reads && !writes => "input comes through '>>'",
            "<<" if writes && right.ty.is_void() && self.pending_of(right).is_none() => {
                "a function that returns 'void' gives nothing to print"
            }
            "<<" if writes && self.is_users_type(right.ty) => {
                return Some(format!(
                    "define 'std::ostream& operator<<(std::ostream&, const {name}&)', not as a member"
                ));
            }
            ">>" if reads && self.is_users_type(right.ty) => {
                return Some(format!(
                    "define 'std::istream& operator>>(std::istream&, {name}&)', not as a member"
                ));
            }
            "<" if writes && matches!(left.kind, ExprKind::Variable(_)) => {
                "output goes through '<<'"
            }
            ">" if reads => "input comes through '>>'",
            "==" | "!=" | "<" | ">" | "<=" | ">=" | "&" | "|" | "^" if writes => {
                "'<<' binds more tightly than this operator; add parentheses"
            }
            "==" | "!=" | "<"
                if self.is_users_type(right.ty)
                    && left.ty.unqualified() == right.ty.unqualified() =>
            {
                return Some(format!(
                    "define 'bool operator{operator}(const {name}&, const {name}&)'"
                ));
            }
            "==" | "!="
                if (is_left_text || is_right_text || is_string)
                    && [left, right]
                        .iter()
                        .any(|operand| operand.ty.unqualified() == Type::CHAR) =>
            {
                "'a' is a character, and \"a\" is a string"
            }
            "+" if is_left_text && is_right_text => "make one of them a 'std::string'",
            "+" if is_string
                && (self.model.is_arithmetic(left.ty) || self.model.is_arithmetic(right.ty)) =>
            {
                "'std::to_string' turns a number into text"
            }
            "%" | "%="
                if self.model.is_arithmetic(left.ty) && self.model.is_arithmetic(right.ty) =>
            {
                "'std::fmod' gives the remainder of floating numbers"
            }
            "[]" if left.ty.is_const()
                && (self.is_library_class(left.ty, "map")
                    || self.is_library_class(left.ty, "unordered_map")) =>
            {
                "'[]' may insert, so a const map has only 'at' and 'find'"
            }
            _ => return None,
        };
        Some(hint.into())
    }

    pub(super) fn is_users_type(&self, ty: Type) -> bool {
        match self.model.kind(ty) {
            TypeKind::Class(class) => !self.model[class].span.is_library(),
            TypeKind::Enum(id) => !self.model[id].span.is_library(),
            _ => false,
        }
    }

    /// Whether the type is, or derives from, an instance of the library's template of this name.
    fn is_library_class(&self, ty: Type, name: &str) -> bool {
        self.model
            .class_of(ty)
            .map(|class| &self.model[class])
            .is_some_and(|class| {
                class.span.is_library()
                    && (class.name.is_some_and(|own| own.as_str() == name)
                        || class
                            .bases
                            .iter()
                            .any(|base| self.is_library_class(self.model[base.class].ty, name)))
            })
    }
}
