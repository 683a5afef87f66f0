//! The specialisations of class, alias and variable templates, and the choice of partial specialisation.

use smallvec::SmallVec;

use super::PatternDefinition;
use super::arguments::{Arguments, flatten};
use super::deduce::Deduction;
use crate::model::{
    ClassId, ClassKey, Instance, Template, TemplateArgument, TemplateId, Type, VariableId,
};
use crate::sema::constraint::Constraints;
use crate::sema::declaration::{ClassState, Deferral, class_key};
use crate::sema::error::{Error, Result};
use crate::sema::instantiation::Subject;
use crate::sema::name::{Entity, ScopeId};
use crate::sema::template::{Pattern, PatternId, TemplateInfo, TemplateKind, Written};
use crate::sema::{Sema, declaration};
use crate::source::Span;
use crate::syntax::ast;

/// The longest `std::make_index_sequence`.
const SEQUENCE_LIMIT: i128 = 1 << 16;

impl<'a> Sema<'a> {
    /// `template<arguments>` as a type. A class is only named; it is instantiated when it must be complete.
    pub(in crate::sema) fn specialize_type(
        &mut self,
        template: TemplateArgument<'a>,
        written: &[Written<'a>],
        span: Span,
    ) -> Result<Type> {
        let TemplateArgument::Template(id) = template else {
            let arguments = self.unconverted(written);
            return Ok(self.dependent_specialization(template, arguments));
        };
        let as_written: Option<Arguments> = written
            .iter()
            .map(|argument| argument.as_type().map(TemplateArgument::Type))
            .collect();
        if let Some(&Entity::Typedef(ty)) = as_written
            .as_ref()
            .and_then(|key| self.templates[id].instances.get(&key[..]))
        {
            return Ok(ty);
        }
        let closures = self.closures.count();
        let ty = match self.templates[id].kind {
            TemplateKind::MakeIntegerSequence => self.make_integer_sequence(written, span),
            TemplateKind::TypePackElement => self.type_pack_element(written, span),
            _ => self
                .complete_arguments(id, written, span)
                .and_then(|arguments| self.type_instance(id, &arguments, span)),
        };
        let ty = match ty {
            // The arguments cannot be matched to the parameters yet.
            Err(Error::Dependent) => {
                let arguments = self.unconverted(written);
                self.dependent_specialization(template, arguments)
            }
            ty => ty?,
        };
        // A lambda in a default argument has another type each time.
        if let Some(key) = as_written.filter(|_| self.closures.count() == closures) {
            let key = self.slice(&key);
            self.templates[id]
                .instances
                .insert(key, Entity::Typedef(ty));
        }
        Ok(ty)
    }

    pub(super) fn type_instance(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArgument<'a>],
        span: Span,
    ) -> Result<Type> {
        if let Some(&Entity::Typedef(ty)) = self.templates[template].instances.get(arguments) {
            return Ok(ty);
        }
        let (arguments, TemplateInfo { head, kind, .. }) =
            (self.slice(arguments), &self.templates[template]);
        let (head, kind) = (*head, *kind);
        self.require_satisfied(template, head, Constraints::of_head(head), arguments, span)?;
        let ty = match kind {
            TemplateKind::Alias(syntax) => {
                let scope = self.bind_arguments(head, arguments);
                let is_substituting = self.context.is_substituting;
                self.instantiating(Subject::Template(template), span, scope, |sema| {
                    sema.context.is_substituting = is_substituting;
                    sema.context.position = syntax.tokens.end;
                    let syntax = sema.parse(syntax)?;
                    sema.resolve_type(syntax)
                })?
            }
            TemplateKind::Parameter(&bound) => {
                let bound = match bound {
                    TemplateArgument::Type(name) => self.bare_template(name).unwrap_or(bound),
                    _ => bound,
                };
                let written: Vec<_> = flatten(arguments)
                    .into_iter()
                    .map(Written::Canonical)
                    .collect();
                self.specialize_type(bound, &written, span)?
            }
            _ if self.is_open_instance(template, arguments) => {
                self.dependent_specialization(TemplateArgument::Template(template), arguments)
            }
            _ => {
                let Template { name, parent, span } = self.model[template];
                let class = self.create_class(Some(name), ClassKey::Class, head.scope, span);
                let entry = &mut self.model[class];
                (entry.instance, entry.parent, entry.is_instantiated) = (
                    Some(Instance {
                        template,
                        arguments,
                    }),
                    parent,
                    true,
                );
                entry.ty
            }
        };
        self.templates[template]
            .instances
            .insert(arguments, Entity::Typedef(ty));
        Ok(ty)
    }

    /// Whether a specialisation waits for arguments: its own, or those of the class that its template is in.
    fn is_open_instance(&self, template: TemplateId, arguments: &[TemplateArgument<'a>]) -> bool {
        self.model.is_dependent_scope(self.model[template].parent)
            || arguments
                .iter()
                .any(|argument| self.model.is_dependent_argument(argument))
    }

    fn sequence_index(
        &mut self,
        written: &[Written<'a>],
        position: usize,
        span: Span,
    ) -> Result<i128> {
        let arguments = self.unconverted(written);
        match arguments.get(position) {
            _ if arguments.iter().enumerate().any(|(index, argument)| {
                index >= position && self.model.is_dependent_argument(argument)
            }) =>
            {
                Err(Error::Dependent)
            }
            Some(&TemplateArgument::Integer(_, value @ 0..=SEQUENCE_LIMIT)) => Ok(value),
            _ => bail!(
                span,
                "a sequence's length or index must be a constant from 0 to {SEQUENCE_LIMIT}"
            ),
        }
    }

    fn make_integer_sequence(&mut self, written: &[Written<'a>], span: Span) -> Result<Type> {
        let length = self.sequence_index(written, 2, span)?;
        let (Some(sequence), Some(element)) = (written[0].as_type(), written[1].as_type()) else {
            bail!(span, "expected a template, a type and a length")
        };
        let Some(template) = self
            .bare_template(sequence)
            .filter(|_| !self.model.is_dependent(element))
        else {
            return Err(Error::Dependent);
        };
        let values = (0..length).map(|value| Written::Value(self.integer(value, element, span)));
        self.specialize_type(
            template,
            &[Written::Type(element)]
                .into_iter()
                .chain(values)
                .collect::<Vec<_>>(),
            span,
        )
    }

    fn type_pack_element(&mut self, written: &[Written<'a>], span: Span) -> Result<Type> {
        let index = self.sequence_index(written, 0, span)?;
        match written
            .get(index as usize + 1)
            .and_then(|argument| argument.as_type())
        {
            Some(ty) => Ok(ty),
            _ => bail!(
                span,
                "there is no type at index {index} of {}",
                written.len() - 1
            ),
        }
    }

    /// The definition to instantiate a class from, and the scope that binds its parameters.
    pub(in crate::sema) fn choose_class_pattern(
        &mut self,
        class: ClassId,
        span: Span,
    ) -> Result<Option<(&'a ast::ClassSpecifier<'a>, ScopeId)>> {
        let Some(instance) = self.model[class]
            .instance
            .filter(|_| self.model[class].is_instantiated)
        else {
            return Ok(None);
        };
        let (pattern, arguments) = self.choose_pattern(instance, span)?;
        let Pattern {
            head,
            definition: Some(PatternDefinition::Class(syntax)),
            ..
        } = self.templates[pattern]
        else {
            return Ok(None);
        };
        if self.classes[class].state != ClassState::Declared {
            return Ok(None); // Choosing the pattern instantiated it already.
        }
        (self.classes[class].origin, self.model[class].key) =
            (Some((pattern, arguments)), class_key(syntax.key));
        Ok(Some((syntax, self.bind_arguments(head, arguments))))
    }

    /// The most specialised pattern that matches, with the arguments of its own parameters.
    fn choose_pattern(
        &mut self,
        instance: Instance<'a>,
        span: Span,
    ) -> Result<(PatternId, &'a [TemplateArgument<'a>])> {
        let Instance {
            template,
            arguments,
        } = instance;
        let mut matches = SmallVec::<[_; 2]>::new();
        for pattern in self.templates[template].partial_specializations.clone() {
            if let Some(own) = self.match_pattern(instance, pattern, span)? {
                matches.push((pattern, own));
            }
        }
        if matches.is_empty() {
            return self
                .primary_pattern(Entity::Template(template))
                .map(|(_, primary)| (primary, arguments))
                .ok_or(Error::Reported);
        }
        for &(candidate, own) in &matches {
            let beats = |&(other, _): &(PatternId, _)| {
                other == candidate || self.is_pattern_more_specialized(template, candidate, other)
            };
            if matches.iter().all(beats) {
                return Ok((candidate, own));
            }
        }
        let ambiguity = error!(
            span,
            "more than one partial specialisation of '{}' matches equally well",
            self.model[template].name
        );
        Err(matches
            .iter()
            .fold(ambiguity, |on, &(pattern, _)| {
                on.with_note(self.templates[pattern].span, "this one matches")
            })
            .into())
    }

    fn match_pattern(
        &mut self,
        instance: Instance<'a>,
        pattern: PatternId,
        span: Span,
    ) -> Result<Option<&'a [TemplateArgument<'a>]>> {
        let head = self.templates[pattern].head;
        let written = self.pattern_arguments(instance.template, pattern)?;
        let mut deduction = Deduction::new(head);
        if !self.deduce_arguments(written, instance.arguments, &mut deduction) {
            return Ok(None);
        }
        self.deduce_from_value_types(head, &mut deduction);
        let Ok(own) = self.substituting(|sema| sema.finish_deduction(None, head, &deduction, span))
        else {
            return Ok(None);
        };
        if self
            .require_satisfied(
                instance.template,
                head,
                Constraints::of_head(head),
                own,
                span,
            )
            .is_err()
        {
            return Ok(None);
        }
        // Deduction passes over what it cannot see into, and `void_t<...>` hides all of its arguments from it.
        let is_same = self
            .substitute_pattern(instance.template, pattern, Some(own), span)
            .is_ok_and(|result| result[..] == *instance.arguments);
        Ok(is_same.then_some(own))
    }

    fn substitute_pattern(
        &mut self,
        template: TemplateId,
        pattern: PatternId,
        own: Option<&'a [TemplateArgument<'a>]>,
        span: Span,
    ) -> Result<Arguments<'a>> {
        let Pattern {
            head,
            written,
            position,
            ..
        } = self.templates[pattern];
        let scope = self.template_scope(template, head, own);
        self.instantiating(Subject::Template(template), span, scope, |sema| {
            sema.context.is_unevaluated = true;
            sema.context.is_substituting = own.is_some();
            // A partial specialisation may name private types.
            sema.context.checks_access = own.is_some();
            sema.context.position = position;
            let written = sema.written_arguments(written.unwrap_or_default())?;
            match sema.complete_arguments(template, &written, span) {
                Err(Error::Dependent) => Ok(Arguments::from_slice(sema.unconverted(&written))),
                arguments => arguments,
            }
        })
    }

    pub(super) fn pattern_arguments(
        &mut self,
        template: TemplateId,
        pattern: PatternId,
    ) -> Result<&'a [TemplateArgument<'a>]> {
        let Pattern {
            arguments, span, ..
        } = self.templates[pattern];
        if let Some(arguments) = arguments {
            return Ok(arguments);
        }
        let arguments = self.substitute_pattern(template, pattern, None, span)?;
        Ok(*self.templates[pattern]
            .arguments
            .insert(self.arena.alloc_slice_copy(&arguments)))
    }

