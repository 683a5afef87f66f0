//! Templates.
//!
//! A template stays syntax. Binding its parameters to arguments and walking that syntax instantiates it. Binding them
//! to placeholders instead checks it where it is written, and gives its *pattern*: the dependent types that deduction
//! and partial ordering compare.

mod aggregate;
mod arguments;
mod constant;
mod declare;
mod deduce;
mod definition;
mod describe;
mod function;
mod guide;
mod head;
mod instantiate;
mod ordering;
mod out_of_line;

mod pack;
mod placeholder;
mod specialize;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use arguments::Written;
pub(super) use function::{CallStyle, FunctionTemplate};
pub(super) use pack::{Expanded, Expansion};

use super::name::Pack;
use crate::model::{
    ClassId, Dependent, NamespaceId, Parent, Table, Template, TemplateArgument, TemplateId,
    TemplateParameter, TermId, Type, TypeKind, VariableId,
};
use crate::sema::Sema;
use crate::sema::error::{Error, Result};
use crate::sema::name::{Entity, ScopeId, ScopeKind, Templating};
use crate::source::{Span, Symbol};
use crate::syntax::{NameKind, ast};

ids!(PatternId);

/// `template <parameters>`, and the scope that it stands in.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    pub parameters: &'a [&'a ast::TemplateParameter<'a>],
    /// Those of its parameters, then its requires-clause, then those of a function's `auto` parameters.
    pub constraints: &'a [ast::DeferredExpression<'a>],
    pub scope: ScopeId,
    /// How many parameter lists without arguments stand around it.
    pub depth: u16,
}

impl Head<'_> {
    pub fn empty(scope: ScopeId) -> Self {
        Self {
            parameters: &[],
            constraints: &[],
            scope,
            depth: 0,
        }
    }
}

/// Index it with a [`TemplateId`] or a [`PatternId`].
#[derive(Default)]
pub(super) struct Templates<'a> {
    infos: Table<TemplateId, TemplateInfo<'a>>,
    patterns: Table<PatternId, Pattern<'a>>,
    /// The object that holds each template argument of class or floating type.
    parameter_objects: FxHashMap<TermId, VariableId>,
}

crate::index_by_id!(Templates<'a>, TemplateId => infos: TemplateInfo<'a>, PatternId => patterns: Pattern<'a>);

pub(super) struct TemplateInfo<'a> {
    pub head: Head<'a>,
    /// Each default argument, with the head of the declaration that gave it.
    pub defaults: Vec<Option<(&'a ast::Deferred<'a, ast::TemplateArgument<'a>>, Head<'a>)>>,
    pub kind: TemplateKind<'a>,
    /// By argument list, with or without the defaults.
    instances: FxHashMap<&'a [TemplateArgument<'a>], Entity<'a>>,
    partial_specializations: Vec<PatternId>,
    /// Written deduction guides, then those made from constructors.
    guides: Vec<TemplateId>,
    has_implicit_guides: bool,
}

#[derive(Clone, Copy)]
pub(super) enum TemplateKind<'a> {
    Class(PatternId),
    Variable(PatternId),
    Alias(ast::DeferredType<'a>),
    Concept(ast::DeferredExpression<'a>),
    Function(FunctionTemplate<'a>),
    /// A template template parameter that has default arguments of its own, and what it is bound to.
    Parameter(&'a TemplateArgument<'a>),
    /// `__make_integer_seq<S, T, N>`
    MakeIntegerSequence,
    /// `__type_pack_element<I, Ts...>`
    TypePackElement,
}

/// A class or variable template's primary definition, or one of its partial specialisations.
pub(super) struct Pattern<'a> {
    template: Option<TemplateId>,
    /// The class as it is written, once that was needed.
    generic: Option<ClassId>,
    /// The first token of its name.
    position: u32,
    pub head: Head<'a>,
    /// What a partial specialisation writes after the name.
    written: Option<&'a [ast::TemplateArgument<'a>]>,
    /// Those arguments over placeholders, once they were needed.
    arguments: Option<&'a [TemplateArgument<'a>]>,
    definition: Option<PatternDefinition<'a>>,
    /// The members that are defined outside the class, by name.
    out_of_line: FxHashMap<Symbol, Vec<OutOfLine<'a>>>,
    span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum PatternDefinition<'a> {
    Class(&'a ast::ClassSpecifier<'a>),
    Variable(&'a ast::Specifiers<'a>, &'a ast::InitDeclarator<'a>),
}

impl PatternDefinition<'_> {
    /// Whether it is more than a declaration.
    fn defines(self) -> bool {
        match self {
            Self::Class(_) => true,
            Self::Variable(_, syntax) => !matches!(syntax.initializer, ast::Initializer::None),
        }
    }
}

