//! Puts a check before each access through a pointer, and follows the values that were never set.
//!
//! Beside each value that may be unset runs its *origin*, which is 0 if it is set and else says where it came from. An
//! unset value may be copied, passed, returned and computed with. It is a fault only once it decides something.

use rustc_hash::{FxHashMap, FxHashSet};

use super::locals::SlotUse;
use super::{Marker, Piece};
use crate::ir::{
    self, Access, AliasClass, AtomicOperation, BinaryOperator, Block, Callee, ObjectOperation,
    Operation, Slot, SymbolKind, Terminator, Value,
};
use crate::lower::emitter::Emitter;

/// The runtime passes the origins of the result and of this many arguments in a thread-local array.
const ARGUMENTS_IN_TRANSIT: usize = 15;
const RESULT_IN_TRANSIT: i32 = 0;

/// An access at a constant distance from its pointer cannot jump the margin of an object, if that is below this.
const MARGIN_SIZE: i64 = 16;

const FORMS_AN_ADDRESS: &str = "forms an address";

/// Where the origins are. A value that has no entry is always set.
#[derive(Default)]
struct Origins {
    values: FxHashMap<Value, Value>,
    /// A second slot for each that holds one scalar, and one for each parameter of a block.
    of_slots: FxHashMap<Slot, Value>,
    of_parameters: FxHashMap<Value, Value>,
    /// The latest call, if it returns a scalar whose origin has not been fetched yet.
    pending_result: Option<Value>,
    /// The same for a call that ends its block, by the block in which it returns.
    results_on_entry: FxHashMap<Block, Value>,
    slots_with_copies: FxHashSet<Slot>,
}

impl Emitter<'_, '_> {
    pub(super) fn check_accesses(&mut self, address_slots: &FxHashSet<Slot>) {
        let mut origins = self.make_room_for_origins(address_slots);
        self.rewrite(|this, piece| match piece {
            Piece::Start(block) => this.receive_origins(block, &mut origins),
            Piece::Instruction(value) => {
                this.fetch_origin_of_result(&mut origins);
                this.check_instruction(value, &mut origins);
            }
            Piece::End(Terminator::Invoke { edges, .. }) => {
                let result = origins.pending_result.take();
                origins
                    .results_on_entry
                    .extend(result.map(|result| (edges[0].block, result)));
            }
            Piece::End(terminator) => {
                this.fetch_origin_of_result(&mut origins);
                this.check_terminator(terminator, &origins);
            }
        });
    }

    fn make_room_for_origins(&mut self, address_slots: &FxHashSet<Slot>) -> Origins {
        let mut origins = Origins::default();
        if !self.checks_values() {
            return origins;
        }
        for (slot, slot_use) in (0..).map(Slot).zip(self.slot_uses()) {
            if slot_use == SlotUse::AsScalar && !address_slots.contains(&slot) {
                origins.of_slots.insert(slot, self.new_origin_holder());
            }
        }
        origins.slots_with_copies = self.slots_with_copies();
        let function = &self.builder.function;
        let invokes = function
            .blocks
            .iter()
            .filter(|block| block.terminator.is_invoke());
        let landing_pads: FxHashSet<_> = invokes
            .map(|block| block.terminator.edges()[1].block)
            .collect();
        let joins = function
            .block_ids()
            .skip(1)
            .filter(|block| !landing_pads.contains(block));
        let parameters: Vec<_> = joins
            .flat_map(|block| function[block].parameters.clone())
            .collect();
        for parameter in parameters {
            origins
                .of_parameters
                .insert(parameter, self.new_origin_holder());
        }
        origins
    }

    fn new_origin_holder(&mut self) -> Value {
        let slot = self.builder.function.add_slot(8, 8);
        self.slot_address(slot)
    }

    // Origins on their way between blocks and between functions.

    fn in_transit(&mut self) -> Value {
        let symbol = self
            .unit
            .lowering
            .module
            .declare("__minicpp_origins_in_transit", SymbolKind::ThreadLocal);
        self.builder.symbol_address(symbol)
    }

    fn send_origin(&mut self, offset: i32, origin: Option<Value>) {
        let (array, origin) = (self.in_transit(), origin.unwrap_or_else(|| self.long(0)));
        self.builder
            .store(array, offset, origin, Access::BOOKKEEPING);
    }

