//! Who may name a private or protected member, and convert to a base.

use crate::model::{
    Access, BasePath, BaseStep, ClassId, ClassKey, FunctionId, FunctionName, Instance, Parent,
};
use crate::sema::Sema;
use crate::sema::error::Result;
use crate::sema::name::{Declared, Entity};
use crate::source::Span;
use crate::syntax::ast;

/// A member, or a base, which counts as a public member of itself.
#[derive(Clone, Copy)]
struct Target {
    class: ClassId,
    access: Access,
    /// For a non-static member, the class of the object. A derived class may use a protected one only on its own kind.
    object: Option<ClassId>,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn check_access(
        &mut self,
        naming_class: Option<ClassId>,
        member: Declared<'a>,
        object: Option<ClassId>,
        name: ast::Binding,
    ) -> Result<()> {
        let (Some(naming_class), Some(class)) = (naming_class, member.class) else {
            return Ok(());
        };
        let target = Target {
            class,
            access: member.access,
            object,
        };
        if naming_class == class && member.access == Access::Public
            || self.is_accessible(naming_class, target)
        {
            return Ok(());
        }
        let what = match member.entity {
            Entity::Function(function)
                if self.model[function].name == FunctionName::Constructor =>
            {
                self.model.function_signature(function)
            }
            Entity::Function(function) => self.model.function_name(function),
            _ => format!("{}::{}", self.model.class_name(class), name.symbol),
        };
        let refusal = match member.access {
            Access::Private if self.has_only_private_members(class) => {
                error!(name.span, "'{what}' is private")
                    .with_hint("the members of a 'class' are private until it says 'public:'")
            }
            Access::Private => error!(name.span, "'{what}' is private"),
            Access::Protected
                if self.is_accessible(
                    naming_class,
                    Target {
                        object: None,
                        ..target
                    },
                ) =>
            {
                error!(
                    name.span,
                    "'{what}' is protected, so a derived class can use it only on objects of its own type"
                )
            }
            Access::Protected => error!(name.span, "'{what}' is protected"),
            Access::Public => {
                let (derived, base) = (
                    self.model.class_name(naming_class),
                    self.model.class_name(class),
                );
                error!(
                    name.span,
                    "'{what}' is not accessible, since '{base}' is not a public base of '{derived}'"
                )
            }
        };
        Err(self
            .with_declaration_note(refusal, member.entity, "it is declared here")
            .into())
    }

    fn has_only_private_members(&self, class: ClassId) -> bool {
        let is_written = |declared: &&Declared| match declared.entity {
            Entity::Function(function) => !self.model[function].flags.is_implicit,
            entity => !matches!(entity, Entity::InjectedClassName(_)),
        };
        let mut members = self
            .scope(self.classes[class].scope)
            .names
            .values()
            .flatten()
            .filter(is_written);
        self.model[class].key == ClassKey::Class
            && members.all(|declared| declared.access == Access::Private)
    }

