//! Vftables: one for each vfptr, with the slots of the class that added the vfptr and then of those that extend it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Microsoft, Subobject, VBTABLE_ENTRY_SIZE, VTORDISP_SIZE};
use crate::model::{ClassId, FunctionId, FunctionName};

/// A virtual base may be reached in exponentially many ways, which seldom differ in what they add to its vftable.
const MOST_PATHS: usize = 256;

pub struct Vftable {
    /// Of the vfptr, in the complete object.
    pub offset: u64,
    /// The most derived of the subobjects that share the vfptr.
    pub class: ClassId,
    pub slots: Vec<MicrosoftSlot>,
}

pub struct MicrosoftSlot {
    /// The function that the slot was made for.
    pub declaration: FunctionId,
    pub overrider: FunctionId,
    /// How far `this` moves in a finished object.
    pub distance: i64,
    pub this: ThisAdjustment,
    pub result: ResultAdjustment,
}

/// What a thunk does to `this`, in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ThisAdjustment {
    /// It subtracts the vtordisp that lies this far from `this`.
    pub vtordisp_at: Option<i64>,
    /// It goes to a virtual base, by the vbptr that lies this far from `this` and by the entry at this offset.
    pub virtual_base: Option<(i64, u64)>,
    pub fixed: i64,
}

/// What a thunk does to a covariant result, in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ResultAdjustment {
    /// As for `this`.
    pub virtual_base: Option<(i64, u64)>,
    pub fixed: i64,
}

impl Microsoft<'_, '_> {
    /// In the order of their vfptrs.
    pub fn vftables(self, complete: ClassId) -> Vec<Vftable> {
        let subobjects = self.subobjects(complete);
        let owners = subobjects
            .iter()
            .filter(|subobject| self.layout(subobject.class).has_own_vfptr);
        let build = |&owner| {
            Builder {
                rules: self,
                complete,
                subobjects: &subobjects,
                owner,
            }
            .build()
        };
        let mut tables: Vec<_> = owners.map(build).collect();
        tables.sort_by_key(|table| table.offset);
        tables
    }

    /// A function and all that it overrides, directly or not.
    fn family(self, function: FunctionId) -> Vec<FunctionId> {
        let (mut family, mut seen, mut next) = (vec![function], FxHashSet::default(), 0);
        while let Some(&member) = family.get(next) {
            family.extend(
                self.model[member]
                    .overrides
                    .iter()
                    .filter(|&&overridden| seen.insert(overridden)),
            );
            next += 1;
        }
        family
    }

    /// The classes that declare a virtual function without overriding anything.
    pub(super) fn first_declarers(self, function: FunctionId) -> Vec<ClassId> {
        let family = self
            .family(function)
            .into_iter()
            .map(|member| &self.model[member]);
        family
            .filter(|member| member.overrides.is_empty())
            .filter_map(|member| member.class())
            .collect()
    }

    /// Overloads stand together where their name is first declared, virtual or not, and in reverse.
    fn in_slot_order(self, class: ClassId) -> Vec<FunctionId> {
        let name_of = |id: FunctionId| match self.model[id].name {
            FunctionName::Identifier(name) | FunctionName::Operator(name) => (Some(name), None),
            FunctionName::Conversion => (None, Some(self.model[id].signature.result)),
            FunctionName::Constructor | FunctionName::Destructor => (None, None),
        };
        let (members, mut ranks) = (self.member_functions(class), FxHashMap::default());
        let written = members
            .into_iter()
            .filter(|&id| !self.model[id].flags.is_implicit);
        for (rank, id) in written
            .filter(|&id| self.model[id].name != FunctionName::Constructor)
            .enumerate()
        {
            ranks.entry(name_of(id)).or_insert(rank);
        }
        let mut functions: Vec<_> = self.model[class]
            .virtual_functions
            .iter()
            .rev()
            .copied()
            .collect();
        functions.sort_by_key(|&id| ranks.get(&name_of(id)).copied().unwrap_or(usize::MAX));
        functions
    }