    fn receive_origins(&mut self, block: Block, origins: &mut Origins) {
        origins.pending_result = origins.results_on_entry.remove(&block);
        if block == Block::ENTRY {
            let mut holders: Vec<_> = origins.of_slots.values().copied().collect();
            holders.sort();
            holders
                .into_iter()
                .for_each(|holder| self.keep_origin(holder, None));
        }
        for (index, parameter) in self.builder.function[block]
            .parameters
            .clone()
            .into_iter()
            .enumerate()
        {
            if let Some(&holder) = origins.of_parameters.get(&parameter) {
                origins
                    .values
                    .insert(parameter, self.load_pointer(holder, 0));
            } else if let Some(offset) =
                argument_in_transit(index).filter(|_| self.is_followed(parameter))
            {
                let array = self.in_transit();
                origins
                    .values
                    .insert(parameter, self.load_bookkeeping(array, offset));
                // A caller whose argument is always set sends nothing.
                self.send_origin(offset, None);
            }
        }
    }

    fn fetch_origin_of_result(&mut self, origins: &mut Origins) {
        if let Some(result) = origins.pending_result.take() {
            let array = self.in_transit();
            origins
                .values
                .insert(result, self.load_bookkeeping(array, RESULT_IN_TRANSIT));
        }
    }

    fn keep_origin(&mut self, holder: Value, origin: Option<Value>) {
        let origin = origin.unwrap_or_else(|| self.long(0));
        self.builder.store(holder, 0, origin, Access::ANY);
    }

    fn check_terminator(&mut self, terminator: &Terminator, origins: &Origins) {
        let origin_of = |value: &Value| origins.values.get(value).copied();
        match terminator {
            Terminator::Branch {
                condition: value, ..
            }
            | Terminator::Switch { value, .. } => {
                let leads_to_report = terminator
                    .edges()
                    .iter()
                    .any(|edge| self.builder.function[edge.block].is_cold);
                let usage = match leads_to_report {
                    _ if self.builder.span.is_library() => "is passed to the library",
                    true => "is used as an index, a size or an operand",
                    false => "decides a branch",
                };
                self.require_set(origin_of(value), usage);
            }
            Terminator::Return(results) if self.checks.returns_scalar => {
                self.send_origin(RESULT_IN_TRANSIT, results.first().and_then(origin_of));
            }
            _ => {}
        }
        for edge in terminator.edges() {
            for (parameter, argument) in self.builder.function[edge.block]
                .parameters
                .clone()
                .iter()
                .zip(&edge.arguments)
            {
                if let Some(&holder) = origins.of_parameters.get(parameter) {
                    self.keep_origin(holder, origin_of(argument));
                }
            }
        }
    }

    fn require_set(&mut self, origin: Option<Value>, usage: &str) {
        let Some(origin) = origin else { return };
        let block = self.builder.current_block();
        let is_cold = block.is_some_and(|block| self.builder.function[block].is_cold);
        self.when(origin, |this| {
            let arguments = [origin, this.text(usage), this.place_or_null()];
            this.stop_with("__minicpp_report_unset", &arguments);
        });
        if is_cold {
            self.mark_cold();
        }
    }

    // Instructions.

