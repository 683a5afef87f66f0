//! Indexes a namespace's overloads of one name when there are many, such as an `operator<<` for each class. Otherwise
//! each call and each new declaration would look at all of them.
//!
//! A class is *closed* if no constructor converts to it. A function that takes one is filed under it, since only an
//! argument of that class, of a derived one, or that converts to one can reach it. Lookup for a call leaves the
//! filed functions out, and those that suit the arguments are added later.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::model::{ClassId, Expr, Function, FunctionId, Type};
use crate::sema::Sema;
use crate::sema::name::{Declared, Found, ScopeId, ScopeKind};
use crate::source::{Span, Symbol};
use crate::syntax::ast;

pub(super) const LARGE: usize = 48;

/// Places in a scope's list of declarations, to which a namespace only ever adds.
type Indices = Vec<usize>;

#[derive(Default)]
pub(super) struct LargeSet<'a> {
    for_calls: CallIndex,
    for_redeclarations: ParameterIndex<'a>,
}

#[derive(Default)]
struct CallIndex {
    length: usize,
    by_class: FxHashMap<ClassId, Indices>,
    /// The same functions, by the position of that parameter.
    by_position: Vec<Indices>,
    unfiled: Indices,
}

#[derive(Default)]
struct ParameterIndex<'a> {
    length: usize,
    functions: FxHashMap<&'a [Type], Indices>,
    others: Indices,
}

impl<'a> Sema<'a> {
    fn is_large_set(&self, scope: ScopeId, name: Symbol) -> bool {
        let scope = self.scope(scope);
        matches!(scope.kind, ScopeKind::Namespace(_)) && scope.declarations(name).len() >= LARGE
    }

