//! Turns the log of a traced run into the steps of the page's player: for each event, its source line, a picture of
//! its object as it then is, and what to light up there.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::diagram::Diagram;
use super::listing::Listing;
use super::vtable::VtableDiagram;
use super::{Unit, svg};
use crate::abi::ConstructionVtable;
use crate::model::ClassId;

/// The page keeps this many events, with this many bytes of pictures and output.
const STEP_LIMIT: usize = 2000;
const SIZE_LIMIT: usize = 8 << 20;

const VERBS: [&str; 8] = [
    "construct",
    "destroy",
    "vptr",
    "call",
    "delete",
    "delete[]",
    "dynamic_cast",
    "typeid",
];

/// What a program built with `--trace` wrote.
pub struct Run {
    /// Its standard output and standard error, in order.
    pub log: String,
    /// How it ended, as a sentence.
    pub ending: String,
}

/// The data that `page.js` plays.
pub fn steps(unit: Unit, listings: &[Listing], diagrams: &[Diagram], run: &Run) -> Value {
    let (objects, picture_ids, pictures, size) = Default::default();
    let classes = diagrams
        .iter()
        .map(|diagram| (diagram.name.as_str(), diagram))
        .collect();
    let mut player = Player {
        unit,
        classes,
        objects,
        picture_ids,
        pictures,
        size,
    };
    let (mut steps, mut output) = (Vec::new(), Vec::new());
    let mut ending = run.ending.clone();
    for line in run.log.split_inclusive('\n') {
        if steps.len() == STEP_LIMIT || player.size + line.len() > SIZE_LIMIT {
            ending = format!(
                "The trace is capped: the page holds only its first {} events. {ending}",
                steps.len()
            );
            break;
        }
        player.size += line.len();
        let event = Event::find(unit, line);
        output.extend(
            Some(event.as_ref().map_or(line, |event| event.output)).filter(|text| !text.is_empty()),
        );
        if let Some(event) = event {
            let (picture, lit) = player.picture(&event).unzip();
            let file = listings
                .iter()
                .position(|listing| listing.file.name == event.file);
            steps.push(json!({
                "text": format!("{}:{}: {} {}", event.file.rsplit('/').next().unwrap_or_default(), event.line, event.verb, event.details),
                "line": file.map(|file| format!("line-{file}-{}", event.line)),
                "is_call": event.verb == "call",
                "picture": picture,
                "lit": lit.unwrap_or_default(),
                "printed": output.len(),
            }));
        }
    }
    steps.push(json!({ "text": ending, "lit": [], "printed": output.len() }));
    json!({ "steps": steps, "pictures": player.pictures, "output": output, "ending": ending })
}

/// A line of the trace: `FILE:LINE: VERB DETAILS`.
struct Event<'l> {
    /// What the program wrote before it without ending the line.
    output: &'l str,
    file: &'l str,
    line: u32,
    verb: &'l str,
    details: &'l str,
}

impl<'l> Event<'l> {
    fn find(unit: Unit, text: &'l str) -> Option<Self> {
        text.match_indices(": ").find_map(|(end, _)| {
            let (verb, details) = text[end + 2..]
                .trim_end()
                .split_once(' ')
                .filter(|(verb, _)| VERBS.contains(verb))?;
            let (before, line) = text[..end].rsplit_once(':')?;
            let users = unit
                .sources
                .files()
                .iter()
                .filter_map(|file| before.strip_suffix(&*file.name));
            let library = || before.rfind('<').filter(|_| before.ends_with('>'));
            let (output, file) = before.split_at(users.map(str::len).min().or_else(library)?);
            Some(Self {
                output,
                file,
                line: line.parse().ok()?,
                verb,
                details,
            })
        })
    }

    /// The class, serial number and offset in a name such as `Centaur#1+16`.
    fn subject(&self) -> Option<(&'l str, u64, u64)> {
        let (before, after) = self.details.split_once('#')?;
        let class = before
            .rsplit_once(" on ")
            .map_or(before, |(_, class)| class);
        let numbers = after.split([' ', ':', ',']).next()?;
        let (serial, offset) = numbers.split_once('+').unwrap_or((numbers, "0"));
        Some((class, serial.parse().ok()?, offset.parse().ok()?))
    }

    fn after(&self, label: &str) -> Option<&'l str> {
        self.details.split_once(label).map(|(_, rest)| rest)
    }
}

