//! Function templates: declaration, and deduction from a call or a type.

use smallvec::SmallVec;

use super::arguments::Arguments;
use super::deduce::Deduction;
use super::guide::Guide;
use super::head::have_same_shape;
use crate::model::{
    Access, Attached, ClassId, Dependent, Expr, FunctionId, FunctionName, Instance, Qualifier,
    Qualifiers, Signature, Template, TemplateArgument, TemplateId, Type, TypeKind,
};
use crate::sema::declaration::{Declarator, FunctionSyntax, Source};
use crate::sema::error::{Error, Result};
use crate::sema::instantiation::Subject;
use crate::sema::name::{Declared, Entity, Filter, ScopeId, ScopeKind};
use crate::sema::template::{Head, TemplateKind, Written};
use crate::sema::{Sema, declaration};
use crate::source::{Span, known};
use crate::syntax::ast;

#[derive(Clone, Copy)]
pub(in crate::sema) struct FunctionTemplate<'a> {
    pub syntax: FunctionSyntax<'a>,
    pub access: Access,
    /// The declaration that has the body, whose parameters may have other names.
    pub definition: Option<(Head<'a>, FunctionSyntax<'a>)>,
    pub pattern: Option<&'a Signature<'a>>,
    pub guide: Option<Guide>,
}

/// What overload resolution wants of a deduction.
#[derive(Clone, Copy)]
pub(in crate::sema) struct CallStyle {
    /// A mismatch is an error that says why.
    pub explains: bool,
    /// The arguments may use user-defined conversions.
    pub converts: bool,
}

