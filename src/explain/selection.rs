//! Chooses the classes that a view shows.

use rustc_hash::FxHashMap;

use super::Unit;
use crate::model::{Class, ClassId, Model};

impl Unit<'_, '_> {
    /// The complete classes that have names, in source order.
    pub(super) fn classes(self, with_library: bool) -> Vec<ClassId> {
        let is_users = |class: &Class| !class.span.is_library() && !class.span.is_nowhere();
        let is_shown = |class: &Class| {
            class.is_complete
                && !self.model.is_dependent(class.ty)
                && class.name.is_some()
                && (with_library || is_users(class))
        };
        let mut classes: Vec<_> = self
            .model
            .classes
            .iter()
            .filter(|entry| is_shown(entry.1))
            .map(|entry| entry.0)
            .collect();
        classes.sort_by_key(|&class| self.model[class].span.start);
        classes
    }

    pub(super) fn classes_named(self, names: &[String]) -> Result<Vec<ClassId>, String> {
        let candidates = self
            .classes(true)
            .into_iter()
            .map(|class| (class, self.model.class_name(class)));
        let candidates: Vec<_> = candidates.collect();
        let mut classes = Vec::new();
        for name in names {
            let found = matching(&candidates, name);
            if found.is_empty() {
                return Err(self.why_missing(&candidates, name));
            }
            classes.extend(found);
        }
        Ok(classes)
    }

    fn why_missing(self, candidates: &[(ClassId, String)], name: &str) -> String {
        let stem = name
            .split('<')
            .next()
            .and_then(|name| name.rsplit("::").next())
            .map(str::trim);
        if self
            .model
            .templates
            .iter()
            .any(|(_, template)| Some(template.name.as_str()) == stem)
        {
            let example = if name.contains('<') {
                name.into()
            } else {
                format!("{name}<int>")
            };
            return format!(
                "'{name}' has no layout until it is instantiated; add a line such as 'template class {example};'"
            );
        }
        let distances = candidates
            .iter()
            .map(|(_, known)| (strsim::damerau_levenshtein(known, name), known));
        let nearest = distances
            .min()
            .filter(|&(distance, _)| distance <= name.len().div_ceil(3));
        let hint = nearest
            .map(|(_, known)| format!("; did you mean '{known}'?"))
            .unwrap_or_default();
        format!("no class named '{name}' is defined or instantiated{hint}")
    }
}

/// A name may leave out the namespace, and a template's name stands for all its specialisations.
fn matching(candidates: &[(ClassId, String)], name: &str) -> Vec<ClassId> {
    let wanted = name.trim_start_matches("::").replace(' ', "");
    let those = |matches: &dyn Fn(&str) -> bool| -> Vec<ClassId> {
        let found = candidates
            .iter()
            .filter(|(_, full)| matches(&full.replace(' ', "")));
        found.map(|&(class, _)| class).collect()
    };
    let exact = those(&|full| full == wanted);
    if !exact.is_empty() {
        return exact;
    }
    let ends_with_wanted = |full: &str| {
        full.strip_suffix(&wanted)
            .is_some_and(|scope| scope.is_empty() || scope.ends_with("::"))
    };
    those(&|full| {
        ends_with_wanted(full)
            || full.ends_with('>') && full.split('<').next().is_some_and(ends_with_wanted)
    })
}

/// Finds the classes whose layout an error has made unknown: its own class, and all that have that one as a part.
pub struct Damage<'m, 'a> {
    model: &'m Model<'a>,
    known: FxHashMap<ClassId, bool>,
}

impl<'m, 'a> Damage<'m, 'a> {
    pub fn new(model: &'m Model<'a>, damaged: &[ClassId]) -> Self {
        Self {
            model,
            known: damaged.iter().map(|&class| (class, true)).collect(),
        }
    }

    pub fn touches(&mut self, class: ClassId) -> bool {
        if let Some(&known) = self.known.get(&class) {
            return known;
        }
        let (model, declared) = (self.model, &self.model[class]);
        let fields = declared
            .fields
            .iter()
            .filter_map(|&field| model.class_of(model.innermost_element(model[field].ty)));
        let is_touched = declared
            .bases
            .iter()
            .map(|base| base.class)
            .chain(fields)
            .any(|part| self.touches(part));
        self.known.insert(class, is_touched);
        is_touched
    }
}