    /// Converts what `overrider` returns to what `overridden` promises.
    fn result_adjustment(self, overrider: FunctionId, overridden: FunctionId) -> ResultAdjustment {
        let model = self.model;
        let returned_class = |function: FunctionId| {
            let result = model[function].signature.result;
            model.class_of(
                model
                    .pointee_of(result)
                    .unwrap_or(model.without_reference(result)),
            )
        };
        let covariant = || {
            let (derived, base) = (returned_class(overrider)?, returned_class(overridden)?);
            let layout = (derived != base).then(|| self.layout(derived))?;
            let found = self
                .subobjects(derived)
                .into_iter()
                .find(|subobject| subobject.class == base)?;
            let Some(virtual_base) = found.position.virtual_base else {
                return Some(ResultAdjustment {
                    virtual_base: None,
                    fixed: found.offset as i64,
                });
            };
            Some(ResultAdjustment {
                virtual_base: Some((
                    layout.vbptr? as i64,
                    VBTABLE_ENTRY_SIZE * layout.vbtable_index(virtual_base),
                )),
                fixed: (found.offset - layout.virtual_base_offset(virtual_base)) as i64,
            })
        };
        covariant().unwrap_or_default()
    }

    /// Where a function expects `this`, from the start of its class: at the first base that brought in the function. It
    /// is the same for all overriders, so most slots need no thunk.
    fn expected_this(self, function: FunctionId) -> u64 {
        let class = self.model[function]
            .class()
            .expect("a virtual function is a member");
        let (declarers, layout) = (self.first_declarers(function), self.layout(class));
        let bases = self
            .subobjects(class)
            .into_iter()
            .filter(|subobject| declarers.contains(&subobject.class));
        let offset = |base: Subobject| match (self.model[function].name, base.position.virtual_base)
        {
            // A destructor expects the start of its class, or else of the virtual base.
            (FunctionName::Destructor, holder) => {
                holder.map_or(0, |holder| layout.virtual_base_offset(holder))
            }
            _ => base.offset,
        };
        bases.map(offset).min().unwrap_or(0)
    }
}

struct Builder<'b, 'm, 'a> {
    rules: Microsoft<'m, 'a>,
    complete: ClassId,
    subobjects: &'b [Subobject],
    /// The subobject that added the vfptr.
    owner: Subobject,
}

