//! Shows a coroutine's frame, and how its body is suspended and resumed.

use super::{Notation, Note};
use crate::abi::{Mangled, Variant};
use crate::lower::{Annotation, CoroutineStep, FramePart};
use crate::model::{FunctionId, FunctionName, Parent, VariableId};

impl Notation<'_, '_> {
    pub fn resume_heading(&self, id: FunctionId) -> Vec<Note> {
        vec![
            Note::new(
                format!("void {}.resume(Frame* frame)", self.symbol(id)),
                "the body, which handle.resume() calls",
            ),
            Note::inner(
                "switch (frame->state) ...",
                "goes on from where it was suspended",
            ),
        ]
    }

    pub(super) fn coroutine_step(&mut self, event: CoroutineStep, step: &Annotation) -> Vec<Note> {
        let (id, _) = step.function.expect("a coroutine is a function");
        match event {
            CoroutineStep::Allocate(size) => vec![Note::new(
                format!("Frame* frame = operator new({size});"),
                "it outlives this call, and holds:",
            )],
            CoroutineStep::Holds(offset, part) => {
                let (code, purpose) = self.frame_part(id, part);
                vec![Note::inner(
                    format!("{code};"),
                    format!("at {offset}: {purpose}"),
                )]
            }
            CoroutineStep::Start => vec![Note::new(
                "frame->resume(frame);",
                "runs the body until it first suspends",
            )],
            CoroutineStep::Await {
                awaiter,
                state,
                is_final,
            } => {
                self.awaiters.push(awaiter);
                let code = match is_final {
                    true => "frame->resume = 0;".into(),
                    false => format!("frame->state = {state};"),
                };
                let outcome = if is_final {
                    "done() is now true"
                } else {
                    "suspends"
                };
                vec![Note::new(
                    format!(
                        "if (!awaiter.await_ready()) {{ {code} awaiter.await_suspend(frame); }}"
                    ),
                    outcome,
                )]
            }
        }
    }

    fn frame_part(&self, id: FunctionId, part: FramePart) -> (String, &'static str) {
        let model = self.unit.model;
        let pointer = |job| format!("void (*{job})(Frame*) = {}.{job}", self.symbol(id));
        match part {
            FramePart::Resume => (pointer("resume"), "like a vtable's slot"),
            FramePart::Destroy => (pointer("destroy"), "what handle.destroy() calls"),
            FramePart::Promise(ty) => (model.declaration_of(ty, "promise"), "the promise"),
            FramePart::State => ("int state".into(), "where to go on"),
            FramePart::This => ("void* this".into(), "the object"),
            FramePart::Variable(variable) => {
                let is_copy = model[id]
                    .body
                    .and_then(|body| body.coroutine)
                    .is_some_and(|parts| parts.copies.contains(&variable));
                let code = model.declaration_of(
                    model[variable].ty,
                    model[variable].name.unwrap_or_default().as_str(),
                );
                (
                    code,
                    if is_copy {
                        "a copy of the parameter"
                    } else {
                        "a local that lives through a suspension"
                    },
                )
            }
        }
    }

    /// What to call a variable that a coroutine has without declaring it.
    pub(super) fn hidden_name(&self, variable: VariableId) -> Option<&'static str> {
        let model = self.unit.model;
        let Parent::Function(function) = model[variable].parent else {
            return None;
        };
        if model[function].body?.coroutine?.promise == variable {
            Some("frame->promise")
        } else {
            self.awaiters.contains(&variable).then_some("awaiter")
        }
    }

    /// Whether the compiler supplies the function's argument, which is the coroutine's handle.
    pub(super) fn takes_handle(&self, function: FunctionId) -> bool {
        matches!(self.unit.model[function].name, FunctionName::Identifier(name) if name.as_str() == "await_suspend")
    }

    fn symbol(&self, id: FunctionId) -> String {
        self.unit
            .abi
            .mangle(self.unit.model, Mangled::Function(id, Variant::Complete))
    }
}
