//! Function templates: declaration, and deduction from a call or a type.

use super::arguments::Arguments;
use super::declare::have_same_shape;
use super::deduce::Deduction;
use super::guide::Guide;
use crate::sema::declaration::{Declarator, FunctionSyntax};
use crate::sema::*;

#[derive(Clone, Copy)]
pub(in crate::sema) struct FunctionTemplate<'a> {
    pub syntax: FunctionSyntax<'a>,
    pub access: Access,
    /// The declaration that has the body, whose parameters may have other names.
    pub definition: Option<(Head<'a>, FunctionSyntax<'a>)>,
    pub pattern: Option<&'a Signature<'a>>,
    pub guide: Option<Guide<'a>>,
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

    pub(super) fn declare_function_template(
        &mut self,
        head: Head<'a>,
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &'a ast::InitDeclarator<'a>,
    ) -> Result<()> {
        if let Some(template) = self.guided_template(specifiers, declarator)? {
            return self.declare_guide(template, head, specifiers, declarator);
        }
        let (qualifier, mut target, scope) = self.declarator_scopes(declarator.declarator.name)?;
        if specifiers.is_friend && qualifier == Qualifier::None {
            target = self.enclosing_namespace();
        }
        let (syntax, head) = (
            self.function_syntax(specifiers, declarator, target)?,
            Head { scope, ..head },
        );
        let Some(written) = declarator.declarator.name else {
            return Ok(());
        };
        let name = ast::Binding {
            symbol: self.key_of(syntax.name),
            ..self.binding_of(written)
        };
        if written.last.arguments.is_some() && syntax.name != FunctionName::Constructor {
            bail!(
                name.span,
                "a function template cannot be partially specialised; overload it instead"
            );
        } else if specifiers.is_virtual {
            bail!(name.span, "a member template cannot be virtual");
        }
        let has_body = !matches!(declarator.initializer, ast::Initializer::None);
        let kind = TemplateKind::Function(FunctionTemplate::new(syntax, self.context.access));
        let new = self.new_template(name, self.scope(target).owner, head, kind);
        let is_member = qualifier == Qualifier::None
            && !specifiers.is_friend
            && self.declaring_class().is_some();
        // In the library and in an instance, each definition is a template of its own.
        let only_undefined =
            has_body && (name.span.is_library() || specifiers.is_friend && self.is_templated());
        let earlier = if is_member {
            None
        } else {
            self.earlier_template(target, new, only_undefined)?
        };
        let template = match earlier {
            Some(old) => self.merge_head(old, head, name.span).map(|()| old)?,
            None if qualifier != Qualifier::None => {
                bail!(name.span, "no declaration of a template matches this one")
            }
            None => new,
        };
        if has_body {
            let is_specialization = qualifier != Qualifier::None
                && !self.is_templated()
                && self.scope(target).is_templated;
            self.define_function_template(template, head, syntax, is_specialization)?;
        }
        if specifiers.is_friend {
            if earlier.is_none() && !only_undefined {
                self.hidden_friends
                    .entry((target, name.symbol))
                    .or_default()
                    .push(Entity::Template(template));
            }
            return self.befriend(name, Entity::Template(template));
        } else if let Some(class) = self.declaring_class() {
            self.note_member_name(class, syntax.name, true);
        }
        if qualifier == Qualifier::None {
            self.introduce(target, name, Entity::Template(template))
        } else {
            Ok(())
        }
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
        if head
            .parameters
            .iter()
            .any(|parameter| matches!(parameter.kind, ast::TemplateParameterKind::Template))
        {
            return error::unsupported(
                syntax.span,
                "overloads that differ only in a template template parameter",
            );
        }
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
                && have_same_shape(self.templates[old].head, self.templates[new].head)
                && let Ok(pattern) = self.function_pattern(old, span)
                && (Signature {
                    is_noexcept: pattern.is_noexcept,
                    ..*self.function_pattern(new, span)?
                }) == *pattern
                && self.value_parameter_types(old) == self.value_parameter_types(new)
            {
                return Ok(Some(old));
            }
        }
        // A user's template is checked as far as it can be without arguments.
        if span.is_library() || self.is_templated() {
            Ok(None)
        } else {
            self.function_pattern(new, span).map(|_| None)
        }
    }

    fn value_parameter_types(&mut self, template: TemplateId) -> Vec<Option<Type>> {
        let head = self.templates[template].head;
        let placeholders = self.placeholders(head);
        let types = head
            .parameters
            .iter()
            .enumerate()
            .map(|(index, parameter)| match &parameter.kind {
                ast::TemplateParameterKind::Value(specifiers, declarator) => self
                    .value_parameter_type(head, &placeholders[..index], specifiers, declarator)
                    .ok(),
                _ => None,
            });
        types.collect()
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
        let placeholders = self.placeholders(self.templates[template].head);
        let (pattern, _) = self.substitute_signature(template, placeholders, span)?;
        self.function_template_mut(template).pattern = Some(pattern);
        Ok(pattern)
    }

    fn substitute_signature(
        &mut self,
        template: TemplateId,
        arguments: &'a [TemplateArgument<'a>],
        span: Span,
    ) -> Result<(&'a Signature<'a>, ScopeId)> {
        let FunctionTemplate { syntax, guide, .. } = *self.function_template(template);
        let scope = self.template_scope(template, self.templates[template].head, arguments);
        self.instantiating(Subject::Template(template), span, scope, |sema| {
            sema.context.is_unevaluated = true;
            let declarator = syntax.declarator.declarator;
            let base = match (declarator.name.map(|name| name.last.identifier), guide) {
                (_, Some(guide)) => sema.guided_type(guide, arguments, span)?,
                (Some(ast::Identifier::Conversion(result)), _) => sema.resolve_type(result)?,
                _ => syntax.specifiers.ty.map_or(Ok(Type::VOID), |_| {
                    sema.resolve_specifiers(syntax.specifiers)
                })?,
            };
            let ty = sema.apply_declarator(base, declarator.operators, syntax.span)?;
            Ok((sema.model.signature_of(ty).ok_or(Error::Reported)?, scope))
        })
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
        let (signature, scope) = self.substitute_signature(template, arguments, span)?;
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
        let given = self.convert_arguments(template, explicit, span)?;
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
            self.substitute_signature(template, self.slice(&arguments), span)?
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
        let arguments = self.finish_deduction(
            Some(template),
            self.templates[template].head,
            deduction,
            span,
        )?;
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
        explains: bool,
        span: Span,
    ) -> Result<Option<FunctionId>> {
        let (mut deduction, pattern) = self.begin_deduction(template, explicit, span)?;
        let class_parameters = self
            .function_template(template)
            .guide
            .map_or(0, |guide| guide.class_parameter_count());
        let mut rest = arguments;
        for (position, &parameter) in pattern.parameters.iter().enumerate() {
            let element = self.expanded_type(parameter);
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
                return if explains {
                    Err(self.deduction_error(template, &deduction, parameter, taken, span))
                } else {
                    Ok(None)
                };
            }
        }
        self.end_deduction(template, &mut deduction, span).map(Some)
    }

    fn deduction_error(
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
            let pattern = Signature {
                result,
                is_noexcept: signature.is_noexcept,
                ..*pattern
            };
            self.deduce_signature(&pattern, signature, &mut deduction)
                .then_some(())?;
        }
        self.end_deduction(template, &mut deduction, span).ok()
    }

    /// The specialisation of a conversion function template that gives `target`.
    pub(in crate::sema) fn deduce_conversion(
        &mut self,
        template: TemplateId,
        target: Type,
        span: Span,
    ) -> Option<FunctionId> {
        let (mut deduction, pattern) = self.begin_deduction(template, &[], span).ok()?;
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
                    signature.is_some_and(|signature| self.is_same_overload(function, signature))
                }));
            }
        }
        Ok(self.most_specialized(&matches))
    }
}
