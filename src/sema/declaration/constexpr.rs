//! What a `constexpr` function may be and hold: [dcl.constexpr]. Each standard allows more than the one before.
//!
//! An instantiation that breaks these rules is merely not constant, so they apply only to what is written out.

use crate::model::{
    Body, Call, Callee, ClassId, ClassKey, Constant, Expr, ExprKind, FieldId, Function, FunctionId,
    FunctionName, Node, Parent, Statement, StatementKind, Storage, Subobject, Type, TypeKind,
    Variable, VariableId,
};
use crate::sema::error::Result;
use crate::sema::name::Entity;
use crate::sema::{Sema, constant, declaration};
use crate::source::Span;

impl<'a> Sema<'a> {
    /// Whether each scalar in a constant has a value: [expr.const]. The library's classes may keep spare room.
    pub(super) fn is_wholly_set(&self, value: &Constant<'a>, ty: Type) -> bool {
        if let TypeKind::Array(element, length) = self.model.kind(ty) {
            let Constant::Array { elements, filler } = value else {
                return length == Some(0) || self.is_wholly_set(value, element);
            };
            let filler = (length != Some(elements.len() as u64)).then_some(&**filler);
            let mut parts = elements.iter().chain(filler);
            return parts.all(|part| self.is_wholly_set(part, element));
        }
        let Some(class) = self.model.class_of(ty).map(|class| &self.model[class]) else {
            return !matches!(value, Constant::Indeterminate);
        };
        let (bases, fields) = match value {
            _ if self.is_on_demand(class.span) || class.key == ClassKey::Union => return true,
            Constant::Class { bases, fields } => (&bases[..], &fields[..]),
            _ => Default::default(),
        };
        let has_bases = class.bases.iter().enumerate().all(|(index, base)| {
            self.is_wholly_set(bases.get(index).unwrap_or(value), self.model[base.class].ty)
        });
        has_bases
            && class.fields.iter().enumerate().all(|(index, &field)| {
                let field = &self.model[field];
                let is_padding = field.name.is_none() && field.bit_width.is_some();
                is_padding || self.is_wholly_set(fields.get(index).unwrap_or(value), field.ty)
            })
    }

    /// Whether objects of this type can live in a constant expression: [basic.types].
    pub(in crate::sema) fn is_literal_type(&mut self, ty: Type) -> bool {
        let element = self.model.innermost_element(ty);
        let Some(class) = self.model.class_of(element) else {
            return self.model.signature_of(element).is_none();
        };
        if !self.try_complete(element, self.model[class].span) {
            return true;
        }
        let destroys_constantly = self
            .model
            .destructor_of(element)
            .is_none_or(|destructor| self.is_constexpr_destructor(destructor));
        let fields: Vec<_> = self.model[class]
            .fields
            .iter()
            .map(|&field| self.model[field].ty)
            .collect();
        let bases: Vec<_> = self.model[class]
            .bases
            .iter()
            .map(|base| self.model[base.class].ty)
            .collect();
        let key = self.model[class].key;
        let mut is_literal_part = |&part: &Type| !part.is_volatile() && self.is_literal_type(part);
        let has_literal_parts = match key {
            ClassKey::Union => true,
            _ => fields.iter().chain(&bases).all(&mut is_literal_part),
        };
        destroys_constantly && has_literal_parts && self.can_be_built_constantly(class)
    }

    fn is_constexpr_destructor(&self, destructor: FunctionId) -> bool {
        let flags = self.model[destructor].flags;
        !self.options.is_before(2020)
            && (flags.is_constexpr || flags.is_defaulted && flags.is_inline)
    }

    fn can_be_built_constantly(&mut self, class: ClassId) -> bool {
        use declaration::Special::{CopyConstructor, MoveConstructor};
        if self.classes[class].is_aggregate || self.model[class].closure_signature.is_some() {
            return true;
        }
        self.classes[class].virtual_bases.is_empty()
            && self
                .constructors(class)
                .iter()
                .any(|declared| match declared.entity {
                    Entity::Function(function) => {
                        let flags = self.model[function].flags;
                        (flags.is_constexpr || flags.is_defaulted)
                            && !matches!(
                                self.special_kind(function),
                                Some(CopyConstructor | MoveConstructor)
                            )
                    }
                    Entity::Template(template) => {
                        self.function_template(template)
                            .syntax
                            .specifiers
                            .is_constexpr
                    }
                    _ => false,
                })
    }

    pub(in crate::sema) fn require_literal_type(
        &mut self,
        ty: Type,
        span: Span,
        role: &str,
    ) -> Result<()> {
        if self.is_literal_type(ty) {
            return Ok(());
        }
        let reason = match self.model.destructor_of(ty) {
            Some(_) => "its destructor is not trivial",
            None => "it is not a literal type",
        };
        bail!(
            span,
            "a '{}' cannot be {role}, since {reason}",
            self.show(ty.unqualified())
        )
    }

    /// Checks the definition of a function that is declared `constexpr`.
    pub(in crate::sema) fn check_constexpr_function(
        &mut self,
        function: FunctionId,
        body: &Body<'a>,
    ) -> Result<()> {
        let Function {
            name,
            parent,
            signature,
            flags,
            span,
            ..
        } = self.model[function];
        if !self.options.is_before(2023) || self.turns_constexpr_implicitly(function) {
            return Ok(());
        } else if name == FunctionName::Destructor {
            return self.require_standard(2020, span, "a constexpr destructor");
        } else if flags.is_virtual && self.options.is_before(2020) {
            bail!(
                span,
                "a virtual function can be constexpr only with -std=c++20"
            );
        }
        for &ty in signature.parameters.iter().chain([&signature.result]) {
            self.require_literal_type(
                ty,
                span,
                "a parameter or the result of a constexpr function",
            )?;
        }
        self.check_constexpr_statements(body)?;
        if self.model.is_dependent_scope(parent) || self.model[function].instance.is_some() {
            return Ok(());
        } else if let (FunctionName::Constructor, Parent::Class(class)) = (name, parent) {
            self.check_constexpr_constructor(class, body, span)?;
        }
        let values = body
            .initializers
            .iter()
            .map(|initializer| initializer.value);
        match values
            .filter_map(|value| self.obstacle(value))
            .next()
            .or_else(|| self.obstacle_in(body.statements))
        {
            Some((place, what)) => bail!(
                place,
                "this constexpr function is never constant, since it always {what}"
            ),
            None => Ok(()),
        }
    }

