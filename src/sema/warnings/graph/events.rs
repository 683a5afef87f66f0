//! What expressions do to the variables that the flow analysis follows: those that start without a value, pointers,
//! and the members of `*this`.

use super::{BlockId, Builder};
use crate::model::{
    Body, Call, Callee, ClassKey, Conversion, Expr, ExprKind, FieldId, FunctionId, FunctionName,
    Model, Node, Qualifiers, Storage, Subobject, Type, VariableId,
};
use crate::sema::warnings::values::{
    array_and_index, called_function, contains, is_in_std, library_callee, plain_name,
    without_casts,
};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Root {
    Variable(VariableId),
    This,
}

/// An action on an element or a deeper member counts for its whole array or struct.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// It comes to be, with no value.
    Unset,
    Read,
    Write,
    /// A pointer is given the address of this local.
    PointTo(VariableId),
    /// Its address is taken, so from here on it may have any value.
    Escape,
    /// What it points to is used.
    Dereference,
    /// What it points to is deleted.
    Release,
}

#[derive(Clone, Copy)]
pub struct Event {
    pub block: BlockId,
    /// None for all of the root.
    pub field: Option<FieldId>,
    pub action: Action,
    pub span: Span,
}

impl<'a> Builder<'_, 'a> {
    fn record(&mut self, root: Root, field: Option<FieldId>, action: Action, span: Span) {
        if let Some(events) = self.graph.events.get_mut(&root) {
            events.push(Event {
                block: self.current,
                field,
                action,
                span,
            });
        }
    }

    fn follow(&mut self, root: Root) {
        self.graph.events.insert(root, Vec::new());
    }

    pub(super) fn enter_function(&mut self, body: &'a Body<'a>) {
        let model = self.model;
        let pointers = body
            .parameters
            .iter()
            .filter(|&&parameter| model.pointee_of(model[parameter].ty).is_some());
        pointers.for_each(|&parameter| self.follow(Root::Variable(parameter)));
        self.follow(Root::This);
        for field in self.plain_fields(self.function, body) {
            self.record(Root::This, Some(field), Action::Unset, model[field].span);
        }
        for initializer in body.initializers {
            self.evaluate(initializer.value);
            if let Subobject::Field(&[field, ..]) = initializer.target {
                self.record(
                    Root::This,
                    Some(field),
                    Action::Write,
                    initializer.value.span,
                );
            }
        }
    }

    /// The members that have no value when a constructor starts, and get none by themselves.
    fn plain_fields(&self, constructor: FunctionId, body: &Body) -> Vec<FieldId> {
        let model = self.model;
        let delegates = body
            .initializers
            .iter()
            .any(|initializer| matches!(initializer.target, Subobject::Whole));
        let is_plain = |field: &FieldId| model.is_scalar(model.innermost_element(model[*field].ty));
        match model[constructor].class() {
            Some(class)
                if model[constructor].name == FunctionName::Constructor
                    && model[class].key != ClassKey::Union
                    && !delegates =>
            {
                model[class]
                    .fields
                    .iter()
                    .copied()
                    .filter(is_plain)
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// The members that a constructor with no statements leaves without a value.
    fn forgotten_fields(&self, constructor: FunctionId) -> Option<Vec<FieldId>> {
        let body = self.model[constructor]
            .body
            .filter(|body| body.statements.is_empty() && !body.end.is_library())?;
        let is_this =
            |node| matches!(node, Node::Expression(used) if matches!(used.kind, ExprKind::This));
        let mut fields = self.plain_fields(constructor, body);
        for initializer in body.initializers {
            if contains(self.model, Node::Expression(initializer.value), is_this) {
                return None;
            }
            fields.retain(
                |field| !matches!(initializer.target, Subobject::Field([set, ..]) if set == field),
            );
        }
        Some(fields)
    }

    pub(super) fn declare(&mut self, id: VariableId) {
        let (model, root) = (self.model, Root::Variable(id));
        let variable = &model[id];
        let is_followed = variable.storage == Storage::Automatic
            && variable.name.is_some()
            && !variable.ty.is_volatile()
            && variable.ty.unqualified() != Type::NULLPTR
            && !model.is_reference(variable.ty);
        if !is_followed {
            return variable
                .initializer
                .into_iter()
                .for_each(|value| self.evaluate(value));
        }
        self.follow(root);
        self.record(root, None, Action::Unset, variable.span);
        self.graph.scope_ends.insert(id, self.scope_end);
        let Some(value) = variable
            .initializer
            .filter(|value| !matches!(value.kind, ExprKind::Uninitialized))
        else {
            return;
        };
        self.evaluate(value);
        self.record(root, None, self.storing(value), variable.span);
        if let ExprKind::Construct {
            constructor,
            zero_first: false,
            ..
        } = value.kind
        {
            for field in self.forgotten_fields(constructor).unwrap_or_default() {
                self.record(root, Some(field), Action::Unset, variable.span);
            }
        }
        // It was followed only in case its own initialiser reads it.
        if model.pointee_of(variable.ty).is_none() && self.graph.events[&root].len() == 2 {
            self.graph.events.remove(&root);
        }
    }

    fn storing(&self, value: Expr) -> Action {
        match without_casts(value).kind {
            ExprKind::AddressOf(object) if let ExprKind::Variable(local) = object.kind => {
                Action::PointTo(local)
            }
            _ => Action::Write,
        }
    }

    /// Follows an expression that reads or changes an object, and tells whether it was one.
    pub(super) fn access_by(&mut self, expression: Expr<'a>) -> bool {
        match expression.kind {
            ExprKind::This => self.record(Root::This, None, Action::Escape, expression.span),
            // In it, `this` is another object.
            ExprKind::WithThis(_) => {}
            ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Dereference(_) => {
                self.access(expression, Action::Escape, expression.span)
            }
            ExprKind::Load(object) if self.model.is_scalar(expression.ty) => {
                self.access(object, Action::Read, object.span)
            }
            ExprKind::Assign { target, value } => {
                self.evaluate(value);
                let action = if self.place_of(target).is_some() {
                    self.storing(value)
                } else {
                    Action::Write
                };
                self.access(target, action, target.span);
            }
            ExprKind::Modify {
                target, operand, ..
            } => {
                self.evaluate(operand);
                self.access(target, Action::Read, target.span);
                if let Some((root, field)) = self.place_of(target) {
                    self.record(root, field, Action::Write, target.span);
                }
            }
            ExprKind::Delete(delete) => {
                self.use_pointer(delete.pointer, Action::Release, expression.span)
            }
            ExprKind::Call(call) => self.call(call, expression.span),
            _ => return false,
        }
        true
    }

    /// Notes the locals that a function of the user's gets as constants, straight after they came to be with no value.
    fn note_lent_locals(&mut self, call: &Call<'a>) {
        let model = self.model;
        let Callee::Direct(function, object) = call.callee else {
            return;
        };
        if model[function].span.is_library() || is_in_std(model, model[function].parent) {
            return;
        }
        for operand in object.iter().chain(call.arguments) {
            let is_constant = match object {
                Some(object) if std::ptr::eq(object, *operand) => {
                    model[function].signature.qualifiers == Qualifiers::CONST
                }
                _ if operand.is_glvalue() => operand.ty.is_const(),
                _ => model.pointee_of(operand.ty).is_some_and(Type::is_const),
            };
            if is_constant && let Some(local) = self.fresh_local(operand) {
                self.graph.lent_unset.push((local, operand.span));
            }
        }
    }

    /// The local that an operand is, or is the address of, if nothing has happened to it since its declaration.
    fn fresh_local(&self, operand: Expr) -> Option<VariableId> {
        let object = match without_casts(operand).kind {
            ExprKind::AddressOf(object) => object,
            _ => without_casts(operand),
        };
        let ExprKind::Variable(local) = object.kind else {
            return None;
        };
        let [only] = self.graph.events.get(&Root::Variable(local))?[..] else {
            return None;
        };
        let is_fresh = only.action == Action::Unset && only.block == self.current;
        (is_fresh && holds_values(self.model, object.ty)).then_some(local)
    }

    fn call(&mut self, call: &Call<'a>, span: Span) {
        self.note_lent_locals(call);
        match call.callee {
            Callee::Direct(_, None) => {}
            Callee::Direct(_, Some(operand))
            | Callee::Virtual(_, operand)
            | Callee::Pointer(operand) => self.evaluate(operand),
            Callee::MemberPointer { object, pointer } => [object, pointer]
                .into_iter()
                .for_each(|operand| self.evaluate(operand)),
        }
        let reads_references =
            called_function(call).is_some_and(|function| self.reads_its_references(function));
        for &argument in call.arguments {
            if library_callee(self.model, call) == Some("free") {
                self.use_pointer(argument, Action::Release, span);
            } else if reads_references
                && argument.is_glvalue()
                && argument.ty.is_const()
                && self.model.is_scalar(argument.ty)
            {
                self.access(without_casts(argument), Action::Read, argument.span);
            } else {
                self.evaluate(argument);
            }
        }
    }

    /// Most functions take a constant reference for its value, but any may keep it for later. These never do.
    fn reads_its_references(&self, function: FunctionId) -> bool {
        let function = &self.model[function];
        function.span.is_library()
            && matches!(
                plain_name(function),
                Some(
                    "max"
                        | "min"
                        | "clamp"
                        | "push"
                        | "push_back"
                        | "push_front"
                        | "insert"
                        | "find"
                        | "count"
                )
            )
    }

    /// The variable, or the member of a variable or of `*this`, that an object is exactly.
    fn place_of(&self, object: Expr) -> Option<(Root, Option<FieldId>)> {
        match object.kind {
            ExprKind::Variable(variable) => Some((Root::Variable(variable), None)),
            ExprKind::Field(whole, field) => {
                let is_own = !self.model.is_reference(self.model[field].ty)
                    && self.model[self.model[field].class].key != ClassKey::Union;
                match whole.kind {
                    ExprKind::Variable(variable) if is_own => {
                        Some((Root::Variable(variable), Some(field)))
                    }
                    ExprKind::Dereference(pointer)
                        if is_own && matches!(pointer.kind, ExprKind::This) =>
                    {
                        Some((Root::This, Some(field)))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn access(&mut self, object: Expr<'a>, action: Action, span: Span) {
        if let Some((root, field)) = self.place_of(object) {
            return self.record(root, field, action, span);
        }
        match object.kind {
            ExprKind::Field(whole, field) if self.model.is_reference(self.model[field].ty) => {
                self.evaluate(whole)
            }
            ExprKind::Field(whole, _) => self.access(whole, action, span),
            // Since C++23, a returned local is an xvalue.
            ExprKind::Convert(Conversion::Identity, same) => self.access(same, action, span),
            ExprKind::Dereference(pointer) => match array_and_index(self.model, pointer) {
                Some((array, index)) => {
                    self.evaluate(index);
                    self.access(array, action, span);
                }
                None => self.use_pointer(pointer, Action::Dereference, span),
            },
            _ => self.evaluate(object),
        }
    }

    fn use_pointer(&mut self, pointer: Expr<'a>, action: Action, span: Span) {
        self.evaluate(pointer);
        let start = match without_casts(pointer).kind {
            ExprKind::PointerAdd(start, _) if action == Action::Dereference => start,
            _ => without_casts(pointer),
        };
        if let ExprKind::Load(holder) = start.kind
            && let Some((root, field)) = self.place_of(holder)
        {
            self.record(root, field, action, span);
        }
    }
}

/// An object of an empty class needs no initialiser.
fn holds_values(model: &Model, ty: Type) -> bool {
    model
        .class_of(model.innermost_element(ty))
        .is_none_or(|class| {
            let mut fields = model[class].fields.iter();
            fields.any(|&field| !model[field].is_mutable && holds_values(model, model[field].ty))
        })
}