    fn large_set(&mut self, scope: ScopeId, name: Symbol) -> &mut LargeSet<'a> {
        self.scopes.large_sets.entry((scope, name)).or_default()
    }

    fn declarations_at(
        &self,
        scope: ScopeId,
        name: Symbol,
        mut indices: Indices,
    ) -> Vec<Declared<'a>> {
        indices.sort_unstable();
        indices.dedup();
        let all = self.scope(scope).declarations(name);
        indices.into_iter().map(|index| all[index]).collect()
    }

    /// Of a large set, all but the functions that take other parameters than these.
    pub(super) fn declarations_like(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        parameters: &'a [Type],
    ) -> Option<Vec<Declared<'a>>> {
        if !self.is_large_set(scope, name) {
            return None;
        }
        let mut index = std::mem::take(&mut self.large_set(scope, name).for_redeclarations);
        for declared in &self.scope(scope).declarations(name)[index.length..] {
            let taken = declared
                .function()
                .map(|id| self.model[id].signature.parameters);
            match taken {
                Some(taken) => index.functions.entry(taken).or_default().push(index.length),
                None => index.others.push(index.length),
            }
            index.length += 1;
        }
        let alike = index.functions.get(parameters).into_iter().flatten();
        let indices = alike.chain(&index.others).copied().collect();
        self.large_set(scope, name).for_redeclarations = index;
        Some(self.declarations_at(scope, name, indices))
    }

    /// Of a large set, all but the filed functions.
    pub(super) fn unfiled_declarations(
        &mut self,
        scope: ScopeId,
        name: Symbol,
    ) -> Option<Vec<Declared<'a>>> {
        if !self.is_large_set(scope, name) || !self.modules.is_absent() {
            return None;
        }
        loop {
            let next = self.large_set(scope, name).for_calls.length;
            let (earlier, [declared, ..]) = self.scope(scope).declarations(name).split_at(next)
            else {
                break;
            };
            // The first function stays, so that lookup still finds one.
            let is_first = !earlier.iter().any(|other| self.is_function(other.entity));
            let closed = self.last_closed_parameter(*declared).filter(|_| !is_first);
            self.large_set(scope, name).for_calls.add(closed);
        }
        let unfiled = self.large_set(scope, name).for_calls.unfiled.clone();
        Some(self.declarations_at(scope, name, unfiled))
    }

    fn last_closed_parameter(&mut self, declared: Declared<'a>) -> Option<(usize, ClassId)> {
        let parameters = self.model[declared.function()?].signature.parameters;
        parameters
            .iter()
            .enumerate()
            .rev()
            .find_map(|(position, &ty)| {
                let class = self.model.class_of(self.model.without_reference(ty))?;
                self.is_closed(class).then_some((position, class))
            })
    }

    fn is_closed(&mut self, class: ClassId) -> bool {
        if !self.model[class].is_complete || self.model[class].span.is_library() {
            return false;
        }
        let constructors = self.constructors(class);
        let mut functions = constructors.iter().map(Declared::function);
        functions
            .all(|function| function.is_some_and(|function| !self.converts_to(function, class)))
    }

    /// Whether a constructor can make a `class` implicitly from one argument of another type.
    fn converts_to(&self, constructor: FunctionId, class: ClassId) -> bool {
        let Function {
            signature, flags, ..
        } = self.model[constructor];
        let takes_another = match signature.parameters.first() {
            Some(&first) => self.model.class_of(self.model.without_reference(first)) != Some(class),
            None => signature.is_variadic,
        };
        takes_another && !flags.is_explicit && self.required_arguments(constructor) <= 1
    }

    /// A default argument that is given outside the class may make it open after all.
    pub(in crate::sema) fn reconsider_constructor(&mut self, constructor: FunctionId) {
        let Some(class) = self.model[constructor].class() else {
            return;
        };
        for set in self.scopes.large_sets.values_mut() {
            if set.for_calls.by_class.contains_key(&class) {
                set.for_calls = CallIndex::default();
            }
        }
    }

    /// Adds to an abridged lookup the filed functions that these arguments may reach.
    pub(in crate::sema) fn add_filed_functions(
        &mut self,
        name: ast::Binding,
        arguments: &[Expr<'a>],
        found: &mut Found<'a>,
    ) {
        if found.abridged.is_empty() {
            return;
        }
        let classes = self.classes_within(arguments);
        for scope in std::mem::take(&mut found.abridged) {
            let index = &self.large_set(scope, name.symbol).for_calls;
            let by_class = classes
                .iter()
                .flatten()
                .filter_map(|class| index.by_class.get(class));
            // A parameter beyond the arguments may have a default.
            let first_open = if classes.is_some() {
                arguments.len()
            } else {
                0
            };
            let by_position = index.by_position.iter().skip(first_open);
            let indices = by_class.chain(by_position).flatten().copied().collect();
            let filed = self.declarations_at(scope, name.symbol, indices);
            self.add_visible_functions(scope, name, &filed, found);
        }
    }

    /// The classes that the arguments are or convert to, with their bases. None if there is no telling.
    fn classes_within(&mut self, arguments: &[Expr<'a>]) -> Option<SmallVec<[ClassId; 4]>> {
        let mut classes = SmallVec::new();
        for argument in arguments {
            if self.pending_of(argument).is_some() {
                return None;
            }
            let Some(class) = self.add_class_of(argument.ty, argument.span, &mut classes) else {
                continue;
            };
            for conversion in self.conversion_functions(class) {
                let result = self.model[conversion.function()?].signature.result;
                if self.model.is_dependent(result) || self.holds_placeholder(result) {
                    return None;
                }
                self.add_class_of(
                    self.model.without_reference(result),
                    argument.span,
                    &mut classes,
                );
            }
        }
        Some(classes)
    }

    fn add_class_of(
        &mut self,
        ty: Type,
        span: Span,
        classes: &mut SmallVec<[ClassId; 4]>,
    ) -> Option<ClassId> {
        let class = self.model.class_of(ty)?;
        self.try_complete(ty, span);
        self.add_with_bases(class, classes);
        Some(class)
    }

    fn add_with_bases(&self, class: ClassId, classes: &mut SmallVec<[ClassId; 4]>) {
        if !classes.contains(&class) {
            classes.push(class);
            for base in &self.model[class].bases {
                self.add_with_bases(base.class, classes);
            }
        }
    }
}

impl CallIndex {
    fn add(&mut self, closed_parameter: Option<(usize, ClassId)>) {
        if let Some((position, class)) = closed_parameter {
            self.by_class.entry(class).or_default().push(self.length);
            let positions = self.by_position.len().max(position + 1);
            self.by_position.resize_with(positions, Vec::new);
            self.by_position[position].push(self.length);
        } else {
            self.unfiled.push(self.length);
        }
        self.length += 1;
    }
}
