//! Checks the parts of the library that no program of the tests happens to use.

use rustc_hash::FxHashSet;

use crate::library::{HeaderId, Library};
use crate::model::{ClassId, NamespaceId, Parent, TemplateArgument, TemplateId};
use crate::sema::Sema;
use crate::sema::name::Entity;
use crate::source::{Span, known};

fn list_after_includes(header: HeaderId, seen: &mut FxHashSet<HeaderId>, list: &mut Vec<HeaderId>) {
    if seen.insert(header) {
        for &included in Library::includes_of(header) {
            list_after_includes(included, seen, list);
        }
        list.push(header);
    }
}

impl<'a> Sema<'a> {
    /// Reads every declaration of the included headers, in the order in which another compiler would meet them.
    pub fn read_whole_library(&mut self) {
        let mut headers = Vec::new();
        let mut seen = FxHashSet::default();
        for header in Library::headers() {
            list_after_includes(header, &mut seen, &mut headers);
        }
        let mut items: Vec<_> = Library::names()
            .flat_map(|name| Library::items_named(name).iter().map(move |&id| (id, name)))
            .filter(|&(id, _)| self.tokens.library().has_item(Library::item(id)))
            .collect();
        items.sort_by_cached_key(|&(id, _)| {
            let own = Library::item(id).header;
            (headers.iter().position(|&header| header == own), id)
        });
        self.open_library();
        for &(_, name) in &items {
            self.count_as_loaded(name);
        }
        for (id, name) in items {
            self.load_item(id, name);
        }
    }

    /// Defines every member of each class that is an argument of one of the program's own class templates.
    /// Yields the templates that this covered.
    pub fn instantiate_arguments_whole(&mut self) -> FxHashSet<TemplateId> {
        let own_classes = self
            .class_ids()
            .filter(|&class| !self.model[class].span.is_library());
        let lists: Vec<_> = own_classes
            .filter_map(|class| self.model[class].instance)
            .collect();
        let mut covered = FxHashSet::default();
        for list in lists {
            let [TemplateArgument::Pack(arguments)] = list.arguments else {
                continue;
            };
            for argument in *arguments {
                if let &TemplateArgument::Type(ty) = argument
                    && let Some(class) = self.model.class_of(ty)
                {
                    self.instantiate_whole(class, self.model[list.template].span, &mut covered);
                }
            }
        }
        self.drain_queue();
        let instances = covered
            .iter()
            .filter_map(|&class| self.model[class].instance);
        instances.map(|instance| instance.template).collect()
    }

    fn instantiate_whole(&mut self, class: ClassId, span: Span, done: &mut FxHashSet<ClassId>) {
        if !done.insert(class) || !self.try_complete(self.model[class].ty, span) {
            return;
        }
        self.load_all_members(class);
        for base in self.model[class].bases.clone() {
            self.instantiate_whole(base.class, span, done);
        }
        for member in self.members_of(class) {
            match member {
                Entity::Function(function)
                    if !self.model[function].flags.is_defaulted && self.is_eligible(function) =>
                {
                    self.enqueue_function(function, span)
                }
                Entity::Variable(variable) => self.use_variable(variable, span),
                Entity::Tag(ty) if let Some(inner) = self.model.class_of(ty) => {
                    self.instantiate_whole(inner, span, done)
                }
                _ => {}
            }
        }
    }

    /// The names of the public class templates that have member functions, but for those of `covered`.
    pub fn class_templates_besides(&self, covered: &FxHashSet<TemplateId>) -> Vec<String> {
        let has_functions = |&class: &ClassId| {
            let is_written = |member| {
                matches!(member, Entity::Function(function) if !self.model[function].flags.is_defaulted
                    && !self.model[function].flags.is_deleted)
            };
            self.members_of(class).into_iter().any(is_written)
        };
        let is_public = |&template: &TemplateId| {
            matches!(self.model[template].parent, Parent::Namespace(namespace)
                if !self.is_within_detail(namespace))
        };
        let mut names: Vec<_> = self
            .class_ids()
            .filter(has_functions)
            .filter_map(|class| Some(self.model[class].instance?.template))
            .filter(|template| is_public(template) && !covered.contains(template))
            .map(|template| self.model[template].name.to_string())
            .collect();
        names.sort();
        names.dedup();
        names
    }

    fn is_within_detail(&self, namespace: NamespaceId) -> bool {
        let outer = self.model[namespace].parent;
        self.model[namespace].name == Some(known::DETAIL)
            || outer.is_some_and(|outer| self.is_within_detail(outer))
    }

    fn class_ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.model.classes.next_id().index()).map(ClassId::new)
    }

    fn members_of(&self, class: ClassId) -> Vec<Entity<'a>> {
        let sets = self.scope(self.classes[class].scope).overload_sets();
        let declared = sets.flat_map(|(_, set)| set);
        declared.map(|declared| declared.entity).collect()
    }
}
