//! The Itanium C++ ABI on x86-64, as cached functions of completed classes.
//!
//! Code generation and the views read the same results, so what is shown is what runs. Offsets and sizes are in
//! bytes unless a name says bits. This module knows nothing of syntax, the IR or Cranelift.

mod argument;
mod crossing;
mod empty;
mod layout;
mod linkage;
mod mangle;
pub mod microsoft;
mod overrider;
mod rtti;
mod size;
mod slot;
mod thunk;
mod vtable;
mod vtt;

pub use argument::{Eightbyte, Passing, RegisterClass};
pub use layout::{PlacedBase, RecordLayout};
pub use linkage::Linkage;
pub use mangle::Mangled;
pub use rtti::TypeInfo;
pub use size::{MemberPointer, NULL_DATA_MEMBER};
pub use thunk::{Adjustment, Thunk};
pub use vtable::{ConstructionVtable, Entry, Slot, Target, Vtable, VtableGroup};

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::model::{ClassId, FunctionId, Parent, Type};

/// The size of a pointer, and so of a vptr and of each vtable entry.
pub const POINTER_SIZE: u64 = 8;

/// Remembers what was worked out. A result never changes, since only completed classes are asked about.
#[derive(Default)]
pub struct Abi {
    layouts: Cache<ClassId, Rc<RecordLayout>>,
    keys: Cache<FunctionId, overrider::Key>,
    signatures: RefCell<FxHashMap<overrider::VirtualSignature, overrider::Key>>,
    chains: Cache<ClassId, Rc<[overrider::Chain]>>,
    outer_overriders: Cache<(ClassId, ClassId, overrider::Key), Rc<[overrider::Overrider]>>,
    slot_tables: Cache<ClassId, Rc<slot::SlotTable>>,
    offset_tables: Cache<(ClassId, bool), Rc<slot::OffsetTable>>,
    vtable_groups: Cache<ConstructionVtable, Rc<VtableGroup>>,
    secondary_vptrs: Cache<ClassId, Rc<[(ClassId, Position)]>>,
    sub_vtt_lengths: Cache<ClassId, u64>,
    passings: Cache<ClassId, Passing>,
    internal_scopes: Cache<Parent, bool>,
    nonzero_types: Cache<Type, bool>,
    microsoft: Option<microsoft::Caches>,
    library_types: Cache<Type, Option<Type>>,
}

/// Where a base subobject lies, in terms that hold whatever the most derived class is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The innermost virtual base that it is, or is a part of.
    pub virtual_base: Option<ClassId>,
    /// From that virtual base, or else from the start of the class.
    pub offset: u64,
}

impl Position {
    pub fn fixed(offset: u64) -> Self {
        Self {
            virtual_base: None,
            offset,
        }
    }

    pub fn of_virtual_base(base: ClassId) -> Self {
        Self {
            virtual_base: Some(base),
            offset: 0,
        }
    }

    /// Where something lies in a class, given where it lies in the base that is at `base`.
    pub fn within(self, base: Position) -> Self {
        match self.virtual_base {
            Some(_) => self,
            None => Self {
                offset: base.offset + self.offset,
                ..base
            },
        }
    }
}

/// Which of the entry points of a constructor or destructor is meant. Other functions have only `Complete`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// C1 and D1: for a complete object, virtual bases included.
    Complete,
    /// C2 and D2: for a base subobject, whose virtual bases are the most derived class's business.
    Base,
    /// D0: destroys a complete object, then frees it.
    Deleting,
}

struct Cache<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    fn peek(&self, key: &K) -> Option<V> {
        self.0.borrow().get(key).cloned()
    }

    /// `compute` may itself use the cache.
    fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        if let Some(value) = self.0.borrow().get(&key) {
            return value.clone();
        }
        let value = compute();
        self.0.borrow_mut().insert(key, value.clone());
        value
    }
}
