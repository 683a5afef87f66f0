//! Mistakes with inheritance: deleting through a base, slicing, and virtual calls on a partly built object.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::diagnostic::Diagnostic;
use crate::model::{
    Body, Call, Callee, ClassId, Conversion, Expr, ExprKind, Expression, Function, FunctionId,
    FunctionName, Initializer, Model, Node, Statement, StatementKind, Subobject, TemplateArgument,
    Type, VariableId,
};

/// The model links each class to its bases and each function to those it overrides; these are the links back.
pub(super) struct Descendants {
    /// The first class that derives directly from each.
    derived: FxHashMap<ClassId, ClassId>,
    overriders: FxHashMap<FunctionId, SmallVec<[FunctionId; 2]>>,
}

impl Descendants {
    pub fn new(model: &Model) -> Self {
        let mut descendants = Self {
            derived: FxHashMap::default(),
            overriders: FxHashMap::default(),
        };
        for (id, class) in model.classes.iter() {
            for base in &class.bases {
                descendants.derived.entry(base.class).or_insert(id);
            }
            for &function in &class.virtual_functions {
                for &overridden in &model[function].overrides {
                    descendants
                        .overriders
                        .entry(overridden)
                        .or_default()
                        .push(function);
                }
            }
        }
        descendants
    }
}

pub(super) struct Checker<'m, 'a> {
    model: &'m Model<'a>,
    descendants: &'m Descendants,
    function: &'m Function<'a>,
    body: &'a Body<'a>,
    /// For each local pointer, the class that its latest value was seen to point to.
    pointees: FxHashMap<VariableId, Option<ClassId>>,
}

impl<'m, 'a> Checker<'m, 'a> {
    pub fn new(
        model: &'m Model<'a>,
        descendants: &'m Descendants,
        function: FunctionId,
        body: &'a Body<'a>,
    ) -> Self {
        Self {
            model,
            descendants,
            function: &model[function],
            body,
            pointees: FxHashMap::default(),
        }
    }

    pub fn check(&mut self, node: Node<'a>) -> Option<Diagnostic> {
        let expression = match node {
            Node::Expression(expression) => expression,
            Node::Statement(&Statement {
                kind: StatementKind::Declare(variable),
                ..
            }) => {
                self.track(variable, self.model[variable].initializer?);
                return None;
            }
            Node::Statement(_) => return None,
        };
        match expression.kind {
            ExprKind::Assign {
                target:
                    &Expression {
                        kind: ExprKind::Variable(variable),
                        ..
                    },
                value,
            } => {
                self.track(variable, value);
                None
            }
            ExprKind::Delete(delete) if !delete.is_array => {
                self.check_delete(expression, delete.pointer)
            }
            ExprKind::Construct {
                arguments: &[source],
                ..
            } if let Some(owned) = self.owned_class(expression.ty) => {
                let derived = self
                    .owned_class(source.ty)
                    .or_else(|| self.evident_class(source))?;
                self.check_destructor(source, owned, derived)
            }
            ExprKind::Construct {
                constructor,
                arguments: &[source],
                ..
            } if !self.initializes_base(expression) && !is_cast(expression, source) => {
                self.check_copy(constructor, source)
            }
            ExprKind::Call(&Call {
                callee: Callee::Direct(function, Some(target)),
                arguments: &[source],
                ..
            }) if self.is_assignment(function) && !is_part(target) => {
                self.check_copy(function, source)
            }
            ExprKind::Call(&Call {
                callee: Callee::Direct(function, Some(_)),
                arguments: &[.., source],
                ..
            }) if self.stores_its_argument(function) => {
                let (base, warning) = self.check_slice(source)?;
                let base = self.model.class_name(base);
                Some(
                    warning.with_hint(format!("store pointers, such as 'std::unique_ptr<{base}>'")),
                )
            }
            ExprKind::Call(&Call {
                callee: Callee::Virtual(function, object),
                ..
            }) if is_this(object) => self.check_virtual_call(expression, function),
            _ => None,
        }
    }

    fn track(&mut self, variable: VariableId, value: Expr) {
        if self
            .model
            .pointee_of(value.ty)
            .is_some_and(|pointee| self.model.class_of(pointee).is_some())
        {
            self.pointees.insert(variable, self.evident_class(value));
        }
    }

