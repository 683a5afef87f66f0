//! Describes the program's objects to the runtime: where each is declared, and which of its bytes start without a value.

use super::Marker;
use crate::abi::POINTER_SIZE;
use crate::ir::{self, Linkage, SymbolId, Value};
use crate::lower::cleanup::{Action, Extent};
use crate::lower::data::Image;
use crate::lower::emitter::Emitter;
use crate::lower::{Subject, Unit};
use crate::model::{
    ClassId, Conversion, Expr, ExprKind, FunctionId, Model, New, Subobject, Type, VariableId,
};
use crate::source::Span;

/// As in `runtime/instruments/shadow.h` and `checked.h`.
const GRANULE: u64 = 8;
const MARGIN_SIZE: u64 = 16;
pub(super) const FILLER: u64 = 0xf5fb_f7f9_f5fb_f7f9;

/// The filler in its margin makes an inline variable take room in the file, even if it is all zeros.
const LARGEST_GUARDED_INLINE: u64 = 1 << 20;

/// A class with more separate runs of unset members than this starts as if they were all set.
const MOST_UNSET_RUNS: usize = 256;

/// What becomes a `Site` of the runtime.
#[derive(Clone)]
pub struct Description {
    /// As a report speaks of it.
    name: String,
    span: Span,
    pub(super) subject: Subject,
    pub(super) size: u64,
    pub(super) may_be_iterator: bool,
    is_unguarded: bool,
    may_lack_margin: bool,
    pub(super) alignment: u64,
}

impl Description {
    pub fn unnamed(subject: Subject, size: u64) -> Self {
        Self {
            name: "a temporary".into(),
            span: Span::NOWHERE,
            subject,
            size,
            may_be_iterator: false,
            is_unguarded: false,
            may_lack_margin: false,
            alignment: GRANULE,
        }
    }

    /// A function or a table of the compiler's, which only a recording names.
    pub fn unguarded(subject: Subject, size: u64) -> Self {
        Self {
            is_unguarded: true,
            ..Self::unnamed(subject, size)
        }
    }
}

/// How long the memory of a local may be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lifetime {
    /// From one marker to the other.
    Marked,
    /// For a parameter, for a variable whose declaration a jump may pass, and for the result.
    WholeCall,
}

/// The globals for `__minicpp_track_globals`: pairs of an address and a site.
pub struct GlobalTable {
    symbol: SymbolId,
    image: Image,
}

impl GlobalTable {
    pub fn define(mut self, module: &mut ir::Module) {
        self.image.data.size += 2 * POINTER_SIZE;
        module.define_data(self.symbol, Linkage::Internal, self.image.data);
    }
}

impl Unit<'_, '_> {
    pub(in crate::lower) fn site(&mut self, description: &Description) -> SymbolId {
        let mut image = Image::new(40, 8);
        image.write_address(0, self.text_symbol(&description.name), 0);
        if let Some(place) = self.place_name(description.span) {
            image.write_address(8, self.text_symbol(&place), 0);
        }
        image.write_integer(16, 8, description.size.into());
        image.write_integer(24, 4, description.alignment.into());
        image.write_integer(28, 4, self.subject_number(description.subject).into());
        image.write(
            32,
            &[
                (description.may_be_iterator && !self.lowering.options.unchecked.values).into(),
                description.is_unguarded.into(),
                description.may_lack_margin.into(),
            ],
        );
        self.lowering.module.anonymous_data(image.data)
    }

    fn describe_variable(&self, id: VariableId) -> Description {
        let variable = &self.model[id];
        let may_be_iterator =
            self.is_container_iterator(variable.ty) && !self.sources.is_system(variable.span);
        let name = match variable.name {
            Some(_) if variable.span.is_library() => "a variable of the library".into(),
            Some(name) => format!("'{name}'"),
            None if may_be_iterator => "the loop's iterator".into(),
            None => "a temporary".into(),
        };
        let subject = Subject::Variable {
            id,
            scope: None,
            is_indirect: false,
        };
        Description {
            name,
            span: variable.span,
            may_be_iterator,
            ..Description::unnamed(subject, self.storage_size(variable.ty))
        }
    }

    pub(super) fn start_global_table(&mut self) -> SymbolId {
        let symbol = self.lowering.module.anonymous_data(ir::Data::default());
        self.lowering.global_table = Some(GlobalTable {
            symbol,
            image: Image::new(0, 8),
        });
        symbol
    }

    pub(in crate::lower) fn list_global(&mut self, symbol: SymbolId, description: &Description) {
        let site = self.site(description);
        if let Some(GlobalTable { image, .. }) = &mut self.lowering.global_table {
            let at = image.data.size;
            image.data.size += 2 * POINTER_SIZE;
            image.write_address(at, symbol, 0);
            image.write_address(at + POINTER_SIZE, site, 0);
        }
    }

