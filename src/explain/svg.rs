//! Draws objects as SVG, in columns: the object, its vtables, any thunks, and the functions and `type_info` reached.
//!
//! The font is fixed-width, so every size follows from a count of characters. The `data-` attributes are what the
//! page's script finds things by.

use rustc_hash::FxHashMap;

use super::diagram::{Diagram, RowKind};
use super::vtable::{SlotDiagram, VtableDiagram};
use super::{escape, width};
use crate::abi::{Entry, POINTER_SIZE, Target};

pub const STYLE: &str = include_str!("diagram.css");

const ROW: usize = 24;
/// Each further line of text in a row.
const LINE: usize = 14;
const MARGIN: usize = 16;
/// Between a frame and what it holds.
const INSET: usize = 7;
/// Between a box and its text.
const PADDING: usize = 8;
/// The room for the vptrs' arrows grows by this much for every two of them.
const VPTR_ARROW: usize = 40;
const SLOT_ARROW: usize = 26;
const HEADING: usize = 52;
/// The characters that a slot's index and offset take, and those of the longest status.
const INDEX_COLUMNS: usize = 10;
const STATUS_COLUMNS: usize = 12;
const TINTS: usize = 5;

/// A document with the diagrams one below another.
pub fn render(diagrams: &[Diagram]) -> String {
    let mut canvas = Canvas::default();
    diagrams.iter().for_each(|diagram| canvas.diagram(diagram));
    canvas.finish(&format!("<style>\n{STYLE}</style>\n"))
}

/// An element for a page that has [`STYLE`].
pub fn element(diagram: &Diagram) -> String {
    let mut canvas = Canvas {
        is_for_page: true,
        ..Canvas::default()
    };
    canvas.diagram(diagram);
    canvas.finish("")
}

/// In pixels; a character of the 12-pixel font is 7.25 wide.
fn pixels(columns: usize) -> usize {
    (columns * 29).div_ceil(4)
}

fn box_width(text: &str) -> usize {
    pixels(width(text)) + 2 * PADDING
}

/// Where the columns to the right of the object lie.
#[derive(Clone, Copy)]
struct Columns {
    vtable: usize,
    vtable_width: usize,
    target: usize,
}

#[derive(Default)]
struct Canvas {
    body: String,
    is_for_page: bool,
    right: usize,
    bottom: usize,
}

