//! Which object files define a symbol, and which may see it (ABI 5.2).

use super::{Abi, Mangled, Thunk};
use crate::model::*;
use crate::model::{Attached, Term, TermId};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// Private to this translation unit.
    Internal,
    /// Defined wherever it is used; the linker keeps one.
    Vague,
    /// Defined here, for all.
    External,
    /// Defined elsewhere.
    Imported,
}

impl Abi {
    pub fn function_linkage(&self, model: &Model, function: FunctionId) -> Linkage {
        let flags = model[function].flags;
        if !flags.is_defined && !flags.is_implicit && !flags.is_defaulted {
            Linkage::Imported
        } else if self.is_internal_function(model, function) {
            Linkage::Internal
        } else if flags.is_imported {
            Linkage::Imported
        } else if is_vague(flags) || flags.is_weak {
            Linkage::Vague
        } else {
            Linkage::External
        }
    }

    pub fn variable_linkage(&self, model: &Model, variable: VariableId) -> Linkage {
        let Variable {
            flags,
            parent,
            name,
            extended_by,
            ..
        } = model[variable];
        if let Some(owner) = extended_by {
            match self.variable_linkage(model, owner) {
                Linkage::Vague => Linkage::Vague,
                _ => Linkage::Internal,
            }
        } else if let Parent::Function(_) = parent {
            if name.is_none() || self.is_internal_scope(model, parent) {
                Linkage::Internal
            } else {
                Linkage::Vague
            }
        } else if !flags.is_defined {
            Linkage::Imported
        } else if self.is_internal_variable(model, variable) {
            Linkage::Internal
        } else if flags.is_imported {
            Linkage::Imported
        } else if flags.is_inline || flags.is_instantiated || flags.is_weak {
            Linkage::Vague
        } else {
            Linkage::External
        }
    }

    /// Also that of the VTT.
    pub fn vtable_linkage(&self, model: &Model, class: ClassId) -> Linkage {
        match self.key_function(model, class) {
            _ if self.is_internal_scope(model, Parent::Class(class)) => Linkage::Internal,
            Some(function)
                if model[function].flags.is_defined && !model[function].flags.is_imported =>
            {
                Linkage::External
            }
            Some(_) => Linkage::Imported,
            None => Linkage::Vague,
        }
    }

    pub fn type_info_linkage(&self, model: &Model, ty: Type) -> Linkage {
        match model.class_of(ty) {
            // The record of an incomplete class lacks its bases, so it must not replace the full one.
            _ if super::rtti::is_incomplete(model, ty) => Linkage::Internal,
            Some(class) => self.vtable_linkage(model, class),
            None if self.is_internal_type(model, ty) => Linkage::Internal,
            None => Linkage::Vague,
        }
    }

    /// The visibility that an entity, or else its class or function, was given, and where it is declared.
    pub fn visibility(&self, model: &Model, entity: Mangled) -> (Option<Visibility>, Span) {
        let (mut linked, span) = match entity {
            Mangled::Function(function, _) | Mangled::Thunk(Thunk { function, .. }) => (
                Linked::Scope(Parent::Function(function)),
                model[function].span,
            ),
            Mangled::Variable(variable)
            | Mangled::Guard(variable)
            | Mangled::ThreadInit(variable) => (Linked::Variable(variable), model[variable].span),
            Mangled::Vtable(class) | Mangled::Vtt(class) => {
                (Linked::Scope(Parent::Class(class)), model[class].span)
            }
            Mangled::TypeInfo(ty) | Mangled::TypeInfoName(ty)
                if let Some(class) = model.class_of(ty) =>
            {
                (Linked::Scope(Parent::Class(class)), model[class].span)
            }
            _ => return (None, Span::NOWHERE),
        };
        loop {
            if let Some(&visibility) = model.link_attributes.visibility.get(&linked) {
                return (Some(visibility), span);
            }
            linked = Linked::Scope(match linked {
                Linked::Variable(variable) => model[variable].parent,
                Linked::Scope(Parent::Function(function)) => model[function].parent,
                Linked::Scope(Parent::Class(class)) => model[class].parent,
                Linked::Scope(Parent::Namespace(_)) => return (None, span),
            });
        }
    }

    /// Whether no other translation unit can name the type, though it may have one that is spelled the same.
    pub fn is_internal_type(&self, model: &Model, ty: Type) -> bool {
        let is_internal = |ty| self.is_internal_type(model, ty);
        match model.kind(ty) {
            TypeKind::Pointer(inner)
            | TypeKind::LValueReference(inner)
            | TypeKind::RValueReference(inner)
            | TypeKind::Array(inner, _)
            | TypeKind::VariableArray(inner, _) => is_internal(inner),
            TypeKind::Function(signature) => {
                is_internal(signature.result)
                    || signature.parameters.iter().any(|&ty| is_internal(ty))
            }
            TypeKind::MemberPointer { class, member } => is_internal(class) || is_internal(member),
            TypeKind::Class(class) => self.is_internal_scope(model, Parent::Class(class)),
            TypeKind::Enum(id) => {
                self.is_internal_member(model, model[id].name.is_some(), model[id].parent)
            }
            _ => false,
        }
    }

