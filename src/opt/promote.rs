//! Scalar replacement: keeps a stack slot in SSA values if its address is used only to load, store, copy and fill.
//!
//! The slot is cut into cells at both ends of every access, and each cell becomes a variable. An access that covers
//! several cells, as when a pair of `int`s is passed in one register, packs or unpacks them with shifts. Sixteen
//! bytes that are accessed as a vector are one variable, and the cells within them are its lanes.
//!
//! The rule: every use of the slot's address is such an access, within its bounds and not volatile, so nothing else can
//! see the bytes. A function that calls `setjmp` never gets here.

use smallvec::SmallVec;

use super::replacements::Replacements;
use super::ssa::Variables;
use crate::ir::{
    Access, BinaryOperator, Block, Builder, ControlFlow, Conversion, Function, Operation, Type,
    Value, VectorOperation,
};

/// A set of byte offsets within a slot.
type Offsets = u128;

/// The largest slot that is promoted. Its end must be a bit of `Offsets`.
const SIZE_LIMIT: u64 = 120;
/// A variable costs time for each block that it lives through. This bounds the sum of those, as guessed from the
/// blocks that lie between its first use and its last, but a variable within `SHORT_RANGE` blocks is always promoted.
const RANGE_BUDGET: usize = 500_000;
const SHORT_RANGE: usize = 64;

#[derive(Clone, Copy, Default)]
struct Shape {
    is_promotable: bool,
    /// The positions of the first and last blocks that use it.
    range: Option<(usize, usize)>,
    /// Where cells start and end.
    cuts: Offsets,
    /// Where floats are accessed.
    floats: Offsets,
    /// Where vectors are.
    vectors: Offsets,
    first_variable: u32,
}

/// Some bytes of a slot.
#[derive(Clone, Copy)]
struct Part {
    slot: usize,
    start: u32,
    size: u32,
}

#[derive(Clone, Copy)]
struct Cell {
    variable: u32,
    /// From the start of the part that it lies in.
    offset: u32,
    ty: Type,
    /// How far into the variable it lies, if that is a vector and this is not all of it.
    offset_in_vector: Option<u32>,
}

/// Tells whether any slot was promoted.
pub fn promote_slots(function: &mut Function) -> bool {
    if function
        .slots
        .iter()
        .all(|slot| slot.size == 0 || slot.size > SIZE_LIMIT)
    {
        return false;
    }
    let order = function.reverse_postorder();
    let mut shapes = find_shapes(function, &order);
    let (mut types, mut budget) = (Vec::new(), RANGE_BUDGET);
    for (shape, slot) in shapes.iter_mut().zip(&mut function.slots) {
        shape.first_variable = types.len() as u32;
        let Some((first, last)) = shape.range else {
            slot.size = 0;
            continue;
        };
        shape.is_promotable &= last - first <= SHORT_RANGE.max(budget);
        shape.is_promotable &= shape.has_sound_vectors();
        if shape.is_promotable {
            budget = budget.saturating_sub(last - first);
            let cells = shape.cells(0, slot.size as u32, false);
            types.extend(cells.map(|cell| cell.offset_in_vector.map_or(cell.ty, |_| Type::Vector)));
        }
    }
    if types.is_empty() {
        return false;
    }

    let flow = ControlFlow::new(function);
    Builder::editing(function, |builder| {
        let (variables, replacements) = (Variables::new(types), Replacements::default());
        let mut promoter = Promoter {
            builder,
            shapes: &shapes,
            variables,
            replacements,
            block: Block::ENTRY,
        };
        order
            .iter()
            .for_each(|&block| promoter.rewrite_block(block));
        let Promoter {
            builder,
            variables,
            mut replacements,
            ..
        } = promoter;
        variables.connect(&mut builder.function, &flow, &mut replacements);
        replacements.apply(&mut builder.function);
    });
    shapes
        .iter()
        .zip(&mut function.slots)
        .filter(|(shape, _)| shape.is_promotable)
        .for_each(|(_, slot)| slot.size = 0);
    true
}

