//! Lambdas: a closure class with a call operator, and one field for each capture.

use ast::CaptureMode;
use rustc_hash::FxHashMap;

use crate::model::{
    Access, ClassId, ClassKey, ClosureContext, Dependent, Expr, ExprKind, FieldId, FunctionId,
    FunctionName, Initializer, Node, Parent, Qualifier, Qualifiers, Signature, Storage, Subobject,
    TemplateArgument, Type, TypeKind, Variable, VariableId,
};
use crate::sema::constraint::Constraints;
use crate::sema::context::Context;
use crate::sema::declaration::{ClassState, FunctionSyntax, Source};
use crate::sema::error::{Error, Result};
use crate::sema::initialize::Init;
use crate::sema::name::{Declared, Entity, Filter, ScopeId, ScopeKind};
use crate::sema::numbering::Series;
use crate::sema::template::{Expansion, FunctionTemplate, TemplateKind};
use crate::sema::{Sema, error, types};
use crate::source::{Span, known};
use crate::syntax;
use crate::syntax::ast;

#[derive(Default)]
pub(in crate::sema) struct Closures<'a> {
    by_class: FxHashMap<ClassId, Closure<'a>>,
    /// The closure of each const call operator that has a trailing return type.
    by_suffix: FxHashMap<*const ast::FunctionSuffix<'a>, ClassId>,
    /// A lambda outside functions is one closure, however often its default argument is used.
    outside_functions: FxHashMap<(*const ast::Lambda<'a>, ScopeId), Expr<'a>>,
}

impl Closures<'_> {
    pub fn count(&self) -> usize {
        self.by_class.len()
    }
    pub fn contains(&self, class: ClassId) -> bool {
        self.by_class.contains_key(&class)
    }

    /// The type of `*this` in a lambda's body, which is not its closure.
    pub fn this_type(&self, class: ClassId) -> Option<Type> {
        self.by_class[&class].this_type
    }
}

struct Closure<'a> {
    this_type: Option<Type>,
    /// For a generic lambda in a pack expansion, the turn that made it.
    turn: Option<Expansion>,
    /// The function that the lambda is written in.
    enclosing: Option<FunctionId>,
    default_capture: Option<CaptureMode>,
    /// Each variable, or `None` for `this`, with its field and what initialises that.
    captures: Vec<(Option<VariableId>, FieldId, Expr<'a>)>,
}