    fn check_instruction(&mut self, value: Value, origins: &mut Origins) {
        let origin_of = |operand: Value| origins.values.get(&operand).copied();
        let ir::Instruction { operation, ty, .. } = self.builder.function[value];
        let origin = match operation {
            Operation::Object(_, address, _)
                if let Some(&marker) = self.checks.markers.get(&value) =>
            {
                return self.check_marker(marker, address, origins);
            }
            Operation::Load {
                address,
                offset,
                access,
            } => {
                self.require_set(origin_of(address), FORMS_AN_ADDRESS);
                if self.loads_copied_member(value, address, origins) {
                    self.builder.append(value);
                    let origin = self.origin_of_member(value);
                    return origins.values.extend(origin.map(|origin| (value, origin)));
                }
                self.check_load(value, address, offset, access, origins)
            }
            Operation::Store {
                address,
                offset,
                value: stored,
                access,
            } => {
                self.require_set(origin_of(address), FORMS_AN_ADDRESS);
                return self.check_store(value, (address, offset, access), stored, origins);
            }
            Operation::Call(_) => return self.check_call_instruction(value, origins),
            Operation::Overflows(_, left, right) => {
                // What an unset operand seems to do is no fault of its own.
                let origin = self.first_origin([left, right].map(origin_of));
                return self.ignore_overflow_if_unset(value, origin);
            }
            Operation::Select {
                condition,
                if_true,
                if_false,
            } => {
                let choices = [if_true, if_false].map(origin_of);
                let chosen = (choices != [None; 2]).then(|| {
                    let [if_true, if_false] =
                        choices.map(|origin| origin.unwrap_or_else(|| self.long(0)));
                    self.builder.select(condition, if_true, if_false)
                });
                self.first_origin([origin_of(condition), chosen])
            }
            Operation::Unary(_, operand) | Operation::Convert(_, operand) => origin_of(operand),
            Operation::Binary(_, left, right) | Operation::Compare(_, left, right) => {
                self.first_origin([left, right].map(origin_of))
            }
            Operation::Object(
                ObjectOperation::Adjust {
                    vtable_offset: None,
                    ..
                },
                pointer,
                _,
            ) => origin_of(pointer),
            Operation::Copy {
                destination,
                source,
                size,
            } => {
                let origin = self.first_origin([origin_of(destination), origin_of(source)]);
                self.require_set(origin, FORMS_AN_ADDRESS);
                self.check_copy(destination, source, size);
                None
            }
            Operation::Fill {
                destination, size, ..
            } => {
                self.require_set(origin_of(destination), FORMS_AN_ADDRESS);
                self.check_bytes("__minicpp_check_write", destination, size);
                None
            }
            Operation::Object(operation, object, _) => {
                self.require_set(origin_of(object), FORMS_AN_ADDRESS);
                self.check_object_operation(operation, object);
                None
            }
            Operation::Atomic(operation) => {
                self.check_atomic(operation, ty);
                None
            }
            _ => None,
        };
        self.builder.append(value);
        origins.values.extend(origin.map(|origin| (value, origin)));
    }

    fn first_origin(&mut self, origins: [Option<Value>; 2]) -> Option<Value> {
        match origins {
            [Some(first), Some(second)] => Some(self.builder.select(first, first, second)),
            [first, second] => first.or(second),
        }
    }

    fn ignore_overflow_if_unset(&mut self, overflows: Value, origin: Option<Value>) {
        if let Some(origin) = origin {
            let if_false = self
                .builder
                .push(self.builder.function[overflows].operation, ir::Type::BOOL);
            let if_true = self.zero_value(ir::Type::BOOL);
            self.builder.function[overflows].operation = Operation::Select {
                condition: origin,
                if_true,
                if_false,
            };
        }
        self.builder.append(overflows);
    }

    fn check_marker(&mut self, marker: Marker, address: Value, origins: &Origins) {
        match marker {
            Marker::UseObject if self.may_be_tracked(address) && !self.is_global(address) => {
                self.require_set(origins.values.get(&address).copied(), FORMS_AN_ADDRESS);
                let arguments = [
                    address,
                    self.indexed_base(address, 0, Access::ANY),
                    self.place_or_null(),
                ];
                self.runtime("__minicpp_check_object", &arguments, ir::Type::Void);
            }
            Marker::Unset(_) => {
                let slot = self.slot_at(address);
                let local = self
                    .checks
                    .locals
                    .iter()
                    .rfind(|local| Some(local.0) == slot)
                    .cloned();
                if let Some((slot, description, _)) = local
                    && let Some(&holder) = origins.of_slots.get(&slot)
                {
                    let site = self.unit.site(&description);
                    let site = self.builder.symbol_address(site);
                    self.keep_origin(holder, Some(site));
                }
            }
            _ => {}
        }
    }

    /// A slot that is still on the stack is accessed within its bounds, or else belongs to the library.
    fn may_be_tracked(&self, address: Value) -> bool {
        match self.builder.function[address].operation {
            Operation::SlotAddress(..) => false,
            Operation::SymbolAddress(symbol, _) => {
                self.unit.lowering.module[symbol].kind == SymbolKind::Data
            }
            _ => true,
        }
    }