    fn is_pattern_more_specialized(
        &mut self,
        template: TemplateId,
        pattern: PatternId,
        other: PatternId,
    ) -> bool {
        self.is_pattern_as_specialized(template, pattern, other)
            && (!self.is_pattern_as_specialized(template, other, pattern) || {
                let [own, rival] = [pattern, other]
                    .map(|pattern| self.constraints_of_head(self.templates[pattern].head));
                self.is_more_constrained(own, rival)
            })
    }

    /// Whether everything that `pattern` matches, `other` matches too.
    fn is_pattern_as_specialized(
        &mut self,
        template: TemplateId,
        pattern: PatternId,
        other: PatternId,
    ) -> bool {
        let (Ok(specific), Ok(general)) = (
            self.pattern_arguments(template, pattern),
            self.pattern_arguments(template, other),
        ) else {
            return false;
        };
        let mut deduction = Deduction::for_ordering(self.templates[other].head);
        self.deduce_arguments(&flatten(general), specific, &mut deduction)
    }

    /// `template<arguments>` as a variable. Its initialiser waits until it is needed.
    pub(in crate::sema) fn specialize_variable(
        &mut self,
        template: TemplateId,
        written: &[Written<'a>],
        span: Span,
    ) -> Result<VariableId> {
        let arguments = self.complete_arguments(template, written, span)?;
        if let Some(&Entity::Variable(variable)) =
            self.templates[template].instances.get(&arguments[..])
        {
            return Ok(variable);
        } else if self.is_open_instance(template, &arguments) {
            return Err(Error::Dependent);
        }
        let instance = Instance {
            template,
            arguments: self.slice(&arguments),
        };
        let primary = self.templates[template].head;
        self.require_satisfied(
            template,
            primary,
            Constraints::of_head(primary),
            instance.arguments,
            span,
        )?;
        let (pattern, own) = self.choose_pattern(instance, span)?;
        let Pattern {
            head,
            definition: Some(PatternDefinition::Variable(specifiers, syntax)),
            ..
        } = self.templates[pattern]
        else {
            bail!(
                span,
                "'{}' is not a variable template",
                self.model[template].name
            );
        };
        let scope = self.bind_arguments(head, own);
        let variable = self.instantiating(Subject::Template(template), span, scope, |sema| {
            let base = sema.resolve_specifiers_or_template(specifiers)?;
            let declarator = sema.resolve_declarator(specifiers, base, syntax)?;
            sema.variable_instance(instance, &declarator)
        })?;
        let flags = &mut self.model[variable].flags;
        (flags.is_instantiated, flags.is_defined) = (true, true);
        self.worklist.defer_variable(
            variable,
            Deferral {
                initializer: syntax.initializer,
                scope,
                constraint: specifiers.constraint,
            },
        );
        Ok(variable)
    }

    pub(super) fn variable_instance(
        &mut self,
        instance: Instance<'a>,
        declarator: &declaration::Declarator<'a>,
    ) -> Result<VariableId> {
        let variable = self.new_variable(declarator, declarator.target)?;
        let parent = self.model[instance.template].parent;
        let entry = &mut self.model[variable];
        (entry.instance, entry.parent) = (Some(instance), parent);
        self.templates[instance.template]
            .instances
            .insert(instance.arguments, Entity::Variable(variable));
        Ok(variable)
    }
}