impl Builder<'_, '_, '_> {
    fn build(&self) -> Vftable {
        let (rules, model) = (self.rules, self.rules.model);
        let path = self.best_path();
        let mut slots = Vec::new();
        // The latest declaration of each function that has a slot here, and whether that slot is a second one.
        let mut latest: FxHashMap<FunctionId, bool> = FxHashMap::default();
        for (depth, subobject) in path.iter().enumerate().rev() {
            for function in rules.in_slot_order(subobject.class) {
                let family = rules.family(function);
                let declared_in = |base: &Subobject| {
                    family
                        .iter()
                        .copied()
                        .find(|&id| model[id].class() == Some(base.class))
                };
                let overridden = path[depth + 1..].iter().find_map(declared_in);
                // A result that must be adjusted takes a new slot, and so does each later overrider.
                let (has_slot, is_second) = match overridden {
                    Some(overridden) => {
                        let Some(&follows_second) = latest.get(&overridden) else {
                            continue;
                        };
                        let is_covariant = rules.result_adjustment(function, overridden)
                            != ResultAdjustment::default();
                        (
                            follows_second || is_covariant,
                            follows_second || is_covariant,
                        )
                    }
                    None if subobject.offset == self.owner.offset && family.len() == 1 => {
                        (true, false)
                    }
                    None => continue,
                };
                latest.insert(function, is_second);
                if has_slot {
                    slots.push(self.slot(function, *subobject));
                }
            }
        }
        let sharer = path
            .iter()
            .find(|subobject| subobject.offset == self.owner.offset);
        Vftable {
            offset: self.owner.offset,
            class: sharer.unwrap_or(&self.owner).class,
            slots,
        }
    }

    /// The final overrider of a function of a subobject, and the subobject that it belongs to.
    fn overrider(&self, function: FunctionId, subobject: Subobject) -> (FunctionId, Subobject) {
        let Microsoft { model, abi, .. } = self.rules;
        let found = abi.overrider(
            model,
            self.complete,
            subobject.position,
            abi.key(model, function),
        );
        let is_its_object = |each: &&Subobject| {
            each.position == found.position && Some(each.class) == model[found.function].class()
        };
        (
            found.function,
            *self
                .subobjects
                .iter()
                .find(is_its_object)
                .expect("an overrider belongs to a subobject"),
        )
    }

    fn slot(&self, declaration: FunctionId, subobject: Subobject) -> MicrosoftSlot {
        let (overrider, object) = self.overrider(declaration, subobject);
        let expected = self.rules.expected_this(overrider);
        let distance = (object.offset + expected) as i64 - self.owner.offset as i64;
        let is_pure = self.rules.model[overrider].flags.is_pure;
        MicrosoftSlot {
            declaration,
            overrider,
            distance,
            this: self.this_adjustment(object, expected, distance),
            result: if is_pure {
                ResultAdjustment::default()
            } else {
                self.rules.result_adjustment(overrider, declaration)
            },
        }
    }

    /// For an overrider in `object` that expects `this` at `expected` from there.
    fn this_adjustment(&self, object: Subobject, expected: u64, distance: i64) -> ThisAdjustment {
        let layout = self.rules.layout(self.complete);
        let plain = ThisAdjustment {
            fixed: distance,
            ..ThisAdjustment::default()
        };
        let holder = self.owner.position.virtual_base;
        let Some(holder) = holder.filter(|base| {
            layout.vtordisps.contains(base) && object.position.virtual_base != holder
        }) else {
            return plain;
        };
        let from_vfptr = |offset: u64| offset as i64 - self.owner.offset as i64;
        let vtordisp_at = Some(from_vfptr(
            layout.virtual_base_offset(holder) - VTORDISP_SIZE,
        ));
        match object.position.virtual_base.zip(layout.vbptr) {
            None => ThisAdjustment {
                vtordisp_at,
                ..plain
            },
            // The overrider lies in another virtual base, which a derived class may move too.
            Some((other, vbptr)) => ThisAdjustment {
                vtordisp_at,
                virtual_base: Some((
                    from_vfptr(vbptr),
                    VBTABLE_ENTRY_SIZE * layout.vbtable_index(other),
                )),
                fixed: expected as i64,
            },
        }
    }

    /// The ways from the complete object down to the owner, but for those that only skip part of another.
    fn paths(&self) -> Vec<Vec<Subobject>> {
        let (mut paths, mut pending) = (Vec::new(), vec![vec![self.rules.whole(self.complete)]]);
        let leads_to_owner = |base: &Subobject| {
            base.class == self.owner.class
                || self.rules.model.derives_from(base.class, self.owner.class)
        };
        while let Some(path) = pending.pop().filter(|_| paths.len() < MOST_PATHS) {
            let last = path[path.len() - 1];
            if last == self.owner {
                paths.push(path);
                continue;
            }
            let bases = self
                .rules
                .bases_of(self.complete, last)
                .into_iter()
                .rev()
                .filter(leads_to_owner);
            pending.extend(bases.map(|base| [&path[..], &[base]].concat()));
        }
        let is_within = |short: &[Subobject], long: &[Subobject]| {
            short.len() < long.len() && short.iter().all(|step| long.contains(step))
        };
        paths
            .iter()
            .filter(|path| !paths.iter().any(|other| is_within(path, other)))
            .cloned()
            .collect()
    }

    /// The path along which the most covariant overriders add their slots.
    fn best_path(&self) -> Vec<Subobject> {
        let mut paths = self.paths();
        let (mut best, mut covered) = (0, FxHashSet::default());
        for (index, path) in paths.iter().enumerate().filter(|_| paths.len() > 1) {
            let overriders = self.covariant_overriders(path);
            if overriders.len() > covered.len() && overriders.is_superset(&covered) {
                (best, covered) = (index, overriders);
            }
        }
        paths.swap_remove(best)
    }

    /// Those of the owner's functions, on a path, as the direct base that the path goes through sees them.
    fn covariant_overriders(&self, path: &[Subobject]) -> FxHashSet<FunctionId> {
        let Microsoft { model, abi, .. } = self.rules;
        let top = path[1].class;
        let mut owner = self.rules.whole(top);
        for step in &path[2..] {
            let bases = self.rules.bases_of(top, owner);
            owner = bases
                .into_iter()
                .find(|base| base.class == step.class)
                .expect("a path leads through direct bases");
        }
        let overrider_of = |&function: &FunctionId| {
            let overrider = abi
                .overrider(model, top, owner.position, abi.key(model, function))
                .function;
            let is_on_path = path
                .iter()
                .any(|step| Some(step.class) == model[overrider].class());
            let is_covariant =
                self.rules.result_adjustment(overrider, function) != ResultAdjustment::default();
            (is_on_path && is_covariant).then_some(overrider)
        };
        model[owner.class]
            .virtual_functions
            .iter()
            .filter_map(overrider_of)
            .collect()
    }
}