    /// Puts a margin after some data. The linker may choose an unchecked unit's copy of an inline variable, which has
    /// none, so that margin holds the filler for the runtime to recognise.
    fn guard_global(&mut self, symbol: SymbolId, description: &Description) {
        let global = &mut self.lowering.module[symbol];
        let is_own = matches!(global.linkage, Linkage::Internal | Linkage::External);
        if let ir::Definition::Data(data) = &mut global.definition
            && (is_own || data.size <= LARGEST_GUARDED_INLINE)
            && global.kind == ir::SymbolKind::Data
        {
            data.align = data.align.max(GRANULE);
            data.size = data.size.next_multiple_of(GRANULE);
            if !is_own {
                data.bytes.resize(data.size as usize, 0);
                data.bytes.extend(FILLER.to_le_bytes());
            }
            data.size += MARGIN_SIZE;
            self.list_global(
                symbol,
                &Description {
                    may_lack_margin: !is_own,
                    ..description.clone()
                },
            );
        }
    }

    pub(in crate::lower) fn track_global(&mut self, symbol: SymbolId, id: VariableId) {
        // The variables of a named section may be walked as one array, which margins would break.
        let has_own_section = self.model.link_attributes.sections.contains_key(&id);
        if self.tracks_objects() && !self.model[id].span.is_library() && !has_own_section {
            let size = self.lowering.module[symbol]
                .data()
                .map_or(0, |data| data.size);
            self.guard_global(
                symbol,
                &Description {
                    size,
                    ..self.describe_variable(id)
                },
            );
        }
    }

    pub(in crate::lower) fn track_literal(&mut self, symbol: SymbolId, character: Type, size: u64) {
        if self.tracks_objects() {
            let description = Description::unnamed(Subject::Literal(character), size);
            self.guard_global(
                symbol,
                &Description {
                    name: "a string literal".into(),
                    ..description
                },
            );
        }
    }

    /// Adds the offsets and sizes of the scalars that default-initialisation may leave unset. Padding is left out, and
    /// so are the library's classes, which set what they need in unchecked code.
    fn add_unset_runs(&self, ty: Type, offset: u64, runs: &mut Vec<(u64, u64)>) {
        let (model, abi) = (self.model, self.abi);
        let (element, size) = (model.innermost_element(ty), self.storage_size(ty));
        let Some(class) = model.class_of(element) else {
            return match runs.last_mut() {
                Some((start, length)) if *start + *length == offset => *length += size,
                _ if size > 0 => runs.push((offset, size)),
                _ => {}
            };
        };
        if is_opaque(model, class) || size == 0 {
            return;
        }
        for start in (offset..offset + size).step_by(self.storage_size(element) as usize) {
            for base in &abi.layout(model, class).bases {
                self.add_unset_runs(model[base.class].ty, start + base.offset, runs);
            }
            for &field in &model[class].fields {
                if model[field].bit_width.is_none() && !model.is_reference(model[field].ty) {
                    self.add_unset_runs(
                        model[field].ty,
                        start + abi.field_offset(model, field),
                        runs,
                    );
                }
            }
            if runs.len() > MOST_UNSET_RUNS || runs.is_empty() {
                return;
            }
        }
    }

    /// Whether an initialiser may leave some scalar of its object without a value. It errs towards true.
    fn may_leave_unset(&self, initializer: Option<Expr>) -> bool {
        match initializer.map(|value| &value.kind) {
            None | Some(ExprKind::Uninitialized) => true,
            Some(&ExprKind::Convert(Conversion::Identity, operand)) => {
                !operand.is_glvalue() && self.may_leave_unset(Some(operand))
            }
            Some(&ExprKind::Array {
                elements: [],
                filler,
            }) => filler.is_some() && self.may_leave_unset(filler),
            Some(&ExprKind::Construct {
                constructor,
                zero_first,
                ..
            }) => !zero_first && !self.sets_every_member(constructor),
            Some(_) => false,
        }
    }

    fn sets_every_member(&self, constructor: FunctionId) -> bool {
        let function = &self.model[constructor];
        let Some(class) = function
            .class()
            .filter(|&class| !is_opaque(self.model, class))
        else {
            return true;
        };
        let Some(body) = function.body else {
            return false;
        };
        let parts = self.model[class].fields.len() + self.model[class].bases.len();
        let is_own = |target| !matches!(target, Subobject::Whole | Subobject::VirtualBase(_));
        body.initializers.len() == parts
            && body
                .initializers
                .iter()
                .all(|each| is_own(each.target) && !self.may_leave_unset(Some(each.value)))
    }
}

