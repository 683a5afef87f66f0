//! Member initialisers that do not run in the order in which they are written.

use crate::diagnostic::Diagnostic;
use crate::model::{
    Body, ClassId, Expr, ExprKind, Expression, FieldId, Function, Initializer, Model, Node,
    Subobject,
};

pub(super) fn check_initializers<'a>(
    model: &Model<'a>,
    constructor: &Function,
    body: &Body<'a>,
) -> Option<Diagnostic> {
    let class = constructor.class()?;
    // The others come from default member initialisers, or are implicit.
    let is_written = |initializer: &&Initializer| {
        (constructor.span.end..body.end.start).contains(&initializer.value.span.start)
    };
    let written: Vec<_> = body.initializers.iter().filter(is_written).collect();
    let hint = "bases come first, then members in the order of their declarations";
    if let Some((read, field)) = written
        .iter()
        .find_map(|initializer| early_read(model, class, initializer))
    {
        let name = model[field].name.unwrap_or_default();
        let warning = Diagnostic::warning(
            read.span,
            "uninitialized",
            format!("'{name}' is read before it is initialised"),
        );
        return Some(warning.with_hint(hint));
    }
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

/// A read of a member of `*this` whose turn has not come yet.
fn early_read<'a>(
    model: &Model<'a>,
    class: ClassId,
    initializer: &Initializer<'a>,
) -> Option<(Expr<'a>, FieldId)> {
    let turn = if let Subobject::Field([field, ..]) = initializer.target {
        model[*field].index
    } else {
        0
    };
    let mut found = None;
    model.walk(Node::Expression(initializer.value), &mut |node| {
        if let Node::Expression(
            read @ Expression {
                kind: ExprKind::Load(member),
                ..
            },
        ) = node
            && let ExprKind::Field(
                Expression {
                    kind: ExprKind::Dereference(this),
                    ..
                },
                field,
            ) = member.kind
            && matches!(this.kind, ExprKind::This)
            && model[field].class == class
            && model[field].index >= turn
            && model.is_scalar(read.ty)
        {
            found.get_or_insert((read, field));
        }
    });
    found
}
