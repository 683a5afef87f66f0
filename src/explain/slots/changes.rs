//! `layout --against`: what has moved since an older version of an interface, and what moved it.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Interface, Part, Slot};

/// Of more causes than this, the rest are only counted.
const MOST_CAUSES: usize = 3;

pub struct Changes {
    pub report: String,
    /// Code that was built against the old version would go wrong with the new.
    pub break_old_code: bool,
}

/// A line of the report.
struct Change {
    text: String,
    is_breaking: bool,
}

impl Change {
    fn harmless(text: String) -> Self {
        Self {
            text,
            is_breaking: false,
        }
    }

    fn breaking(text: String) -> Self {
        Self {
            text,
            is_breaking: true,
        }
    }
}

/// Matches the items that have one key, in order. Those of the first list come first.
pub fn pair_up<'i, Item, Key: Hash + Eq>(
    first: &'i [Item],
    second: &'i [Item],
    key: impl Fn(&'i Item) -> Key,
) -> Vec<[Option<&'i Item>; 2]> {
    let mut pairs: Vec<_> = first.iter().map(|item| [Some(item), None]).collect();
    let mut unmatched: FxHashMap<Key, VecDeque<usize>> = FxHashMap::default();
    for (index, item) in first.iter().enumerate() {
        unmatched.entry(key(item)).or_default().push_back(index);
    }
    for item in second {
        match unmatched.get_mut(&key(item)).and_then(VecDeque::pop_front) {
            Some(index) => pairs[index][1] = Some(item),
            None => pairs.push([None, Some(item)]),
        }
    }
    pairs
}

/// With `is_selection`, only some classes of the new version were asked for, so the others are not missed.
pub fn compare(old: &[Interface], new: &[Interface], is_selection: bool) -> Changes {
    let (mut report, mut broken) = (String::new(), 0);
    for pair in pair_up(old, new, |class| &class.name) {
        let (name, changes) = match pair {
            [Some(old), Some(new)] => (&old.name, compare_class(old, new)),
            [Some(old), None] if !is_selection => (
                &old.name,
                vec![Change::breaking("the class was removed".into())],
            ),
            _ => continue,
        };
        if !changes.is_empty() {
            report += &format!("{name}\n");
            report.extend(changes.iter().map(|change| format!("  {}\n", change.text)));
        }
        broken += usize::from(changes.iter().any(|change| change.is_breaking));
    }
    report += &match broken {
        0 => "No slot, offset or size has moved.\n".into(),
        1 => "1 class has changed in a way that breaks old code.\n".into(),
        _ => format!("{broken} classes have changed in a way that breaks old code.\n"),
    };
    Changes {
        report,
        break_old_code: broken > 0,
    }
}

fn compare_class(old: &Interface, new: &Interface) -> Vec<Change> {
    let mut changes = compare_slots(&old.slots, &new.slots);
    changes.extend(compare_parts(old, new));
    changes
}

/// Something that pushes or pulls what comes after it.
struct Cause<Position> {
    /// Where it was and where it is, as far as it exists then.
    positions: [Option<Position>; 2],
    /// `adding f()`
    text: String,
}

/// `, by adding f() and removing g()`, from the causes that come before a thing in either version.
fn blame<Position>(
    causes: &[Cause<Position>],
    is_before: impl Fn(usize, &Position) -> bool,
    otherwise: &str,
) -> String {
    let precedes = |cause: &&Cause<Position>| {
        (0..2).any(|version| {
            cause.positions[version]
                .as_ref()
                .is_some_and(|position| is_before(version, position))
        })
    };
    let mut texts: Vec<_> = causes
        .iter()
        .filter(precedes)
        .map(|cause| cause.text.clone())
        .collect();
    if texts.len() > MOST_CAUSES + 1 {
        let more = texts.drain(MOST_CAUSES..).count();
        texts.push(format!("{more} more changes"));
    }
    match texts.split_last() {
        None => format!(", by {otherwise}"),
        Some((only, [])) => format!(", by {only}"),
        Some((last, others)) => format!(", by {} and {last}", others.join(", ")),
    }
}

