//! What a lambda captures, and how its body reaches the closure's fields.

use crate::diagnostic::Diagnostic;
use crate::model::{
    Access, ClassId, Dependent, Expr, ExprKind, FieldId, FunctionId, Node, Qualifier, Qualifiers,
    Storage, Type, TypeKind, Variable, VariableId,
};
use crate::sema::context::Context;
use crate::sema::error::{Error, Result};
use crate::sema::initialize::Init;
use crate::sema::name::{Entity, Filter, ScopeId};
use crate::sema::{Sema, error};
use crate::source::{Span, known};
use crate::syntax;
use crate::syntax::ast;
use ast::CaptureMode;

impl<'a> Sema<'a> {
    pub(super) fn capture_explicitly(
        &mut self,
        class: ClassId,
        capture: ast::Capture<'a>,
        is_mutable: bool,
        scope: ScopeId,
    ) -> Result<()> {
        match capture {
            ast::Capture::This(CaptureMode::Reference, span) => {
                let this = self.this_pointer(span)?;
                self.add_capture(class, None, CaptureMode::Copy, this)
                    .map(drop)
            }
            ast::Capture::This(CaptureMode::Copy, span) => {
                let object = self.implicit_object(span)?;
                self.closure(class).this_type =
                    Some(object.ty.with(Qualifiers::new(!is_mutable, false)));
                self.add_capture(class, None, CaptureMode::Copy, object)
                    .map(drop)
            }
            ast::Capture::Variable(mode, name, ast::Initializer::None) => {
                let entities = match self.lookup_unqualified(name, Filter::All)?.entity() {
                    Some(Entity::Pack(pack)) => pack.elements,
                    Some(entity) => self.slice(&[entity]),
                    None => return Err(self.undeclared(Qualifier::None, name, "variable")),
                };
                entities.iter().try_for_each(|&entity| match entity {
                    Entity::Variable(variable)
                        if self.model[variable].storage == Storage::Automatic =>
                    {
                        self.capture_variable(class, variable, mode, name.span)
                            .map(drop)
                    }
                    Entity::Variable(_) => Ok(()),
                    Entity::Invalid => Err(Error::Reported),
                    _ => Err(error!(
                        name.span,
                        "'{}' is not a local variable, so it cannot be captured", name.symbol
                    )
                    .with_hint("for a member, capture 'this'")
                    .into()),
                })
            }
            ast::Capture::Variable(mode, name, initializer) => {
                let init = self.written_init(initializer)?;
                let variable = self.capture_from(class, mode, name, init)?;
                self.introduce(scope, name, Entity::Variable(variable))
            }
            ast::Capture::Pack(mode, name, initializer) => {
                // The turn that finds a pack empty must capture nothing.
                let inits = self.expand_pack(name.span, |sema| sema.written_init(initializer))?;
                let mut elements = Vec::new();
                for (init, is_open) in inits {
                    let variable = self.capture_from(class, mode, name, init)?;
                    self.model[variable].ty =
                        self.type_or_expansion((self.model[variable].ty, is_open));
                    elements.push(Entity::Variable(variable));
                }
                let pack = crate::sema::name::Pack {
                    kind: syntax::NameKind::Value,
                    elements: self.slice(&elements),
                };
                self.introduce(scope, name, Entity::Pack(self.arena.alloc(pack)))
            }
        }
    }

    fn capture_from(
        &mut self,
        class: ClassId,
        mode: CaptureMode,
        name: ast::Binding,
        init: Init<'a>,
    ) -> Result<VariableId> {
        let auto = self.model.dependent(Dependent::Auto);
        let pattern = if mode == CaptureMode::Reference {
            self.model.lvalue_reference_to(auto)
        } else {
            auto
        };
        let ty = self.deduce_placeholder(pattern, init, name.span)?;
        let value = self.initialize(ty, init, name.span)?;
        let variable = self.new_local(Some(name.symbol), ty, name.span);
        let field = self.add_field(class, Some(name.symbol), ty, name.span);
        self.closure(class)
            .captures
            .push((Some(variable), field, value));
        Ok(variable)
    }

    fn add_capture(
        &mut self,
        class: ClassId,
        variable: Option<VariableId>,
        mode: CaptureMode,
        source: Expr<'a>,
    ) -> Result<FieldId> {
        let is_reference =
            mode == CaptureMode::Reference || self.model.signature_of(source.ty).is_some();
        if self.is_variable_array(source.ty)
            && (!is_reference
                || self
                    .model
                    .element_of(source.ty)
                    .is_some_and(|row| self.is_variable_array(row)))
        {
            return error::unsupported(
                source.span,
                "capturing a variable-length array by copy, or one of several dimensions",
            );
        }
        let declared = match variable.map(|variable| self.model[variable].ty) {
            Some(ty) if self.model.expanded_type(ty).is_none() => self.model.without_reference(ty),
            _ => source.ty,
        };
        let ty = if is_reference {
            self.model.lvalue_reference_to(source.ty)
        } else {
            declared
        };
        self.require_object_type(ty, source.span)?;
        let value = self.copy_object(ty, source)?;
        let field = self.add_field(
            class,
            variable
                .and_then(|variable| self.model[variable].name)
                .or(Some(known::THIS_FIELD)),
            ty,
            source.span,
        );
        self.model[field].access = Access::Public;
        self.closure(class).captures.push((variable, field, value));
        Ok(field)
    }

