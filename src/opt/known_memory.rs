//! What some places in memory are known to hold at one point of a function.
//!
//! The rule: a fact lasts until a store, call or atomic operation that may change the place. If only its type keeps it
//! from such a store, it then serves only loads of that type. A store goes only if a later one in its block covers it
//! and nothing between may read it.

use super::alias::{Aliases, Base, Place};
use crate::builtins::Writes;
use crate::ir::{AliasClass, Value};

/// Remembering only the latest places keeps the work for each access constant.
const CAPACITY: usize = 24;

#[derive(Clone, Default)]
pub(super) struct KnownMemory(Vec<Fact>);

#[derive(Clone, Copy)]
struct Fact {
    place: Place,
    value: Value,
    /// It was learnt from a store, and not from a load.
    is_stored: bool,
    /// The index in the current block of the store that put it there, if nothing can have read it since.
    unread_store: Option<u32>,
    /// A store of another type may have reused the storage since, in which case the program will not load this type.
    relies_on_type: bool,
}

impl Fact {
    fn has_type_of(&self, load: &Place) -> bool {
        let (own, other) = (self.place.access, load.access);
        own.class == other.class
            && (own.field == 0
                || (own.field, own.bytes_before) == (other.field, other.bytes_before))
    }
}

impl KnownMemory {
    pub fn value_at(&self, place: &Place) -> Option<Value> {
        self.0
            .iter()
            .find(|fact| fact.place.is(place) && (!fact.relies_on_type || fact.has_type_of(place)))
            .map(|fact| fact.value)
    }

    /// The offset and value of each recent store to an address with this base.
    pub fn stores_from(&self, base: Base) -> impl Iterator<Item = (i64, Value)> {
        let stores = self.0.iter().filter(|fact| fact.is_stored);
        stores
            .filter(move |fact| fact.place.base == base)
            .map(|fact| (fact.place.offset, fact.value))
    }

    /// A test has shown that `vptr` equals the constant `address_point`.
    pub fn note_class(&mut self, vptr: Value, address_point: Value) {
        for fact in &mut self.0 {
            if fact.value == vptr && fact.place.access.class == AliasClass::Vptr {
                fact.value = address_point;
            }
        }
    }

    pub fn note_load(&mut self, aliases: &Aliases, place: Place, value: Value) {
        for fact in self.0.iter_mut().filter(|fact| fact.unread_store.is_some()) {
            fact.unread_store = fact
                .unread_store
                .filter(|_| !aliases.may_overlap(&fact.place, &place));
        }
        self.remember(Fact {
            place,
            value,
            is_stored: false,
            unread_store: None,
            relies_on_type: false,
        });
    }

    /// Gives the index of an earlier store that this one makes pointless.
    pub fn note_store(
        &mut self,
        aliases: &Aliases,
        place: Place,
        value: Value,
        index: usize,
    ) -> Option<usize> {
        let overwritten = self
            .0
            .iter()
            .filter(|fact| fact.place.is(&place))
            .find_map(|fact| fact.unread_store);
        self.forget(aliases, &place);
        self.remember(Fact {
            place,
            value,
            is_stored: true,
            unread_store: Some(index as u32),
            relies_on_type: false,
        });
        overwritten.map(|index| index as usize)
    }

    pub fn note_call(&mut self, aliases: &Aliases, writes: Writes) {
        self.note_unknown_read();
        self.0
            .retain(|fact| !aliases.call_may_change(writes, &fact.place));
    }

    pub fn note_unknown_read(&mut self) {
        self.0.iter_mut().for_each(|fact| fact.unread_store = None);
    }

    pub fn forget(&mut self, aliases: &Aliases, place: &Place) {
        self.0.retain_mut(|fact| {
            if !aliases.may_share_bytes(&fact.place, place) {
                return true;
            }
            fact.relies_on_type = true;
            aliases.differ_in_type(&fact.place, place)
        });
    }

    /// Keeps what is also true on another path.
    pub fn intersect(&mut self, other: &KnownMemory) {
        let agree = |a: &Fact, b: &Fact| {
            a.value == b.value && a.place.is(&b.place) && a.place.access == b.place.access
        };
        self.0.retain_mut(|fact| {
            let theirs = other.0.iter().find(|theirs| agree(fact, theirs));
            fact.relies_on_type |= theirs.is_some_and(|theirs| theirs.relies_on_type);
            theirs.is_some()
        });
    }

    fn remember(&mut self, fact: Fact) {
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push(fact);
    }
}
