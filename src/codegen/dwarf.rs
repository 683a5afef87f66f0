//! Writes the DWARF sections for `-g`: the module's entries with their addresses, and the table of lines.

use gimli::write::{
    AttributeValue, DwarfUnit, Expression, FileId, LineProgram, LineString, Range, RangeList,
    RelocationTarget, Sections, UnitEntryId,
};
use gimli::{Encoding, X86_64, constants};
use object::{SectionKind, elf};
use rustc_hash::FxHashMap;

use super::machine::CompiledFunction;
use super::object_file::ObjectFile;
use super::sections::{AddressList, TableWriter};
use crate::ir::debug::{Attribute, DebugEntry, DebugInfo, Extent};
use crate::ir::{Module, Slot, SymbolId, SymbolKind};
use crate::source::Span;

const ENCODING: Encoding = Encoding {
    address_size: 8,
    format: gimli::Format::Dwarf32,
    version: 4,
};

/// How a compiled function relates to its IR.
#[derive(Default)]
pub struct CodeMap {
    /// The offset at which the code for each span starts, in order.
    pub spans: Vec<(u32, Span)>,
    /// Each slot's distance from the frame pointer. It is empty after optimisation, when slots no longer hold variables.
    pub slots: FxHashMap<Slot, i64>,
}

struct Writer<'w, 'm> {
    file: &'w mut ObjectFile<'m>,
    module: &'w Module,
    info: &'w DebugInfo,
    functions: FxHashMap<SymbolId, &'w CompiledFunction>,
    dwarf: DwarfUnit,
    files: Vec<FileId>,
    addresses: AddressList,

    /// Where the code for each span starts and ends in the latest function, in source order.
    sorted_spans: Vec<(u32, u32, Span)>,
}

pub(super) fn write_sections(
    file: &mut ObjectFile,
    module: &Module,
    functions: &[CompiledFunction],
) {
    let Some(info) = &module.debug_info else {
        return;
    };
    let mut writer = Writer {
        file,
        module,
        info,
        functions: functions
            .iter()
            .map(|function| (function.symbol, function))
            .collect(),
        dwarf: DwarfUnit::new(ENCODING),
        files: Vec::new(),
        addresses: AddressList::default(),

        sorted_spans: Vec::new(),
    };
    writer.describe_unit(functions);
    writer.add_entries();
    writer.finish();
}

impl Writer<'_, '_> {
    fn describe_unit(&mut self, functions: &[CompiledFunction]) {
        let directory = self.info.directory.clone().into_bytes();
        let names: Vec<_> = self
            .info
            .files
            .iter()
            .map(|file| file.name.clone().into_bytes())
            .collect();
        let text = |bytes: &Vec<u8>| LineString::String(bytes.clone());
        let mut lines = LineProgram::new(
            ENCODING,
            Default::default(),
            text(&directory),
            None,
            text(&names[0]),
            None,
        );
        self.files = names
            .iter()
            .map(|name| lines.add_file(text(name), lines.default_directory(), None))
            .collect();
        self.dwarf.unit.line_program = lines;

        let mut ranges = Vec::new();
        for function in functions {
            let span = self.module[function.symbol]
                .function()
                .map_or(Span::NOWHERE, |function| function.span);
            if self.info.line_of(span).is_some() {
                self.add_lines(function, span);
                ranges.push(self.range(function, 0, function.code.len() as u32));
            }
        }
        let ranges = self.dwarf.unit.ranges.add(RangeList(ranges));
        let root = self.dwarf.unit.root();
        let root = self.dwarf.unit.get_mut(root);
        let producer = concat!("minicpp ", env!("CARGO_PKG_VERSION"));
        root.set(
            constants::DW_AT_producer,
            AttributeValue::String(producer.into()),
        );
        root.set(
            constants::DW_AT_language,
            AttributeValue::Language(constants::DW_LANG_C_plus_plus),
        );
        root.set(
            constants::DW_AT_name,
            AttributeValue::String(names[0].clone()),
        );
        root.set(constants::DW_AT_comp_dir, AttributeValue::String(directory));
        root.set(
            constants::DW_AT_low_pc,
            AttributeValue::Address(gimli::write::Address::Constant(0)),
        );
        root.set(
            constants::DW_AT_ranges,
            AttributeValue::RangeListRef(ranges),
        );
    }

