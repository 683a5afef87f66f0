//! Lambdas: a closure class with a call operator, and one field for each capture.

mod capture;

use ast::CaptureMode;
use rustc_hash::FxHashMap;

use crate::model::{
    Access, ClassId, ClassKey, ClosureContext, Expr, ExprKind, FieldId, FunctionId, FunctionName,
    Initializer, Parent, Qualifiers, Signature, Subobject, TemplateArgument, Type, VariableId,
};
use crate::sema::constraint::Constraints;
use crate::sema::context::Context;
use crate::sema::declaration::{ClassState, FunctionSyntax, Source};
use crate::sema::error::{Error, Result};
use crate::sema::name::{Declared, Entity, Filter, ScopeId, ScopeKind};
use crate::sema::numbering::Series;
use crate::sema::template::{Expansion, FunctionTemplate, TemplateKind};
use crate::sema::{Sema, types};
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
    pub(in crate::sema::expression) fn lambda(
        &mut self,
        syntax: &'a ast::Lambda<'a>,
        span: Span,
    ) -> Result<Expr<'a>> {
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
    pub(in crate::sema::expression) fn is_const_in_result(&self, variable: VariableId) -> bool {
        self.context
            .lambda_result
            .is_some_and(|(class, first_own)| {
                variable < first_own && self.would_copy(class, variable)
            })
    }

    /// What naming an outer local adds to its type, were it captured: [expr.prim.id.unqual].
    pub(in crate::sema::expression) fn qualifiers_of_capture(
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
}
