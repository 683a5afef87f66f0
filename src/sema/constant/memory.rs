//! Objects: creating, reading and writing them, and which of them an evaluation may touch.

use super::{Evaluator, Outcome, Reason};
use crate::model::{
    Address, Class, ClassId, ClassKey, Constant, Expr, ExprKind, Field, FieldId, Float, Model,
    Root, Step, Type, TypeKind, Variable, VariableId,
};

/// A local, a parameter or a temporary.
pub(super) struct Object<'a> {
    /// Its [`Root::Transient`]. Serials are never reused, so a dangling pointer finds nothing.
    pub serial: u32,
    pub ty: Type,
    /// The variable that names it in its frame.
    pub variable: Option<VariableId>,
    /// A temporary that a reference keeps alive past its full-expression.
    pub is_extended: bool,
    /// A const object whose construction has ended.
    pub is_frozen: bool,
    /// False if its value has gone elsewhere, to be destroyed there.
    pub needs_destruction: bool,
    pub value: Constant<'a>,
}

impl<'a> Object<'a> {
    pub fn address(&self) -> Address<'a> {
        Address::of(Root::Transient(self.serial))
    }
}

const DEAD: Reason = Reason::Undefined("an object is used after its lifetime has ended");

impl<'a> Evaluator<'_, 'a> {
    /// Makes room for an object, and returns its position in `objects`.
    pub(super) fn create(&mut self, ty: Type) -> Outcome<usize> {
        let object = self.new_object(ty)?;
        self.objects.push(object);
        Ok(self.objects.len() - 1)
    }

    pub(super) fn new_object(&mut self, ty: Type) -> Outcome<Object<'a>> {
        if matches!(self.model().kind(ty), TypeKind::VariableArray(..)) {
            return Err(Reason::Forbidden("a variable-length array"));
        }
        self.next_serial += 1;
        let needs_destruction = self.model().destructor_of(ty).is_some();
        Ok(Object {
            serial: self.next_serial,
            ty,
            variable: None,
            is_extended: false,
            is_frozen: false,
            needs_destruction,
            value: Constant::Indeterminate,
        })
    }

    pub(super) fn object(&self, serial: u32) -> Outcome<&Object<'a>> {
        self.position_of(serial)
            .map(|position| &self.objects[position])
            .or_else(|_| self.heap.get(&serial).ok_or(DEAD))
    }

    fn position_of(&self, serial: u32) -> Outcome<usize> {
        self.objects
            .binary_search_by_key(&serial, |object| object.serial)
            .map_err(|_| DEAD)
    }

    /// The lvalue-to-rvalue conversion of an object of type `ty`.
    pub(super) fn read(&mut self, address: &Address<'a>, ty: Type) -> Outcome<Constant<'a>> {
        self.require_known(address.root)?;
        self.check_designates_object(address)?;
        let root = match address.root {
            Root::Transient(serial) => &self.object(serial)?.value,
            Root::Variable(variable) => match self
                .defined
                .iter()
                .find(|&&(defined, _)| defined == variable)
            {
                Some((_, value)) => value,
                None => self.outside_value(variable, &address.path, ty)?,
            },
            Root::String(string) => return self.read_string(string, &address.path),
            Root::Function(_) | Root::TypeInfo(_) => {
                return Err(Reason::Forbidden("reading this object"));
            }
        };
        let value = address
            .path
            .iter()
            .try_fold(root, |value, &step| child(self.model(), value, step))?
            .clone();
        match value {
            Constant::Indeterminate
                if self
                    .model()
                    .class_of(self.model().innermost_element(ty))
                    .is_none() =>
            {
                // An array is copied only as part of a class or closure, which may leave it unset.
                self.model()
                    .element_of(ty)
                    .map(|_| value)
                    .ok_or(Reason::Uninitialized)
            }
            _ => self.spend(value.size() - 1).map(|()| value),
        }
    }

    /// The value of a variable whose lifetime began before the evaluation, to read the part at `path`.
    fn outside_value(
        &mut self,
        id: VariableId,
        path: &[Step],
        read: Type,
    ) -> Outcome<&'a Constant<'a>> {
        let model = self.model();
        let Variable {
            name, ty, flags, ..
        } = model[id];
        if flags.is_parameter {
            return Err(Reason::Parameter(name));
        }
        if !model.is_reference(ty) && !flags.is_constexpr {
            if !ty.is_const() {
                return Err(Reason::NotConst(name));
            }
            // A variable with no name is a temporary that a constant reference keeps alive.
            if model.integer_kind(ty).is_none() && name.is_some() && !self.reads_any_const {
                return Err(Reason::NotConstexpr(name));
            }
        }
        if passes_mutable(model, path) || model.has_mutable_member(read) {
            return Err(Reason::Forbidden("reading a mutable member"));
        }
        if model[id].value.is_none() {
            self.program.require_variable(id);
        }
        self.model()[id]
            .value
            .filter(|_| !flags.is_weak)
            .ok_or(Reason::NoConstantInitializer(name))
    }

    fn read_string(&mut self, string: Expr<'a>, path: &[Step]) -> Outcome<Constant<'a>> {
        let [Step::Element(_, index)] = *path else {
            return self.string_value(string);
        };
        let mut units = code_units(self.model(), string, index as usize);
        units
            .next()
            .map(Constant::Integer)
            .ok_or(Reason::Uninitialized)
    }

    /// The array that a string literal is, or initialises.
    pub(super) fn string_value(&mut self, string: Expr<'a>) -> Outcome<Constant<'a>> {
        let mut elements: Vec<_> = code_units(self.model(), string, 0)
            .map(Constant::Integer)
            .collect();
        if let TypeKind::Array(_, Some(length)) = self.model().kind(string.ty) {
            elements.truncate(length as usize);
        }
        self.spend(elements.len() as u64)?;
        Ok(Constant::Array {
            elements,
            filler: Box::new(Constant::Integer(0)),
        })
    }

    /// Changes an object that exists.
    pub(super) fn assign(&mut self, address: &Address<'a>, value: Constant<'a>) -> Outcome<()> {
        self.require_known(address.root)?;
        self.check_designates_object(address)?;
        if let Root::Transient(serial) = address.root
            && self.object(serial)?.is_frozen
            && !passes_mutable(self.model(), &address.path)
        {
            return Err(Reason::Undefined("a const object is modified"));
        }
        self.store(address, value)
    }

    /// Gives an object its value, const or not.
    pub(super) fn store(&mut self, address: &Address<'a>, mut value: Constant<'a>) -> Outcome<()> {
        if let (Some(&Step::Field(field)), Constant::Integer(integer)) =
            (address.path.last(), &mut value)
        {
            *integer = truncate_to_field(self.model(), field, *integer);
        }
        *self.slot(address)? = value;
        Ok(())
    }

    /// The node that holds an object's value. Whatever is on the way to it is unfolded, or made the active member.
    pub(super) fn slot(&mut self, address: &Address<'a>) -> Outcome<&mut Constant<'a>> {
        let model = self.program.model();
        let mut value = match address.root {
            Root::Transient(serial) => match self.position_of(serial) {
                Ok(position) => &mut self.objects[position].value,
                Err(dead) => &mut self.heap.get_mut(&serial).ok_or(dead)?.value,
            },
            Root::Variable(variable) => {
                let defined = self
                    .defined
                    .iter_mut()
                    .find(|(defined, _)| *defined == variable);
                &mut defined.ok_or(Reason::Modifies(model[variable].name))?.1
            }
            _ => return Err(Reason::Undefined("a const object is modified")),
        };
        for &step in &address.path {
            value = child_mut(model, value, step, &mut self.steps, self.step_limit)?;
        }
        Ok(value)
    }

    /// The value of a zero-initialised object.
    pub(super) fn zero(&mut self, ty: Type) -> Outcome<Constant<'a>> {
        self.spend(1)?;
        Ok(match self.model().kind(ty) {
            TypeKind::Integer(_) | TypeKind::Enum(_) => Constant::Integer(0),
            TypeKind::Float(_) => Constant::Float(Float::default()),
            TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::Nullptr => {
                Constant::Null
            }
            TypeKind::Array(element, _)
            | TypeKind::Vector(element, _)
            | TypeKind::Complex(element) => Constant::Array {
                elements: Vec::new(),
                filler: self.zero(element)?.into(),
            },
            TypeKind::Class(class) => self.zero_class(class)?,
            TypeKind::VariableArray(..) => {
                return Err(Reason::Forbidden("a variable-length array"));
            }
            _ => Constant::Indeterminate,
        })
    }

    fn zero_class(&mut self, class: ClassId) -> Outcome<Constant<'a>> {
        let model = self.model();
        check_no_virtual_base(model, class)?;
        if model[class].key == ClassKey::Union {
            let is_padding = |field: &Field| field.name.is_none() && field.bit_width.is_some();
            let first = model[class]
                .fields
                .iter()
                .find(|&&field| !is_padding(&model[field]));
            let Some((field, ty)) = first.map(|&field| (field, model[field].ty)) else {
                return Ok(Constant::Union(None));
            };
            return Ok(Constant::Union(Some((field, self.zero(ty)?.into()))));
        }
        let bases: Vec<_> = model[class].bases.iter().map(|base| base.class).collect();
        let fields: Vec<_> = model[class]
            .fields
            .iter()
            .map(|&field| model[field].ty)
            .collect();
        Ok(Constant::Class {
            bases: bases
                .into_iter()
                .map(|base| self.zero_class(base))
                .collect::<Outcome<_>>()?,
            fields: fields
                .into_iter()
                .map(|ty| self.zero(ty))
                .collect::<Outcome<_>>()?,
        })
    }
}

/// Gives an object of class type its shape, if it has none yet.
pub(super) fn unfold(model: &Model, class: ClassId, value: &mut Constant) -> Outcome<()> {
    check_no_virtual_base(model, class)?;
    if matches!(value, Constant::Indeterminate) {
        let unset = |count| vec![Constant::Indeterminate; count];
        *value = match &model[class] {
            Class {
                key: ClassKey::Union,
                ..
            } => Constant::Union(None),
            class => Constant::Class {
                bases: unset(class.bases.len()),
                fields: unset(class.fields.len()),
            },
        };
    }
    Ok(())
}

fn check_no_virtual_base(model: &Model, class: ClassId) -> Outcome<()> {
    match model[class].bases.iter().any(|base| base.is_virtual) {
        true => Err(Reason::Forbidden("a class with a virtual base")),
        false => Ok(()),
    }
}

fn child<'v, 'a>(model: &Model, value: &'v Constant<'a>, step: Step) -> Outcome<&'v Constant<'a>> {
    match (value, step) {
        (Constant::Class { bases, .. }, Step::Base(_, index)) => Ok(&bases[index as usize]),
        (Constant::Class { fields, .. }, Step::Field(field)) => {
            Ok(&fields[model[field].index as usize])
        }
        (Constant::Union(Some((active, value))), Step::Field(field)) if *active == field => {
            Ok(value)
        }
        (Constant::Union(_), _) => Err(Reason::Undefined(
            "a member of a union is read while it is not the active one",
        )),
        (Constant::Array { elements, filler }, Step::Element(_, index)) => {
            Ok(elements.get(index as usize).unwrap_or(filler))
        }
        _ => Err(Reason::Uninitialized),
    }
}

fn child_mut<'v, 'a>(
    model: &Model,
    value: &'v mut Constant<'a>,
    step: Step,
    steps: &mut u64,
    step_limit: u64,
) -> Outcome<&'v mut Constant<'a>> {
    if matches!(value, Constant::Indeterminate) {
        match step {
            Step::Base(class, _) => unfold(model, class, value)?,
            Step::Field(field) => unfold(model, model[field].class, value)?,
            Step::Element(..) => {
                *value = Constant::Array {
                    elements: Vec::new(),
                    filler: value.clone().into(),
                }
            }
        }
    }
    match (value, step) {
        (Constant::Class { bases, .. }, Step::Base(_, index)) => Ok(&mut bases[index as usize]),
        (Constant::Class { fields, .. }, Step::Field(field)) => {
            Ok(&mut fields[model[field].index as usize])
        }
        (Constant::Union(member), Step::Field(field)) => {
            member.take_if(|(active, _)| *active != field);
            Ok(&mut member
                .get_or_insert_with(|| (field, Constant::Indeterminate.into()))
                .1)
        }
        (Constant::Array { elements, filler }, Step::Element(_, index)) => {
            if let Some(added) = index.checked_sub(elements.len() as u64) {
                // New elements cost several steps each, so that the step limit also bounds memory.
                *steps = steps.saturating_add((added + 1).saturating_mul(8 * filler.size()));
                if *steps > step_limit {
                    return Err(Reason::TooManySteps(step_limit));
                }
                elements.resize(index as usize + 1, (**filler).clone());
            }
            Ok(&mut elements[index as usize])
        }
        _ => Err(Reason::Uninitialized),
    }
}

/// The elements of a string literal, from the one at `start`.
fn code_units<'a>(
    model: &Model,
    string: Expr<'a>,
    start: usize,
) -> impl Iterator<Item = i128> + use<'a> {
    let ExprKind::String(bytes) = string.kind else {
        unreachable!("only a literal has code units")
    };
    let kind = model
        .integer_kind(model.innermost_element(string.ty))
        .expect("a string holds characters");
    let units = bytes.chunks(kind.bits() as usize / 8).skip(start);
    units.map(move |unit| {
        kind.wrap(
            unit.iter()
                .rfold(0, |value, &byte| value << 8 | i128::from(byte)),
        )
    })
}