    /// Writes a row wherever the line changes, and one where the prologue ends, which is where a breakpoint goes.
    fn add_lines(&mut self, function: &CompiledFunction, declaration: Span) {
        let start = self.code_address(function, 0);
        let lines = &mut self.dwarf.unit.line_program;
        lines.begin_sequence(Some(start));
        let body = function
            .map
            .spans
            .iter()
            .skip_while(|&&(_, span)| span == declaration);
        let rows = std::iter::once((0, declaration)).chain(body.copied());
        let mut previous = None;
        for (index, (offset, place)) in rows
            .filter_map(|(offset, span)| Some((offset, self.info.line_of(span)?)))
            .enumerate()
        {
            if previous.replace(place) != Some(place) || index == 1 {
                let row = lines.row();
                (row.address_offset, row.file, row.line) =
                    (offset.into(), self.files[place.0], place.1);
                row.prologue_end = index == 1;
                lines.generate_row();
            }
        }
        lines.end_sequence(function.code.len() as u64);
    }

    fn code_address(&mut self, function: &CompiledFunction, offset: u32) -> gimli::write::Address {
        let location = self.file.location(function.symbol).plus(offset);
        self.addresses.add(self.file.sections.address_of(location))
    }

    fn range(&mut self, function: &CompiledFunction, start: u32, end: u32) -> Range {
        Range::StartLength {
            begin: self.code_address(function, start),
            length: (end - start).into(),
        }
    }

    fn add_entries(&mut self) {
        let mut ids: Vec<UnitEntryId> = Vec::with_capacity(self.info.entries.len());
        for entry in &self.info.entries {
            let parent = entry
                .parent
                .map_or(self.dwarf.unit.root(), |parent| ids[parent.0 as usize]);
            ids.push(self.dwarf.unit.add(parent, entry.tag));
        }
        for (entry, &id) in self.info.entries.iter().zip(&ids) {
            self.set_attributes(id, entry, &ids);
            if let Some(extent) = entry.extent {
                self.locate(id, extent);
            }
        }
    }

    fn set_attributes(&mut self, id: UnitEntryId, entry: &DebugEntry, ids: &[UnitEntryId]) {
        for (name, attribute) in &entry.attributes {
            let value = match attribute {
                Attribute::Text(text) => {
                    AttributeValue::StringRef(self.dwarf.strings.add(text.as_bytes()))
                }
                &Attribute::Unsigned(value) => AttributeValue::Udata(value),
                &Attribute::Signed(value) => AttributeValue::Sdata(value),
                Attribute::Flag => AttributeValue::FlagPresent,
                Attribute::Entry(other) => AttributeValue::UnitRef(ids[other.0 as usize]),
                Attribute::Expression(bytes) => {
                    AttributeValue::Exprloc(Expression::raw(bytes.clone()))
                }
            };
            self.set(id, *name, value);
        }
        if let Some((file, line)) = self.info.line_of(entry.span) {
            self.set(
                id,
                constants::DW_AT_decl_file,
                AttributeValue::FileIndex(Some(self.files[file])),
            );
            self.set(id, constants::DW_AT_decl_line, AttributeValue::Udata(line));
        }
    }

    fn set(&mut self, id: UnitEntryId, name: gimli::DwAt, value: AttributeValue) {
        self.dwarf.unit.get_mut(id).set(name, value);
    }