    fn capture_variable(
        &mut self,
        class: ClassId,
        variable: VariableId,
        mode: CaptureMode,
        span: Span,
    ) -> Result<FieldId> {
        // The capture is initialised where the lambda stands, which may be outside a generic lambda's template.
        let (function, scope) = (self.closure(class).enclosing, self.classes[class].scope);
        self.within(
            Context {
                function,
                scope,
                is_unevaluated: false,
                is_discarded: false,
                ..self.context
            },
            |sema| {
                let source = sema.variable_value(variable, span)?;
                if let TypeKind::VariableArray(_, length) = sema.model.kind(source.ty)
                    && sema.capture_of(class, Some(length)).is_none()
                {
                    sema.capture_variable(class, length, CaptureMode::Copy, span)?;
                }
                let source = sema.materialize(source)?;
                sema.add_capture(class, Some(variable), mode, source)
            },
        )
    }

    pub(super) fn capture_of(
        &self,
        class: ClassId,
        variable: Option<VariableId>,
    ) -> Option<FieldId> {
        self.closures
            .by_class
            .get(&class)?
            .captures
            .iter()
            .find(|&&(captured, ..)| captured == variable)
            .map(|&(_, field, _)| field)
    }

    pub(in crate::sema::expression) fn is_captured_by_name(&self, variable: VariableId) -> bool {
        let class = self
            .context
            .function
            .and_then(|function| self.closure_of(function));
        class.is_some_and(|class| self.capture_of(class, Some(variable)).is_some())
    }

    /// A constant whose value alone is read needs no capture, and with one the closure could be no constant itself.
    /// The first `written` captures stand between the brackets, so they stay.
    pub(super) fn drop_captures_of_constants(
        &mut self,
        class: ClassId,
        operator: FunctionId,
        written: usize,
    ) {
        let implicit = self.closures.by_class[&class].captures[written..].iter();
        let mut unused: Vec<FieldId> = implicit
            .filter(|(variable, ..)| {
                variable.is_some_and(|variable| self.model[variable].value.is_some())
            })
            .map(|&(_, field, _)| field)
            .collect();
        let body = self.model[operator]
            .body
            .filter(|body| body.coroutine.is_none());
        let Some(body) = body.filter(|_| !unused.is_empty() && !self.is_generic()) else {
            return;
        };
        for node in body.nodes() {
            self.model.walk(node, &mut |node| {
                if let Node::Expression(value) = node
                    && let ExprKind::Field(_, used) = value.kind
                {
                    unused.retain(|&field| field != used);
                }
            });
        }
        self.closure(class)
            .captures
            .retain(|(_, field, _)| !unused.contains(field));
        self.model[class]
            .fields
            .retain(|field| !unused.contains(field));
        for (index, field) in self.model[class].fields.clone().into_iter().enumerate() {
            self.model[field].index = index as u32;
        }
    }