/// The part of a slot that `size` bytes at `address + offset` are, if they lie within one that is small enough.
fn part_at(function: &Function, address: Value, offset: i32, size: i64) -> Option<Part> {
    let Operation::SlotAddress(slot, displacement) = function[address].operation else {
        return None;
    };
    let (start, size) = (
        u32::try_from(displacement.checked_add(offset)?).ok()?,
        u32::try_from(size).ok()?,
    );
    let fits = u64::from(start) + u64::from(size) <= function[slot].size
        && function[slot].size <= SIZE_LIMIT;
    fits.then_some(Part {
        slot: slot.index(),
        start,
        size,
    })
}

fn find_shapes(function: &Function, order: &[Block]) -> Vec<Shape> {
    let new_shape = |size: u64| Shape {
        is_promotable: true,
        cuts: 1 | 1 << size.min(SIZE_LIMIT),
        ..Shape::default()
    };
    let mut shapes: Vec<_> = function
        .slots
        .iter()
        .map(|slot| new_shape(slot.size))
        .collect();
    let (mut copies, position) = (Vec::new(), std::cell::Cell::new(0));
    // Notes a use of an address: an access of some size and type, or else one that lets the address escape.
    let mut note = |address: Value, access: Option<(i32, i64, Type)>| {
        let Operation::SlotAddress(slot, _) = function[address].operation else {
            return None;
        };
        let shape = &mut shapes[slot.index()];
        let part = access.and_then(|(offset, size, _)| part_at(function, address, offset, size));
        shape.is_promotable &= part.is_some();
        shape.range = Some((
            shape.range.map_or(position.get(), |(first, _)| first),
            position.get(),
        ));
        let Part { start, size, .. } = part?;
        shape.cuts |= 1 << start | 1 << (start + size);
        shape.floats |= Offsets::from(access?.2.is_float()) << start;
        shape.vectors |= Offsets::from(access?.2 == Type::Vector) << start;
        part
    };
    for (index, &block) in order.iter().enumerate() {
        position.set(index);
        for &value in &function[block].instructions {
            let scalar = |offset, ty: Type, access: Access| {
                (!access.is_volatile).then_some((offset, ty.size().into(), ty))
            };
            let bytes = |size: Value| Some((0, function.as_integer(size)?, Type::Void));
            match function[value].operation {
                Operation::Load {
                    address,
                    offset,
                    access,
                } => _ = note(address, scalar(offset, function[value].ty, access)),
                Operation::Store {
                    address,
                    offset,
                    value,
                    access,
                } => {
                    note(address, scalar(offset, function[value].ty, access));
                    note(value, None);
                }
                Operation::Copy {
                    destination,
                    source,
                    size,
                } => {
                    copies.extend(note(destination, bytes(size)).zip(note(source, bytes(size))));
                    note(size, None);
                }
                Operation::Fill {
                    destination,
                    byte,
                    size,
                } => {
                    note(
                        destination,
                        bytes(size).filter(|_| function.as_integer(byte) == Some(0)),
                    );
                    note(size, None);
                }
                _ => function.for_each_operand(value, |operand| _ = note(operand, None)),
            }
        }
        function[block]
            .terminator
            .for_each_use(|operand| _ = note(operand, None));
    }
    settle_cuts(&mut shapes, copies);
    shapes
}

/// Cuts further, until every cell has a scalar's size and the two sides of every copy are cut alike.
fn settle_cuts(shapes: &mut [Shape], mut copies: Vec<(Part, Part)>) {
    let mut share = |shapes: &mut [Shape]| {
        let mut changed = false;
        for (from, to) in copies
            .iter()
            .flat_map(|&(first, second)| [(first, second), (second, first)])
        {
            let moved =
                |offsets: Offsets| (offsets >> from.start & ((1 << from.size) - 1)) << to.start;
            let (cuts, floats) = (
                moved(shapes[from.slot].cuts),
                moved(shapes[from.slot].floats),
            );
            let whole_vectors = ((1 << from.size) - 1) >> 15 << to.start;
            let vectors = moved(shapes[from.slot].vectors) & whole_vectors;
            let shape = &mut shapes[to.slot];
            changed |= cuts & !shape.cuts != 0 || vectors & !shape.vectors != 0;
            shape.vectors |= vectors;
            (shape.cuts, shape.floats) = (shape.cuts | cuts, shape.floats | floats);
        }
        // Going to and fro carries cuts along a chain of copies quickly, whichever way it runs.
        copies.reverse();
        changed
    };
    loop {
        while share(shapes) {}
        shapes
            .iter_mut()
            .filter(|shape| shape.range.is_some())
            .for_each(Shape::cut_into_scalars);
        if !share(shapes) {
            return;
        }
    }
}

