//! Member initialisers that do not run in the order in which they are written.

use crate::diagnostic::Diagnostic;
use crate::model::{Body, Function, Initializer, Model, Subobject};

pub(super) fn check_initializers<'a>(
    model: &Model<'a>,
    constructor: &Function,
    body: &Body<'a>,
) -> Option<Diagnostic> {
    // The others come from default member initialisers, or are implicit.
    let is_written = |initializer: &&Initializer| {
        (constructor.span.end..body.end.start).contains(&initializer.value.span.start)
    };
    let written: Vec<_> = body.initializers.iter().filter(is_written).collect();
    let hint = "bases come first, then members in the order of their declarations";
    let &[first, second] = written
        .array_windows()
        .find(|[first, second]| first.value.span.start > second.value.span.start)?;
    let message = format!(
        "'{}' is initialised before '{}', though it is written after it",
        name(model, first),
        name(model, second)
    );
    Some(Diagnostic::warning(first.value.span, "reorder", message).with_hint(hint))
}

fn name(model: &Model, initializer: &Initializer) -> String {
    match initializer.target {
        Subobject::Base(class) | Subobject::VirtualBase(class) => model.class_name(class),
        Subobject::Field([.., field]) => model[*field].name.unwrap_or_default().to_string(),
        Subobject::Field([]) | Subobject::Whole => String::new(),
    }
}