    /// The class that a pointer's expression shows it to point to.
    fn evident_class(&self, pointer: Expr) -> Option<ClassId> {
        match pointer.kind {
            ExprKind::New(new) => self.model.class_of(new.allocated),
            ExprKind::Convert(Conversion::ToBase(path), _) => Some(path.first()?.derived),
            ExprKind::Convert(Conversion::Identity, operand) => self.evident_class(operand),
            ExprKind::Load(&Expression {
                kind: ExprKind::Variable(variable),
                ..
            }) => *self.pointees.get(&variable)?,
            _ => None,
        }
    }

    fn check_delete(&self, delete: Expr, pointer: Expr) -> Option<Diagnostic> {
        let model = self.model;
        let base = model.class_of(model.pointee_of(pointer.ty)?)?;
        let derived = match self.evident_class(pointer) {
            Some(class) => class,
            None if !model[base].is_polymorphic => return None,
            None => match self.descendants.derived.get(&base) {
                Some(&derived) => derived,
                None => return self.check_open_base(delete, base),
            },
        };
        self.check_destructor(delete, base, derived)
    }

    /// Nothing in this file derives from `base`, but another file may.
    fn check_open_base(&self, delete: Expr, base: ClassId) -> Option<Diagnostic> {
        let class = &self.model[base];
        let is_safe = class.is_final || self.model[class.destructor?].flags.is_virtual;
        (!is_safe).then(|| {
            let name = self.model.class_name(base);
            let message = format!("'{name}' has virtual functions, but no virtual destructor");
            Diagnostic::warning(delete.span, "delete-non-virtual-dtor", message)
                .with_hint("declare the destructor virtual, or the class final")
                .style_if(true)
        })
    }

    /// The class that a `std::unique_ptr` of this type deletes through.
    fn owned_class(&self, ty: Type) -> Option<ClassId> {
        let model = self.model;
        let arguments_of = |ty, name: &str| {
            let class = &model[model.class_of(ty)?];
            class.instance.filter(|_| {
                class.span.is_library() && class.name.is_some_and(|own| own.as_str() == name)
            })
        };
        let &[
            TemplateArgument::Type(owned),
            TemplateArgument::Type(deleter),
        ] = arguments_of(ty, "unique_ptr")?.arguments
        else {
            return None;
        };
        arguments_of(deleter, "default_delete").and(model.class_of(owned))
    }

    /// `place` deletes a `derived` through its `base`, at once or later.
    fn check_destructor(&self, place: Expr, base: ClassId, derived: ClassId) -> Option<Diagnostic> {
        let model = self.model;
        if derived == base || model[model[base].destructor?].flags.is_virtual {
            return None;
        }
        let (name, derived) = (model.class_name(base), model.class_name(derived));
        let message = format!(
            "deleting through '{name}*' does not destroy a '{derived}': the destructor is not virtual"
        );
        let warning = Diagnostic::warning(place.span, "delete-non-virtual-dtor", message);
        Some(warning.with_hint(format!("declare the destructor of '{name}' virtual")))
    }

    fn initializes_base(&self, construction: Expr) -> bool {
        let is_base =
            |initializer: &&Initializer| !matches!(initializer.target, Subobject::Field(_));
        self.body
            .initializers
            .iter()
            .take_while(is_base)
            .any(|base| std::ptr::eq(base.value, construction))
    }

    fn is_assignment(&self, function: FunctionId) -> bool {
        matches!(self.model[function].name, FunctionName::Operator(name) if name.as_bytes() == b"operator=")
    }

    /// A container makes its copy inside the library, where nothing is warned of.
    fn stores_its_argument(&self, function: FunctionId) -> bool {
        let Function {
            name: FunctionName::Identifier(name),
            span,
            ..
        } = self.model[function]
        else {
            return false;
        };
        span.is_library()
            && matches!(
                name.as_str(),
                "push_back" | "push_front" | "push" | "insert"
            )
    }