impl Shape {
    fn cut_into_scalars(&mut self) {
        let mut start = 0;
        while self.cuts >> (start + 1) != 0 {
            let size = (self.cuts >> (start + 1)).trailing_zeros() + 1;
            start += 1 << size.min(8).ilog2();
            self.cuts |= 1 << start;
        }
    }

    /// Vectors must not overlap, and each cell within one must be a lane.
    fn has_sound_vectors(self) -> bool {
        let mut starts = (0..Offsets::BITS - self.vectors.leading_zeros())
            .filter(|start| self.vectors >> start & 1 == 1);
        starts.all(|start| {
            let is_lane = |cell: Cell| cell.offset.is_multiple_of(cell.ty.size());
            self.vectors >> start & 0xffff == 1 && self.cells(start, 16, false).all(is_lane)
        })
    }

    /// With `keeps_vectors`, a vector that lies wholly within the range counts as one cell.
    fn cells(self, start: u32, size: u32, keeps_vectors: bool) -> impl Iterator<Item = Cell> {
        let (mut at, end) = (start, start + size);
        std::iter::from_fn(move || {
            let size = (at < end).then(|| (self.cuts >> (at + 1)).trailing_zeros() + 1)?;
            let last_vector = (self.vectors & ((2 << at) - 1)).checked_ilog2();
            let vector = last_vector.filter(|vector| at < vector + 16);
            let ty = match (size, self.floats >> at & 1 == 1) {
                _ if keeps_vectors && vector == Some(at) && at + 16 <= end => Type::Vector,
                (4, true) => Type::F32,
                (8, true) => Type::F64,
                _ => Type::integer(size.into()).expect("every cell is a scalar"),
            };
            let cuts_before = self.cuts & ((1 << vector.unwrap_or(at)) - 1);
            let cell = Cell {
                variable: self.first_variable + cuts_before.count_ones(),
                offset: at - start,
                ty,
                offset_in_vector: vector
                    .filter(|_| ty != Type::Vector)
                    .map(|vector| at - vector),
            };
            at += ty.size();
            Some(cell)
        })
    }
}

impl Cell {
    fn lane(self) -> Option<u8> {
        self.offset_in_vector
            .map(|offset| (offset / self.ty.size()) as u8)
    }
}

struct Promoter<'a> {
    builder: &'a mut Builder,
    shapes: &'a [Shape],
    variables: Variables,
    replacements: Replacements,
    block: Block,
}

