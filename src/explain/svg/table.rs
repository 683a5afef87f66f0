//! Draws a vtable, with an arrow from each entry through any thunk to what it leads to.

use super::canvas::{Canvas, LINE, PADDING, Point, ROW, Rectangle, box_height, box_width, pixels};
use crate::abi::{Entry, POINTER_SIZE};
use crate::explain::vtable::{HeaderEntry, SlotDiagram, Status, VtableDiagram};
use crate::explain::width;

const ARROW_LENGTH: usize = 26;
const PILL_RADIUS: usize = 9;
/// Above and below a pill, within its row.
const PILL_GAP: usize = 2;
/// The characters that an entry's index and offset take, and those of the longest status.
const INDEX_COLUMNS: usize = 10;
const STATUS_COLUMNS: usize = 12;

const NO_SLOTS: &str = "(no virtual functions)";

/// All tables of an object have one width, and all that their entries lead to starts at one `target`.
#[derive(Clone, Copy)]
pub struct Columns {
    pub left: usize,
    width: usize,
    target: usize,
}

impl Columns {
    pub fn new(tables: &[VtableDiagram], left: usize) -> Self {
        let width = pixels(tables.iter().map(characters_across).max().unwrap_or(0)) + 2 * PADDING;
        let thunk_lines = tables
            .iter()
            .flat_map(|table| &table.slots)
            .flat_map(SlotDiagram::thunk_lines);
        let thunks = thunk_lines
            .map(|line| box_width(line) + ARROW_LENGTH)
            .max()
            .unwrap_or(0);
        Self {
            left,
            width,
            target: left + width + thunks + ARROW_LENGTH,
        }
    }

    fn row(self, top: usize, lines: usize) -> Rectangle {
        Rectangle {
            left: self.left,
            top,
            width: self.width,
            height: box_height(lines),
        }
    }
}

fn characters_across(table: &VtableDiagram) -> usize {
    let header = table.header.iter().map(|entry| width(label_of(entry)));
    let slots = table
        .slots
        .iter()
        .map(|slot| width(&slot.purpose) + STATUS_COLUMNS);
    let widest_entry = header.chain(slots).fold(NO_SLOTS.len(), usize::max);
    width(&table.title).max(INDEX_COLUMNS + widest_entry)
}

/// A `type_info` is named where its arrow leads.
fn label_of(header: &HeaderEntry) -> &str {
    if let Entry::TypeInfo(_) = header.entry {
        "type_info"
    } else {
        &header.text
    }
}

/// Gives the table's bottom.
pub fn draw(canvas: &mut Canvas, table: &VtableDiagram, columns: Columns, top: usize) -> usize {
    let mut area = columns.row(top, 1);
    canvas.rectangle("table", area, 0);
    canvas.text("title", area.text_start(), &table.title);
    let name = |index: i64| ("entry", format!("{}:{index}", table.offset));
    for header in &table.header {
        area = columns.row(area.bottom(), 1);
        canvas.group("", &[name(header.index)], |canvas| {
            draw_header_entry(canvas, header, area, columns)
        });
    }
    for (index, slot) in (0..).zip(&table.slots) {
        area = columns.row(area.bottom(), slot.thunk_lines().len());
        let data = [name(index), ("function", slot.overrider.0.to_string())];
        canvas.group("", &data, |canvas| {
            draw_slot(canvas, slot, index, area, columns)
        });
    }
    if table.lacks_slots() {
        area = columns.row(area.bottom(), 1);
        draw_entry(canvas, "cell", area, (0, 0), NO_SLOTS);
    }
    area.bottom()
}

fn draw_entry(
    canvas: &mut Canvas,
    style: &str,
    area: Rectangle,
    (index, offset): (i64, i64),
    label: &str,
) {
    let start = area.text_start();
    let at_column = |column| Point {
        x: start.x + pixels(column),
        ..start
    };
    canvas.rectangle(style, area, 0);
    canvas.text(
        if index < 0 { "faint" } else { "title" },
        start,
        &format!("[{index}]"),
    );
    canvas.text(
        "faint end",
        at_column(INDEX_COLUMNS - 1),
        &format!("{offset:+}"),
    );
    canvas.text("", at_column(INDEX_COLUMNS), label);
}

fn draw_header_entry(canvas: &mut Canvas, header: &HeaderEntry, area: Rectangle, columns: Columns) {
    draw_entry(
        canvas,
        "header",
        area,
        (header.index, header.at),
        label_of(header),
    );
    if let Entry::TypeInfo(_) = header.entry {
        draw_pill(
            canvas,
            "type-info",
            area.exit(),
            columns.target,
            std::slice::from_ref(&header.text),
        );
    }
}

fn draw_slot(
    canvas: &mut Canvas,
    slot: &SlotDiagram,
    index: i64,
    area: Rectangle,
    columns: Columns,
) {
    draw_entry(
        canvas,
        "cell",
        area,
        (index, index * POINTER_SIZE as i64),
        &slot.purpose,
    );
    let status = slot.status.name();
    canvas.text(
        &format!("status {status}"),
        Point {
            x: area.right() - PADDING,
            y: area.top,
        },
        status,
    );
    let mut from = area.exit();
    if let Some(thunk) = &slot.thunk {
        from = draw_pill(canvas, "thunk", from, from.x + ARROW_LENGTH, &thunk.lines);
    }
    let (style, suffix) = match slot.status {
        Status::Unused => return,
        Status::Pure => ("padding", " = 0"),
        Status::Deleted => ("padding", " = delete"),
        Status::New | Status::Inherited | Status::Overridden => ("function", ""),
    };
    draw_pill(
        canvas,
        style,
        from,
        columns.target,
        &[format!("{}{suffix}", slot.function)],
    );
}

/// A rounded box that starts at `left`, with a level arrow into it. Gives the point from which the next one starts.
fn draw_pill(
    canvas: &mut Canvas,
    style: &str,
    from: Point,
    left: usize,
    lines: &[String],
) -> Point {
    let width = lines.iter().map(|line| box_width(line)).max().unwrap_or(0);
    let area = Rectangle {
        left,
        top: from.y - ROW / 2,
        width,
        height: box_height(lines.len()),
    };
    canvas.arrow(from, area.entrance());
    canvas.rectangle(
        style,
        Rectangle {
            top: area.top + PILL_GAP,
            height: area.height - 2 * PILL_GAP,
            ..area
        },
        PILL_RADIUS,
    );
    for (index, line) in lines.iter().enumerate() {
        canvas.text(
            "",
            Point {
                y: area.top + index * LINE,
                ..area.text_start()
            },
            line,
        );
    }
    area.exit()
}