/// For each vptr that is set, by offset, the subobject whose constructor or destructor set it.
type Vptrs = BTreeMap<u64, (ClassId, u64)>;

struct Object {
    vptrs: Vptrs,
    /// The offset at which each class was last constructed or destroyed.
    active: FxHashMap<ClassId, u64>,
}

struct Player<'u, 'a> {
    unit: Unit<'u, 'a>,
    classes: FxHashMap<&'u str, &'u Diagram>,
    objects: FxHashMap<(ClassId, u64), Object>,
    picture_ids: FxHashMap<(ClassId, Vptrs), usize>,
    pictures: Vec<String>,
    size: usize,
}

impl Player<'_, '_> {
    /// Applies an event to its object. Returns the object's picture, and CSS selectors for the parts concerned.
    fn picture(&mut self, event: &Event) -> Option<(usize, Vec<String>)> {
        let (name, serial, offset) = event.subject()?;
        let diagram = *self.classes.get(name)?;
        let class_after = |label| {
            event
                .after(label)
                .and_then(|name| self.classes.get(name))
                .map_or(diagram.class, |named| named.class)
        };
        let object = self
            .objects
            .entry((diagram.class, serial))
            .or_insert_with(|| {
                // An object whose construction was not traced is taken to be finished.
                let set = diagram.vtables.iter().filter(|_| event.verb != "construct");
                Object {
                    vptrs: set
                        .map(|vtable| (vtable.offset, (diagram.class, 0)))
                        .collect(),
                    active: FxHashMap::default(),
                }
            });
        let mut lit = vec![format!("[data-vptr=\"{offset}\"]")];
        match event.verb {
            "construct" | "destroy" => {
                let class = class_after(" as base ");
                object.active.insert(class, offset);
                lit = vec![format!("[data-subobject=\"{}+{offset}\"]", class.0)];
            }
            "vptr" => {
                let class = class_after(" -> vtable for ");
                object.vptrs.insert(
                    offset,
                    (class, object.active.get(&class).copied().unwrap_or(0)),
                );
            }
            "call" => lit.push(format!(
                "[data-slot=\"{offset}:{}\"]",
                event
                    .after(", slot ")?
                    .split(',')
                    .next()?
                    .parse::<u64>()
                    .ok()?
            )),
            "dynamic_cast" | "typeid" => lit.push(format!("[data-type-info=\"{offset}\"]")),
            _ => {}
        }
        let picture = *self
            .picture_ids
            .entry((diagram.class, object.vptrs.clone()))
            .or_insert_with(|| {
                let vtables = object
                    .vptrs
                    .iter()
                    .filter_map(|(&offset, &setter)| vtable(self.unit, diagram, offset, setter));
                let picture = svg::element(&Diagram {
                    vtables: vtables.collect(),
                    ..diagram.clone()
                });
                self.size += picture.len();
                self.pictures.push(picture);
                self.pictures.len() - 1
            });
        Some((picture, lit))
    }
}

/// The vtable that the constructor of the subobject `base` at `start` gives the vptr at `offset`.
fn vtable(
    unit: Unit,
    diagram: &Diagram,
    offset: u64,
    (base, start): (ClassId, u64),
) -> Option<VtableDiagram> {
    let Unit { model, abi, .. } = unit;
    let complete = diagram.class;
    if base == complete {
        return diagram.vtable_at(offset).cloned();
    }
    // The log is only text, which the program itself could have written.
    diagram
        .bases
        .iter()
        .find(|subobject| (subobject.class, subobject.offset) == (base, start))?;
    if abi.has_virtual_bases(model, base) {
        let group = abi.construction_vtable_group(
            model,
            ConstructionVtable {
                complete,
                base,
                offset: start,
            },
        );
        if let Some(vtable) = group.vtables.iter().find(|vtable| vtable.offset == offset) {
            let picture = VtableDiagram::new(unit, &group, vtable);
            return Some(VtableDiagram {
                title: format!("construction {}", picture.title),
                ..picture
            });
        }
    }
    let group = abi.vtable_group(model, base);
    let vtable = group
        .vtables
        .iter()
        .find(|vtable| start + vtable.offset == offset)?;
    Some(VtableDiagram {
        offset,
        ..VtableDiagram::new(unit, &group, vtable)
    })
}