    /// An entry for something that was optimised away gets no address.
    fn locate(&mut self, id: UnitEntryId, extent: Extent) -> Option<()> {
        let mut location = Expression::new();
        match extent {
            Extent::Function(symbol) => self.locate_function(id, self.functions.get(&symbol)?),
            Extent::Scope(symbol, span) => {
                self.locate_scope(id, self.functions.get(&symbol)?, span)
            }
            Extent::Callable(symbol) => {
                let code = self.functions.get(&symbol)?.symbol;
                self.file.sections.retain(self.file.location(code).section);
            }
            Extent::Global(symbol) => {
                let address = self
                    .file
                    .is_placed(symbol)
                    .then(|| self.file.address(symbol))?;
                // Perhaps only the debugger asks about the variables of this section.
                self.file
                    .sections
                    .retain(self.file.location(symbol).section);
                if self.module[symbol].kind == SymbolKind::ThreadLocal {
                    // Our linker misplaces thread-local offsets in debug sections, so the debugger is sent to the symbol.
                    self.set(
                        id,
                        constants::DW_AT_linkage_name,
                        AttributeValue::String(self.module[symbol].name.as_bytes().into()),
                    );
                    self.set(id, constants::DW_AT_external, AttributeValue::FlagPresent);
                    self.set(
                        id,
                        constants::DW_AT_declaration,
                        AttributeValue::FlagPresent,
                    );
                } else {
                    location.op_addr(self.addresses.add(address));
                    self.set(
                        id,
                        constants::DW_AT_location,
                        AttributeValue::Exprloc(location),
                    );
                }
            }
            Extent::Local {
                function,
                slot,
                is_indirect,
            }
            | Extent::InCoroutineFrame {
                function,
                holder: slot,
                is_indirect,
                ..
            } => {
                location.op_fbreg(*self.functions.get(&function)?.map.slots.get(&slot)?);
                if let Extent::InCoroutineFrame { offset, .. } = extent {
                    location.op_deref();
                    location.op_plus_uconst(offset);
                }
                if is_indirect {
                    location.op_deref();
                }
                self.set(
                    id,
                    constants::DW_AT_location,
                    AttributeValue::Exprloc(location),
                );
            }
        }
        Some(())
    }

    fn locate_function(&mut self, id: UnitEntryId, function: &CompiledFunction) {
        let (start, mut frame_base) = (self.code_address(function, 0), Expression::new());
        frame_base.op_breg(X86_64::RBP, 0);
        self.set(id, constants::DW_AT_low_pc, AttributeValue::Address(start));
        self.set(
            id,
            constants::DW_AT_high_pc,
            AttributeValue::Udata(function.code.len() as u64),
        );
        self.set(
            id,
            constants::DW_AT_frame_base,
            AttributeValue::Exprloc(frame_base),
        );
        // The code between two spans, such as a register's reload, belongs to the first.
        let spans = &function.map.spans;
        let ends = spans
            .iter()
            .skip(1)
            .map(|next| next.0)
            .chain([function.code.len() as u32]);
        self.sorted_spans = spans
            .iter()
            .zip(ends)
            .map(|(&(start, span), end)| (start, end, span))
            .collect();
        self.sorted_spans.sort_by_key(|&(_, _, span)| span.start);
    }

    /// Scopes follow their function, so `sorted_spans` is that function's.
    fn locate_scope(&mut self, id: UnitEntryId, function: &CompiledFunction, scope: Span) {
        let before = |limit: u32| {
            self.sorted_spans
                .partition_point(|&(_, _, span)| span.start < limit)
        };
        let mut inside =
            self.sorted_spans[before(scope.start)..before(scope.end.max(scope.start))].to_vec();
        inside.sort_unstable();
        let runs = inside.chunk_by(|first, second| first.1 == second.0);
        let ranges: Vec<_> = runs
            .map(|run| self.range(function, run[0].0, run[run.len() - 1].1))
            .collect();
        let ranges = self.dwarf.unit.ranges.add(RangeList(ranges));
        self.set(
            id,
            constants::DW_AT_ranges,
            AttributeValue::RangeListRef(ranges),
        );
    }

    fn finish(mut self) {
        let mut tables = Sections::new(TableWriter::new());
        self.dwarf
            .write(&mut tables)
            .expect("the entries are well formed");
        let (sections, mut starts, mut relocations) =
            (&mut self.file.sections, FxHashMap::default(), Vec::new());
        let Ok(()) = tables.for_each(|id, table| {
            if !table.bytes.slice().is_empty() {
                let section = sections.add(id.name(), SectionKind::Debug);
                let start = sections.append(section, table.bytes.slice(), 1);
                starts.insert(id, start);
                relocations.extend(
                    table
                        .relocations
                        .iter()
                        .map(|&relocation| (start, relocation)),
                );
            }
            Ok::<_, std::convert::Infallible>(())
        });
        for (start, relocation) in relocations {
            let (r_type, target) = match relocation.target {
                RelocationTarget::Section(id) => {
                    (elf::R_X86_64_32, sections.address_of(starts[&id]))
                }

                RelocationTarget::Symbol(index) => (elf::R_X86_64_64, self.addresses.0[index]),
            };
            sections.relocate(
                start.plus(relocation.offset as u64),
                r_type,
                target.plus(relocation.addend),
            );
        }
    }
}
