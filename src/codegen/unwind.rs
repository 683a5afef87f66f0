//! The tables that make exceptions cost nothing until one is thrown.
//!
//! `.eh_frame` tells the unwinder how to step out of each function. A function that catches or cleans up also has a
//! language-specific data area (LSDA) in `.gcc_except_table`, from which the personality routine learns where each
//! call lands and which types are caught there.

use gimli::write::{
    CallFrameInstruction, CommonInformationEntry, EhFrame, FrameTable, RelocationTarget,
};
use gimli::{DwEhPe, X86_64, constants, leb128};
use object::write::{SectionId, StandardSection};
use object::{SectionKind, elf};
use rustc_hash::FxHashMap;

use super::machine::CompiledFunction;
use super::object_file::ObjectFile;
use super::sections::{Address, AddressList, Location, TableWriter};
use crate::ir::SymbolId;

/// A four-byte distance.
const RELATIVE: DwEhPe = DwEhPe(constants::DW_EH_PE_pcrel.0 | constants::DW_EH_PE_sdata4.0);
/// The distance to a pointer, which keeps dynamic relocations out of the read-only tables.
const INDIRECT: DwEhPe = DwEhPe(RELATIVE.0 | constants::DW_EH_PE_indirect.0);

pub struct ExceptionTable {
    /// Every call, by its return address.
    pub call_sites: Vec<(u32, CallSite)>,
    pub actions: Vec<Vec<u32>>,
    pub catch_types: Vec<Option<SymbolId>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallSite {
    Lands { landing_pad: u32, action: u32 },
    Unwinds,
    Terminates,
}

pub(super) fn write_tables(file: &mut ObjectFile, functions: &[CompiledFunction]) {
    let (mut frames, mut addresses) = (FrameTable::default(), AddressList::default());
    let plain_entry = frames.add_cie(common_entry());
    let mut with_personality = None;
    let mut type_pointers = FxHashMap::default();
    for function in functions {
        let start = file.sections.address_of(file.location(function.symbol));
        let mut frame = function.frame.to_fde(addresses.add(start));
        let Some(table) = &function.exceptions else {
            frames.add_fde(plain_entry, frame);
            continue;
        };
        let (entry, section) = *with_personality.get_or_insert_with(|| {
            let personality = file.sections.library_function("__gxx_personality_v0");
            let mut entry = common_entry();
            entry.personality = Some((INDIRECT, addresses.add(add_pointer(file, personality))));
            entry.lsda_encoding = Some(RELATIVE);
            let section = file
                .sections
                .add(".gcc_except_table", SectionKind::ReadOnlyData);
            (frames.add_cie(entry), section)
        });
        let data_area = write_data_area(file, section, table, &mut type_pointers);
        frame.lsda = Some(addresses.add(file.sections.address_of(data_area)));
        frames.add_fde(entry, frame);
    }

    let mut writer = EhFrame(TableWriter::new());
    frames
        .write_eh_frame(&mut writer)
        .expect("the frames can be described");
    let section = file.sections.object.section_id(StandardSection::EhFrame);
    let start = file.sections.append(section, writer.0.bytes.slice(), 8);
    for relocation in &writer.0.relocations {
        let RelocationTarget::Symbol(index) = relocation.target else {
            unreachable!("no section is referred to")
        };
        file.sections.relocate(
            start.plus(relocation.offset as u64),
            elf::R_X86_64_PC32,
            addresses.0[index],
        );
    }
}

/// Describes a frame just after the call that entered it.
fn common_entry() -> CommonInformationEntry {
    let encoding = gimli::Encoding {
        address_size: 8,
        format: gimli::Format::Dwarf32,
        version: 1,
    };
    let mut entry = CommonInformationEntry::new(encoding, 1, -8, X86_64::RA);
    entry.fde_address_encoding = RELATIVE;
    entry.add_instruction(CallFrameInstruction::Cfa(X86_64::RSP, 8));
    entry.add_instruction(CallFrameInstruction::Offset(X86_64::RA, -8));
    entry
}

fn add_pointer(file: &mut ObjectFile, target: Address) -> Address {
    let section = file
        .sections
        .object
        .section_id(StandardSection::ReadOnlyDataWithRel);
    let pointer = file.sections.append(section, &[0; 8], 8);
    file.sections.relocate(pointer, elf::R_X86_64_64, target);
    file.sections.address_of(pointer)
}

fn write_data_area(
    file: &mut ObjectFile,
    section: SectionId,
    table: &ExceptionTable,
    type_pointers: &mut FxHashMap<SymbolId, Address>,
) -> Location {
    let (actions, first_records) = encode_actions(&table.actions);
    let call_sites = encode_call_sites(&table.call_sites, &first_records);
    let mut body = vec![constants::DW_EH_PE_uleb128.0];
    push_unsigned(&mut body, call_sites.len());
    body.extend(call_sites);
    body.extend(actions);
    body.resize(body.len() + 4 * table.catch_types.len(), 0);

    // Landing pads count from the function's start, and the type table is indexed backwards from the body's end.
    let mut bytes = vec![constants::DW_EH_PE_omit.0, INDIRECT.0];
    push_unsigned(&mut bytes, body.len());
    bytes.extend(body);
    let start = file.sections.append(section, &bytes, 4);
    for (index, &catch) in table.catch_types.iter().enumerate() {
        let Some(type_info) = catch else { continue };
        let pointer = *type_pointers.entry(type_info).or_insert_with(|| {
            let target = file.address(type_info);
            add_pointer(file, target)
        });
        file.sections.relocate(
            start.plus((bytes.len() - 4 * (index + 1)) as u64),
            elf::R_X86_64_PC32,
            pointer,
        );
    }
    start
}

/// Writes each list of selectors as a chain of records that ends in a cleanup, selector 0. Also gives one more than
/// the offset of each chain, or 0 for a pad that only cleans up.
fn encode_actions(actions: &[Vec<u32>]) -> (Vec<u8>, Vec<usize>) {
    let mut bytes = Vec::new();
    let first_records = actions.iter().map(|selectors| {
        if selectors.is_empty() {
            return 0;
        }
        let first_record = bytes.len() + 1;
        for &selector in selectors {
            bytes.extend(leb128::write::Leb128::signed(selector.into()).bytes());
            // The next record starts one byte on from this field.
            bytes.push(1);
        }
        bytes.extend([0, 0]);
        first_record
    });
    let first_records = first_records.collect();
    (bytes, first_records)
}

/// Writes a row for each run of calls that behave alike. A call that no row covers terminates the program.
fn encode_call_sites(call_sites: &[(u32, CallSite)], first_records: &[usize]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for run in call_sites.chunk_by(|first, second| first.1 == second.1) {
        let (landing_pad, action) = match run[0].1 {
            CallSite::Lands {
                landing_pad,
                action,
            } => (landing_pad as usize, first_records[action as usize]),
            CallSite::Unwinds => (0, 0),
            CallSite::Terminates => continue,
        };
        // The personality routine looks up the last byte of the call instruction.
        let (start, end) = (run[0].0 as usize - 1, run[run.len() - 1].0 as usize);
        [start, end - start, landing_pad, action]
            .into_iter()
            .for_each(|field| push_unsigned(&mut bytes, field));
    }
    bytes
}

fn push_unsigned(bytes: &mut Vec<u8>, value: usize) {
    bytes.extend(leb128::write::Leb128::unsigned(value as u64).bytes());
}
