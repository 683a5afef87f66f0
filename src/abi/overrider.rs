//! Final overriders ([class.virtual]), by subobject: a class that occurs twice as a base may have two.
//!
//! Each class's answers are made from those of its direct bases, so depth costs nothing.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Abi, Position};
use crate::model::{ClassId, FunctionId, FunctionName, Model, Qualifiers, RefQualifier, Type};
use crate::source::Symbol;

/// Equal for two virtual functions exactly when one would override the other in a derived class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(u32);

#[derive(PartialEq, Eq, Hash)]
pub(super) enum VirtualSignature {
    Destructor,
    Function {
        name: Name,
        parameters: Vec<Type>,
        is_variadic: bool,
        qualifiers: (Qualifiers, RefQualifier),
    },
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Name {
    Spelled(Symbol),
    Conversion(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Overrider {
    pub function: FunctionId,
    /// The subobject that it expects as `this`.
    pub position: Position,
}

/// The non-virtual subobjects that share one vptr: a class, its primary base, that one's primary base, and so on.
#[derive(Clone)]
pub(super) struct Chain {
    /// The most derived of them.
    pub class: ClassId,
    pub offset: u64,
    /// For each function declared on the chain, its overrider and that one's offset, virtual derivation aside.
    overriders: FxHashMap<Key, (FunctionId, u64)>,
}

impl Abi {
    /// What a virtual call of `function` on the subobject at `position` reaches in an object of class `complete`,
    /// and the offset there of its `this`.
    pub fn final_overrider(
        &self,
        model: &Model,
        complete: ClassId,
        position: Position,
        function: FunctionId,
    ) -> (FunctionId, u64) {
        let overrider = self.overrider(model, complete, position, self.key(model, function));
        (
            overrider.function,
            self.layout(model, complete).offset_of(overrider.position),
        )
    }

    /// The functions that make a class abstract, in declaration order.
    pub fn pure_final_overriders(&self, model: &Model, class: ClassId) -> Vec<FunctionId> {
        let layout = self.layout(model, class);
        let mut pure = Vec::new();
        for virtual_base in layout
            .virtual_bases
            .iter()
            .map(|base| Some(base.class))
            .chain([None])
        {
            for chain in self.chains(model, virtual_base.unwrap_or(class)).iter() {
                let overriders =
                    chain
                        .overriders
                        .iter()
                        .map(|(&key, &(function, _))| match virtual_base {
                            Some(_) => {
                                self.overrider(
                                    model,
                                    class,
                                    Position {
                                        virtual_base,
                                        offset: chain.offset,
                                    },
                                    key,
                                )
                                .function
                            }
                            None => function,
                        });
                pure.extend(overriders.filter(|&function| model[function].flags.is_pure));
            }
        }
        pure.sort_unstable();
        pure.dedup();
        pure
    }

    /// A virtual function that has no unique final overrider, which makes the class ill-formed.
    pub fn ambiguous_overrider(&self, model: &Model, class: ClassId) -> Option<FunctionId> {
        if model[class].bases.len() < 2 {
            return None;
        }
        let mut ambiguous = Vec::new();
        for base in &self.layout(model, class).virtual_bases {
            for chain in self.chains(model, base.class).iter() {
                let is_ambiguous =
                    |key| self.outer_overriders(model, class, base.class, key).len() > 1;
                ambiguous.extend(
                    chain
                        .overriders
                        .iter()
                        .filter(|entry| is_ambiguous(*entry.0))
                        .map(|entry| entry.1.0),
                );
            }
        }
        ambiguous.into_iter().min()
    }

    pub(super) fn key(&self, model: &Model, function: FunctionId) -> Key {
        self.keys.get(function, || {
            let signature = model[function].signature;
            let named = |name| VirtualSignature::Function {
                name,
                parameters: signature.parameters.to_vec(),
                is_variadic: signature.is_variadic,
                qualifiers: (signature.qualifiers, signature.reference),
            };
            let signature = match model[function].name {
                FunctionName::Identifier(name) | FunctionName::Operator(name) => {
                    named(Name::Spelled(name))
                }
                FunctionName::Conversion => named(Name::Conversion(signature.result)),
                FunctionName::Constructor | FunctionName::Destructor => {
                    VirtualSignature::Destructor
                }
            };
            let mut signatures = self.signatures.borrow_mut();
            let next = Key(signatures.len() as u32);
            *signatures.entry(signature).or_insert(next)
        })
    }

    /// The final overrider in `class` of a function that the subobject at `position` declares.
    pub(super) fn overrider(
        &self,
        model: &Model,
        class: ClassId,
        position: Position,
        key: Key,
    ) -> Overrider {
        let outer = position.virtual_base.and_then(|base| {
            self.outer_overriders(model, class, base, key)
                .first()
                .copied()
        });
        outer.unwrap_or_else(|| {
            let chains = self.chains(model, position.virtual_base.unwrap_or(class));
            let chain = &chains[chains.partition_point(|chain| chain.offset < position.offset)];
            let (function, offset) = chain.overriders[&key];
            Overrider {
                function,
                position: Position { offset, ..position },
            }
        })
    }

    /// One for each vptr in the non-virtual part of a class, in offset order.
    pub(super) fn chains(&self, model: &Model, class: ClassId) -> Rc<[Chain]> {
        self.chains.get(class, || {
            let layout = self.layout(model, class);
            let mut chains = Vec::new();
            if layout.is_dynamic && layout.primary_base.is_none_or(|primary| primary.is_virtual) {
                chains.push(Chain {
                    class,
                    offset: 0,
                    overriders: FxHashMap::default(),
                });
            }
            for base in &layout.bases {
                for mut chain in self.chains(model, base.class).iter().cloned() {
                    chain.offset += base.offset;
                    chain
                        .overriders
                        .values_mut()
                        .for_each(|(_, offset)| *offset += base.offset);
                    chains.push(chain);
                }
            }
            if let Some((primary, secondaries)) = chains.split_first_mut() {
                primary.class = class;
                for &function in &model[class].virtual_functions {
                    let key = self.key(model, function);
                    primary.overriders.insert(key, (function, 0));
                    for overrider in secondaries
                        .iter_mut()
                        .filter_map(|chain| chain.overriders.get_mut(&key))
                    {
                        *overrider = (function, 0);
                    }
                }
            }
            chains.into()
        })
    }

    /// The overriders of a virtual base's function among the subobjects that derive from that base, less those that
    /// another one dominates. A well-formed class has at most one.
    fn outer_overriders(
        &self,
        model: &Model,
        class: ClassId,
        virtual_base: ClassId,
        key: Key,
    ) -> Rc<[Overrider]> {
        self.outer_overriders.get((class, virtual_base, key), || {
            let declared = self.chains(model, class)[0]
                .overriders
                .get(&key)
                .map(|&(function, _)| function);
            if let Some(function) =
                declared.filter(|&function| model[function].class() == Some(class))
            {
                return Rc::new([Overrider {
                    function,
                    position: Position::default(),
                }]);
            }
            let layout = self.layout(model, class);
            let mut candidates = Vec::new();
            for base in &model[class].bases {
                if self
                    .layout(model, base.class)
                    .has_virtual_base(virtual_base)
                {
                    for inner in self
                        .outer_overriders(model, base.class, virtual_base, key)
                        .iter()
                    {
                        let candidate = Overrider {
                            position: inner.position.within(layout.position_of(base)),
                            ..*inner
                        };
                        if !candidates.contains(&candidate) {
                            candidates.push(candidate);
                        }
                    }
                }
            }
            let dominates = |outer: &Overrider, inner: &Overrider| {
                let classes = model[outer.function]
                    .class()
                    .zip(inner.position.virtual_base);
                classes.is_some_and(|(derived, base)| {
                    self.layout(model, derived).has_virtual_base(base)
                })
            };
            candidates
                .iter()
                .filter(|inner| !candidates.iter().any(|outer| dominates(outer, inner)))
                .copied()
                .collect()
        })
    }
}
