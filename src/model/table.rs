//! Vectors indexed by typed ids.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use super::{Class, Enum, Field, Function, Model, Namespace, Template, Variable};
use crate::ids::Id;

ids!(
    NamespaceId,
    ClassId,
    EnumId,
    FieldId,
    FunctionId,
    VariableId,
    TemplateId
);

pub struct Table<I, T>(Vec<T>, PhantomData<I>);

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I: Id, T> Table<I, T> {
    pub fn push(&mut self, item: T) -> I {
        self.0.push(item);
        I::from_index(self.0.len() - 1)
    }

    /// The id that the next [`push`](Self::push) returns.
    pub fn next_id(&self) -> I {
        I::from_index(self.0.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.0
            .iter()
            .enumerate()
            .map(|(index, item)| (I::from_index(index), item))
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// Lets a type that holds several tables be indexed with the id of any.
#[macro_export]
macro_rules! index_by_id { ($owner:ident<$lifetime:lifetime>, $($id:ty => $table:ident: $item:ty),*) => {$(
        impl<$lifetime> std::ops::Index<$id> for $owner<$lifetime> {
            type Output = $item;
            fn index(&self, id: $id) -> &$item {
                &self.$table[id]
            }
        }

        impl<$lifetime> std::ops::IndexMut<$id> for $owner<$lifetime> {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$table[id]
            }
        }
    )*};
}

index_by_id!(Model<'a>,
    NamespaceId => namespaces: Namespace,
    ClassId => classes: Class<'a>,
    EnumId => enums: Enum,
    FieldId => fields: Field,
    FunctionId => functions: Function<'a>,
    VariableId => variables: Variable<'a>,
    TemplateId => templates: Template
);