/// `template <class T> void Box<T>::f() {}` waits until some `Box<int>` needs its `f`. It is then declared as the
/// ordinary definition `void Box<int>::f() {}` that it becomes once `T` is bound.
#[derive(Clone, Copy)]
pub(super) struct OutOfLine<'a> {
    pub head: Head<'a>,
    pub declaration: &'a ast::Declaration<'a>,
}

impl<'a> Sema<'a> {
    pub(super) fn head_in(
        &self,
        scope: ScopeId,
        parameters: &'a [&'a ast::TemplateParameter<'a>],
    ) -> Head<'a> {
        Head {
            parameters,
            constraints: &[],
            scope,
            depth: self.scope(scope).templating.depth,
        }
    }

    /// Adds parameters to a head, with their constraints and the requires-clause after them.
    pub(super) fn extend_head(
        &self,
        head: Head<'a>,
        parameters: &[&'a ast::TemplateParameter<'a>],
        clause: Option<ast::DeferredExpression<'a>>,
    ) -> Head<'a> {
        let added = parameters
            .iter()
            .filter_map(|parameter| parameter.constraint)
            .chain(clause);
        let constraints: SmallVec<[_; 4]> = head.constraints.iter().copied().chain(added).collect();
        let parameters: SmallVec<[_; 4]> =
            head.parameters.iter().chain(parameters).copied().collect();
        Head {
            parameters: self.slice(&parameters),
            constraints: self.slice(&constraints),
            ..head
        }
    }

    pub(super) fn written_head(
        &self,
        scope: ScopeId,
        parameters: &'a [ast::Deferred<'a, ast::TemplateParameter<'a>>],
        clause: Option<ast::DeferredExpression<'a>>,
    ) -> Head<'a> {
        self.extend_head(
            self.head_in(scope, &[]),
            self.parsed_parameters(parameters),
            clause,
        )
    }

    /// Adds a template parameter for each `auto` among a function's parameters.
    pub(super) fn with_invented_parameters(
        &mut self,
        head: Head<'a>,
        suffix: Option<&'a ast::FunctionSuffix<'a>>,
    ) -> Result<Head<'a>> {
        let Some(suffix) = suffix.filter(|suffix| self.parser.may_be_abbreviated(suffix)) else {
            return Ok(head);
        };
        let parameters = match suffix.parameters.parsed.get() {
            Some(&parameters) => parameters,
            None => {
                let scope = if head.parameters.is_empty() {
                    head.scope
                } else {
                    self.bind_placeholders(head)
                };
                self.in_scope(scope, |sema| sema.parse(suffix.parameters))?
            }
        };
        Ok(self.extend_head(
            head,
            &self.parser.invented_parameters(parameters.list),
            None,
        ))
    }

    pub(super) fn new_template(
        &mut self,
        name: ast::Binding,
        parent: Parent,
        head: Head<'a>,
        kind: TemplateKind<'a>,
    ) -> TemplateId {
        self.model.templates.push(Template {
            name: name.symbol,
            parent,
            span: name.span,
        });
        self.templates.infos.push(TemplateInfo {
            head,
            defaults: head
                .parameters
                .iter()
                .map(|parameter| Some((parameter.default?, head)))
                .collect(),
            kind,
            instances: FxHashMap::default(),
            partial_specializations: Vec::new(),
            guides: Vec::new(),
            has_implicit_guides: false,
        })
    }

    /// A scope in which the first parameters mean these arguments.
    pub(super) fn bind_arguments(
        &mut self,
        head: Head<'a>,
        arguments: &'a [TemplateArgument<'a>],
    ) -> ScopeId {
        let mut templating = self.scope(head.scope).templating;
        templating.is_instantiated = true;
        templating.is_generic |= arguments
            .iter()
            .any(|argument| self.is_open_argument(argument));
        self.bind_parameters(head, arguments, templating)
    }

    /// A scope in which each parameter stands for itself.
    pub(super) fn bind_placeholders(&mut self, head: Head<'a>) -> ScopeId {
        let templating = Templating {
            is_generic: true,
            depth: head.depth + 1,
            ..self.scope(head.scope).templating
        };
        let placeholders = self.placeholders(head);
        self.bind_parameters(head, placeholders, templating)
    }

    fn bind_parameters(
        &mut self,
        head: Head<'a>,
        arguments: &'a [TemplateArgument<'a>],
        templating: Templating,
    ) -> ScopeId {
        let scope = self.new_scope(ScopeKind::Template, head.scope);
        self.scope_mut(scope).templating = templating;
        self.scope_mut(scope).parameters = head.parameters;
        self.scope_mut(scope).constraints = head.constraints;
        self.scope_mut(scope).arguments = arguments;
        for (parameter, argument) in head.parameters.iter().zip(arguments) {
            self.bind_argument(scope, parameter, argument);
        }
        scope
    }

    /// Whether an argument is dependent. A template's bare name, which is held as a type, need not be.
    pub(super) fn is_open_argument(&self, argument: &TemplateArgument<'a>) -> bool {
        match *argument {
            TemplateArgument::Type(ty) if let Some(template) = self.bare_template(ty) => {
                self.model.is_dependent_argument(&template)
            }
            _ => self.model.is_dependent_argument(argument),
        }
    }

    fn bind_argument(
        &mut self,
        scope: ScopeId,
        parameter: &ast::TemplateParameter<'a>,
        argument: &'a TemplateArgument<'a>,
    ) {
        let Some(name) = parameter.name else { return };
        let entity = match argument {
            TemplateArgument::Pack(elements) => {
                let kind = match parameter.kind {
                    ast::TemplateParameterKind::Type => NameKind::Type,
                    ast::TemplateParameterKind::Value(..) => NameKind::Value,
                    ast::TemplateParameterKind::Template(_) => NameKind::TypeTemplate,
                };
                let elements = self
                    .arena
                    .alloc_slice_fill_iter(elements.iter().map(Entity::Argument));
                Entity::Pack(self.arena.alloc(Pack { kind, elements }))
            }
            argument if let Some(head) = self.head_with_defaults(parameter, scope) => {
                let owner = Parent::Namespace(NamespaceId::GLOBAL);
                Entity::Template(self.new_template(
                    name,
                    owner,
                    head,
                    TemplateKind::Parameter(argument),
                ))
            }
            argument => Entity::Argument(argument),
        };
        self.bind(scope, name.symbol, entity, 0);
    }

    /// The argument that stands for the parameter itself.
    fn placeholder(
        &mut self,
        parameter: &ast::TemplateParameter,
        depth: u16,
        index: usize,
    ) -> TemplateArgument<'a> {
        let position = TemplateParameter {
            depth,
            index: index as u16,
            is_pack: parameter.is_pack,
        };
        let single = match parameter.kind {
            ast::TemplateParameterKind::Type => TemplateArgument::Type(
                self.model
                    .intern(TypeKind::Dependent(Dependent::Parameter(position))),
            ),
            ast::TemplateParameterKind::Value(..) => TemplateArgument::Parameter(position),
            ast::TemplateParameterKind::Template(_) => {
                TemplateArgument::Type(self.template_name(TemplateArgument::Parameter(position)))
            }
        };
        if parameter.is_pack {
            TemplateArgument::Pack(self.arena.alloc([self.expansion_of(single)]))
        } else {
            single
        }
    }

    fn placeholders(&mut self, head: Head<'a>) -> &'a [TemplateArgument<'a>] {
        let arena = self.arena;
        arena.alloc_slice_fill_iter(
            head.parameters
                .iter()
                .enumerate()
                .map(|(index, parameter)| self.placeholder(parameter, head.depth, index)),
        )
    }

    pub(super) fn dependent_specialization(
        &mut self,
        template: TemplateArgument<'a>,
        arguments: &'a [TemplateArgument<'a>],
    ) -> Type {
        self.model
            .intern(TypeKind::Dependent(Dependent::Specialization(
                self.arena.alloc(template),
                arguments,
            )))
    }

    /// A template's name without arguments, as a type.
    pub(super) fn template_name(&mut self, template: TemplateArgument<'a>) -> Type {
        match template {
            TemplateArgument::Template(id)
                if let TemplateKind::Parameter(&bound) = self.templates[id].kind =>
            {
                match bound {
                    TemplateArgument::Type(name) => name,
                    _ => self.template_name(bound),
                }
            }
            _ => self
                .model
                .dependent(Dependent::TemplateName(self.arena.alloc(template))),
        }
    }

    /// The template, if the type is just its name: a template argument, or a request to deduce its arguments.
    pub(super) fn bare_template(&self, ty: Type) -> Option<TemplateArgument<'a>> {
        if let TypeKind::Dependent(Dependent::TemplateName(template)) = self.model.kind(ty) {
            Some(*template)
        } else {
            None
        }
    }

    pub(super) fn missing_arguments(&self, template: TemplateId, span: Span) -> Error {
        let name = self.model[template].name;
        error!(
            span,
            "'{name}' is a template, so it needs arguments here, as in '{name}<...>'"
        )
        .into()
    }
}