    /// Whether all that is declared in a scope is private to this translation unit.
    fn is_internal_scope(&self, model: &Model, scope: Parent) -> bool {
        self.internal_scopes.get(scope, || match scope {
            Parent::Namespace(namespace) => model[namespace].parent.is_some_and(|parent| {
                self.is_internal_member(
                    model,
                    model[namespace].name.is_some(),
                    Parent::Namespace(parent),
                )
            }),
            Parent::Class(class) if let Some(context) = model[class].closure_context => {
                self.is_internal_context(model, context)
            }
            Parent::Class(class) => {
                self.is_internal_member(model, model[class].name.is_some(), model[class].parent)
                    || self.is_internal_instance(model, model[class].instance)
            }
            // Only a function that several translation units define, or import, has locals to share.
            Parent::Function(function) => {
                let is_shared = is_vague(model[function].flags)
                    || model.modules.contains_key(&Attached::Function(function));
                !is_shared || self.is_internal_function(model, function)
            }
        })
    }

    fn is_internal_member(&self, model: &Model, is_named: bool, parent: Parent) -> bool {
        !is_named && matches!(parent, Parent::Namespace(_)) || self.is_internal_scope(model, parent)
    }

    /// A closure is shared only if several translation units define, or import, what it initialises.
    fn is_internal_context(&self, model: &Model, context: ClosureContext) -> bool {
        match context {
            ClosureContext::Variable(variable) => {
                let Variable {
                    flags,
                    parent,
                    instance,
                    ..
                } = model[variable];
                !flags.is_inline
                    && !flags.is_instantiated
                    && !model.modules.contains_key(&Attached::Variable(variable))
                    || flags.is_internal
                    || self.is_internal_scope(model, parent)
                    || self.is_internal_instance(model, instance)
            }
            ClosureContext::Field(field) => {
                self.is_internal_scope(model, Parent::Class(model[field].class))
            }
            ClosureContext::Parameter(function, _) => {
                model[function].class().is_none() || self.is_internal_function(model, function)
            }
        }
    }

    fn is_internal_function(&self, model: &Model, function: FunctionId) -> bool {
        let Function {
            flags,
            parent,
            instance,
            signature,
            ..
        } = model[function];
        flags.is_internal
            || !flags.is_extern_c
                && (self.is_internal_scope(model, parent)
                    || self.is_internal_instance(model, instance)
                    || signature
                        .parameters
                        .iter()
                        .any(|&ty| self.is_internal_type(model, ty)))
    }

    fn is_internal_variable(&self, model: &Model, variable: VariableId) -> bool {
        let Variable {
            flags,
            parent,
            instance,
            ty,
            ..
        } = model[variable];
        flags.is_internal
            || !flags.is_extern_c
                && (self.is_internal_scope(model, parent)
                    || self.is_internal_instance(model, instance)
                    || self.is_internal_type(model, ty))
    }

    fn is_internal_instance(&self, model: &Model, instance: Option<Instance>) -> bool {
        instance.is_some_and(|instance| {
            self.is_internal_argument(model, &TemplateArgument::Pack(instance.arguments))
        })
    }

    pub fn is_internal_argument(&self, model: &Model, argument: &TemplateArgument) -> bool {
        match *argument {
            TemplateArgument::Type(ty)
            | TemplateArgument::Integer(ty, _)
            | TemplateArgument::Member(ty, _) => self.is_internal_type(model, ty),
            TemplateArgument::Constant(_, value) => self.is_internal_term(model, value),
            TemplateArgument::Variable(_, variable) => self.is_internal_variable(model, variable),
            TemplateArgument::Function(_, function) => self.is_internal_function(model, function),
            TemplateArgument::Template(template) => {
                self.is_internal_scope(model, model[template].parent)
            }
            TemplateArgument::Pack(arguments) => arguments
                .iter()
                .any(|inner| self.is_internal_argument(model, inner)),
            TemplateArgument::Parameter(_)
            | TemplateArgument::Expansion(_)
            | TemplateArgument::Expression(_) => false,
        }
    }

    fn is_internal_term(&self, model: &Model, term: TermId) -> bool {
        match model.term(term) {
            Term::Argument(argument) => self.is_internal_argument(model, &argument),
            Term::Operation(_, operands) => operands
                .iter()
                .any(|&operand| self.is_internal_term(model, operand)),
            _ => false,
        }
    }
}

fn is_vague(flags: FunctionFlags) -> bool {
    flags.is_inline || flags.is_instantiated || flags.is_implicit
}