impl<'a> Sema<'a> {
    pub(super) fn lambda(&mut self, syntax: &'a ast::Lambda<'a>, span: Span) -> Result<Expr<'a>> {
        if self.context.is_unevaluated && self.options.is_before(2020) && self.context.checks_access
        {
            bail!(
                span,
                "a lambda can stand in an unevaluated operand only with -std=c++20"
            );
        } else if self.context.function.is_some() || self.expansion.is_some() {
            return self.make_closure(syntax, span);
        }
        let key = (std::ptr::from_ref(syntax), self.context.scope);
        if let Some(&closure) = self.closures.outside_functions.get(&key) {
            return Ok(closure);
        }
        let closure = self.make_closure(syntax, span)?;
        self.closures.outside_functions.insert(key, closure);
        Ok(closure)
    }

    /// How many closures came before this one in its function, class or initialiser.
    fn closure_discriminator(&mut self, class: ClassId) -> u32 {
        match self.model[class].closure_context {
            _ if self.is_generic() => 0,
            Some(context) => self.numbering.next(Series::Closures(context)),
            None => self
                .numbering
                .next(Series::Namesakes(self.model[class].parent, known::CALL)),
        }
    }

    fn make_closure(&mut self, syntax: &'a ast::Lambda<'a>, span: Span) -> Result<Expr<'a>> {
        let scope = self.new_scope(ScopeKind::Block, self.context.scope);
        let class = self.create_class(None, ClassKey::Class, scope, span);
        self.model[class].closure_context = self
            .context
            .closure_context
            .filter(|_| self.context.function.is_none());
        self.model[class].discriminator = self.closure_discriminator(class);
        self.classes[class].state = ClassState::BeingDefined;
        let Context {
            function: enclosing,
            this_type,
            ..
        } = self.context;
        self.closures.by_class.insert(
            class,
            Closure {
                this_type,
                turn: None,
                enclosing,
                default_capture: syntax.default_capture,
                captures: Vec::new(),
            },
        );

        let context = Context {
            access: Access::Public,
            is_unevaluated: false,
            allows_variable_arrays: false,
            ..self.context
        };
        let is_const =
            !syntax.specifiers.is_mutable && !self.parser.has_object_parameter(syntax.suffix);
        self.check_lambda_head(syntax, span)?;
        let operator = self.within(context, |sema| {
            for &capture in syntax.captures {
                sema.capture_explicitly(class, capture, !is_const, scope)?;
            }
            let written = sema.closure(class).captures.len();
            let operator = sema.in_scope(scope, |sema| {
                sema.declare_call_operator(class, syntax, span)
            })?;
            if let Some(operator) = operator {
                sema.drop_captures_of_constants(class, operator, written);
            }
            Ok::<_, Error>(operator)
        })?;
        if let Some(name) = self.capture_named_like_parameter(syntax) {
            bail!(
                name.span,
                "'{}' is both captured and a parameter",
                name.symbol
            );
        }
        let is_stateless = syntax.captures.is_empty() && syntax.default_capture.is_none();
        if !is_stateless || self.options.is_before(2020) {
            self.note_member_name(class, FunctionName::Constructor, true);
        }
        self.finish_class(class);
        self.classes[class].is_aggregate = false;
        if self.is_generic() {
            return Ok(self.dependent_value(self.model[class].ty, span));
        }
        let captures = self.closure(class).captures.clone();
        if let Some(operator) = operator
            .filter(|&operator| is_stateless && !self.model[operator].flags.has_explicit_object)
        {
            self.declare_pointer_conversion(class, operator);
        }
        let parts = captures.iter().map(|&(_, field, value)| Initializer {
            target: Subobject::Field(self.slice(&[field])),
            value,
        });
        Ok(self.prvalue(
            ExprKind::Aggregate(self.arena.alloc_slice_fill_iter(parts)),
            self.model[class].ty,
            span,
        ))
    }

    fn check_lambda_head(&mut self, syntax: &'a ast::Lambda<'a>, span: Span) -> Result<()> {
        let ast::Specifiers {
            is_static,
            is_mutable,
            ..
        } = *syntax.specifiers;
        let has_default = syntax.default_capture.is_some();
        if is_static && (has_default || !syntax.captures.is_empty()) {
            bail!(span, "a static lambda cannot capture anything");
        } else if (is_static || is_mutable) && self.parser.has_object_parameter(syntax.suffix) {
            bail!(
                span,
                "a lambda with a 'this' parameter cannot be static or mutable"
            );
        } else if has_default
            && self.context.function.is_none()
            && matches!(
                self.context.closure_context,
                Some(ClosureContext::Variable(_))
            )
        {
            bail!(
                span,
                "a lambda outside any function has nothing to capture, so its brackets must be empty"
            );
        }
        Ok(())
    }

    fn capture_named_like_parameter(&self, syntax: &ast::Lambda<'a>) -> Option<ast::Binding> {
        let parameters = syntax.suffix.parameters.parsed.get()?.list;
        let names = parameters
            .iter()
            .filter_map(|parameter| parameter.declarator.name);
        let names: Vec<_> = names.map(|name| self.binding_of(name).symbol).collect();
        syntax.captures.iter().find_map(|capture| match *capture {
            ast::Capture::Variable(_, name, _) if names.contains(&name.symbol) => Some(name),
            _ => None,
        })
    }

    fn closure(&mut self, class: ClassId) -> &mut Closure<'a> {
        self.closures
            .by_class
            .get_mut(&class)
            .expect("the class is a closure")
    }

    /// Checks the body at once, unless the lambda is generic: then the operator is a template, and there is none yet.
    fn declare_call_operator(
        &mut self,
        class: ClassId,
        lambda: &'a ast::Lambda<'a>,
        span: Span,
    ) -> Result<Option<FunctionId>> {
        let (syntax, suffix) = self.call_operator_syntax(lambda, span);
        if suffix.qualifiers.is_const && suffix.trailing_return.is_some() {
            self.closures.by_suffix.insert(suffix, class);
        }
        let (scope, members) = (self.context.scope, self.classes[class].scope);
        if lambda
            .template_parameters
            .last()
            .is_some_and(|last| last.parsed.get().is_none())
        {
            self.declare_template_parameters(lambda.template_parameters)?;
        }
        let head = self.written_head(scope, lambda.template_parameters, lambda.head_constraint);
        let head = self.with_invented_parameters(head, Some(suffix))?;
        if head.parameters.is_empty() {
            let auto = self.resolve_specifiers(syntax.specifiers)?;
            let signature = self.resolve_signature(auto, suffix, span)?;
            self.model[class].closure_signature = Some(self.model.function_type(signature));
            let operator = self.function_from_syntax(
                &syntax,
                self.arena.alloc(signature),
                Parent::Class(class),
                scope,
            );
            self.apply_specifiers(operator, syntax.specifiers, syntax.declarator);
            self.add_default_arguments(operator, suffix, scope)?;
            self.bind(members, known::CALL, Entity::Function(operator), 0);
            let is_valid = self.define_from(
                operator,
                Source::Written {
                    suffix,
                    body: lambda.body,
                    scope,
                },
            );
            return if is_valid {
                Ok(Some(operator))
            } else {
                Err(Error::Reported)
            };
        }
        let kind = TemplateKind::Function(FunctionTemplate {
            definition: Some((head, syntax)),
            ..FunctionTemplate::new(syntax, Access::Public)
        });
        let template = self.new_template(
            ast::Binding {
                symbol: known::CALL,
                position: 0,
                span,
            },
            Parent::Class(class),
            head,
            kind,
        );
        self.bind(members, known::CALL, Entity::Template(template), 0);
        // Its instantiations come later, so its captures and its packs are found by checking it as it is written.
        if lambda.default_capture.is_some()
            || self.expansion.is_some()
            || !self.defers_definition(span)
        {
            let generic = self.bind_placeholders(head);
            let operator = self.generic_function(template, syntax, generic)?;
            self.check_constraints(Constraints::of_head(head), generic)?;
            if !self.define_from(
                operator,
                Source::Written {
                    suffix,
                    body: lambda.body,
                    scope: generic,
                },
            ) {
                return Err(Error::Reported);
            }
            self.closure(class).turn = self.expansion;
        }
        let pattern = *self.function_pattern(template, span)?;
        self.model[class].closure_signature = Some(self.model.function_type(pattern));
        Ok(None)
    }

    /// For the closure of a generic lambda in a pack expansion, the turn that made it.
    pub(in crate::sema) fn turn_of_closure(&self, class: Parent) -> Option<Expansion> {
        let Parent::Class(class) = class else {
            return None;
        };
        self.closures.by_class.get(&class)?.turn
    }

    /// How the closure captures what its lambda does not list, while it can still gain fields.
    fn open_default_capture(&self, class: ClassId) -> Option<CaptureMode> {
        self.closures.by_class[&class]
            .default_capture
            .filter(|_| self.classes[class].state == ClassState::BeingDefined)
    }

    fn would_copy(&self, class: ClassId, variable: VariableId) -> bool {
        match self.capture_of(class, Some(variable)) {
            Some(field) => !self.model.is_reference(self.model[field].ty),
            None => self.closures.by_class[&class].default_capture == Some(CaptureMode::Copy),
        }
    }

    /// Resolves a trailing return type. A lambda's sees the locals around it as its body does.
    pub(in crate::sema) fn in_result_of<T>(
        &mut self,
        suffix: &'a ast::FunctionSuffix<'a>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let class = self.closures.by_suffix.get(&std::ptr::from_ref(suffix));
        let first_own = self.model.variables.next_id();
        let context = Context {
            lambda_result: class.map(|&class| (class, first_own)),
            ..self.context
        };
        self.within(context, work)
    }

    /// Whether a local is named in the return type of a const lambda that would copy it.
    pub(super) fn is_const_in_result(&self, variable: VariableId) -> bool {
        self.context
            .lambda_result
            .is_some_and(|(class, first_own)| {
                variable < first_own && self.would_copy(class, variable)
            })
    }

    /// What naming an outer local adds to its type, were it captured: [expr.prim.id.unqual].
    pub(super) fn qualifiers_of_capture(
        &self,
        variable: VariableId,
        function: FunctionId,
    ) -> Qualifiers {
        let Some(class) = self.closure_of(function) else {
            return Qualifiers::NONE;
        };
        match self.closures.by_class[&class].enclosing {
            _ if self.would_copy(class, variable) => match self.functions[function].object {
                Some(object) => self
                    .model
                    .without_reference(self.model[object].ty)
                    .qualifiers(),
                None => self.model[function].signature.qualifiers,
            },
            Some(outer) if self.model[variable].parent != Parent::Function(outer) => {
                self.qualifiers_of_capture(variable, outer)
            }
            _ => Qualifiers::NONE,
        }
    }

    /// `constexpr auto operator()(parameters) const { body }`
    fn call_operator_syntax(
        &self,
        lambda: &'a ast::Lambda<'a>,
        span: Span,
    ) -> (FunctionSyntax<'a>, &'a ast::FunctionSuffix<'a>) {
        let ast::Specifiers {
            is_mutable,
            is_static,
            is_consteval,
            ..
        } = *lambda.specifiers;
        let qualifiers = ast::CvQualifiers {
            is_const: !is_mutable && !is_static && !self.parser.has_object_parameter(lambda.suffix),
            is_volatile: false,
        };
        let suffix = &*self.arena.alloc(ast::FunctionSuffix {
            qualifiers,
            ..*lambda.suffix
        });
        let specifiers = self.arena.alloc(ast::Specifiers {
            ty: Some(ast::TypeSpecifier::Auto),
            is_constexpr: true,
            is_static,
            is_consteval,
            span,
            ..Default::default()
        });
        let declarator = self.arena.alloc(ast::InitDeclarator {
            declarator: ast::Declarator {
                name: None,
                operators: self.slice(&[ast::DeclaratorOperator::Function(suffix)]),
                is_pack: false,
                span,
            },
            bindings: &[],
            is_override: false,
            is_final: false,
            attributes: &[],
            constraint: lambda.trailing_constraint,
            bit_width: None,
            initializer: ast::Initializer::Body(lambda.body),
        });
        (
            FunctionSyntax {
                name: FunctionName::Operator(known::CALL),
                specifiers,
                declarator,
                span,
            },
            suffix,
        )
    }

    /// The type of the `auto` in a function's parameter.
    pub(in crate::sema) fn invented_parameter(
        &mut self,
        syntax: &ast::Parameter<'a>,
        index: usize,
    ) -> Result<Type> {
        let name = ast::Binding {
            symbol: syntax::invented_name(index),
            position: 0,
            span: syntax.span,
        };
        let Some(entity) = self.lookup_unqualified(name, Filter::All)?.entity() else {
            bail!(
                syntax.span,
                "only a parameter of a function or lambda itself can be 'auto'"
            );
        };
        match self.pick_from_pack(entity, name)? {
            Entity::Argument(&TemplateArgument::Type(ty)) => Ok(self
                .model
                .qualify(ty, types::qualifiers_of(syntax.specifiers.qualifiers))),
            _ => Err(Error::Reported),
        }
    }

    /// A generic lambda without captures gains its conversion to a function pointer when one is asked for.
    pub(in crate::sema) fn offer_generic_lambda_as(
        &mut self,
        class: ClassId,
        target: Type,
        span: Span,
    ) -> Option<()> {
        let wanted = self.model.signature_of(self.model.pointee_of(target)?)?;
        self.closures
            .by_class
            .get(&class)
            .filter(|closure| closure.captures.is_empty())?;
        let Entity::Template(template) = self
            .lookup_member(class, known::CALL, span)
            .ok()?
            .entity()?
        else {
            return None;
        };
        let signature = Signature {
            qualifiers: self.function_pattern(template, span).ok()?.qualifiers,
            ..*wanted
        };
        let operator = self.deduce_for_signature(template, &[], Some(&signature), span)?;
        self.use_function(operator, span).ok()?;
        let is_its_invoker = |declared: &Declared| {
            matches!(declared.entity, Entity::Function(invoker)
                if matches!(self.functions[invoker].source, Some(Source::Invoker(called)) if called == operator))
        };
        let invokers = self
            .scope(self.classes[class].scope)
            .declarations(known::INVOKER);
        if !invokers.iter().any(is_its_invoker) {
            self.declare_pointer_conversion(class, operator);
        }
        Some(())
    }

    fn declare_pointer_conversion(&mut self, class: ClassId, operator: FunctionId) {
        let signature = Signature {
            qualifiers: Qualifiers::NONE,
            ..*self.model[operator].signature
        };
        let invoker = self.declare_closure_member(
            class,
            FunctionName::Identifier(known::INVOKER),
            signature,
            Source::Invoker(operator),
        );
        self.model[invoker].flags.has_this = false;
        let function_type = self.model.function_type(signature);
        let signature = Signature {
            qualifiers: Qualifiers::CONST,
            is_noexcept: true,
            ..Signature::new(self.model.pointer_to(function_type), &[])
        };
        self.declare_closure_member(
            class,
            FunctionName::Conversion,
            signature,
            Source::PointerTo(invoker),
        );
        self.note_member_name(class, FunctionName::Conversion, true);
    }

    fn declare_closure_member(
        &mut self,
        class: ClassId,
        name: FunctionName,
        signature: Signature<'a>,
        source: Source<'a>,
    ) -> FunctionId {
        let function = self.declare_implicit(class, name, signature);
        (
            self.functions[function].source,
            self.functions[function].is_unsettled,
        ) = (Some(source), false);
        (
            self.model[function].flags.is_defaulted,
            self.model[function].flags.is_constexpr,
        ) = (false, true);
        function
    }

    fn capture_explicitly(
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

    fn capture_of(&self, class: ClassId, variable: Option<VariableId>) -> Option<FieldId> {
        self.closures
            .by_class
            .get(&class)?
            .captures
            .iter()
            .find(|&&(captured, ..)| captured == variable)
            .map(|&(_, field, _)| field)
    }

    pub(super) fn is_captured_by_name(&self, variable: VariableId) -> bool {
        let class = self
            .context
            .function
            .and_then(|function| self.closure_of(function));
        class.is_some_and(|class| self.capture_of(class, Some(variable)).is_some())
    }

    /// A constant whose value alone is read needs no capture, and with one the closure could be no constant itself.
    /// The first `written` captures stand between the brackets, so they stay.
    fn drop_captures_of_constants(&mut self, class: ClassId, operator: FunctionId, written: usize) {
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
    pub(super) fn captured_constant(&self, field: FieldId, span: Span) -> Option<Expr<'a>> {
        self.constant_value(self.variable_captured_by(field)?, span)
    }

    /// The same part of a `constexpr` local that a closure has captured. Reading that needs no capture, so it must work
    /// when the local is gone.
    pub(super) fn without_closure(&mut self, part: Expr<'a>) -> Option<Expr<'a>> {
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
    pub(super) fn closure_of(&self, function: FunctionId) -> Option<ClassId> {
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
    pub(super) fn captured_variable(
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
    pub(super) fn captured_this(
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
        let (enclosing, Some(_)) = (
            self.closures.by_class[&class].enclosing,
            self.open_default_capture(class),
        ) else {
            return Err(error!(span, "the lambda does not capture 'this'")
                .with_hint("add 'this' between its brackets")
                .into());
        };
        let this = self.captured_this(enclosing, ty, span)?;
        self.add_capture(class, None, CaptureMode::Copy, this)
    }
}