/// All of the library's classes but plain aggregate templates, such as `std::array`.
fn is_opaque(model: &Model, class: ClassId) -> bool {
    let class = &model[class];
    class.span.is_library() && !(class.is_pod_for_layout && class.instance.is_some())
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn slot_at(&self, address: Value) -> Option<ir::Slot> {
        match self.builder.function[address].operation {
            ir::Operation::SlotAddress(slot, 0) => Some(slot),
            _ => None,
        }
    }

    /// Notes that a slot holds an object of the program's. With [`Lifetime::Marked`], that begins here.
    pub(in crate::lower) fn track_slot(
        &mut self,
        address: Value,
        description: Description,
        lifetime: Lifetime,
    ) {
        let slot = self
            .slot_at(address)
            .expect("the address is that of a slot");
        let alignment = self.builder.function[slot].align.max(GRANULE);
        self.checks.locals.push((
            slot,
            Description {
                alignment,
                ..description
            },
            lifetime,
        ));
        if lifetime == Lifetime::Marked {
            self.add_marker(Marker::BeginLifetime, address);
        }
    }

    pub(in crate::lower) fn end_lifetime(&mut self, address: Value) {
        self.add_marker(Marker::EndLifetime, address);
    }

    /// A recording also shows the user's objects while the library holds them in locals of its own.
    fn tracks_library_local(&self, ty: Type) -> bool {
        let is_users = |class: ClassId| !self.model[class].span.is_library();
        self.options.record && self.model.class_of(ty).is_some_and(is_users)
    }

    /// The library keeps the program's numbers in variables of its own, as `accumulate` does its sum. Only tracked
    /// memory can tell that such a number is unset. Its own sizes and characters never are.
    fn tracks_library_number(&self, ty: Type) -> bool {
        self.checks_values()
            && !self.options.record
            && self.model.is_arithmetic(ty)
            && self.size_of(ty) >= 4
            && ty.unqualified() != Type::SIZE
    }

    /// Tracks a local or a parameter whose object or referent is at `address`, and gives where that is from now on.
    pub(in crate::lower) fn track_variable(&mut self, id: VariableId, mut address: Value) -> Value {
        let variable = &self.model[id];
        let is_parameter = variable.flags.is_parameter;
        let is_result = self.exit.named_value == Some(id);
        if !self.unit.tracks_objects() || self.has_variable_size(variable.ty) {
            return address;
        }
        if self.builder.function.span.is_library() && !self.tracks_library_number(variable.ty) {
            if !is_parameter && !is_result && self.tracks_library_local(variable.ty) {
                self.track_temporary(address, variable.ty, Extent::Scope);
            }
            return address;
        }
        let is_reference = self.model.is_reference(variable.ty);
        let is_copied_to_stack = self
            .model
            .class_of(variable.ty)
            .is_none_or(|class| self.model[class].is_trivial_for_calls);
        if is_parameter && !is_reference && is_copied_to_stack && self.slot_at(address).is_none() {
            let original = std::mem::replace(&mut address, self.slot_for(variable.ty));
            self.builder
                .copy(address, original, self.size_of(variable.ty));
        }
        let is_vacuous = variable
            .initializer
            .is_none_or(|value| matches!(value.kind, ExprKind::Uninitialized));
        let may_be_passed = is_vacuous && self.may_jump_past(id);
        let lifetime = if is_parameter || is_result || may_be_passed {
            Lifetime::WholeCall
        } else {
            Lifetime::Marked
        };
        if is_reference && !is_parameter {
            self.note_reference_as_root(address);
        }
        let is_own_slot = !is_reference && self.slot_at(address).is_some();
        let scope = (lifetime == Lifetime::WholeCall && !is_parameter)
            .then(|| variable.span.to(self.cleanups.scope_end));
        let subject = Subject::Variable {
            id,
            scope,
            is_indirect: !is_own_slot && !is_reference,
        };
        let description = Description {
            subject,
            ..self.unit.describe_variable(id)
        };
        let tracked = if is_own_slot {
            self.track_slot(address, description, lifetime);
            address
        } else if self.options.record && variable.name.is_some() {
            self.record_address(address, subject, lifetime)
        } else {
            return address;
        };
        if lifetime == Lifetime::Marked {
            self.push_cleanup(Action::EndLifetime(tracked), Extent::Scope);
        }
        address
    }

    pub(in crate::lower) fn track_temporary(&mut self, address: Value, ty: Type, extent: Extent) {
        if self.unit.tracks_objects() && (self.frame.is_some() || self.tracks_library_number(ty))
            || self.tracks_library_local(ty)
        {
            let description = Description::unnamed(Subject::Temporary(ty), self.size_of(ty));
            self.track_slot(
                address,
                Description {
                    span: self.builder.span,
                    ..description
                },
                Lifetime::Marked,
            );
            self.push_cleanup(Action::EndLifetime(address), extent);
        }
    }

    /// Takes tracked memory for a variable-length array, or with no variable for `alloca`.
    pub(in crate::lower) fn begin_variable_array(
        &mut self,
        variable: Option<VariableId>,
        size: Value,
        alignment: u64,
    ) -> Value {
        let description = match variable {
            Some(id) => self.unit.describe_variable(id),
            None => Description::unnamed(Subject::Temporary(Type::VOID), 0),
        };
        let site = self.unit.site(&Description {
            alignment: alignment.max(16),
            ..description
        });
        let (site, frame) = (
            self.builder.symbol_address(site),
            self.frame.unwrap_or_else(|| self.long(0)),
        );
        self.record_place();
        self.runtime(
            "__minicpp_begin_variable_array",
            &[site, size, frame],
            ir::Type::POINTER,
        )
    }

    /// Marks what the initialiser of a local, a temporary or a result may leave unset. It precedes the initialiser.
    pub(in crate::lower) fn mark_unset(
        &mut self,
        address: Value,
        ty: Type,
        initializer: Option<Expr<'a>>,
    ) {
        // A recording shows a variable while its initialiser runs.
        let starts_unset =
            self.options.record && self.model.is_scalar(ty) && self.slot_at(address).is_some();
        if !self.checks_values()
            || self.frame.is_none()
            || !self.is_reachable()
            || !(starts_unset || self.unit.may_leave_unset(initializer))
        {
            return;
        }
        if self.model.is_scalar(ty) {
            self.add_marker(Marker::Unset(self.size_of(ty)), address);
        } else {
            let size = self.size_value(ty);
            self.mark_members_unset(address, size, self.model.innermost_element(ty));
        }
    }

    /// The same for what a `new` expression is about to initialise.
    pub(in crate::lower) fn mark_allocated_unset(
        &mut self,
        new: &New<'a>,
        address: Value,
        length: Option<Value>,
    ) {
        // The program's own allocator may have put something there.
        if !self.checks_values() || !self.is_standard_operator(new.allocator) {
            return;
        }
        let size = match length {
            Some(length) => self.scale(length, new.allocated),
            None => self.size_value(new.allocated),
        };
        let is_placed = !new.placement.is_empty();
        if is_placed && !self.model.is_scalar(new.allocated) {
            let (no_base, place) = (self.long(0), self.place_or_null());
            self.runtime(
                "__minicpp_check_write",
                &[address, size, no_base, place],
                ir::Type::Void,
            );
        }
        // `new (place) T` without a constructor is how programs look at bytes that are already there.
        let keeps_bytes = is_placed && matches!(new.initializer.kind, ExprKind::Uninitialized);
        if !keeps_bytes && self.unit.may_leave_unset(Some(new.initializer)) {
            self.mark_members_unset(address, size, self.model.innermost_element(new.allocated));
        }
    }

    fn mark_members_unset(&mut self, address: Value, size: Value, element: Type) {
        let (mut runs, stride) = (Vec::new(), self.size_of(element));
        self.unit.add_unset_runs(element, 0, &mut runs);
        if runs.is_empty() || runs.len() > MOST_UNSET_RUNS {
            return;
        }
        // The result may be a global, which starts as zeros. Only the general function allows for that.
        if runs == [(0, stride)] && self.exit.result != Some(address) {
            self.runtime("__minicpp_mark_unset", &[address, size], ir::Type::Void);
            return;
        }
        let words = runs
            .iter()
            .chain(&[(0, 0)])
            .flat_map(|&(offset, size)| [offset, size]);
        let table = ir::Data::constant(words.flat_map(u64::to_le_bytes).collect(), 8);
        let table = self.unit.lowering.module.anonymous_data(table);
        let arguments = [
            address,
            size,
            self.long(stride as i64),
            self.builder.symbol_address(table),
        ];
        self.runtime("__minicpp_mark_members_unset", &arguments, ir::Type::Void);
    }

    /// Follows a destructor that was called by name: the memory lives on, but no virtual call may use it.
    pub(in crate::lower) fn mark_destroyed(&mut self, address: Value, ty: Type, is_virtual: bool) {
        let Some(class) = self.model.class_of(ty).filter(|_| self.checks_values()) else {
            return;
        };
        // A virtual call may be made on a base, whose virtual bases lie elsewhere than in a complete object.
        let is_exact = !is_virtual || !self.abi.has_virtual_bases(self.model, class);
        for vtable in &self.abi.vtable_group(self.model, class).vtables {
            if self.model[class].is_polymorphic && (vtable.offset == 0 || is_exact) {
                let arguments = [
                    self.builder.offset(address, vtable.offset as i64),
                    self.long(POINTER_SIZE as i64),
                ];
                self.runtime("__minicpp_mark_unset", &arguments, ir::Type::Void);
            }
        }
    }
}