    fn is_global(&self, address: Value) -> bool {
        matches!(
            self.builder.function[address].operation,
            Operation::SymbolAddress(..)
        )
    }

    fn origin_holder(&self, address: Value, origins: &Origins) -> Option<Value> {
        origins.of_slots.get(&self.slot_at(address)?).copied()
    }

    /// The pointer to which an index was added to make an address, or null if there was none that could go far.
    fn indexed_base(&mut self, mut address: Value, offset: i32, access: Access) -> Value {
        let mut distance = Some(i64::from(offset));
        while let Operation::Binary(
            operator @ (BinaryOperator::Add | BinaryOperator::Subtract),
            pointer,
            bytes,
        ) = self.builder.function[address].operation
        {
            let added = self
                .constant_of(bytes)
                .filter(|_| operator == BinaryOperator::Add);
            distance = distance
                .zip(added)
                .and_then(|(distance, added)| distance.checked_add(added));
            address = pointer;
        }
        let is_member = access.field != 0;
        let is_near =
            distance.is_some_and(|distance| is_member || distance.abs_diff(0) < MARGIN_SIZE as u64);
        if is_near { self.long(0) } else { address }
    }

    fn loads_copied_member(&self, load: Value, address: Value, origins: &Origins) -> bool {
        let Operation::SlotAddress(slot, _) = self.builder.function[address].operation else {
            return false;
        };
        origins.slots_with_copies.contains(&slot)
            && !origins.of_slots.contains_key(&slot)
            && self.checks.scalars.contains(&load)
    }

    /// Whether a load or a store is of one of the user's scalars, in a unit where none may be misaligned.
    fn must_be_aligned(&self, access: Value) -> bool {
        self.frame.is_some()
            && self.unit.lowering.checks_alignment
            && self.checks.scalars.contains(&access)
    }

    /// Calls a check of a read or a write, and gives the address with what that returns.
    fn check_scalar(
        &mut self,
        check: &str,
        (address, offset, access): (Value, i32, Access),
        ty: ir::Type,
    ) -> [Value; 2] {
        let base = self.indexed_base(address, offset, access);
        let address = self.builder.offset(address, offset.into());
        let arguments = [
            address,
            self.long(ty.size().into()),
            base,
            self.place_or_null(),
        ];
        let result = if check.ends_with("read") {
            ir::Type::POINTER
        } else {
            ir::Type::Void
        };
        [address, self.runtime(check, &arguments, result)]
    }

    fn check_load(
        &mut self,
        load: Value,
        address: Value,
        offset: i32,
        access: Access,
        origins: &Origins,
    ) -> Option<Value> {
        if let Some(holder) = self.origin_holder(address, origins) {
            return Some(self.load_pointer(holder, 0));
        }
        let is_scalar = self.is_followed(load);
        if !self.may_be_tracked(address)
            || access.class == AliasClass::Vtable
            || self.is_global(address) && !is_scalar
        {
            return None;
        }
        let check = if self.must_be_aligned(load) {
            "__minicpp_check_aligned_read"
        } else {
            "__minicpp_check_read"
        };
        let [_, origin] =
            self.check_scalar(check, (address, offset, access), self.builder.type_of(load));
        let is_own_member = access.field != 0 && self.is_in_container();
        (is_scalar && !is_own_member).then_some(origin)
    }

    /// The members of these classes of the library are pointers and sizes that they always set.
    fn is_in_container(&self) -> bool {
        const CONTAINERS: [&str; 6] = [
            "vector",
            "basic_string",
            "deque",
            "span",
            "pointer_iterator",
            "indexed_iterator",
        ];
        let class = self
            .function
            .and_then(|(function, _)| self.model[function].class());
        let name = class.and_then(|class| self.model[class].name);
        self.builder.span.is_library()
            && name.is_some_and(|name| CONTAINERS.contains(&name.as_str()))
    }