impl Canvas {
    fn finish(self, style: &str) -> String {
        let (width, height) = (self.right + MARGIN, self.bottom + MARGIN);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n{style}<rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>\n{}</svg>\n",
            self.body
        )
    }

    fn diagram(&mut self, diagram: &Diagram) {
        let top = self.bottom
            + if self.bottom == 0 {
                MARGIN / 2
            } else {
                2 * MARGIN
            };
        self.text("heading", MARGIN, top, &diagram.heading);
        self.text("faint", MARGIN, top + 20, &diagram.summary);
        self.right = self
            .right
            .max(MARGIN + pixels(width(&diagram.heading)) * 5 / 4);

        let (object_right, vptrs) = self.object(diagram, top + HEADING);
        let columns = columns(
            &diagram.vtables,
            object_right + VPTR_ARROW * (1 + vptrs.len().min(8) / 2),
        );
        let mut y = top + HEADING;
        for (offset, vptr_y) in vptrs {
            let Some(vtable) = diagram.vtable_at(offset) else {
                continue;
            };
            // A vtable sits level with its vptr if there is room.
            let above = (1 + vtable.header.len()) * ROW;
            y = y.max(vptr_y.saturating_sub(above));
            let height = self.vtable(vtable, columns, y);
            self.group(
                &format!("class=\"pointer\" data-vptr=\"{offset}\""),
                |canvas| {
                    canvas.arrow(
                        (object_right - INSET, vptr_y + ROW / 2),
                        (columns.vtable, y + above + ROW / 2),
                    );
                },
            );
            y += height + MARGIN;
        }
    }

    /// Returns its right edge, and the offset and top of each vptr.
    fn object(&mut self, diagram: &Diagram, top: usize) -> (usize, Vec<(u64, usize)>) {
        let rows = &diagram.rows;
        let left = MARGIN
            + PADDING
            + pixels(
                rows.iter()
                    .map(|row| row.offset.to_string().len())
                    .max()
                    .unwrap_or(0),
            );
        let full_width = rows
            .iter()
            .map(|row| 2 * INSET * row.depth + box_width(&row.label))
            .max()
            .unwrap_or(0)
            .max(130);
        let mut tops = vec![top];
        for row in rows {
            tops.push(
                tops[tops.len() - 1]
                    + if row.kind == RowKind::Close {
                        INSET
                    } else {
                        ROW + 3
                    },
            );
        }
        let (mut vptrs, mut tints) = (Vec::new(), FxHashMap::default());
        for (index, (row, &y)) in rows.iter().zip(&tops).enumerate() {
            let (x, width) = (left + INSET * row.depth, full_width - 2 * INSET * row.depth);
            match row.kind {
                RowKind::Close => continue,
                RowKind::Open(class) => {
                    let length = rows[index + 1..]
                        .iter()
                        .take_while(|inner| inner.depth > row.depth)
                        .count();
                    let next_tint = if row.depth == 0 {
                        0
                    } else {
                        1 + (tints.len() - 1) % TINTS
                    };
                    let tint = *tints.entry(class).or_insert(next_tint);
                    self.group(
                        &format!("data-subobject=\"{}+{}\"", class.0, row.offset),
                        |canvas| {
                            canvas.rectangle(
                                &format!("tint{tint}"),
                                x,
                                y,
                                width,
                                tops[index + length + 2] - y - 3,
                            );
                            canvas.text("title", x + PADDING, y + 1, &row.label);
                        },
                    );
                    continue;
                }
                RowKind::Vptr => {
                    self.group(
                        &format!("class=\"pointer\" data-vptr=\"{}\"", row.offset),
                        |canvas| {
                            canvas.cell(
                                "vptr",
                                x,
                                y,
                                width,
                                if diagram.vtable_at(row.offset).is_some() {
                                    "vptr"
                                } else {
                                    "vptr (not set)"
                                },
                            );
                            if diagram.vtable_at(row.offset).is_some() {
                                canvas.stub(x + width - 12, left + full_width - INSET, y + ROW / 2);
                            }
                        },
                    );
                    vptrs.push((row.offset, y));
                }
                RowKind::Field(_) => self.cell("cell", x, y, width, &row.label),
                RowKind::Padding | RowKind::EmptyBase => {
                    self.rectangle("padding", x, y, width, ROW);
                    self.text("faint", x + PADDING, y, &row.label);
                }
            }
            self.text("faint end", left - PADDING, y, &row.offset.to_string());
        }
        (left + full_width, vptrs)
    }

    /// Returns its height.
    fn vtable(&mut self, vtable: &VtableDiagram, columns: Columns, top: usize) -> usize {
        let Columns {
            vtable: x,
            vtable_width,
            ..
        } = columns;
        self.rectangle("table", x, top, vtable_width, ROW);
        self.text("title", x + PADDING, top, &vtable.title);
        let mut y = top + ROW;
        for (offset, entry, text) in &vtable.header {
            let index = offset / POINTER_SIZE as i64;
            let place = (&*format!("[{index}]"), *offset);
            self.group(
                &format!("data-entry=\"{}:{index}\"", vtable.offset),
                |canvas| {
                    if let Entry::TypeInfo(_) = entry {
                        canvas.entry("header", columns, (y, ROW), place, "type_info");
                        canvas.pill("type-info", x + vtable_width, columns.target, y, &[text]);
                    } else {
                        canvas.entry("header", columns, (y, ROW), place, text);
                    }
                },
            );
            y += ROW;
        }
        for (index, slot) in (0..).zip(&vtable.slots) {
            let data = format!(
                "data-entry=\"{}:{index}\" data-function=\"{}\"",
                vtable.offset, slot.slot.overrider.0
            );
            self.group(&data, |canvas| canvas.slot(slot, index, columns, y));
            y += row_height(slot.thunk.len());
        }
        if vtable.slots.is_empty() {
            self.entry("cell", columns, (y, ROW), ("", 0), NO_SLOTS);
            y += ROW;
        }
        y - top
    }

    fn slot(&mut self, slot: &SlotDiagram, index: u64, columns: Columns, y: usize) {
        let mut from = columns.vtable + columns.vtable_width;
        self.entry(
            "cell",
            columns,
            (y, row_height(slot.thunk.len())),
            (&format!("[{index}]"), (index * POINTER_SIZE) as i64),
            &slot.purpose,
        );
        self.text(
            &format!("status {}", slot.status),
            from - PADDING,
            y,
            slot.status,
        );
        if !slot.thunk.is_empty() {
            from = self.pill("thunk", from, from + SLOT_ARROW, y, &slot.thunk);
        }
        match slot.slot.target {
            Target::Unused => {}
            Target::Pure => {
                _ = self.pill(
                    "padding",
                    from,
                    columns.target,
                    y,
                    &[format!("{} = 0", slot.function)],
                )
            }
            Target::Deleted => {
                _ = self.pill(
                    "padding",
                    from,
                    columns.target,
                    y,
                    &[format!("{} = delete", slot.function)],
                )
            }
            Target::Function | Target::Thunk(_) => {
                _ = self.pill("function", from, columns.target, y, &[&slot.function])
            }
        }
    }

    fn entry(
        &mut self,
        style: &str,
        columns: Columns,
        (y, height): (usize, usize),
        (index, offset): (&str, i64),
        text: &str,
    ) {
        let x = columns.vtable + PADDING;
        self.rectangle(style, columns.vtable, y, columns.vtable_width, height);
        self.text("title", x, y, index);
        self.text(
            "faint end",
            x + pixels(INDEX_COLUMNS - 1),
            y,
            &format!("{offset:+}"),
        );
        self.text("", x + pixels(INDEX_COLUMNS), y, text);
    }

    /// A rounded box at `x`, with an arrow into it. Returns its right edge.
    fn pill(
        &mut self,
        style: &str,
        from: usize,
        x: usize,
        y: usize,
        lines: &[impl AsRef<str>],
    ) -> usize {
        self.arrow((from, y + ROW / 2), (x, y + ROW / 2));
        let width = lines
            .iter()
            .map(|line| box_width(line.as_ref()))
            .max()
            .unwrap_or(0);
        self.rounded_rectangle(style, (x, y + 2), (width, row_height(lines.len()) - 4), 9);
        for (index, line) in lines.iter().enumerate() {
            self.text("", x + PADDING, y + index * LINE, line.as_ref());
        }
        x + width
    }

    fn cell(&mut self, style: &str, x: usize, y: usize, width: usize, text: &str) {
        self.rectangle(style, x, y, width, ROW);
        self.text("", x + PADDING, y, text);
    }

    fn rectangle(&mut self, style: &str, x: usize, y: usize, width: usize, height: usize) {
        self.rounded_rectangle(
            style,
            (x, y),
            (width, height),
            if style.starts_with("tint") { 5 } else { 0 },
        );
    }

    fn rounded_rectangle(
        &mut self,
        style: &str,
        (x, y): (usize, usize),
        (width, height): (usize, usize),
        radius: usize,
    ) {
        self.body += &format!(
            "<rect class=\"{style}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\"/>\n"
        );
        (self.right, self.bottom) = (self.right.max(x + width), self.bottom.max(y + height));
    }

    /// `y` is the top of the text's row.
    fn text(&mut self, style: &str, x: usize, y: usize, text: &str) {
        if !text.is_empty() {
            self.body += &format!(
                "<text class=\"{style}\" x=\"{x}\" y=\"{}\">{}</text>\n",
                y + 16,
                escape(text)
            );
        }
        if style == "faint" {
            self.right = self.right.max(x + pixels(width(text)));
        }
    }

    /// The dot that a vptr's arrow starts from, and its way out of the frames.
    fn stub(&mut self, from: usize, to: usize, y: usize) {
        self.body += &format!(
            "<circle class=\"tip\" cx=\"{from}\" cy=\"{y}\" r=\"3.5\"/><path class=\"arrow\" d=\"M{from} {y}H{to}\"/>\n"
        );
    }

    fn arrow(&mut self, (from_x, from_y): (usize, usize), (x, y): (usize, usize)) {
        let (end, middle) = (x - 7, (from_x + x - 7) / 2);
        self.body += &format!(
            "<path class=\"arrow\" d=\"M{from_x} {from_y}C{middle} {from_y} {middle} {y} {end} {y}\"/>\
             <path class=\"tip\" d=\"M{x} {y}l-8 -4v8z\"/>\n"
        );
    }

    fn group(&mut self, attributes: &str, draw: impl FnOnce(&mut Self)) {
        // The `data-` attributes come last. They hold ids, which would make a saved picture differ between versions.
        let attributes = if self.is_for_page {
            attributes
        } else {
            attributes.split("data-").next().unwrap_or_default()
        };
        self.body += &format!("<g {attributes}>\n");
        draw(self);
        self.body += "</g>\n";
    }
}

const NO_SLOTS: &str = "(no virtual functions)";

fn row_height(lines: usize) -> usize {
    ROW + LINE * lines.saturating_sub(1)
}

fn columns(vtables: &[VtableDiagram], left: usize) -> Columns {
    let (mut widest, mut thunk_column) = (0, 0);
    for vtable in vtables {
        let header = vtable
            .header
            .iter()
            .filter(|entry| !matches!(entry.1, Entry::TypeInfo(_)))
            .map(|entry| width(&entry.2));
        let slots = vtable
            .slots
            .iter()
            .map(|slot| width(&slot.purpose) + STATUS_COLUMNS);
        let entries = header.chain(slots).max().unwrap_or(0).max(NO_SLOTS.len());
        widest = widest
            .max(width(&vtable.title))
            .max(INDEX_COLUMNS + entries);
        for line in vtable.slots.iter().flat_map(|slot| &slot.thunk) {
            thunk_column = thunk_column.max(box_width(line) + SLOT_ARROW);
        }
    }
    let vtable_width = pixels(widest) + 2 * PADDING;
    Columns {
        vtable: left,
        vtable_width,
        target: left + vtable_width + thunk_column + SLOT_ARROW,
    }
}