    /// `function` is a constructor or an assignment.
    fn check_copy(&self, function: FunctionId, source: Expr) -> Option<Diagnostic> {
        let (model, (base, warning)) = (self.model, self.check_slice(source)?);
        let assigns_own_base =
            self.is_assignment(function) && self.function.name == model[function].name;
        let hint = format!(
            "use a reference or a pointer, such as 'const {}&'",
            model.class_name(base)
        );
        (model[function].class() == Some(base) && !assigns_own_base)
            .then(|| warning.with_hint(hint))
    }

    /// Copying just the base of an object is suspect when the copy then behaves differently from the original.
    fn check_slice(&self, mut source: Expr) -> Option<(ClassId, Diagnostic)> {
        let model = self.model;
        while let ExprKind::Convert(Conversion::Identity, operand) = source.kind {
            source = operand;
        }
        let ExprKind::Convert(Conversion::ToBase(path), _) = source.kind else {
            return None;
        };
        let base = model
            .class_of(source.ty)
            .filter(|&base| model[base].is_polymorphic)?;
        let mut virtuals = path
            .iter()
            .flat_map(|step| &model[step.derived].virtual_functions)
            .map(|&id| &model[id]);
        let lost = virtuals.find(|function| {
            !function.overrides.is_empty() && function.name != FunctionName::Destructor
        })?;
        let (derived, name) = (model.class_name(path[0].derived), model.class_name(base));
        let message = format!("this copy slices a '{derived}' down to its '{name}' part");
        let warning = Diagnostic::warning(source.span, "slicing", message);
        Some((
            base,
            warning.with_note(lost.span, "calls on the copy will not reach this overrider"),
        ))
    }

    fn check_virtual_call(&self, call: Expr, callee: FunctionId) -> Option<Diagnostic> {
        let model = self.model;
        let (phase, state) = match self.function.name {
            FunctionName::Constructor => ("constructor", "is not built yet"),
            FunctionName::Destructor => ("destructor", "is already destroyed"),
            _ => return None,
        };
        let FunctionName::Identifier(name) = model[callee].name else {
            return None;
        };
        let class = self.function.class()?;
        let overriders = self.descendants.overriders.get(&callee);
        let mut overriders = overriders.into_iter().flatten().map(|&id| &model[id]);
        // A call through a base names its function, but reaches the overrider in the part that exists.
        let is_built = |own| own == class || model.derives_from(class, own);
        if (overriders.clone()).any(|function| function.class().is_some_and(is_built)) {
            return None;
        }
        let warn = |message: String| {
            Diagnostic::warning(call.span, "virtual-call-in-construction", message)
        };
        if model[callee].flags.is_pure {
            return Some(warn(format!(
                "calling the pure virtual function '{name}' in a {phase} stops the program"
            )));
        }
        let overrider = overriders.find(|function| {
            function
                .class()
                .is_some_and(|own| model.derives_from(own, class))
        })?;
        let (owner, derived) = (
            model.class_name(model[callee].class()?),
            model.class_name(overrider.class()?),
        );
        let warning = warn(format!(
            "in a {phase}, this virtual call reaches '{owner}::{name}', never '{derived}::{name}'"
        ));
        let warning = warning.with_note(
            overrider.span,
            format!("the '{derived}' part of the object {state}"),
        );
        Some(warning.with_hint(format!("write '{owner}::{name}' if that is what you mean")))
    }
}

/// Whether the copy is asked for in so many words, as in `Base(derived)`.
fn is_cast(copy: Expr, source: Expr) -> bool {
    copy.span.start < source.span.start && source.span.end <= copy.span.end
}

/// Whether an object is named as the base of something larger, as in `Base::operator=(other)`.
fn is_part(object: Expr) -> bool {
    match object.kind {
        ExprKind::Convert(Conversion::ToBase(_), _) => true,
        ExprKind::Convert(Conversion::Identity, operand) | ExprKind::Dereference(operand) => {
            is_part(operand)
        }
        _ => false,
    }
}

fn is_this(object: Expr) -> bool {
    match object.kind {
        ExprKind::This => true,
        ExprKind::Convert(Conversion::Identity | Conversion::ToBase(_), operand)
        | ExprKind::Dereference(operand) => is_this(operand),
        _ => false,
    }
}
