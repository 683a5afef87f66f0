//! Argument-dependent lookup: a call also finds the functions that were declared beside its arguments' types.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::model::{ClassId, Expr, NamespaceId, Parent, TemplateArgument, Type, TypeKind};
use crate::sema::Sema;
use crate::sema::expression::Pending;
use crate::sema::name::{Declared, Entity, Found};
use crate::source::Span;
use crate::syntax::ast;

#[derive(Default)]
struct Associated {
    classes: SmallVec<[ClassId; 8]>,
    namespaces: SmallVec<[NamespaceId; 4]>,
    /// The function types and incomplete classes that were looked into. A type can hold another twice at each level.
    visited: FxHashSet<Type>,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn lookup_by_arguments(
        &mut self,
        name: ast::Binding,
        arguments: &[Expr<'a>],
        found: &mut Found<'a>,
    ) {
        let (binding, name, span) = (name, name.symbol, name.span);
        let mut associated = Associated::default();
        for argument in arguments {
            self.associate_type(argument.ty, argument.span, &mut associated);
            if let Some(Pending::Overloads(overloads)) = self.pending_of(argument).cloned() {
                for declared in overloads.found.list {
                    let signature = match declared.entity {
                        Entity::Function(function) => Some(self.model[function].signature),
                        Entity::Template(template) => {
                            self.function_pattern(template, argument.span).ok()
                        }
                        _ => None,
                    };
                    if let Some(signature) = signature {
                        let ty = self.model.intern(TypeKind::Function(signature));
                        self.associate_type(ty, argument.span, &mut associated);
                    }
                }
            }
        }
        for namespace in associated.namespaces {
            // An iterator leads to the library's helpers, of which only the operators are meant for programs.
            if name.as_bytes().starts_with(b"operator")
                || !self.is_hidden_namespace(namespace, span)
            {
                self.search_functions(
                    self.scopes.of_namespace(namespace),
                    binding,
                    arguments,
                    found,
                );
            }
        }
        for class in associated.classes {
            self.load_friends(class, name);
            let friends = self.classes[class].friends.iter();
            for &(_, friend) in
                friends.filter(|&&(symbol, friend)| symbol == name && self.is_function(friend))
            {
                let parent = match friend {
                    Entity::Function(function) if self.model[function].instance.is_none() => {
                        self.model[function].parent
                    }
                    Entity::Template(template) => self.model[template].parent,
                    _ => continue,
                };
                if matches!(parent, Parent::Namespace(_)) {
                    found.add(Declared::public(friend));
                }
            }
        }
    }

    fn associate_type(&mut self, ty: Type, span: Span, associated: &mut Associated) {
        match self.model.kind(ty) {
            TypeKind::Class(class) if !associated.classes.contains(&class) => {
                self.try_complete(ty, span);
                self.associate_class(class, associated);
                if let Parent::Class(outer) = self.model[class].parent
                    && !associated.classes.contains(&outer)
                {
                    associated.classes.push(outer);
                }
                if let Some(instance) = self.model[class].instance {
                    self.associate_arguments(instance.arguments, span, associated);
                }
            }
            TypeKind::Enum(id) => {
                if let Parent::Class(outer) = self.model[id].parent {
                    associated.classes.push(outer);
                }
                self.associate_namespace(self.model[id].parent, associated);
            }
            TypeKind::Pointer(inner)
            | TypeKind::Array(inner, _)
            | TypeKind::LValueReference(inner)
            | TypeKind::RValueReference(inner) => self.associate_type(inner, span, associated),
            TypeKind::MemberPointer { class, member } => {
                self.associate_type(class, span, associated);
                self.associate_type(member, span, associated);
            }
            TypeKind::Function(signature) if associated.visited.insert(ty) => {
                for &part in signature.parameters.iter().chain([&signature.result]) {
                    self.associate_type(part, span, associated);
                }
            }
            _ => {}
        }
    }

    /// A template's arguments lend their namespaces, but are not instantiated for it.
    fn associate_arguments(
        &mut self,
        arguments: &[TemplateArgument<'a>],
        span: Span,
        associated: &mut Associated,
    ) {
        for argument in arguments {
            match *argument {
                TemplateArgument::Type(ty) => match self.model.class_of(ty) {
                    Some(class)
                        if !self.model[class].is_complete && !associated.visited.insert(ty) => {}
                    Some(class) if !self.model[class].is_complete => {
                        self.associate_namespace(self.model[class].parent, associated);
                        let inner = self.model[class]
                            .instance
                            .map_or(&[][..], |instance| instance.arguments);
                        self.associate_arguments(inner, span, associated);
                    }
                    _ => self.associate_type(ty, span, associated),
                },
                TemplateArgument::Template(id) => {
                    self.associate_namespace(self.model[id].parent, associated)
                }
                TemplateArgument::Pack(inner) => self.associate_arguments(inner, span, associated),
                _ => {}
            }
        }
    }

    fn associate_class(&self, class: ClassId, associated: &mut Associated) {
        if !associated.classes.contains(&class) {
            associated.classes.push(class);
            self.associate_namespace(self.model[class].parent, associated);
            for base in &self.model[class].bases {
                self.associate_class(base.class, associated);
            }
        }
    }

    /// An inline namespace counts as part of the one around it.
    fn associate_namespace(&self, parent: Parent, associated: &mut Associated) {
        let namespace = self
            .model
            .ancestors(parent)
            .find_map(|parent| match parent {
                Parent::Namespace(namespace) if !self.model[namespace].is_inline => Some(namespace),
                _ => None,
            });
        associated
            .namespaces
            .extend(namespace.filter(|namespace| !associated.namespaces.contains(namespace)));
    }
}
