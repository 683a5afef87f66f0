//! The ends of objects' lives: full-expressions, scopes and destructors.

use super::{Evaluator, Outcome};
use crate::model::{Address, Class, ClassId, ClassKey, Constant, FieldId, Step, TypeKind};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn full_expression<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let start = self.objects.len();
        let result = work(self)?;
        for position in (start..self.objects.len()).rev() {
            if !self.objects[position].is_extended {
                self.end_life(position)?;
            }
        }
        Ok(result)
    }

    /// Destroys the objects from this position on, the newest first.
    pub(super) fn unwind(&mut self, start: usize) -> Outcome<()> {
        (start..self.objects.len())
            .rev()
            .try_for_each(|position| self.end_life(position))
    }

    fn end_life(&mut self, position: usize) -> Outcome<()> {
        let object = &mut self.objects[position];
        if object.needs_destruction {
            object.is_frozen = false;
            let address = object.address();
            self.destroy(&address)?;
        }
        self.objects.remove(position);
        Ok(())
    }

    /// Runs the destructors of an object and of its parts.
    pub(super) fn destroy(&mut self, object: &Address<'a>) -> Outcome<()> {
        let ty = self.type_at(object.root, &object.path)?;
        let Some(destructor) = self.model().destructor_of(ty) else {
            return Ok(());
        };
        match self.model().kind(ty) {
            TypeKind::Class(class) => {
                self.with_own_type(object, destructor, |this| {
                    this.invoke(destructor, Some(object.clone()), None, &[])?;
                    this.parts_to_destroy(class)
                        .into_iter()
                        .try_rfold((), |(), step| this.destroy(&object.then(step)))
                })?;
                self.store(object, Constant::Indeterminate)
            }
            TypeKind::Array(element, length) => (0..length.unwrap_or(0))
                .try_rfold((), |(), index| {
                    self.destroy(&object.then(Step::Element(element, index)))
                }),
            _ => Ok(()),
        }
    }

    /// In the order of their construction. A union does not know which member to destroy.
    fn parts_to_destroy(&self, class: ClassId) -> Vec<Step> {
        let model = self.model();
        let Class {
            key,
            ref bases,
            ref fields,
            ..
        } = model[class];
        let is_anonymous_union = |field: FieldId| {
            model[field].name.is_none()
                && model
                    .class_of(model[field].ty)
                    .is_some_and(|inner| model[inner].key == ClassKey::Union)
        };
        let fields = fields
            .iter()
            .copied()
            .filter(|&field| key != ClassKey::Union && !is_anonymous_union(field));
        (0..bases.len() as u32)
            .map(|index| Step::Base(class, index))
            .chain(fields.map(Step::Field))
            .collect()
    }
}