    /// The one path from `derived` to a base of it.
    pub(in crate::sema) fn base_path(
        &mut self,
        derived: ClassId,
        base: ClassId,
        span: Span,
    ) -> Result<BasePath<'a>> {
        let mut paths = Vec::new();
        self.find_paths(derived, base, &mut Vec::new(), &mut Vec::new(), &mut paths);
        let names = || (self.model.class_name(derived), self.model.class_name(base));
        match &paths[..] {
            [path] => Ok(self.slice(path)),
            [] => bail!(span, "'{}' does not derive from '{}'", names().0, names().1),
            _ => {
                let (derived, base) = names();
                let ambiguity = error!(
                    span,
                    "'{base}' is an ambiguous base of '{derived}', which holds more than one"
                );
                Err(ambiguity
                    .with_hint(format!(
                        "to share one '{base}', inherit it as 'virtual {base}'"
                    ))
                    .into())
            }
        }
    }

    pub(in crate::sema) fn accessible_base_path(
        &mut self,
        derived: ClassId,
        base: ClassId,
        span: Span,
    ) -> Result<BasePath<'a>> {
        let path = self.base_path(derived, base, span)?;
        if !self.is_accessible(
            derived,
            Target {
                class: base,
                access: Access::Public,
                object: None,
            },
        ) {
            let (derived, base) = (self.model.class_name(derived), self.model.class_name(base));
            let refusal = error!(span, "'{base}' is not a public base of '{derived}'");
            return Err(refusal
                .with_hint(format!(
                    "a class inherits privately unless it says ': public {base}'"
                ))
                .into());
        }
        Ok(path)
    }

    /// Finds one path to each distinct subobject, stopping at the second.
    fn find_paths(
        &self,
        derived: ClassId,
        base: ClassId,
        path: &mut Vec<BaseStep>,
        seen_virtual_bases: &mut Vec<ClassId>,
        paths: &mut Vec<Vec<BaseStep>>,
    ) {
        if derived == base {
            return paths.push(path.clone());
        }
        for direct in &self.model[derived].bases {
            if paths.len() < 2 && !(direct.is_virtual && seen_virtual_bases.contains(&direct.class))
            {
                seen_virtual_bases.extend(direct.is_virtual.then_some(direct.class));
                path.push(BaseStep {
                    derived,
                    base: direct.class,
                    is_virtual: direct.is_virtual,
                });
                self.find_paths(direct.class, base, path, seen_virtual_bases, paths);
                path.pop();
            }
        }
    }

    /// The rules of [class.access.base], one by one.
    fn is_accessible(&self, naming_class: ClassId, target: Target) -> bool {
        let Some(access) = self.inherited_access(naming_class, target) else {
            return !self.context.checks_access
                || self.is_accessible_through_base(naming_class, target);
        };
        !self.context.checks_access
            || self.may_use(naming_class, access, target.object)
            || self.is_accessible_through_base(naming_class, target)
    }

    fn is_accessible_through_base(&self, naming_class: ClassId, target: Target) -> bool {
        self.model[naming_class].bases.iter().any(|base| {
            (base.class == target.class || self.model.derives_from(base.class, target.class))
                && self.may_use(naming_class, base.access, None)
                && self.is_accessible(base.class, target)
        })
    }

    /// The access that the target has as a member of `class`, along the most open path.
    fn inherited_access(&self, class: ClassId, target: Target) -> Option<Access> {
        if class == target.class {
            return Some(target.access);
        }
        let mut best = None;
        for base in &self.model[class].bases {
            let inherited = self
                .inherited_access(base.class, target)
                .filter(|&access| access != Access::Private);
            best = best
                .into_iter()
                .chain(inherited.map(|access| access.max(base.access)))
                .min();
            if best == Some(Access::Public) {
                break;
            }
        }
        best
    }

    fn may_use(&self, class: ClassId, access: Access, object: Option<ClassId>) -> bool {
        if access == Access::Public || self.is_member_or_friend(class) {
            return true;
        } else if access == Access::Private {
            return false;
        }
        match object {
            Some(object) => self.is_privileged_between(object, class),
            None => self
                .model
                .ancestors(self.owner())
                .any(|parent| match parent {
                    Parent::Class(own) => self.model.derives_from(own, class),
                    _ => false,
                }),
        }
    }

    /// Whether we are in a member or friend of `derived`, or of a base of it that derives from `base`.
    fn is_privileged_between(&self, derived: ClassId, base: ClassId) -> bool {
        self.model.derives_from(derived, base)
            && (self.is_member_or_friend(derived)
                || self.model[derived]
                    .bases
                    .iter()
                    .any(|direct| self.is_privileged_between(direct.class, base)))
    }

    /// Whether some instantiation of the template being checked could be a friend of `class`, or derive from it.
    fn may_gain_access(&self, class: ClassId) -> bool {
        let has_unknown_bases = |parent| matches!(parent, Parent::Class(own) if !self.classes[own].unknown_bases.is_empty());
        self.has_friends(class) || self.model.ancestors(self.owner()).any(has_unknown_bases)
    }

    fn has_friends(&self, class: ClassId) -> bool {
        let info = &self.classes[class];
        !info.friends.is_empty() || !info.lazy_friends.is_empty() || self.is_generic_class(class)
    }

    fn is_member_or_friend(&self, class: ClassId) -> bool {
        if self.is_generic() && self.may_gain_access(class) {
            return true;
        }
        let is_friend = |entity| {
            self.classes[class]
                .friends
                .iter()
                .any(|&(_, friend)| friend == entity)
        };
        let is_instance_of_friend = |instance: Option<Instance>| {
            instance.is_some_and(|instance| is_friend(Entity::Template(instance.template)))
        };
        let is_friend_function = |function: FunctionId| {
            is_friend(Entity::Function(function))
                || is_instance_of_friend(self.model[function].instance)
        };
        self.context
            .substituted
            .is_some_and(|template| is_friend(Entity::Template(template)))
            || self.context.accessor.is_some_and(is_friend_function)
            || self
                .model
                .ancestors(self.owner())
                .any(|parent| match parent {
                    Parent::Class(own) => {
                        own == class
                            || is_friend(Entity::Tag(self.model[own].ty))
                            || is_instance_of_friend(self.model[own].instance)
                    }
                    Parent::Function(function) => is_friend_function(function),
                    Parent::Namespace(_) => false,
                })
    }
}
