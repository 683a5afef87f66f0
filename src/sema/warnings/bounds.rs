//! Indices and sizes that do not fit their arrays.

use super::checker::Checker;
use super::values::{
    are_same, array_and_index, as_written, constant, is_null, library_callee, library_class,
    named_variable, string_literal, without_casts,
};
use crate::diagnostic::{Diagnostic, InGxx};
use crate::lex::TokenKind;
use crate::model::{Call, Expr, ExprKind, Type, TypeKind, VariableId};

impl<'a> Checker<'_, 'a> {
    pub fn check_subscript(&self, node: Expr, pointer: Expr<'a>) -> Option<Diagnostic> {
        let ExprKind::PointerAdd(_, index) = pointer.kind else {
            return None;
        };
        let Some(value) = constant(self.model, index) else {
            return self.check_character_index(node, index);
        };
        let (array, _) = array_and_index(self.model, pointer)?;
        let length = self.length_of(array)?;
        // `&array[length]` is the end, and is fine.
        let is_address = self
            .parent()
            .is_some_and(|parent| matches!(parent.kind, ExprKind::AddressOf(_)));
        let is_outside = value < 0 || value > length || value == length && !is_address;
        (is_outside && !self.may_not_run())
            .then(|| self.outside_array(node, array, format!("index {value} is"), length))
    }

    pub fn outside_array(
        &self,
        node: Expr,
        array: Expr,
        subject: String,
        length: i128,
    ) -> Diagnostic {
        let message = format!(
            "{subject} outside '{}', which has {length} elements",
            self.spelling.quote(array)
        );
        Diagnostic::warning(node.span, "array-bounds", message)
            .with_hint(format!("its indices go from 0 to {}", length - 1))
            .in_gxx(InGxx::FoundIfOptimizing)
    }

    /// A member of one element may stand for a longer array at the end of its block.
    pub fn length_of(&self, array: Expr) -> Option<i128> {
        match self.model.kind(array.ty) {
            TypeKind::Array(_, Some(0 | 1)) if matches!(array.kind, ExprKind::Field(..)) => None,
            TypeKind::Array(_, length) => length.map(i128::from),
            _ => None,
        }
    }

    fn check_character_index(&self, node: Expr, index: Expr) -> Option<Diagnostic> {
        let is_subscript = || self.spelling.bytes(node.span).ends_with(b"]");
        (as_written(index).ty.unqualified() == Type::CHAR && is_subscript()).then(|| {
            Diagnostic::warning(
                index.span,
                "char-subscripts",
                "this index is a 'char', which is negative outside ASCII",
            )
            .with_hint("convert it to 'unsigned char' first")
        })
    }

    /// The local or parameter of `sizeof name` or `sizeof(name)`. The tree holds only the size.
    fn measured_variable(&self, size: Expr) -> Option<VariableId> {
        use TokenKind::{Identifier, LeftParen, Sizeof};
        let size = as_written(size);
        if !matches!(size.kind, ExprKind::Integer(_))
            || !self.spelling.bytes(size.span).starts_with(b"sizeof")
        {
            return None;
        }
        let first = self.spelling.written_token(size.span)?;
        let (name, last) = match [0, 1, 2].map(|offset| self.spelling.kind(first + offset)) {
            [Sizeof, Identifier, _] => (first + 1, first + 1),
            [Sizeof, LeftParen, Identifier] => (first + 2, first + 3),
            _ => return None,
        };
        let name = Some(self.spelling.tokens[name].symbol);
        let mut namesakes = self
            .usage
            .declared
            .iter()
            .filter(|&&variable| self.model[variable].name == name);
        let only = *namesakes.next()?;
        let is_meant = namesakes.next().is_none() && self.model[only].span.start < size.span.start;
        (is_meant && self.spelling.span(last).end == size.span.end).then_some(only)
    }

    fn measured_pointer(&self, size: Expr) -> Option<VariableId> {
        let variable = self.measured_variable(size)?;
        self.model
            .pointee_of(self.model[variable].ty)
            .map(|_| variable)
    }

    fn is_array_parameter(&self, variable: VariableId) -> bool {
        let name = self.spelling.written_token(self.model[variable].span);
        self.model[variable].flags.is_parameter
            && name.is_some_and(|name| self.spelling.kind(name + 1) == TokenKind::LeftBracket)
    }

    pub fn check_size_of_parameter(&self, node: Expr) -> Option<Diagnostic> {
        let variable = self
            .measured_pointer(node)
            .filter(|&variable| self.is_array_parameter(variable))?;
        let name = self.model[variable].name?;
        let message = format!(
            "the parameter '{name}' is really a pointer, so this is 8, however long the array is"
        );
        Some(
            Diagnostic::warning(node.span, "sizeof-array-argument", message)
                .with_hint("pass the length too, or pass a 'std::vector'"),
        )
    }

    /// `sizeof(pointer) / sizeof(pointer[0])`
    pub fn check_length_by_sizeof(
        &self,
        node: Expr,
        left: Expr,
        right: Expr,
    ) -> Option<Diagnostic> {
        let variable = self
            .measured_pointer(left)
            .filter(|&variable| !self.is_array_parameter(variable))?;
        let pointee = self.model.pointee_of(self.model[variable].ty)?;
        let is_complete = self.model.is_scalar(pointee)
            || self
                .model
                .class_of(pointee)
                .is_some_and(|class| self.model[class].is_complete);
        let is_element_size = is_complete
            && self.spelling.bytes(right.span).starts_with(b"sizeof")
            && constant(self.model, right)
                == Some(self.unit.abi.size_of(self.model, pointee).into());
        let name = self.model[variable]
            .name
            .filter(|_| is_element_size && !self.is_instantiated)?;
        let message = format!("'{name}' is a pointer, so this is not the number of elements");
        Some(
            Diagnostic::warning(node.span, "sizeof-pointer-div", message)
                .with_hint("keep the length in a variable, or use a 'std::vector'"),
        )
    }

    /// `sizeof(numbers) / sizeof(double)`, for an array of `int`.
    pub fn check_element_size(&self, node: Expr, left: Expr, right: Expr) -> Option<Diagnostic> {
        let array = &self.model[self.measured_variable(left)?];
        let element = self.model.element_of(array.ty)?;
        let element_size = i128::from(self.unit.abi.size_of(self.model, element));
        // Bytes may be the storage of anything.
        let is_suspect = self.model.is_scalar(element)
            && element_size > 1
            && self.spelling.bytes(right.span).starts_with(b"sizeof")
            && constant(self.model, right)? != element_size;
        let name = array.name.filter(|_| is_suspect && !self.is_instantiated)?;
        let message = format!("this is not the number of elements of '{name}'");
        Some(
            Diagnostic::warning(node.span, "sizeof-array-div", message)
                .with_hint(format!("write 'std::size({name})'")),
        )
    }

    /// A call of one of C's functions for strings and memory.
    pub fn check_memory_call(&self, node: Expr, call: &Call<'a>) -> Option<Diagnostic> {
        match (library_callee(self.model, call)?, call.arguments) {
            ("memset", &[_, value, size])
                if is_null(size) && !is_null(value) && self.spelling.is_literal(size) =>
            {
                let warning = Diagnostic::warning(
                    node.span,
                    "memset-transposed-args",
                    "this sets no bytes at all",
                );
                Some(warning.with_hint("the value comes second, and the size last"))
            }
            (name @ ("memset" | "memcpy" | "memmove"), &[target, other, size]) => self
                .check_size_of_pointer(size, &[target, other])
                .or_else(|| self.check_raw_write(node, name, target))
                .or_else(|| {
                    self.check_count_as_size(target, size)
                        .filter(|_| name == "memset")
                })
                .or_else(|| {
                    self.check_room(
                        node,
                        "stringop-overflow",
                        target,
                        constant(self.model, size)?,
                    )
                }),
            (name @ "realloc", &[target, _]) => self.check_raw_write(node, name, target),
            ("memcmp" | "strncmp", &[target, other, size]) => {
                self.check_size_of_pointer(size, &[target, other])
            }
            ("strncpy" | "strncat", &[_, source, size])
                if let Some(warning) = self.check_size_of_pointer(size, &[source]) =>
            {
                Some(warning)
            }
            ("strncat", &[target, _, limit]) => self.check_appended_limit(target, limit),
            ("strncpy", &[target, source, limit])
                if let Some(warning) =
                    self.check_unterminated_copy(node, target, source, limit) =>
            {
                self.check_room(
                    node,
                    "stringop-overflow",
                    target,
                    constant(self.model, limit)?,
                )
                .or(Some(warning))
            }
            ("strncpy", &[target, _, size]) | ("snprintf" | "fgets", &[target, size, ..]) => {
                self.check_size_of_pointer(size, &[target]).or_else(|| {
                    self.check_room(
                        node,
                        "stringop-overflow",
                        target,
                        constant(self.model, size)?,
                    )
                })
            }
            ("strcpy" | "strcat", &[target, source])
                if are_same(self.model, as_written(target), as_written(source)) =>
            {
                self.check_printed_target(target, &[source])
            }
            ("strcpy" | "strcat", &[target, source]) => {
                let size = string_literal(self.model, source)?.len() + 1;
                self.check_room(node, "stringop-overflow", target, size as i128)
            }
            (name @ ("strlen" | "strcmp" | "atoi" | "puts"), arguments)
                if arguments.iter().any(|argument| is_null(argument)) =>
            {
                let warning = Diagnostic::warning(
                    node.span,
                    "nonnull",
                    format!("'{name}' is given a null pointer"),
                );
                Some(warning.with_hint("the empty string is \"\""))
            }
            _ => None,
        }
    }

    fn check_size_of_pointer(&self, size: Expr, pointers: &[Expr]) -> Option<Diagnostic> {
        let variable = self
            .measured_pointer(size)
            .filter(|&variable| !self.is_array_parameter(variable))?;
        let is_passed = pointers
            .iter()
            .any(|pointer| named_variable(pointer) == Some(variable));
        let name = self.model[variable].name.filter(|_| is_passed)?;
        let message = format!("this is the size of the pointer '{name}', not of what it points to");
        Some(
            Diagnostic::warning(size.span, "sizeof-pointer-memaccess", message)
                .with_hint(format!("write 'count * sizeof *{name}'")),
        )
    }

    /// `memset(numbers, 0, 10)`, for an array of ten `int`.
    fn check_count_as_size(&self, target: Expr, size: Expr) -> Option<Diagnostic> {
        let array = as_written(without_casts(target));
        let length = self.length_of(array).filter(|&length| length > 1)?;
        let is_count = constant(self.model, size)? == length
            && i128::from(self.unit.abi.size_of(self.model, array.ty)) != length;
        (is_count && !self.is_instantiated).then(|| {
            let name = self.spelling.quote(array);
            let message =
                format!("this is the number of elements of '{name}', but 'memset' counts bytes");
            Diagnostic::warning(size.span, "memset-elt-size", message)
                .with_hint(format!("write 'sizeof {name}'"))
        })
    }

    /// The array that a pointer is the start of, and its size.
    pub fn room_in<'e>(&self, pointer: Expr<'e>) -> Option<(Expr<'e>, u64)> {
        let array = as_written(without_casts(pointer));
        self.length_of(array)
            .filter(|_| matches!(array.kind, ExprKind::Variable(_) | ExprKind::Field(..)))?;
        Some((array, self.unit.abi.size_of(self.model, array.ty)))
    }

    /// `strncat(line, word, sizeof line)`
    fn check_appended_limit(&self, target: Expr, limit: Expr) -> Option<Diagnostic> {
        let (array, room) = self.room_in(target)?;
        (constant(self.model, limit)? == room.into() && !self.may_not_run()).then(|| {
            let name = self.spelling.quote(array);
            let message = format!("this limits what is appended, and not the whole of '{name}'");
            Diagnostic::warning(limit.span, "stringop-overflow", message)
                .with_hint(format!("write 'sizeof {name} - strlen({name}) - 1'"))
        })
    }

    /// `node` writes at least `size` bytes to `target`.
    pub fn check_room(
        &self,
        node: Expr,
        flag: &'static str,
        target: Expr,
        size: i128,
    ) -> Option<Diagnostic> {
        let (array, room) = self.room_in(target)?;
        (size > room.into() && !self.may_not_run()).then(|| {
            let message = format!(
                "this needs room for {size} bytes, but '{}' has only {room}",
                self.spelling.quote(array)
            );
            Diagnostic::warning(node.span, flag, message)
                .with_hint("make the array longer; a string needs one more for its '\\0'")
        })
    }

    pub fn check_library_construction(
        &self,
        node: Expr,
        arguments: &[Expr<'a>],
    ) -> Option<Diagnostic> {
        let first = *arguments.first()?;
        let is_array = matches!(first.kind, ExprKind::New(new) if new.length.is_some());
        let is_null_pointer = is_null(first) && self.model.pointee_of(first.ty).is_some();
        if !is_array && !is_null_pointer {
            return None;
        }
        match library_class(self.model, node.ty)? {
            "basic_string"
                if is_null_pointer
                    && arguments[1..]
                        .iter()
                        .all(|other| !self.model.is_scalar(other.ty)) =>
            {
                let warning = Diagnostic::warning(
                    node.span,
                    "nonnull",
                    "a string cannot be made from a null pointer",
                );
                Some(
                    warning
                        .with_hint("the empty string is \"\"")
                        .in_gxx(InGxx::Missed),
                )
            }
            "unique_ptr" | "shared_ptr" if is_array && arguments.len() == 1 => {
                super::allocation::check_owned_array(self.model, node)
            }
            _ => None,
        }
    }
}
