//! The C++ ABI of Microsoft's compiler on x64, for `minicpp layout --abi msvc`. No code is generated from it.
//!
//! It differs from the Itanium ABI in that virtual functions and virtual bases have separate tables, the vftable and
//! the vbtable; a destructor has one slot; and a function expects `this` to point to the base that first declared it.
//! Microsoft publishes no specification, so the reference is clang's layout for `x86_64-pc-windows-msvc`.

mod layout;
mod size;
mod vftable;

pub use layout::{MicrosoftLayout, VTORDISP_SIZE};
pub use vftable::{MicrosoftSlot, ResultAdjustment, ThisAdjustment, Vftable};

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Abi, Cache, Position};
use crate::model::{ClassId, FunctionId, Model};

/// The size of each entry of a vbtable.
pub const VBTABLE_ENTRY_SIZE: u64 = 4;

#[derive(Default)]
pub(super) struct Caches {
    layouts: Cache<ClassId, Rc<MicrosoftLayout>>,
    /// Each class's member functions in the order of their declarations, among the first `indexed` of the model.
    members: RefCell<FxHashMap<ClassId, Vec<FunctionId>>>,
    indexed: Cell<usize>,
}

/// The rules, and what they are applied to.
#[derive(Clone, Copy)]
pub struct Microsoft<'m, 'a> {
    model: &'m Model<'a>,
    /// Which function overrides which is the same in every ABI.
    abi: &'m Abi,
    caches: &'m Caches,
}

impl Abi {
    /// One whose `size_of` and `align_of` are Microsoft's, so that `sizeof` in a header is too.
    pub fn for_microsoft() -> Self {
        Self {
            microsoft: Some(Caches::default()),
            ..Self::default()
        }
    }

    pub fn microsoft<'m, 'a>(&'m self, model: &'m Model<'a>) -> Option<Microsoft<'m, 'a>> {
        self.microsoft.as_ref().map(|caches| Microsoft {
            model,
            abi: self,
            caches,
        })
    }
}

/// The complete object, or one of its bases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Subobject {
    pub class: ClassId,
    pub offset: u64,
    /// Its name in the Itanium ABI, by which its final overriders are found.
    position: Position,
}

/// The table that a vbptr points to.
pub struct Vbtable {
    /// Of the vbptr, in the complete object.
    pub offset: u64,
    /// The most derived of the subobjects that share the vbptr.
    pub class: ClassId,
    /// The first entry: from the vbptr to the start of the class that added it.
    pub offset_to_owner: i64,
    /// The other entries: from the vbptr to each virtual base.
    pub bases: Vec<(ClassId, i64)>,
}

impl Microsoft<'_, '_> {
    fn member_functions(self, class: ClassId) -> Vec<FunctionId> {
        let mut members = self.caches.members.borrow_mut();
        for (id, function) in self.model.functions.iter().skip(self.caches.indexed.get()) {
            self.caches.indexed.update(|count| count + 1);
            if let Some(owner) = function.class() {
                members.entry(owner).or_default().push(id);
            }
        }
        members.get(&class).cloned().unwrap_or_default()
    }

    fn whole(self, class: ClassId) -> Subobject {
        Subobject {
            class,
            offset: 0,
            position: Position::default(),
        }
    }

    /// The direct bases of a subobject of an object of class `complete`.
    fn bases_of(self, complete: ClassId, outer: Subobject) -> Vec<Subobject> {
        let (layout, itanium) = (
            self.layout(outer.class),
            self.abi.layout(self.model, outer.class),
        );
        let bases = self.model[outer.class].bases.iter().map(|base| Subobject {
            class: base.class,
            offset: match base.is_virtual {
                true => self.layout(complete).virtual_base_offset(base.class),
                false => outer.offset + layout.base_offset(base.class),
            },
            position: itanium.position_of(base).within(outer.position),
        });
        bases.collect()
    }

    /// The object and all its bases, each once. A subobject that is no virtual base comes after the one that holds it.
    fn subobjects(self, complete: ClassId) -> Vec<Subobject> {
        let layout = self.layout(complete);
        let virtual_bases = layout.virtual_bases.iter().map(|base| Subobject {
            class: base.class,
            offset: base.offset,
            position: Position::of_virtual_base(base.class),
        });
        let mut all: Vec<_> = std::iter::once(self.whole(complete))
            .chain(virtual_bases)
            .collect();
        let mut next = 0;
        while let Some(&outer) = all.get(next) {
            let bases = self
                .bases_of(complete, outer)
                .into_iter()
                .zip(&self.model[outer.class].bases);
            all.extend(
                bases
                    .filter(|(_, declared)| !declared.is_virtual)
                    .map(|(base, _)| base),
            );
            next += 1;
        }
        all
    }

    /// In the order of their vbptrs.
    pub fn vbtables(self, complete: ClassId) -> Vec<Vbtable> {
        let (layout, mut tables) = (self.layout(complete), Vec::<Vbtable>::new());
        for subobject in self.subobjects(complete) {
            let own = self.layout(subobject.class);
            let Some(vbptr) = own.vbptr else {
                continue;
            };
            let offset = subobject.offset + vbptr;
            match tables.iter_mut().find(|table| table.offset == offset) {
                Some(shared) => shared.offset_to_owner = -(vbptr as i64),
                None => {
                    let distance = |&base| {
                        (
                            base,
                            layout.virtual_base_offset(base) as i64 - offset as i64,
                        )
                    };
                    let bases = own.vbtable_order.iter().map(distance).collect();
                    tables.push(Vbtable {
                        offset,
                        class: subobject.class,
                        offset_to_owner: -(vbptr as i64),
                        bases,
                    });
                }
            }
        }
        tables.sort_by_key(|table| table.offset);
        tables
    }
}
