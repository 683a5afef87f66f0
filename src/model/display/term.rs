//! Writes a dependent expression as C++ again.

use super::Printer;
use crate::model::{
    Operation, Qualifier, Term, TermId, Type, UnresolvedIdentifier, UnresolvedName,
};
use crate::source::Symbol;

impl Printer<'_, '_> {
    pub(super) fn term(&mut self, id: TermId) {
        if self.is_too_long() {
            return;
        }
        match self.model.term(id) {
            Term::Argument(argument) => self.argument(&argument),
            Term::FunctionParameter { index, .. } => _ = self.write("parameter").write(index + 1),
            Term::This => _ = self.write("this"),
            Term::Float(Type::FLOAT, bits) => _ = self.write(f32::from_bits(bits as u32)),
            Term::Float(Type::DOUBLE, bits) => _ = self.write(f64::from_bits(bits as u64)),
            Term::Float(..) | Term::String(..) | Term::Unique(_) => _ = self.write("..."),
            Term::Name(name) => self.unresolved_name(name),
            Term::Operation(operation, operands) => self.operation(operation, operands),
        }
    }

    fn unresolved_name(&mut self, name: UnresolvedName) {
        if let Qualifier::Type(scope) = name.qualifier {
            self.ty(scope);
            self.write("::");
        }
        match name.identifier {
            UnresolvedIdentifier::Simple(symbol) | UnresolvedIdentifier::Operator(symbol) => {
                _ = self.write(symbol)
            }
            UnresolvedIdentifier::Conversion(ty) => self.write("operator ").ty(ty),
            UnresolvedIdentifier::Destructor(ty) => self.write("~").ty(ty),
        }
        if let Some(arguments) = name.arguments {
            self.arguments(arguments);
        }
    }

    fn operation(&mut self, operation: Operation, operands: &[TermId]) {
        let spelling = |function: Symbol| &function.as_str()["operator".len()..];
        match (operation, operands) {
            (Operation::Prefix(operator), &[operand]) => {
                self.write(spelling(operator)).term(operand)
            }
            (Operation::Postfix(operator), _) => self.operands("", operands, spelling(operator)),
            (Operation::Binary(operator), _) => {
                self.joined("(", operands, &format!(" {} ", spelling(operator)), ")")
            }
            (Operation::Dot, _) => self.joined("", operands, ".", ""),
            (Operation::Arrow, _) => self.joined("", operands, "->", ""),
            (Operation::Conditional, &[condition, first, second]) => {
                self.operands("(", &[condition], " ? ");
                self.joined("", &[first, second], " : ", ")");
            }
            (Operation::Call | Operation::Conversion, [head, rest @ ..]) => {
                self.term(*head);
                self.operands("(", rest, ")");
            }
            (Operation::Subscript, _) => self.joined("", operands, "[", "]"),
            (Operation::NamedCast(keyword), _) => {
                self.write(keyword).joined("<", operands, ">(", ")")
            }
            (Operation::TypedBraced, [head, rest @ ..]) => {
                self.term(*head);
                self.operands("{", rest, "}");
            }
            (Operation::Designated(name), _) => {
                self.write(".").write(name).operands(" = ", operands, "")
            }
            (Operation::Requires, _) => _ = self.write("requires { ... }"),
            (Operation::Braced, _) => self.operands("{", operands, "}"),
            (Operation::Sizeof, _) => self.operands("sizeof(", operands, ")"),
            (Operation::Alignof, _) => self.operands("alignof(", operands, ")"),
            (Operation::SizeofPack, _) => self.operands("sizeof...(", operands, ")"),
            (Operation::Typeid, _) => self.operands("typeid(", operands, ")"),
            (Operation::Noexcept, _) => self.operands("noexcept(", operands, ")"),
            (Operation::Throw, _) => self.operands("throw ", operands, ""),
            (Operation::New { .. }, [_, rest @ ..]) => self.joined("new ", rest, "", ""),
            (Operation::Delete { .. }, _) => self.operands("delete ", operands, ""),
            (Operation::Expansion, _) => self.operands("", operands, "..."),
            (Operation::LeftFold(operator), _) => {
                self.operands(&format!("(... {} ", spelling(operator)), operands, ")")
            }
            (Operation::RightFold(operator), _) => {
                self.operands("(", operands, &format!(" {} ...)", spelling(operator)))
            }
            (Operation::Intrinsic(name), _) => self.write(name).operands("(", operands, ")"),
            _ => self.operands("(", operands, ")"),
        }
    }

    pub(super) fn operands(&mut self, open: &str, operands: &[TermId], close: &str) {
        self.joined(open, operands, ", ", close);
    }

    fn joined(&mut self, open: &str, operands: &[TermId], separator: &str, close: &str) {
        self.write(open);
        for (index, &operand) in operands.iter().enumerate() {
            self.write(if index > 0 { separator } else { "" })
                .term(operand);
        }
        self.write(close);
    }
}
