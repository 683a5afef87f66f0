//! Virtual calls, `dynamic_cast` and `typeid`. The evaluator needs no vtables, since an address is a path from the
//! complete object, and so tells the dynamic type.

use super::{Evaluator, Outcome, Reason};
use crate::model::{Access, Address, ClassId, Constant, FunctionId, Model, Step, Type};

impl<'a> Evaluator<'_, 'a> {
    /// Runs a constructor or destructor, during which the object has no other type than that function's class.
    pub(super) fn with_own_type(
        &mut self,
        object: &Address<'a>,
        function: FunctionId,
        work: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let Some(class) = self.model()[function]
            .class()
            .filter(|&class| self.model()[class].is_polymorphic)
        else {
            return work(self);
        };
        self.under_construction.push((object.clone(), class));
        work(self)?;
        self.under_construction.pop();
        Ok(())
    }

    /// The object that `base` is a base of, or else that object itself, and its class.
    pub(super) fn most_derived(
        &mut self,
        mut base: Address<'a>,
    ) -> Outcome<(Address<'a>, ClassId)> {
        self.check_designates_object(&base)?;
        let complete = base.complete_length();
        if complete == 0 {
            self.require_known(base.root)?;
        }
        let encloses = |(other, _): &&(Address, _)| {
            other.root.is(base.root)
                && other.path.len() >= complete
                && base.path.starts_with(&other.path)
        };
        if let Some(unfinished) = self.under_construction.iter().rfind(encloses) {
            return Ok(unfinished.clone());
        }
        base.path.truncate(complete);
        let class = self.model().class_of(self.type_at(base.root, &base.path)?);
        Ok((
            base,
            class.ok_or(Reason::Forbidden(
                "asking for the dynamic type of this object",
            ))?,
        ))
    }

    /// The function that a virtual call reaches, and its `this`. It is the first on the way down to the base.
    pub(super) fn final_overrider(
        &mut self,
        function: FunctionId,
        base: Address<'a>,
    ) -> Outcome<(FunctionId, Option<Address<'a>>)> {
        let (mut object, mut class) = self.most_derived(base.clone())?;
        let model = self.model();
        loop {
            let own = model[class]
                .virtual_functions
                .iter()
                .find(|&&own| overrides(model, own, function));
            match (own, base.path.get(object.path.len())) {
                (None, Some(&step @ Step::Base(_, index))) => {
                    class = model[class].bases[index as usize].class;
                    object.path.push(step);
                }
                _ => return Ok((own.copied().unwrap_or(function), Some(object))),
            }
        }
    }

    /// Converts what an overrider returns to what the function that was called returns.
    pub(super) fn covariant_result(
        &mut self,
        value: Constant<'a>,
        called: FunctionId,
    ) -> Outcome<Constant<'a>> {
        let model = self.model();
        let result = model[called].signature.result;
        let wanted = model.class_of(
            model
                .pointee_of(result)
                .unwrap_or(model.without_reference(result)),
        );
        match (value, wanted) {
            (Constant::Address(object), Some(wanted)) => Ok(self
                .find_subobject(&object, wanted, false)?
                .unwrap_or(*object)
                .into()),
            (value, _) => Ok(value),
        }
    }

    /// Goes down to an object that holds `base`, or else across from the most derived one: [expr.dynamic.cast].
    pub(super) fn dynamic_cast(
        &mut self,
        base: Address<'a>,
        target: Type,
    ) -> Outcome<Option<Address<'a>>> {
        let (whole, _) = self.most_derived(base.clone())?;
        let Some(wanted) = self.model().class_of(target) else {
            return Ok(Some(whole));
        };
        let is_public = |step: &Step| !matches!(*step, Step::Base(class, index) if self.model()[class].bases[index as usize].access != Access::Public);
        let public_steps = base.path[whole.path.len()..]
            .iter()
            .rev()
            .take_while(|step| is_public(step))
            .count();
        let outermost = base.path.len() - public_steps;
        for length in outermost..=base.path.len() {
            if self.type_at(base.root, &base.path[..length])? == target.unqualified() {
                return Ok(Some(Address {
                    root: base.root,
                    path: base.path[..length].to_vec(),
                }));
            }
        }
        if outermost > whole.path.len() {
            return Ok(None);
        }
        self.find_subobject(&whole, wanted, true)
    }

    /// The one base of this class that an object has.
    fn find_subobject(
        &self,
        object: &Address<'a>,
        wanted: ClassId,
        must_be_public: bool,
    ) -> Outcome<Option<Address<'a>>> {
        let Some(class) = self
            .model()
            .class_of(self.type_at(object.root, &object.path)?)
            .filter(|&class| class != wanted)
        else {
            return Ok(Some(object.clone()));
        };
        let mut found = Vec::new();
        for (index, base) in (0..).zip(&self.model()[class].bases) {
            if !must_be_public || base.access == Access::Public {
                found.extend(self.find_subobject(
                    &object.then(Step::Base(class, index)),
                    wanted,
                    must_be_public,
                )?);
            }
        }
        Ok(found.pop().filter(|_| found.is_empty()))
    }
}

fn overrides(model: &Model, own: FunctionId, function: FunctionId) -> bool {
    own == function
        || model[own]
            .overrides
            .iter()
            .any(|&base| overrides(model, base, function))
}