    /// The value of a closure's field, if it captures a constant.
    pub(in crate::sema::expression) fn captured_constant(
        &self,
        field: FieldId,
        span: Span,
    ) -> Option<Expr<'a>> {
        self.constant_value(self.variable_captured_by(field)?, span)
    }

    /// The same part of a `constexpr` local that a closure has captured. Reading that needs no capture, so it must work
    /// when the local is gone.
    pub(in crate::sema::expression) fn without_closure(
        &mut self,
        part: Expr<'a>,
    ) -> Option<Expr<'a>> {
        if self.closures.by_class.is_empty() || part.is_glvalue() && !part.ty.is_const() {
            return None;
        }
        let kind = match part.kind {
            ExprKind::Field(object, field) => match self.variable_captured_by(field) {
                Some(variable) => {
                    let Variable {
                        flags, value, ty, ..
                    } = self.model[variable];
                    let value =
                        value.filter(|_| flags.is_constexpr && !self.model.is_reference(ty))?;
                    let copy = self
                        .new_constant(value.clone(), self.prvalue(ExprKind::Zero, ty, part.span));
                    return Some(self.lvalue(ExprKind::Variable(copy), part.ty, part.span));
                }
                None => ExprKind::Field(self.without_closure(object)?, field),
            },
            ExprKind::Dereference(pointer) => ExprKind::Dereference(self.without_closure(pointer)?),
            ExprKind::PointerAdd(pointer, index) => {
                ExprKind::PointerAdd(self.without_closure(pointer)?, index)
            }
            ExprKind::AddressOf(array) => ExprKind::AddressOf(self.without_closure(array)?),
            _ => return None,
        };
        Some(self.node(kind, part.ty, part.category, part.span))
    }

    pub(in crate::sema) fn variable_captured_by(&self, field: FieldId) -> Option<VariableId> {
        let closure = self.closures.by_class.get(&self.model[field].class)?;
        closure
            .captures
            .iter()
            .find(|&&(_, own, _)| own == field)?
            .0
    }

    /// The closure, if the function is a lambda's body.
    pub(in crate::sema::expression) fn closure_of(&self, function: FunctionId) -> Option<ClassId> {
        self.model[function].class().filter(|class| {
            !self.model[function].flags.is_implicit && self.closures.contains(*class)
        })
    }

    fn closure_field(
        &mut self,
        function: FunctionId,
        field: FieldId,
        span: Span,
    ) -> Result<Expr<'a>> {
        let class = self.model[field].class;
        let closure = match self.functions[function].object {
            Some(parameter) => {
                let object = self.lvalue(
                    ExprKind::Variable(parameter),
                    self.model.without_reference(self.model[parameter].ty),
                    span,
                );
                if self.is_type_dependent(object) {
                    return Ok(self.unknown_value(span));
                }
                self.convert_to_base(object, class)?
            }
            None => {
                let ty = self.model[class]
                    .ty
                    .with(self.model[function].signature.qualifiers);
                let pointer = self.model.pointer_to(ty);
                self.lvalue(
                    ExprKind::Dereference(self.prvalue(ExprKind::This, pointer, span)),
                    ty,
                    span,
                )
            }
        };
        Ok(self.field(closure, field, span))
    }

    /// A local of an enclosing function, as `function` sees it.
    pub(in crate::sema::expression) fn captured_variable(
        &mut self,
        variable: VariableId,
        function: FunctionId,
        span: Span,
    ) -> Result<Expr<'a>> {
        let class = self.closure_of(function);
        let default = class.and_then(|class| self.open_default_capture(class));
        let Variable {
            name,
            flags,
            initializer,
            span: declared_at,
            ..
        } = self.model[variable];
        let field = match (
            class.and_then(|class| self.capture_of(class, Some(variable))),
            class.zip(default),
        ) {
            (Some(field), _) => field,
            (None, None) if flags.is_value_dependent => return Ok(self.unknown_value(span)),
            // Reading a constant captures nothing, but under a default capture its address may be wanted.
            (None, capturer)
                if capturer.is_none()
                    && let Some(constant) = self.constant_value(variable, span) =>
            {
                return Ok(constant);
            }
            (None, Some((class, mode))) => self.capture_variable(class, variable, mode, span)?,
            (None, None) if let Some(value) = initializer.filter(|_| flags.is_constexpr) => {
                return Ok(value);
            }
            (None, None) => {
                let name = name.unwrap_or_default();
                let refusal = match class {
                    Some(_) => error!(span, "the lambda does not capture '{name}'")
                        .with_hint(format!("add '{name}' or '&{name}' between its brackets")),
                    None => error!(
                        span,
                        "a local class cannot use '{name}', a local of the function around it"
                    ),
                };
                return Err(refusal.with_note(declared_at, "it is declared here").into());
            }
        };
        self.closure_field(function, field, span)
    }

    /// `this`, as `function` sees it.
    pub(in crate::sema::expression) fn captured_this(
        &mut self,
        function: Option<FunctionId>,
        ty: Type,
        span: Span,
    ) -> Result<Expr<'a>> {
        let Some((function, class)) =
            function.and_then(|function| Some((function, self.closure_of(function)?)))
        else {
            let pointer = self.model.pointer_to(ty);
            return Ok(self.prvalue(ExprKind::This, pointer, span));
        };
        let field = self.this_field(class, ty, span)?;
        let field = self.closure_field(function, field, span)?;
        if self.model.class_of(field.ty).is_some() {
            self.address_of(field, span)
        } else {
            Ok(self.load(field))
        }
    }

    fn this_field(&mut self, class: ClassId, ty: Type, span: Span) -> Result<FieldId> {
        if let Some(field) = self.capture_of(class, None) {
            return Ok(field);
        }
        let (enclosing, Some(mode)) = (
            self.closures.by_class[&class].enclosing,
            self.open_default_capture(class),
        ) else {
            return Err(error!(span, "the lambda does not capture 'this'")
                .with_hint("add 'this' between its brackets")
                .into());
        };
        if mode == CaptureMode::Copy && self.options.has_reached(2020) {
            let message =
                "'[=]' captures 'this' here, and not a copy of the object, which C++20 deprecates";
            let hint = "write '[=, this]', or '[=, *this]' to copy the object";
            self.emit(Diagnostic::warning(span, "deprecated", message).with_hint(hint));
        }
        let this = self.captured_this(enclosing, ty, span)?;
        self.add_capture(class, None, CaptureMode::Copy, this)
    }
}
