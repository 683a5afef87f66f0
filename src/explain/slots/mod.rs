//! Layouts reduced to their numbers, which is what a plug-in or a hook depends on: `--format slots`, `--abi both` and
//! `--against`. All start from the JSON form, so a saved file serves as well as a header.

mod changes;

pub use changes::compare;

use std::fmt::{self, Display};

use serde_json::Value;

use super::json::VERSION;
use super::width;

/// A class, as far as other code relies on it.
pub struct Interface {
    name: String,
    size: u64,
    alignment: u64,
    /// Its bases, fields and hidden pointers.
    parts: Vec<Part>,
    slots: Vec<Slot>,
}

#[derive(PartialEq)]
struct Part {
    /// `Base::field`, `base Base` or `vptr`
    name: String,
    /// In bits, for the sake of bit-fields. Of a base, the size is not known.
    start: u64,
    size: Option<u64>,
}

struct Slot {
    /// Which of the class's vtables holds it, and the offset of that one's vptr.
    table: usize,
    vptr: u64,
    index: u64,
    /// The final overrider.
    function: String,
    /// What stays the same when a function is overridden: its signature without its class.
    purpose: String,
}

/// `2`, or `16:2` for a slot of the vptr at offset 16.
impl Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.vptr {
            0 => write!(formatter, "{}", self.index),
            vptr => write!(formatter, "{vptr}:{}", self.index),
        }
    }
}

/// Reads a document that `layout --format json` wrote, at any time, for the ABI of this name.
pub fn read(document: &Value, abi: &str) -> Result<Vec<Interface>, String> {
    // `--abi both` writes one document for each.
    let document = document.get(abi).unwrap_or(document);
    if document["version"]
        .as_u64()
        .is_some_and(|version| version > VERSION)
    {
        return Err("it was written by a later version of minicpp".into());
    }
    let classes = document["classes"]
        .as_array()
        .and_then(|classes| classes.iter().map(interface).collect());
    match (classes, document["abi"].as_str().unwrap_or("itanium")) {
        (None, _) => Err("it is not what 'minicpp layout --format json' writes".into()),
        (Some(_), saved) if saved != abi => Err(format!("it was written with '--abi {saved}'")),
        (Some(classes), _) => Ok(classes),
    }
}

fn items<'v>(object: &'v Value, key: &str) -> impl Iterator<Item = &'v Value> {
    object[key].as_array().into_iter().flatten()
}

fn interface(class: &Value) -> Option<Interface> {
    let name = class["name"].as_str()?;
    let bases: Vec<_> = items(class, "bases")
        .map(|base| base["name"].as_str())
        .collect::<Option<_>>()?;
    let bits =
        |object: &Value, key: &str| object[key].as_u64().map(|bytes| bytes.saturating_mul(8));
    let mut parts = Vec::new();
    for (key, pointer) in [("vtables", "vptr"), ("vbtables", "vbptr")] {
        for table in items(class, key) {
            parts.push(Part {
                name: pointer.into(),
                start: bits(table, "offset")?,
                size: Some(64),
            });
        }
    }
    for (base, name) in items(class, "bases").zip(&bases) {
        parts.push(Part {
            name: format!("base {name}"),
            start: bits(base, "offset")?,
            size: None,
        });
    }
    for field in items(class, "fields") {
        let (owner, own_name) = (field["class"].as_str()?, field["name"].as_str()?);
        parts.push(Part {
            name: if bases.contains(&owner) {
                format!("{owner}::{own_name}")
            } else {
                own_name.into()
            },
            start: bits(field, "offset")?.saturating_add(field["bit_offset"].as_u64().unwrap_or(0)),
            size: field["bit_width"].as_u64().or(bits(field, "size")),
        });
    }
    parts.sort_by_key(|part| part.start);
    let mut slots = Vec::new();
    for (table, vtable) in items(class, "vtables").enumerate() {
        for slot in items(vtable, "slots") {
            let (function, purpose) = function_and_purpose(slot, name, &bases)?;
            slots.push(Slot {
                table,
                vptr: vtable["offset"].as_u64()?,
                index: slot["index"].as_u64()?,
                function,
                purpose,
            });
        }
    }
    Some(Interface {
        name: name.into(),
        size: class["size"].as_u64()?,
        alignment: class["align"].as_u64()?,
        parts,
        slots,
    })
}