fn truncate_to_field(model: &Model, field: FieldId, value: i128) -> i128 {
    let (Some(width @ 1..128), Some(kind)) =
        (model[field].bit_width, model.integer_kind(model[field].ty))
    else {
        return value;
    };
    let unused = 128 - width;
    if kind.is_signed() {
        value << unused >> unused
    } else {
        ((value as u128) << unused >> unused) as i128
    }
}

fn passes_mutable(model: &Model, path: &[Step]) -> bool {
    path.iter()
        .any(|step| matches!(*step, Step::Field(field) if model[field].is_mutable))
}

impl<'a> Constant<'a> {
    fn children(&self) -> impl Iterator<Item = &Self> {
        let (first, second): (&[Self], &[Self]) = match self {
            Self::Class { bases, fields } => (bases, fields),
            Self::Union(Some((_, member))) => (std::slice::from_ref(member), &[]),
            Self::Array { elements, filler } => (elements, std::slice::from_ref(filler)),
            _ => (&[], &[]),
        };
        first.iter().chain(second)
    }

    /// The number of nodes, which is the cost of a copy.
    fn size(&self) -> u64 {
        1 + self.children().map(Self::size).sum::<u64>()
    }

    /// Visits each object that this value points into.
    pub(super) fn try_for_each_root<E>(
        &self,
        visit: &mut impl FnMut(Root<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Address(address) => visit(address.root),
            _ => self
                .children()
                .try_for_each(|child| child.try_for_each_root(visit)),
        }
    }
}
