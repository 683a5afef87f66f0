//! Finds the types of the built-in library that travel with a symbol. Code that was built on another library lays them
//! out differently, so the linker must not join the two through that symbol.

use rustc_hash::FxHashSet;

use super::{Abi, Mangled};
use crate::model::{ClassId, Function, Model, NamespaceId, Parent, Type, TypeKind};
use crate::source::known;

impl Abi {
    /// A library class that can be reached from an entity's parameters, result or own type.
    pub fn library_type_of(&self, model: &Model, entity: Mangled) -> Option<Type> {
        let types = match entity {
            Mangled::Function(function, _) => types_of_function(model, &model[function]),
            Mangled::Variable(variable) => vec![model[variable].ty],
            Mangled::Vtable(class) => vec![model[class].ty],
            _ => return None,
        };
        let find = |&ty: &Type| {
            self.library_types
                .get(ty, || self.search_for_library_type(model, ty))
        };
        types.iter().find_map(find)
    }

    fn search_for_library_type(&self, model: &Model, start: Type) -> Option<Type> {
        let (mut pending, mut seen) = (vec![start], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            if let Some(known) = self.library_types.peek(&ty) {
                if known.is_some() {
                    return known;
                }
            } else if model
                .class_of(ty)
                .is_some_and(|class| is_ours_alone(model, class))
            {
                return Some(ty.unqualified());
            } else if seen.insert(ty) {
                pending.extend(parts_of(model, ty));
            }
        }
        // Nothing that was passed on the way leads to one either.
        seen.into_iter()
            .for_each(|ty| _ = self.library_types.get(ty, || None));
        None
    }
}

/// The types that code can reach, given a value of this one.
fn parts_of(model: &Model, ty: Type) -> Vec<Type> {
    match model.kind(ty) {
        TypeKind::Pointer(inner)
        | TypeKind::LValueReference(inner)
        | TypeKind::RValueReference(inner)
        | TypeKind::Array(inner, _) => vec![inner],
        TypeKind::MemberPointer { class, member } => vec![class, member],
        TypeKind::Function(signature) => [signature.parameters, &[signature.result]].concat(),
        // What the ABI shares, such as `type_info` and the exceptions, is laid out as libstdc++ does it.
        TypeKind::Class(class)
            if model[class].span.is_library() && model[class].instance.is_none() =>
        {
            Vec::new()
        }
        TypeKind::Class(class) => {
            let class = &model[class];
            let bases = class.bases.iter().map(|base| model[base.class].ty);
            let fields = class.fields.iter().map(|&field| model[field].ty);
            let functions = class.virtual_functions.iter();
            let passed = functions.flat_map(|&function| types_of_function(model, &model[function]));
            bases.chain(fields).chain(passed).collect()
        }
        _ => Vec::new(),
    }
}

fn types_of_function(model: &Model, function: &Function) -> Vec<Type> {
    let mut types = vec![function.signature.result];
    types.extend(function.signature.parameters);
    let class = function.class().filter(|_| function.flags.has_this);
    types.extend(class.map(|class| model[class].ty));
    types
}

/// Whether a class lies in `std::__minicpp` or `std::detail`.
fn is_ours_alone(model: &Model, class: ClassId) -> bool {
    let is_private = |namespace: NamespaceId| {
        matches!(model[namespace].name, Some(known::MINICPP | known::DETAIL))
    };
    model[class].span.is_library()
        && match model[class].parent {
            Parent::Class(outer) => is_ours_alone(model, outer),
            Parent::Namespace(inner) => {
                std::iter::successors(Some(inner), |&namespace| model[namespace].parent)
                    .any(is_private)
            }
            Parent::Function(_) => true,
        }
}
