//! Templates as they were declared, with their parameters' own names: for messages and `__PRETTY_FUNCTION__`.

use super::PatternDefinition;
use crate::model::{
    ClassId, Function, FunctionId, FunctionName, Instance, Parent, Style, Template,
    TemplateArgument, TemplateId,
};
use crate::sema::Sema;
use crate::sema::template::Head;
use crate::source::Symbol;
use crate::syntax::ast;

impl<'a> Sema<'a> {
    pub(super) fn style_of(&self, template: TemplateId) -> Style {
        Style {
            parameters: parameter_names(self.templates[template].head),
            is_gnu: false,
        }
    }

    /// `max(const T&, const T&)`
    pub(in crate::sema) fn template_signature(&mut self, template: TemplateId) -> String {
        let Template { name, span, parent } = self.model[template];
        let name = match (parent, self.function_template(template).syntax.name) {
            (Parent::Class(class), FunctionName::Constructor) => {
                self.model[class].name.unwrap_or(name)
            }
            _ => name,
        };
        match self.function_pattern(template, span) {
            Ok(pattern) => format!(
                "{name}{}",
                self.model
                    .styled_parameters(pattern, &self.style_of(template))
            ),
            Err(_) => name.to_string(),
        }
    }

    /// `static void Box<T>::fill(U) [with U = int; T = char]`, as g++ writes it.
    pub(in crate::sema) fn pretty_function_name(&self, function: FunctionId) -> String {
        let Function {
            name,
            flags,
            signature,
            pattern,
            instance,
            parent,
            ..
        } = self.model[function];
        let own =
            instance.map(|instance| (self.templates[instance.template].head, instance.arguments));
        let style = Style {
            parameters: own.map_or(Vec::new(), |(head, _)| parameter_names(head)),
            is_gnu: true,
        };
        let mut bindings = own.map_or(Vec::new(), |(head, arguments)| {
            self.describe_bindings(head.parameters, arguments)
        });
        let scope = self.pretty_scope(parent, &mut bindings);
        let signature = pattern.unwrap_or(signature);

        let is_static_member = matches!(parent, Parent::Class(_)) && !flags.has_this;
        let specifiers = [
            (is_static_member, "static "),
            (flags.is_constexpr, "constexpr "),
            (flags.is_virtual, "virtual "),
        ];
        let specifiers: String = specifiers
            .into_iter()
            .filter_map(|(holds, word)| holds.then_some(word))
            .collect();
        let result = match name {
            FunctionName::Identifier(_) | FunctionName::Operator(_) => {
                self.model.styled_type_name(signature.result, &style) + " "
            }
            _ => String::new(),
        };
        let name = match name {
            FunctionName::Identifier(name) => name.to_string(),
            _ => self.model.unqualified_function_name(function),
        };
        let with = if bindings.is_empty() {
            String::new()
        } else {
            format!(" [with {}]", bindings.join("; "))
        };
        format!(
            "{specifiers}{result}{scope}{name}{}{with}",
            self.model.styled_parameters(signature, &style)
        )
    }

    /// The qualifier of a member of `scope`. Adds what each class template's parameters stand for.
    fn pretty_scope(&self, scope: Parent, bindings: &mut Vec<String>) -> String {
        let Some(outer) = self.model.parent_of(scope) else {
            return String::new();
        };
        let name = match scope {
            Parent::Function(function) => return self.model.function_signature(function) + "::",
            Parent::Namespace(namespace) => self.model[namespace]
                .name
                .map_or("{anonymous}".into(), |name| name.to_string()),
            Parent::Class(class) => match self.primary_head(class) {
                Some((
                    head,
                    Instance {
                        template,
                        arguments,
                    },
                )) => {
                    bindings.extend(self.describe_bindings(head.parameters, arguments));
                    let names: Vec<_> = parameter_names(head)
                        .iter()
                        .map(|name| name.unwrap_or_default().as_str())
                        .collect();
                    format!("{}<{}>", self.model[template].name, names.join(", "))
                }
                None => self.model.unqualified_class_name(class),
            },
        };
        format!("{}{name}::", self.pretty_scope(outer, bindings))
    }

    /// The head of the template that a class stands for, unless a specialisation defines the class.
    fn primary_head(&self, class: ClassId) -> Option<(Head<'a>, Instance<'a>)> {
        let pattern = &self.templates[self.classes[class].origin?.0];
        let is_primary = pattern.written.is_none()
            && matches!(pattern.definition, Some(PatternDefinition::Class(_)));
        is_primary
            .then_some(pattern.head)
            .zip(self.model[class].instance)
    }

    /// `T = int` for each named parameter.
    pub(in crate::sema) fn describe_bindings(
        &self,
        parameters: &[&ast::TemplateParameter],
        arguments: &[TemplateArgument<'a>],
    ) -> Vec<String> {
        let style = Style {
            is_gnu: true,
            ..Style::default()
        };
        let describe = |(name, argument): (Option<Symbol>, &TemplateArgument)| {
            let (name, value) = (name?, self.model.styled_argument_name(argument, &style));
            Some(match *argument {
                TemplateArgument::Pack(_) => format!("{name} = {{{value}}}"),
                TemplateArgument::Integer(ty, _) => {
                    format!(
                        "{} {name} = {value}",
                        self.model.styled_type_name(ty, &style)
                    )
                }
                _ => format!("{name} = {value}"),
            })
        };
        parameters
            .iter()
            .map(|parameter| Some(parameter.name?.symbol))
            .zip(arguments)
            .filter_map(describe)
            .collect()
    }
}

fn parameter_names(head: Head) -> Vec<Option<Symbol>> {
    head.parameters
        .iter()
        .map(|parameter| Some(parameter.name?.symbol))
        .collect()
}
