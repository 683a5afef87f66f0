//! What GNU adds to C++. minicpp takes it, as g++ does, and `-pedantic` warns of it.

use crate::diagnostic::Diagnostic;
use crate::sema::Sema;
use crate::source::Span;

#[derive(Clone, Copy)]
pub(super) enum Extension {
    AlignmentOfExpression,
    AnonymousStruct,
    CallOfMain,
    CaseRange,
    CompoundLiteral,
    ComputedGoto,
    EmptyArray,
    EscapeCharacter,
    FlexibleArray,
    Int128,
    LabelAddress,
    ShortConditional,
    StatementExpression,
    VariableArray,
}

impl Extension {
    pub fn warning(self, span: Span) -> Diagnostic {
        let flag = match self {
            Self::VariableArray => "vla",
            _ => "pedantic",
        };
        let (name, hint) = self.name_and_hint();
        Diagnostic::warning(span, flag, format!("{name} is GNU C++, and not standard"))
            .with_hint(hint)
    }

    pub fn is_subject_of(diagnostic: &Diagnostic) -> bool {
        matches!(diagnostic.flag(), Some("pedantic" | "vla"))
    }

    fn name_and_hint(self) -> (&'static str, &'static str) {
        match self {
            Self::AlignmentOfExpression => ("'alignof' of an expression", "give it the type"),
            Self::AnonymousStruct => ("an anonymous struct", "give the member a name"),
            Self::CallOfMain => ("calling 'main'", "to start again, use a loop"),
            Self::CaseRange => ("a range of cases", "write each case, or use 'if'"),
            Self::CompoundLiteral => (
                "a compound literal",
                "write 'Type{...}', with no parentheses around the type",
            ),
            Self::ComputedGoto => ("a 'goto' through a pointer", "use a 'switch'"),
            Self::EmptyArray => (
                "an array of no elements",
                "give it a length, or use a 'std::vector', which can grow",
            ),
            Self::EscapeCharacter => ("the escape sequence '\\e'", "write '\\033'"),
            Self::FlexibleArray => (
                "a member that is an array with no length",
                "give it a length, or use a 'std::vector', which can grow",
            ),
            Self::Int128 => ("'__int128'", "the widest standard type is 'long long'"),
            Self::LabelAddress => ("the address of a label", "use a 'switch'"),
            Self::ShortConditional => ("'?:' with no middle operand", "write 'a ? a : b'"),
            Self::StatementExpression => ("a statement expression", "use a function or a lambda"),
            Self::VariableArray => (
                "an array whose length is not constant",
                "use a 'std::vector', or make the length 'constexpr'",
            ),
        }
    }
}

impl Sema<'_> {
    pub(super) fn note_extension(&mut self, extension: Extension, span: Span) {
        if !self.is_on_demand(span) {
            self.emit(extension.warning(span));
        }
    }
}