fn function_and_purpose(slot: &Value, class: &str, bases: &[&str]) -> Option<(String, String)> {
    let function = slot["function"].as_str()?;
    if let Some(kind) = slot["destructor"].as_str() {
        return Some((
            format!("{function} [{kind}]"),
            format!("the {kind} destructor"),
        ));
    }
    let unqualified = bases
        .iter()
        .chain([&class])
        .filter_map(|owner| function.strip_prefix(owner)?.strip_prefix("::"));
    let purpose = unqualified
        .min_by_key(|purpose| purpose.len())
        .unwrap_or(function);
    Some((function.into(), purpose.into()))
}

/// One line for each slot: the class, the slot and the function, between tabs.
pub fn list(classes: &[Interface]) -> String {
    let lines = classes.iter().flat_map(|class| {
        class
            .slots
            .iter()
            .map(|slot| format!("{}\t{slot}\t{}\n", class.name, slot.function))
    });
    lines.collect()
}

/// A function, with its slots on Linux and on Windows.
type Row<'i> = (&'i str, [String; 2]);

/// Each class of either platform, as it is on each.
fn paired(
    [linux, windows]: [&[Interface]; 2],
) -> impl Iterator<Item = (&str, [Option<&Interface>; 2])> {
    let pairs = changes::pair_up(linux, windows, |class| &class.name).into_iter();
    pairs.filter_map(|pair| Some((&*pair[0].or(pair[1])?.name, pair)))
}

fn rows<'i>(class: [Option<&'i Interface>; 2]) -> Vec<Row<'i>> {
    let (mut rows, mut indices) = (Vec::<Row>::new(), rustc_hash::FxHashMap::default());
    for (platform, class) in class.into_iter().enumerate() {
        for slot in class.iter().flat_map(|class| &class.slots) {
            let index = *indices.entry(&slot.function).or_insert_with(|| {
                rows.push((&slot.function, Default::default()));
                rows.len() - 1
            });
            let cell = &mut rows[index].1[platform];
            *cell += &format!("{}{slot}", if cell.is_empty() { "" } else { "," });
        }
    }
    let cells = rows.iter_mut().flat_map(|(_, cells)| cells);
    cells
        .filter(|cell| cell.is_empty())
        .for_each(|cell| cell.push('-'));
    rows
}

/// One line for each function: the class, its slots on Linux and on Windows, and the function, between tabs.
pub fn list_both(platforms: [&[Interface]; 2]) -> String {
    let lines = paired(platforms).flat_map(|(name, class)| {
        rows(class)
            .into_iter()
            .map(move |(function, [linux, windows])| {
                format!("{name}\t{linux}\t{windows}\t{function}\n")
            })
    });
    lines.collect()
}

/// The same as a table for each class, with a mark where the platforms differ.
pub fn tabulate_both(platforms: [&[Interface]; 2]) -> String {
    let table = |(name, class): (&str, [Option<&Interface>; 2])| {
        let [linux, windows] =
            class.map(|class| class.map_or("not defined".into(), |class| super::bytes(class.size)));
        let mut text = format!("{name}: {linux} on Linux, {windows} on Windows\n");
        let rows = rows(class);
        let column = rows
            .iter()
            .flat_map(|(_, cells)| cells)
            .map(|cell| width(cell))
            .fold("Windows".len(), usize::max);
        if !rows.is_empty() {
            text += &format!("{:>column$}  {:>column$}\n", "Linux", "Windows");
        }
        for (function, [linux, windows]) in rows {
            let mark = if linux == windows { ' ' } else { '*' };
            text += &format!("{linux:>column$}  {windows:>column$} {mark} {function}\n");
        }
        text
    };
    paired(platforms).map(table).collect::<Vec<_>>().join("\n")
}