impl<'a> FunctionTemplate<'a> {
    pub fn new(syntax: FunctionSyntax<'a>, access: Access) -> Self {
        Self {
            syntax,
            access,
            definition: None,
            pattern: None,
            guide: None,
        }
    }
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn function_template(&self, template: TemplateId) -> &FunctionTemplate<'a> {
        let TemplateKind::Function(function) = &self.templates[template].kind else {
            unreachable!("not a function template")
        };
        function
    }

    fn function_template_mut(&mut self, template: TemplateId) -> &mut FunctionTemplate<'a> {
        let TemplateKind::Function(function) = &mut self.templates[template].kind else {
            unreachable!("not a function template")
        };
        function
    }

    pub(in crate::sema) fn declare_function_template(
        &mut self,
        head: Head<'a>,
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &'a ast::InitDeclarator<'a>,
    ) -> Result<()> {
        if let Some(template) = self.guided_template(specifiers, declarator)? {
            let head = self.with_invented_parameters(
                head,
                declaration::suffix_of(declarator.declarator.operators),
            )?;
            return self.declare_guide(template, head, specifiers, declarator);
        }
        let Some(written) = declarator.declarator.name else {
            return Ok(());
        };
        let scopes = self.declarator_scopes(Some(written));
        let Some((qualifier, mut target, scope)) = self.unless_dependent(scopes)? else {
            return Ok(());
        };
        if specifiers.is_friend && qualifier == Qualifier::None {
            target = self.enclosing_namespace();
        }
        let syntax = self.function_syntax(specifiers, declarator, target)?;
        let head = self.with_invented_parameters(Head { scope, ..head }, syntax.suffix())?;
        let mut name = ast::Binding {
            symbol: self.key_of(syntax.name),
            ..self.binding_of(written)
        };
        // A function is not declared until its declarator is complete.
        name.position = syntax
            .suffix()
            .and_then(|suffix| suffix.trailing_return)
            .map_or(name.position, |result| result.tokens.end + 1);
        if written.last.arguments.is_some() && syntax.name != FunctionName::Constructor {
            bail!(
                name.span,
                "a function template cannot be partially specialised; overload it instead"
            );
        } else if specifiers.is_virtual {
            bail!(name.span, "a member template cannot be virtual");
        }
        let kind = TemplateKind::Function(FunctionTemplate::new(syntax, self.context.access));
        let new = self.new_template(name, self.scope(target).owner, head, kind);
        let template = self.link_function_template(new, name, qualifier, target)?;
        if self.defers_definition(name.span) {
            Ok(())
        } else {
            self.check_function_template(template, head, syntax, (qualifier, target))
        }
    }

    /// Joins a declaration to the template that it declares again, or else makes it known.
    fn link_function_template(
        &mut self,
        new: TemplateId,
        name: ast::Binding,
        qualifier: Qualifier,
        target: ScopeId,
    ) -> Result<TemplateId> {
        let (head, syntax) = (self.templates[new].head, self.function_template(new).syntax);
        let is_friend = syntax.specifiers.is_friend;
        let has_default = head
            .parameters
            .iter()
            .any(|parameter| parameter.default.is_some());
        if is_friend
            && has_default
            && matches!(syntax.declarator.initializer, ast::Initializer::None)
        {
            bail!(
                name.span,
                "a friend can have default template arguments only where it is defined"
            );
        } else if is_friend && self.is_generic() {
            return self.befriend(name, Entity::Template(new)).map(|()| new);
        }
        let has_body = !matches!(syntax.declarator.initializer, ast::Initializer::None);
        let is_member =
            qualifier == Qualifier::None && !is_friend && self.declaring_class().is_some();
        // The library defines nothing twice, so a definition is compared only with the templates that lack one.
        let only_undefined = has_body && name.span.is_library();
        let member_like = self.declaring_class().filter(|_| {
            is_friend
                && has_body
                && self.is_instantiated()
                && !self.function_constraints(new).is_empty()
        });
        if let Some(class) = member_like {
            self.model
                .member_like_friends
                .insert(Attached::Template(new), class);
        }
        let earlier = if is_member && self.defers_definition(name.span) || member_like.is_some() {
            None
        } else {
            self.earlier_template(target, new, only_undefined)?
        };
        let template = match earlier {
            Some(old) if is_member => {
                let twice = error!(name.span, "this member template is declared twice");
                return Err(twice
                    .with_note(self.model[old].span, "the first declaration is here")
                    .into());
            }
            Some(old) => self.merge_head(old, head, name.span).map(|()| old)?,
            None if qualifier != Qualifier::None => {
                bail!(name.span, "no declaration of a template matches this one")
            }
            None => new,
        };
        if has_body {
            let is_specialization = qualifier != Qualifier::None
                && !self.is_instantiated()
                && self.scope(target).templating.is_instantiated;
            self.define_function_template(template, head, syntax, is_specialization)?;
        }
        if is_friend {
            if earlier.is_none() && !only_undefined && member_like.is_none() {
                self.hide(target, name.symbol, Entity::Template(template));
            }
            return self
                .befriend(name, Entity::Template(template))
                .map(|()| template);
        } else if let Some(class) = self.declaring_class() {
            self.note_member_name(class, syntax.name, true);
        }
        if qualifier == Qualifier::None {
            if earlier.is_none() && !is_member {
                self.check_using_conflict(target, name, Entity::Template(template))?;
            }
            self.introduce(target, name, Entity::Template(template))?;
        }
        Ok(template)
    }

    /// An explicit specialisation of a member template replaces the definition that its class gave it.
    fn define_function_template(
        &mut self,
        template: TemplateId,
        head: Head<'a>,
        syntax: FunctionSyntax<'a>,
        is_specialization: bool,
    ) -> Result<()> {
        let earlier = self
            .function_template_mut(template)
            .definition
            .replace((head, syntax));
        let Some((_, first)) = earlier.filter(|_| !is_specialization) else {
            return Ok(());
        };

        let twice = error!(syntax.span, "this template is defined twice");
        Err(twice
            .with_note(first.span, "the first definition is here")
            .into())
    }

    fn earlier_template(
        &mut self,
        scope: ScopeId,
        new: TemplateId,
        only_undefined: bool,
    ) -> Result<Option<TemplateId>> {
        let Template { name, parent, span } = self.model[new];
        for entity in self.redeclarable(scope, name) {
            if let Entity::Template(old) = entity
                && let TemplateKind::Function(function) = self.templates[old].kind
                && !(only_undefined && function.definition.is_some())
                && self.model[old].parent == parent
                && self.are_equivalent_templates(old, new, span)?
            {
                return Ok(Some(old));
            }
        }
        Ok(None)
    }

    /// Whether two function templates have equivalent heads and signatures: [temp.over.link].
    pub(in crate::sema) fn are_equivalent_templates(
        &mut self,
        old: TemplateId,
        new: TemplateId,
        span: Span,
    ) -> Result<bool> {
        let (one, other) = (self.templates[old].head, self.templates[new].head);
        if !have_same_shape(one.parameters, other.parameters) {
            return Ok(false);
        }
        let Ok(pattern) = self.function_pattern(old, span) else {
            return Ok(false);
        };
        let written = Signature {
            is_noexcept: pattern.is_noexcept,
            ..*self.function_pattern(new, span)?
        };
        if written != *pattern || !self.have_same_value_types(one, other) {
            return Ok(false);
        }
        let (one, other) = (
            self.constraints_of_template(old),
            self.constraints_of_template(new),
        );
        Ok(self.are_constrained_alike(one, other))
    }

    /// The template's signature over placeholders.
    pub(in crate::sema) fn function_pattern(
        &mut self,
        template: TemplateId,
        span: Span,
    ) -> Result<&'a Signature<'a>> {
        if let Some(pattern) = self.function_template(template).pattern {
            return Ok(pattern);
        }
        let (pattern, _) = self.substitute_signature(template, None, span)?;
        self.function_template_mut(template).pattern = Some(pattern);
        Ok(pattern)
    }

    /// The signature for these arguments, or else for placeholders, and the scope that binds them.
    fn substitute_signature(
        &mut self,
        template: TemplateId,
        arguments: Option<&'a [TemplateArgument<'a>]>,
        span: Span,
    ) -> Result<(&'a Signature<'a>, ScopeId)> {
        let FunctionTemplate { syntax, guide, .. } = *self.function_template(template);
        let scope = self.template_scope(template, self.templates[template].head, arguments);
        self.instantiating(Subject::Template(template), span, scope, |sema| {
            sema.context.is_unevaluated = true;
            sema.context.is_substituting = arguments.is_some();
            sema.context.checks_access = arguments.is_some();
            sema.context.substituted = Some(template);
            // The template is not declared in its own signature.
            sema.context.position = syntax
                .declarator
                .declarator
                .name
                .map_or(u32::MAX, |name| name.position - 1);
            sema.expansion = sema.turn_of_closure(sema.model[template].parent);
            let result = guide
                .map(|guide| sema.guided_type(guide, arguments, span))
                .transpose()?;
            Ok((sema.written_signature(syntax, result)?, scope))
        })
    }

    /// `result` stands for the specifiers, if it is given.
    pub(super) fn written_signature(
        &mut self,
        syntax: FunctionSyntax<'a>,
        result: Option<Type>,
    ) -> Result<&'a Signature<'a>> {
        let declarator = syntax.declarator.declarator;
        let base = match (declarator.name.map(|name| name.last.identifier), result) {
            (_, Some(result)) => result,
            (Some(ast::Identifier::Conversion(result)), _) => self.resolve_type(result)?,
            _ if syntax.specifiers.ty.is_none() => Type::VOID,
            _ => self.resolve_specifiers(syntax.specifiers)?,
        };
        let ty = self.apply_declarator(base, declarator.operators, syntax.span)?;
        self.model.signature_of(ty).ok_or(Error::Reported)
    }

    /// Declares the specialisation for these arguments. An error here is a substitution failure.
    fn specialize_function(
        &mut self,
        template: TemplateId,
        arguments: &'a [TemplateArgument<'a>],
        span: Span,
    ) -> Result<FunctionId> {
        if let Some(&Entity::Function(function)) = self.templates[template].instances.get(arguments)
        {
            return Ok(function);
        }
        self.require_satisfied(
            template,
            self.templates[template].head,
            self.function_constraints(template),
            arguments,
            span,
        )?;
        let (signature, scope) = self.substitute_signature(template, Some(arguments), span)?;
        let (pattern, parent) = (
            self.function_pattern(template, span)?,
            self.model[template].parent,
        );
        if let Some(&Entity::Function(function)) = self.templates[template].instances.get(arguments)
        {
            return Ok(function);
        }
        let FunctionTemplate {
            syntax,
            access,
            definition,
            ..
        } = *self.function_template(template);
        let function = self.function_from_syntax(&syntax, signature, parent, scope);
        self.record_constraints(template);
        self.apply_specifiers(function, syntax.specifiers, syntax.declarator);
        let entry = &mut self.model[function];
        (entry.instance, entry.pattern, entry.access) = (
            Some(Instance {
                template,
                arguments,
            }),
            Some(pattern),
            access,
        );
        entry.flags.is_instantiated = true;
        entry.flags.is_deleted = definition.is_some_and(|(_, syntax)| {
            matches!(syntax.declarator.initializer, ast::Initializer::Deleted)
        });
        if let Some(suffix) = syntax.suffix() {
            self.add_default_arguments(function, suffix, scope)?;
        }
        self.templates[template]
            .instances
            .insert(arguments, Entity::Function(function));
        Ok(function)
    }

    /// The body of a function template's specialisation, if the template is defined by now.
    pub(in crate::sema) fn template_source(&mut self, function: FunctionId) -> Option<Source<'a>> {
        let Instance {
            template,
            arguments,
        } = self.model[function].instance?;
        let (head, syntax) = self.function_template(template).definition?;
        let ast::Initializer::Body(body) = syntax.declarator.initializer else {
            return None;
        };
        self.apply_specifiers(function, syntax.specifiers, syntax.declarator);
        self.model[function].span = syntax.span;
        Some(Source::Written {
            suffix: syntax.suffix()?,
            body,
            scope: self.bind_arguments(head, arguments),
        })
    }

    /// Starts a deduction from the explicit arguments, and gives the pattern that is left once they are in place.
    fn begin_deduction(
        &mut self,
        template: TemplateId,
        explicit: &[Written<'a>],
        span: Span,
    ) -> Result<(Deduction<'a>, &'a Signature<'a>)> {
        let head = self.templates[template].head;
        let mut deduction = Deduction::new(head);
        if explicit.is_empty() {
            return Ok((deduction, self.function_pattern(template, span)?));
        }
        let given = self.substituting(|sema| sema.convert_arguments(template, explicit, span))?;
        if let Some(&Entity::Function(function)) =
            self.templates[template].instances.get(&given[..])
            && head.parameters.iter().all(|parameter| !parameter.is_pack)
        {
            deduction.slots = given.iter().copied().map(Some).collect();
            return Ok((deduction, self.model[function].signature));
        }
        let mut arguments = Arguments::from_slice(self.placeholders(head));
        for (index, argument) in given.into_iter().enumerate() {
            if let (TemplateArgument::Pack(elements), TemplateArgument::Pack(rest)) =
                (argument, arguments[index])
            {
                deduction.explicit_pack = Some((index, elements));
                arguments[index] = TemplateArgument::Pack(self.slice(&[elements, rest].concat()));
            } else {
                (arguments[index], deduction.slots[index]) = (argument, Some(argument));
            }
        }
        Ok((
            deduction,
            self.substitute_signature(template, Some(self.slice(&arguments)), span)?
                .0,
        ))
    }

    fn end_deduction(
        &mut self,
        template: TemplateId,
        deduction: &mut Deduction<'a>,
        span: Span,
    ) -> Result<FunctionId> {
        self.deduce_from_value_types(self.templates[template].head, deduction);
        let head = self.templates[template].head;
        let arguments =
            self.substituting(|sema| sema.finish_deduction(Some(template), head, deduction, span))?;
        self.specialize_function(template, arguments, span)
    }

    /// Whether a call could have this many arguments, as far as the syntax alone tells.
    pub(in crate::sema) fn may_take(&mut self, template: TemplateId, count: usize) -> bool {
        let Some(written) = self
            .function_template(template)
            .syntax
            .suffix()
            .and_then(|suffix| suffix.parameters.parsed.get())
        else {
            return true;
        };
        let required = written
            .list
            .iter()
            .filter(|parameter| parameter.default.is_none() && !parameter.declarator.is_pack);
        let is_open = written.is_variadic
            || written
                .list
                .iter()
                .any(|parameter| parameter.declarator.is_pack);
        count >= required.count() && (is_open || count <= written.list.len())
    }

    /// The specialisation that a call selects. `None` is a mismatch that needs no explanation yet.
    pub(in crate::sema) fn deduce_call(
        &mut self,
        template: TemplateId,
        explicit: &[Written<'a>],
        arguments: &[Expr<'a>],
        style: CallStyle,
        span: Span,
    ) -> Result<Option<FunctionId>> {
        let (mut deduction, pattern) = self.begin_deduction(template, explicit, span)?;
        let class_parameters = self
            .function_template(template)
            .guide
            .map_or(0, |guide| guide.class_parameter_count());
        let mut rest = arguments;
        for (position, &parameter) in pattern.parameters.iter().enumerate() {
            let element = self.model.expanded_type(parameter);
            // In a constructor's guide, `T&&` of the class's own `T` is an rvalue reference.
            let forwards = !matches!(self.model.kind(self.model.without_reference(element.unwrap_or(parameter))),
                TypeKind::Dependent(Dependent::Parameter(own)) if usize::from(own.index) < class_parameters);
            let taken = rest;
            let fits = match (element, rest) {
                (Some(_), _) if position + 1 < pattern.parameters.len() => continue,
                (Some(element), _) => {
                    let each = |sema: &mut Self, turn: usize, deduction: &mut _| {
                        sema.deduce_from_argument(element, taken[turn], forwards, deduction)
                    };
                    self.deduce_pack(
                        &TemplateArgument::Type(element),
                        rest.len(),
                        &mut deduction,
                        each,
                    )
                }
                (None, [first, others @ ..]) => {
                    rest = others;
                    self.deduce_from_argument(parameter, first, forwards, &mut deduction)
                }
                (None, []) => break,
            };
            if !fits {
                return if style.explains {
                    Err(self.deduction_error(template, &deduction, parameter, taken, span))
                } else {
                    Ok(None)
                };
            }
        }
        if !style.explains
            && (self.lacks_tag(template, pattern, arguments)
                || style.converts
                    && !self.known_parameters_accept(template, pattern, arguments, span))
        {
            return Ok(None);
        }
        self.end_deduction(template, &mut deduction, span).map(Some)
    }

    /// Whether the first parameter is a tag, such as `from_range_t`, to which the first argument does not convert.
    /// Constraints come before conversions, but they are costly, and without templates no program can tell the order.
    fn lacks_tag(
        &mut self,
        template: TemplateId,
        pattern: &Signature<'a>,
        arguments: &[Expr<'a>],
    ) -> bool {
        let ([tag, ..], [argument, ..]) = (pattern.parameters, arguments) else {
            return false;
        };
        !self.templates[template].head.constraints.is_empty()
            && !self.model.is_dependent(*tag)
            && self
                .model
                .class_of(*tag)
                .is_some_and(|class| self.model[class].instance.is_none())
            && self.braced(argument).is_none()
            && self.try_complete(*tag, argument.span)
            && self.has_no_templates(*tag, Self::constructors)
            && self.has_no_templates(argument.ty, Self::conversion_functions)
            && self.implicit_sequence(argument, *tag, true).is_none()
    }

    /// Whether a type is known to have no template among these `members`.
    fn has_no_templates(
        &mut self,
        ty: Type,
        members: fn(&mut Self, ClassId) -> SmallVec<[Declared<'a>; 4]>,
    ) -> bool {
        let is_function = |member: &Declared| matches!(member.entity, Entity::Function(_));
        self.model.class_of(ty).is_none_or(|class| {
            self.model[class].is_complete && members(self, class).iter().all(is_function)
        })
    }

    /// Substitution can have errors that are fatal, so an argument that fits no parameter rules a template out first:
    /// [temp.deduct]. Only a result that names a dependent member is at risk.
    fn known_parameters_accept(
        &mut self,
        template: TemplateId,
        pattern: &Signature<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> bool {
        let is_risky = matches!(
            self.model.kind(pattern.result),
            TypeKind::Dependent(Dependent::Member(..) | Dependent::Decltype { .. })
        );
        let Some(written) = is_risky
            .then(|| self.function_pattern(template, span).ok())
            .flatten()
        else {
            return true;
        };
        let fixed = written
            .parameters
            .iter()
            .take_while(|&&ty| self.model.expanded_type(ty).is_none())
            .count();
        let mut pairs = written.parameters[..fixed].iter().zip(arguments);
        pairs.all(|(&ty, argument)| {
            self.model.is_dependent(ty) || self.implicit_sequence(argument, ty, true).is_some()
        })
    }

    pub(super) fn deduction_error(
        &self,
        template: TemplateId,
        deduction: &Deduction<'a>,
        parameter: Type,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Error {
        match (deduction.conflict, arguments.first()) {
            (Some((index, second)), _) if let Some(first) = deduction.slots[index] => {
                let name = self.templates[template].head.parameters[index]
                    .name
                    .map_or(known::EMPTY, |name| name.symbol);
                error!(
                    span,
                    "'{name}' would be both '{}' and '{}'",
                    self.model.argument_name(&first),
                    self.model.argument_name(&second)
                )
            }
            _ if arguments
                .iter()
                .any(|&argument| self.braced(argument).is_some()) =>
            {
                let form = self
                    .model
                    .styled_type_name(parameter, &self.style_of(template));
                error!(span, "'{form}' cannot be deduced from this braced list")
            }
            (_, Some(argument)) => {
                let form = self
                    .model
                    .styled_type_name(parameter, &self.style_of(template));
                error!(
                    span,
                    "'{}' does not have the form '{form}'",
                    self.show(argument.ty)
                )
            }
            (_, None) => error!(span, "its template arguments cannot be deduced"),
        }
        .into()
    }

    /// The specialisation with this signature, for an address or a declaration. With none, nothing is deduced.
    pub(in crate::sema) fn deduce_for_signature(
        &mut self,
        template: TemplateId,
        explicit: &[Written<'a>],
        signature: Option<&Signature<'a>>,
        span: Span,
    ) -> Option<FunctionId> {
        let (mut deduction, pattern) = self.begin_deduction(template, explicit, span).ok()?;
        if let Some(signature) = signature {
            let result = if self.holds_placeholder(pattern.result) {
                signature.result
            } else {
                pattern.result
            };
            let parameters = self.without_forwarding(pattern.parameters, signature.parameters);
            let pattern = Signature {
                result,
                parameters,
                is_noexcept: signature.is_noexcept,
                ..*pattern
            };
            self.deduce_signature(&pattern, signature, &mut deduction)
                .then_some(())?;
        }
        self.end_deduction(template, &mut deduction, span).ok()
    }

    /// Against an lvalue reference, a forwarding reference `T&&` deduces as plain `T` does.
    fn without_forwarding(&self, patterns: &[Type], types: &[Type]) -> &'a [Type] {
        let adjust = |(index, &pattern): (usize, &Type)| match (
            self.model.kind(pattern),
            types.get(index).map(|&ty| self.model.kind(ty)),
        ) {
            (TypeKind::RValueReference(referent), Some(TypeKind::LValueReference(_)))
                if referent.qualifiers() == Qualifiers::NONE
                    && matches!(
                        self.model.kind(referent),
                        TypeKind::Dependent(Dependent::Parameter(_))
                    ) =>
            {
                referent
            }
            _ => pattern,
        };
        self.arena
            .alloc_slice_fill_iter(patterns.iter().enumerate().map(adjust))
    }

    /// The specialisation of a conversion function template that gives `target`.
    pub(in crate::sema) fn deduce_conversion(
        &mut self,
        template: TemplateId,
        object: Option<Expr<'a>>,
        target: Type,
        span: Span,
    ) -> Option<FunctionId> {
        let (mut deduction, pattern) = self.begin_deduction(template, &[], span).ok()?;
        if let (&[parameter], Some(object)) = (pattern.parameters, object) {
            self.deduce_from_argument(parameter, object, true, &mut deduction)
                .then_some(())?;
            if self.holds_placeholder(pattern.result) {
                return self.end_deduction(template, &mut deduction, span).ok();
            }
        }
        let result = self.model.without_reference(pattern.result);
        let target = self.model.without_reference(target);
        let target = if self.model.is_reference(pattern.result) {
            target.with(result.qualifiers())
        } else {
            target.unqualified()
        };
        let result = if self.model.is_reference(pattern.result) {
            result
        } else {
            result.unqualified()
        };
        self.deduce_type(result, target, &mut deduction)
            .then_some(())?;
        self.end_deduction(template, &mut deduction, span).ok()
    }

    /// The specialisation that a friend declaration, explicit specialisation or explicit instantiation names.
    pub(in crate::sema) fn find_function_specialization(
        &mut self,
        declarator: &Declarator<'a>,
    ) -> Result<Option<FunctionId>> {
        let Declarator {
            specifiers,
            syntax,
            name,
            qualifier,
            mut target,
            ty,
            ..
        } = *declarator;
        if specifiers.is_friend && qualifier == Qualifier::None {
            target = self.enclosing_namespace();
        }
        let key = self.key_of(self.function_syntax(specifiers, syntax, target)?.name);
        let written = syntax.declarator.name.and_then(|name| name.last.arguments);
        let explicit = self.written_arguments(written.unwrap_or_default())?;
        let candidates = match self.scope(target).kind {
            _ if specifiers.is_friend && qualifier == Qualifier::None => {
                self.lookup_unqualified(name, Filter::All)?.list
            }
            ScopeKind::Namespace(namespace) => {
                self.lookup_in_namespace(namespace, name, Filter::All)?.list
            }
            _ => self.declared_in(target, key),
        };
        let signature = self.model.signature_of(ty);
        let mut matches = Vec::new();
        for declared in candidates {
            if let Entity::Template(template) = declared.entity
                && self.is_function(declared.entity)
            {
                let function = self.deduce_for_signature(template, &explicit, signature, name.span);
                matches.extend(function.filter(|&function| {
                    signature.is_some_and(|signature| {
                        self.is_same_overload(function, signature)
                            && self.has_declared_result(function, signature)
                    })
                }));
            }
        }
        Ok(self.most_specialized(&matches))
    }

    /// A specialisation repeats the `auto` of its template.
    fn has_declared_result(&self, function: FunctionId, signature: &Signature) -> bool {
        let own = &self.model[function];
        let result = own
            .pattern
            .filter(|pattern| self.holds_placeholder(pattern.result))
            .unwrap_or(own.signature)
            .result;
        result == signature.result
    }
}