    fn turns_constexpr_implicitly(&self, function: FunctionId) -> bool {
        let Function { flags, .. } = self.model[function];
        let is_lambda = self.model[function]
            .class()
            .is_some_and(|class| self.closures.contains(class));
        flags.is_implicit || flags.is_defaulted || is_lambda
    }

    fn check_constexpr_statements(&mut self, body: &Body<'a>) -> Result<()> {
        let mut statements = Vec::new();
        for statement in body.statements {
            self.model.walk(Node::Statement(statement), &mut |node| {
                if let Node::Statement(statement) = node {
                    statements.push(*statement);
                }
            });
        }
        statements
            .into_iter()
            .try_for_each(|Statement { kind, span }| match kind {
                StatementKind::Goto(_) => bail!(
                    span,
                    "a constexpr function can use 'goto' only with -std=c++23"
                ),
                StatementKind::Declare(variable) => self.check_constexpr_local(variable),
                _ => Ok(()),
            })
    }

    fn check_constexpr_local(&mut self, variable: VariableId) -> Result<()> {
        let Variable {
            ty,
            storage,
            initializer,
            span,
            ..
        } = self.model[variable];
        let is_unset =
            initializer.is_some_and(|value| matches!(value.kind, ExprKind::Uninitialized));
        let is_empty = self
            .model
            .class_of(ty)
            .is_some_and(|class| self.abi.is_empty(&self.model, class));
        if storage != Storage::Automatic {
            bail!(
                span,
                "a constexpr function can have a static or thread_local variable only with -std=c++23"
            );
        } else if is_unset && !is_empty && self.options.is_before(2020) {
            bail!(
                span,
                "a constexpr function can leave a variable uninitialised only with -std=c++20"
            );
        }
        self.require_literal_type(ty, span, "a variable of a constexpr function")
    }

    fn check_constexpr_constructor(
        &mut self,
        class: ClassId,
        body: &Body<'a>,
        span: Span,
    ) -> Result<()> {
        if !self.classes[class].virtual_bases.is_empty() {
            bail!(
                span,
                "a class with a virtual base cannot have a constexpr constructor"
            );
        }
        let is_set = |field: FieldId| {
            body.initializers
                .iter()
                .any(|initializer| match initializer.target {
                    Subobject::Field(path) => path[0] == field,
                    target => matches!(target, Subobject::Whole),
                })
        };
        let is_empty = |field: FieldId| {
            let class = self
                .model
                .class_of(self.model.innermost_element(self.model[field].ty));
            class.is_some_and(|class| self.abi.is_empty(&self.model, class))
                || self.abi.size_of(&self.model, self.model[field].ty) == 0
        };
        let is_done = self.model[class].key == ClassKey::Union && !body.initializers.is_empty()
            || !self.options.is_before(2020);
        match self
            .value_fields(class)
            .into_iter()
            .find(|&field| !is_done && !is_set(field) && !is_empty(field))
        {
            Some(field) => {
                let name = self.model[field].name.unwrap_or_default();
                bail!(
                    span,
                    "a constexpr constructor can leave '{name}' uninitialised only with -std=c++20"
                )
            }
            None => Ok(()),
        }
    }

    /// What keeps statements from ever being constant, among those that run before the first branch.
    fn obstacle_in(&self, statements: &[Statement<'a>]) -> Option<(Span, String)> {
        for statement in statements {
            let obstacle = match statement.kind {
                StatementKind::Expression(value) => self.obstacle(value),
                StatementKind::Declare(variable) => self.model[variable]
                    .initializer
                    .and_then(|value| self.obstacle(value)),
                StatementKind::Return(Some(value)) | StatementKind::If(value, ..) => {
                    return self.obstacle(value);
                }
                StatementKind::Block(block) => return self.obstacle_in(block.statements),
                _ => return None,
            };
            if obstacle.is_some() {
                return obstacle;
            }
        }
        None
    }

    /// What keeps an expression from ever being constant, whichever way its conditions go.
    fn obstacle(&self, value: Expr<'a>) -> Option<(Span, String)> {
        match value.kind {
            ExprKind::Call(&Call {
                callee: Callee::Direct(function, _),
                ..
            })
            | ExprKind::Construct {
                constructor: function,
                ..
            } if !constant::may_be_called(&self.model, function) => Some((
                value.span,
                format!("calls '{}'", self.model.function_name(function)),
            )),
            ExprKind::Throw(_) => Some((value.span, "throws".into())),
            ExprKind::Load(object) if object.ty.is_volatile() => {
                Some((value.span, "reads a volatile object".into()))
            }
            ExprKind::Conditional(first, ..)
            | ExprKind::LogicalAnd(first, _)
            | ExprKind::LogicalOr(first, _) => self.obstacle(first),
            ExprKind::Statements(..) => None,
            _ => {
                let mut found = None;
                self.model
                    .for_each_child(Node::Expression(value), &mut |child| {
                        if let (None, Node::Expression(child)) = (&found, child) {
                            found = self.obstacle(child);
                        }
                    });
                found
            }
        }
    }
}