fn compare_slots(old: &[Slot], new: &[Slot]) -> Vec<Change> {
    // A function may have a slot in several tables, and those in a table after the first are its base's.
    let pairs = pair_up(old, new, |slot| (&slot.purpose, slot.table > 0));
    let cause = |pair: &[Option<&Slot>; 2]| {
        let text = match pair {
            [None, Some(added)] => format!("adding {}", added.purpose),
            [Some(removed), None] => format!("removing {}", removed.purpose),
            _ => return None,
        };
        Some(Cause {
            positions: pair.map(|slot| slot.map(|slot| (slot.table, slot.index))),
            text,
        })
    };
    let causes: Vec<_> = pairs.iter().filter_map(cause).collect();
    let change = |pair: &[Option<&Slot>; 2]| match *pair {
        [None, Some(added)] => Some(Change::harmless(format!(
            "slot {added}: added {}",
            added.purpose
        ))),
        [Some(removed), None] => Some(Change::breaking(format!(
            "slot {removed}: removed {}",
            removed.purpose
        ))),
        [Some(old), Some(new)] if old.index != new.index => {
            let is_before = |version: usize, &(table, index): &(usize, u64)| {
                let slot = [old, new][version];
                table == slot.table && index < slot.index
            };
            let reason = blame(&causes, is_before, "a change of order");
            Some(Change::breaking(format!(
                "slot {old} -> {new}: {}{reason}",
                new.purpose
            )))
        }
        _ => None,
    };
    let mut listed: Vec<_> = pairs
        .iter()
        .filter_map(|pair| Some((pair[1].or(pair[0])?, change(pair)?)))
        .collect();
    listed.sort_by_key(|(slot, _)| (slot.table, slot.index));
    listed.into_iter().map(|(_, change)| change).collect()
}

/// A number of bits, in bytes if it is whole ones.
fn measure(bits: u64) -> String {
    match bits % 8 {
        0 => (bits / 8).to_string(),
        _ => format!("{bits} bits"),
    }
}

fn compare_parts(old: &Interface, new: &Interface) -> Vec<Change> {
    const OTHERWISE: &str = "a change of order, alignment or packing";
    let pairs = pair_up(&old.parts, &new.parts, |part| &part.name);
    let cause = |pair: &[Option<&Part>; 2]| {
        let text = match pair {
            [None, Some(added)] => format!("adding {}", added.name),
            [Some(removed), None] => format!("removing {}", removed.name),
            [Some(old), Some(new)] if old.size != new.size => format!("resizing {}", new.name),
            _ => return None,
        };
        Some(Cause {
            positions: pair.map(|part| part.map(|part| part.start)),
            text,
        })
    };
    let causes: Vec<_> = pairs.iter().filter_map(cause).collect();
    let mut changes = Vec::new();
    for pair in pairs {
        match pair {
            [None, Some(added)] => changes.push((
                added.start,
                Change::harmless(format!(
                    "offset {}: added {}",
                    measure(added.start),
                    added.name
                )),
            )),
            [Some(removed), None] => changes.push((
                removed.start,
                Change::breaking(format!(
                    "offset {}: removed {}",
                    measure(removed.start),
                    removed.name
                )),
            )),
            [Some(old), Some(new)] => {
                if old.start != new.start {
                    let reason = blame(
                        &causes,
                        |version, &start| start < [old, new][version].start,
                        OTHERWISE,
                    );
                    let text = format!(
                        "offset {} -> {}: {}{reason}",
                        measure(old.start),
                        measure(new.start),
                        new.name
                    );
                    changes.push((new.start, Change::breaking(text)));
                }
                if let Some((before, after)) = old
                    .size
                    .zip(new.size)
                    .filter(|(before, after)| before != after)
                {
                    let text = format!(
                        "size {} -> {}: {}",
                        measure(before),
                        measure(after),
                        new.name
                    );
                    changes.push((new.start, Change::breaking(text)));
                }
            }
            [None, None] => {}
        }
    }
    changes.sort_by_key(|&(start, _)| start);
    let mut changes: Vec<_> = changes.into_iter().map(|(_, change)| change).collect();
    if old.size != new.size {
        let reason = blame(&causes, |_, _| true, OTHERWISE);
        changes.push(Change::breaking(format!(
            "size {} -> {}{reason}",
            old.size, new.size
        )));
    }
    if old.alignment != new.alignment {
        changes.push(Change::breaking(format!(
            "alignment {} -> {}",
            old.alignment, new.alignment
        )));
    }
    changes
}