impl Promoter<'_> {
    fn rewrite_block(&mut self, block: Block) {
        self.block = block;
        self.builder.switch_to(block);
        let instructions = &mut self.builder.function[block].instructions;
        for value in std::mem::replace(instructions, Vec::with_capacity(instructions.len())) {
            self.builder.span = self.builder.function[value].span;
            if self.rewrite(value).is_none() {
                self.builder.append(value);
            }
        }
    }

    fn cells_of_access(
        &self,
        address: Value,
        offset: i32,
        ty: Type,
    ) -> Option<SmallVec<[Cell; 4]>> {
        self.cells_at(address, offset, ty.size().into(), ty == Type::Vector)
    }

    fn cells_at(
        &self,
        address: Value,
        offset: i32,
        size: i64,
        keeps_vectors: bool,
    ) -> Option<SmallVec<[Cell; 4]>> {
        let part = part_at(&self.builder.function, address, offset, size)?;
        let shape = self.shapes[part.slot];
        shape
            .is_promotable
            .then(|| shape.cells(part.start, part.size, keeps_vectors).collect())
    }

    /// Replaces an instruction, if it touches a promoted slot.
    fn rewrite(&mut self, value: Value) -> Option<()> {
        let function = &self.builder.function;
        match function[value].operation {
            Operation::Load {
                address, offset, ..
            } => {
                let ty = function[value].ty;
                let loaded = self.pack(&self.cells_of_access(address, offset, ty)?, ty);
                self.replacements.insert(value, loaded);
            }
            Operation::Store {
                address,
                offset,
                value,
                ..
            } => {
                self.unpack(
                    &self.cells_of_access(address, offset, function[value].ty)?,
                    value,
                );
            }
            Operation::Copy {
                destination,
                source,
                size,
            } => self.copy(destination, source, function.as_integer(size)?)?,
            Operation::Fill {
                destination, size, ..
            } => {
                for cell in self.cells_at(destination, 0, function.as_integer(size)?, true)? {
                    let zero = self.builder.function.add_zero(cell.ty);
                    self.write(cell, zero);
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn copy(&mut self, destination: Value, source: Value, size: i64) -> Option<()> {
        let (to, from) = (
            self.cells_at(destination, 0, size, true),
            self.cells_at(source, 0, size, true),
        );
        for (index, &cell) in from.as_ref().or(to.as_ref())?.iter().enumerate() {
            let value = match from {
                Some(_) => self.read(cell),
                None => self
                    .builder
                    .load(cell.ty, source, cell.offset as i32, Access::ANY),
            };
            match &to {
                Some(to) => self.write(to[index], value),
                None => self
                    .builder
                    .store(destination, cell.offset as i32, value, Access::ANY),
            }
        }
        Some(())
    }

    fn pack(&mut self, cells: &[Cell], ty: Type) -> Value {
        let mut packed = self.read(cells[0]);
        for &cell in &cells[1..] {
            let piece = self.read(cell);
            let [low, high] = [packed, piece].map(|value| {
                let bits = self.bits_of(value);
                self.builder
                    .convert(Conversion::ZeroExtend, bits, integer_like(ty))
            });
            let high = self.builder.binary_immediate(
                BinaryOperator::ShiftLeft,
                high,
                (cell.offset * 8).into(),
            );
            packed = self.builder.binary(BinaryOperator::Or, low, high);
        }
        self.builder.convert(Conversion::Bitcast, packed, ty)
    }

    fn unpack(&mut self, cells: &[Cell], value: Value) {
        if let [cell] = cells {
            return self.write(*cell, value);
        }
        let bits = self.bits_of(value);
        for &cell in cells {
            let piece = self.builder.binary_immediate(
                BinaryOperator::UnsignedShiftRight,
                bits,
                (cell.offset * 8).into(),
            );
            let piece = self
                .builder
                .convert(Conversion::Truncate, piece, integer_like(cell.ty));
            self.write(cell, piece);
        }
    }

    fn bits_of(&mut self, value: Value) -> Value {
        self.builder.convert(
            Conversion::Bitcast,
            value,
            integer_like(self.builder.type_of(value)),
        )
    }

    fn read(&mut self, cell: Cell) -> Value {
        let whole = self.read_variable(cell);
        match cell.lane() {
            Some(index) => self.builder.push(
                Operation::Vector(VectorOperation::Lane(whole, index), cell.ty),
                cell.ty,
            ),
            None => whole,
        }
    }

    fn read_variable(&mut self, cell: Cell) -> Value {
        self.variables
            .read(&mut self.builder.function, self.block, cell.variable)
    }

    fn write(&mut self, cell: Cell, value: Value) {
        let mut value = self.builder.convert(Conversion::Bitcast, value, cell.ty);
        if let Some(index) = cell.lane() {
            let (vector, scalar) = (self.read_variable(cell), value);
            value = self.builder.vector(
                VectorOperation::Insert {
                    vector,
                    scalar,
                    index,
                },
                cell.ty,
            );
        }
        self.variables.write(self.block, cell.variable, value);
    }
}

fn integer_like(ty: Type) -> Type {
    Type::integer(ty.size().into()).expect("every type has an integer of its size")
}