    fn check_store(
        &mut self,
        store: Value,
        target: (Value, i32, Access),
        stored: Value,
        origins: &Origins,
    ) {
        let (origin, ty) = (
            origins.values.get(&stored).copied(),
            self.builder.type_of(stored),
        );
        if let Some(holder) = self.origin_holder(target.0, origins) {
            self.keep_origin(holder, origin);
        }
        if !self.may_be_tracked(target.0) {
            return self.builder.append(store);
        }
        let check = if self.must_be_aligned(store) {
            "__minicpp_check_aligned_write"
        } else {
            "__minicpp_check_write"
        };
        let [address, _] = self.check_scalar(check, target, ty);
        self.builder.append(store);
        if !self.checks.scalars.contains(&store) {
            self.mark_fillers(address, ty);
        } else if let Some(origin) = origin {
            let arguments = [address, self.long(ty.size().into()), origin];
            self.runtime("__minicpp_pass_on_origin", &arguments, ir::Type::Void);
        }
    }

    /// `check` takes an address, a size, the base of an index, and the place.
    fn check_bytes(&mut self, check: &str, address: Value, size: Value) {
        if self.may_be_tracked(address) {
            let arguments = [
                address,
                size,
                self.indexed_base(address, 0, Access::ANY),
                self.place_or_null(),
            ];
            self.runtime(check, &arguments, ir::Type::Void);
        }
    }

    fn check_copy(&mut self, destination: Value, source: Value, size: Value) {
        if self.may_be_tracked(destination) || self.may_be_tracked(source) {
            let arguments = [destination, source, size, self.place_or_null()];
            self.runtime("__minicpp_check_copy", &arguments, ir::Type::Void);
        }
    }

    fn check_object_operation(&mut self, operation: ObjectOperation, object: Value) {
        let vptr = (object, 0, Access::ANY);
        match operation {
            ObjectOperation::StoreVptr { .. } => {
                _ = self.check_scalar("__minicpp_check_write", vptr, ir::Type::POINTER)
            }
            ObjectOperation::Mark(_) => {}
            // These read the vptr, unless the pointer is null.
            _ => self.when(object, |this| {
                _ = this.check_scalar("__minicpp_check_read", vptr, ir::Type::POINTER)
            }),
        }
    }

    fn check_atomic(&mut self, operation: AtomicOperation, ty: ir::Type) {
        let (check, address, ty) = match operation {
            AtomicOperation::Fence { .. } => return,
            AtomicOperation::Load(address) => ("__minicpp_check_read", address, ty),
            AtomicOperation::Store { address, value, .. }
            | AtomicOperation::Exchange(address, value)
            | AtomicOperation::Update(_, address, value)
            | AtomicOperation::CompareExchange {
                address,
                desired: value,
                ..
            } => (
                "__minicpp_check_write",
                address,
                self.builder.type_of(value),
            ),
        };
        self.check_scalar(check, (address, 0, Access::ANY), ty);
    }

    fn check_call_instruction(&mut self, value: Value, origins: &mut Origins) {
        let Some(facts) = self.checks.calls.remove(&value) else {
            return self.builder.append(value);
        };
        let call = self
            .builder
            .function
            .as_call(value)
            .expect("facts are about calls")
            .clone();
        let origin_of = |operand: &Value| origins.values.get(operand).copied();
        self.require_set(
            call.callee.operand().as_ref().and_then(origin_of),
            FORMS_AN_ADDRESS,
        );
        if let Callee::Virtual { object, .. } = call.callee {
            let arguments = [object, self.place_or_null()];
            self.runtime("__minicpp_check_vptr", &arguments, ir::Type::Void);
        }
        for &index in &facts.addresses {
            self.require_set(origin_of(&call.arguments[index]), FORMS_AN_ADDRESS);
        }
        for &index in &facts.scalars {
            let origin = origin_of(&call.arguments[index]);
            match (&facts.unchecked_use, argument_in_transit(index)) {
                (Some(usage), _) => self.require_set(origin, usage),
                (None, Some(offset)) if origin.is_some() => self.send_origin(offset, origin),
                (None, _) => {}
            }
        }
        if facts.returns_scalar {
            // The callee may turn out to be unchecked, and send nothing.
            self.send_origin(RESULT_IN_TRANSIT, None);
            origins.pending_result = Some(value);
        }
        self.builder.append(value);
    }
}

/// Where the origin of an argument travels.
fn argument_in_transit(index: usize) -> Option<i32> {
    (index < ARGUMENTS_IN_TRANSIT).then(|| 8 * (index as i32 + 1))
}
