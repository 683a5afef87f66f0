//! Mangles names: nested, local, templated and special.

use super::{GLOBAL, Mangler, Substitution};
use crate::abi::Variant;
use crate::model::*;
use crate::source::Symbol;

#[derive(Clone, Copy)]
pub(super) enum Entity<'a> {
    Namespace(NamespaceId),
    Class(ClassId),
    Enum(EnumId),
    /// With no variant, all of a constructor's or destructor's at once, which share their locals.
    Function(FunctionId, Option<Variant>),
    Variable(VariableId),
    Field(FieldId),
    /// A template by itself, or applied to arguments in a pattern.
    Template(TemplateId, Option<&'a [TemplateArgument<'a>]>),
}

impl<'a> Mangler<'_, 'a> {
    pub(super) fn name(&mut self, entity: Entity<'a>) {
        let mut outermost = entity;
        while let Parent::Class(class) = self.parent(outermost) {
            outermost = Entity::Class(class);
        }
        if let Parent::Function(function) = self.parent(outermost) {
            self.write("Z").encoding(function, None);
            self.write("E");
            if let Some(ClosureContext::Parameter(_, index)) = self.closure_context(outermost) {
                let from_last =
                    self.model[function].signature.parameters.len() - 1 - index as usize;
                self.write("d").sequence_id(from_last, 10);
            }
            self.nested_name(entity);
            self.discriminator(outermost);
        } else {
            self.nested_name(entity);
        }
    }

    fn nested_name(&mut self, entity: Entity<'a>) {
        let parent = self.parent(entity);
        let has_c_name = matches!(entity, Entity::Function(function, _) if super::has_c_name(&self.model[function]));
        if has_c_name {
            return self.unqualified_name(entity);
        }
        let is_in_initializer = matches!(
            self.closure_context(entity),
            Some(ClosureContext::Variable(_) | ClosureContext::Field(_))
        );
        if !is_in_initializer
            && (parent == GLOBAL || self.is_std(parent) || matches!(parent, Parent::Function(_)))
        {
            return self.component(entity);
        }
        self.write("N");
        if let Entity::Function(function, _) = entity {
            let signature = self.model[function].signature;
            self.qualifiers(signature.qualifiers)
                .ref_qualifier(signature.reference);
            if self.model[function].flags.has_explicit_object {
                self.write("H");
            }
        }
        self.component(entity);
        self.write("E");
    }

    /// The enclosing scopes, the name and its template arguments.
    pub(super) fn component(&mut self, entity: Entity<'a>) {
        let spell = |this: &mut Self| {
            match this.closure_context(entity) {
                Some(ClosureContext::Variable(variable)) => {
                    this.closure_prefix(Entity::Variable(variable))
                }
                Some(ClosureContext::Field(field)) => this.closure_prefix(Entity::Field(field)),
                _ => this.prefix(this.parent(entity)),
            }
            this.unqualified_name(entity);
        };
        let Some(instance) = self.instance(entity) else {
            return spell(self);
        };
        match self.template_abbreviation(instance.template) {
            Some(abbreviation) => _ = self.write(abbreviation),
            None => self.substitutable(Substitution::Template(instance.template), spell),
        }
        match self.model.constraints.get(&instance.template) {
            Some(constraints) => self.constrained_template_args(instance.arguments, constraints),
            None => self.template_args(instance.arguments),
        }
    }

    fn closure_prefix(&mut self, initialized: Entity<'a>) {
        self.component(initialized);
        self.write("M");
    }

    fn closure_context(&self, entity: Entity<'a>) -> Option<ClosureContext> {
        match entity {
            Entity::Class(class) => self.model[class].closure_context,
            _ => None,
        }
    }

    pub(super) fn prefix(&mut self, scope: Parent) {
        match scope {
            GLOBAL | Parent::Function(_) => {}
            _ if self.is_std(scope) => _ = self.write("St"),
            Parent::Namespace(namespace) => {
                self.substitutable(Substitution::Namespace(namespace), |this| {
                    this.component(Entity::Namespace(namespace))
                });
            }
            Parent::Class(class) => match self.class_abbreviation(class) {
                Some(abbreviation) => _ = self.write(abbreviation),
                None => self.substitutable(Substitution::Type(self.model[class].ty), |this| {
                    this.component(Entity::Class(class))
                }),
            },
        }
    }

    /// The entity as a member of a namespace. A specialisation goes by its template.
    fn attached(&self, entity: Entity<'a>) -> Option<Attached> {
        Some(match (entity, self.instance(entity)) {
            (_, Some(Instance { template, .. })) | (Entity::Template(template, _), _) => {
                Attached::Template(template)
            }
            (Entity::Class(id), _) => Attached::Class(id),
            (Entity::Enum(id), _) => Attached::Enum(id),
            (Entity::Function(id, _), _) => Attached::Function(id),
            (Entity::Variable(id), _) => Attached::Variable(id),
            (Entity::Namespace(_) | Entity::Field(_), _) => return None,
        })
    }

    fn module_name(&mut self, name: &str) {
        self.substitutable(
            Substitution::Module(Symbol::intern(name)),
            |this| match name.rsplit_once('.') {
                Some((outer, last)) => {
                    this.module_name(outer);
                    this.write("W").source_name(last);
                }
                None => this.write("W").source_name(name),
            },
        );
    }

    /// The class in whose scope a constrained friend is named.
    fn befriending_class(&self, entity: Entity<'a>) -> Option<ClassId> {
        self.model
            .member_like_friends
            .get(&self.attached(entity)?)
            .copied()
    }

    pub(super) fn unqualified_name(&mut self, entity: Entity<'a>) {
        let model = self.model;
        if self.befriending_class(entity).is_some() {
            self.write("F");
        } else if let Some(module) = self
            .attached(entity)
            .and_then(|attached| model.modules.get(&attached))
        {
            self.module_name(module.as_str());
        }
        match entity {
            Entity::Namespace(id) => {
                self.source_name(model[id].name.map_or("_GLOBAL__N_1", Symbol::as_str))
            }
            Entity::Class(id) => match model[id]
                .closure_signature
                .and_then(|ty| model.signature_of(ty))
            {
                Some(signature) => {
                    self.write("Ul").parameters(signature);
                    self.write("E")
                        .sequence_id(model[id].discriminator as usize, 10);
                }
                None => self.type_name(model[id].name, model[id].discriminator),
            },
            Entity::Enum(id) => self.type_name(model[id].name, model[id].discriminator),
            Entity::Function(id, variant) => self.function_name(&model[id], variant),
            Entity::Variable(id) => {
                self.internal_marker(model[id].flags.is_internal, model[id].parent);
                match model[id].name {
                    Some(name) => self.source_name(name.as_str()),
                    // These are never shared with another translation unit, so any unique name will do.
                    None => self.source_name(&format!("__unnamed{}", id.0)),
                }
            }
            Entity::Field(id) => self.source_name(model[id].name.map_or("", Symbol::as_str)),
            Entity::Template(id, _) => self.source_name(model[id].name.as_str()),
        }
        self.abi_tags(entity);
    }

    fn type_name(&mut self, name: Option<Symbol>, discriminator: u32) {
        match name {
            Some(name) => self.source_name(name.as_str()),
            None => self.write("Ut").sequence_id(discriminator as usize, 10),
        }
    }

    fn function_name(&mut self, function: &Function<'a>, variant: Option<Variant>) {
        match (function.name, variant) {
            (FunctionName::Identifier(name), _) => {
                self.internal_marker(function.flags.is_internal, function.parent);
                self.source_name(name.as_str());
            }
            (FunctionName::Operator(name), _) => {
                let operands =
                    function.signature.parameters.len() + usize::from(function.flags.has_this);
                self.operator_name(name, operands == 1);
            }
            (FunctionName::Conversion, _) => self
                .write("cv")
                .ty(function.pattern.unwrap_or(function.signature).result),
            (FunctionName::Constructor, None) => _ = self.write("C4"),
            (FunctionName::Destructor, None) => _ = self.write("D4"),
            (FunctionName::Constructor, Some(Variant::Base)) => _ = self.write("C2"),
            (FunctionName::Constructor, _) => _ = self.write("C1"),
            (FunctionName::Destructor, Some(Variant::Deleting)) => _ = self.write("D0"),
            (FunctionName::Destructor, Some(Variant::Complete)) => _ = self.write("D1"),
            (FunctionName::Destructor, Some(Variant::Base)) => _ = self.write("D2"),
        }
    }

    fn internal_marker(&mut self, is_internal: bool, parent: Parent) {
        if is_internal
            && matches!(parent, Parent::Namespace(namespace) if parent == GLOBAL || self.model[namespace].name.is_some())
        {
            self.write("L");
        }
    }

    /// Tells apart the locals of one function that have the same name.
    fn discriminator(&mut self, entity: Entity<'a>) {
        let model = self.model;
        let earlier = match entity {
            Entity::Class(id) if model[id].name.is_some() => model[id].discriminator,
            Entity::Enum(id) if model[id].name.is_some() => model[id].discriminator,
            Entity::Variable(id) => model[id].discriminator,
            _ => 0,
        };
        match earlier {
            0 => {}
            1..=10 => _ = self.write("_").number(earlier - 1),
            _ => _ = self.write("__").number(earlier - 1).write("_"),
        }
    }

    pub(super) fn parent(&self, entity: Entity<'a>) -> Parent {
        let model = self.model;
        match entity {
            Entity::Namespace(id) => model[id].parent.map_or(GLOBAL, Parent::Namespace),
            Entity::Class(id) => match model[id].closure_context {
                Some(ClosureContext::Parameter(function, _)) => Parent::Function(function),
                _ => model[id].parent,
            },
            Entity::Enum(id) => model[id].parent,
            Entity::Function(id, _) => self
                .befriending_class(entity)
                .map_or(model[id].parent, Parent::Class),
            Entity::Variable(id) => model[id].parent,
            Entity::Field(id) => Parent::Class(model[id].class),
            Entity::Template(id, _) => model[id].parent,
        }
    }

    fn instance(&self, entity: Entity<'a>) -> Option<Instance<'a>> {
        match entity {
            Entity::Class(id) => self.model[id].instance,
            Entity::Function(id, _) => self.model[id].instance,
            Entity::Variable(id) => self.model[id].instance,
            Entity::Template(template, arguments) => arguments.map(|arguments| Instance {
                template,
                arguments,
            }),
            Entity::Namespace(_) | Entity::Enum(_) | Entity::Field(_) => None,
        }
    }

    /// `::std` itself, not an inline namespace within it.
    pub(super) fn is_std(&self, scope: Parent) -> bool {
        matches!(scope, Parent::Namespace(namespace) if self.model.is_std(namespace))
    }

    pub(super) fn template_abbreviation(&self, template: TemplateId) -> Option<&'static str> {
        match self.std_template_name(template)? {
            "allocator" => Some("Sa"),
            "basic_string" => Some("Sb"),
            _ => None,
        }
    }

    /// For the `char` string and streams with their default arguments.
    pub(super) fn class_abbreviation(&self, class: ClassId) -> Option<&'static str> {
        const CHAR: TemplateArgument = TemplateArgument::Type(Type::CHAR);
        let is = |argument: &TemplateArgument, name| {
            let TemplateArgument::Type(ty) = *argument else {
                return false;
            };
            let instance = self
                .model
                .class_of(ty)
                .and_then(|class| self.model[class].instance);
            instance.is_some_and(|inner| {
                self.std_template_name(inner.template) == Some(name) && inner.arguments == [CHAR]
            })
        };
        let instance = self.model[class].instance?;
        let name = self.std_template_name(instance.template)?;
        let [CHAR, traits, rest @ ..] = instance.arguments else {
            return None;
        };
        match (name, rest) {
            _ if !is(traits, "char_traits") => None,
            ("basic_string", [allocator]) if is(allocator, "allocator") => Some("Ss"),
            ("basic_istream", []) => Some("Si"),
            ("basic_ostream", []) => Some("So"),
            ("basic_iostream", []) => Some("Sd"),
            _ => None,
        }
    }

    fn std_template_name(&self, template: TemplateId) -> Option<&'static str> {
        self.is_std(self.model[template].parent)
            .then(|| self.model[template].name.as_str())
    }
}

#[rustfmt::skip]
pub(super) fn operator_code(spelling: &str, is_unary: bool) -> &'static str {
    match spelling {
        "+" if is_unary => "ps", "-" if is_unary => "ng", "&" if is_unary => "ad", "*" if is_unary => "de",
        "new" => "nw", "new[]" => "na", "delete" => "dl", "delete[]" => "da",
        "+" => "pl", "-" => "mi", "*" => "ml", "/" => "dv", "%" => "rm",
        "+=" => "pL", "-=" => "mI", "*=" => "mL", "/=" => "dV", "%=" => "rM",
        "&" => "an", "|" => "or", "^" => "eo", "<<" => "ls", ">>" => "rs", "~" => "co",
        "&=" => "aN", "|=" => "oR", "^=" => "eO", "<<=" => "lS", ">>=" => "rS", "=" => "aS",
        "==" => "eq", "!=" => "ne", "<" => "lt", ">" => "gt", "<=" => "le", ">=" => "ge", "<=>" => "ss",
        "!" => "nt", "&&" => "aa", "||" => "oo", "++" => "pp", "--" => "mm", "," => "cm",
        "->*" => "pm", ".*" => "ds", "->" => "pt", "()" => "cl", "[]" => "ix", "co_await" => "aw", "co_yield" => "yi",
        _ => unreachable!("`operator{spelling}` cannot be overloaded"),
    }
}
