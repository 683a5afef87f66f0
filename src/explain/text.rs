//! Draws objects for the terminal, each vtable beside the vptr that points to it.

use super::diagram::{Diagram, Row, RowKind};
use super::vtable::VtableDiagram;
use super::width;
use crate::abi::POINTER_SIZE;

pub fn render(diagrams: &[Diagram]) -> String {
    if diagrams.is_empty() {
        return "There are no classes to show.\n".into();
    }
    diagrams.iter().map(draw).collect::<Vec<_>>().join("\n")
}

fn draw(diagram: &Diagram) -> String {
    let frame = Frame::new(&diagram.rows);
    let slots = diagram.vtables.iter().flat_map(|vtable| &vtable.slots);
    let function_width = slots
        .map(|slot| width(&slot.full_function()))
        .max()
        .unwrap_or(0);
    let lines = diagram.vtables.iter().flat_map(|vtable| {
        entries(vtable, function_width)
            .into_iter()
            .chain([format!("{}  ", vtable.title)])
    });
    let box_width = lines.map(|line| width(&line)).max().unwrap_or(0);
    let (mut left, mut right): (Vec<String>, Vec<String>) = Default::default();
    // The frames that open just above a vptr stay with it when it has to move down to meet its vtable.
    let mut openings: Vec<&Row> = Vec::new();
    for row in &diagram.rows {
        if let RowKind::Open(_) = row.kind {
            openings.push(row);
            continue;
        }
        if let Some(vtable) = diagram
            .vtable_at(row.offset)
            .filter(|_| row.kind == RowKind::Vptr)
        {
            let above = 1 + vtable.entries_before_address_point();
            let arrow_line = (left.len() + openings.len()).max(right.len() + above);
            left.resize(
                arrow_line - openings.len(),
                frame.filler(openings.first().unwrap_or(&row).depth),
            );
            right.resize(arrow_line - above, String::new());
            right.extend(boxed(
                &vtable.title,
                &entries(vtable, function_width),
                box_width,
            ));
        }
        left.extend(openings.drain(..).chain([row]).map(|row| frame.row(row)));
    }
    let mut text = format!("{}\n{}\n\n", diagram.heading, diagram.summary);
    let blank = frame.filler(0);
    for index in 0..left.len().max(right.len()) {
        let line = format!(
            "{}{}",
            left.get(index).unwrap_or(&blank),
            right.get(index).map_or("", String::as_str)
        );
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// The object's side of the picture: offsets, then nested boxes.
struct Frame {
    offset_width: usize,
    width: usize,
}

impl Frame {
    fn new(rows: &[Row]) -> Self {
        let needed = |row: &Row| {
            4 * row.depth
                + width(&row.label)
                + if let RowKind::Open(_) = row.kind {
                    6
                } else {
                    0
                }
        };
        let offset_width = rows
            .iter()
            .map(|row| row.offset.to_string().len())
            .max()
            .unwrap_or(0)
            .max(3);
        Self {
            offset_width,
            width: rows.iter().map(needed).max().unwrap_or(0).max(16),
        }
    }

    fn row(&self, row: &Row) -> String {
        let (inner, label) = (self.width - 4 * row.depth, &row.label);
        let fill = |character: &str, used: usize| {
            character.repeat(inner.saturating_sub(used + width(label)))
        };
        let offset = row.offset.to_string();
        match row.kind {
            RowKind::Open(_) => self.line(
                "",
                row.depth,
                &format!("┌─ {label} {}┐", fill("─", 5)),
                false,
            ),
            RowKind::Close => self.line("", row.depth, &format!("└{}┘", fill("─", 2)), false),
            RowKind::Vptr => self.line(
                &offset,
                row.depth,
                &format!("{label}{}", fill("─", 0).replacen('─', " ", 1)),
                true,
            ),
            _ => self.line(
                &offset,
                row.depth,
                &format!("{label}{}", fill(" ", 0)),
                false,
            ),
        }
    }

    fn filler(&self, depth: usize) -> String {
        self.line("", depth, &" ".repeat(self.width - 4 * depth), false)
    }

    fn line(&self, offset: &str, depth: usize, content: &str, has_arrow: bool) -> String {
        let (wall, gap) = if has_arrow {
            ("─┼", "──►")
        } else {
            (" │", "   ")
        };
        format!(
            "{offset:>0$} {1}{content}{2}{gap}",
            self.offset_width,
            "│ ".repeat(depth),
            wall.repeat(depth)
        )
    }
}

fn entries(vtable: &VtableDiagram, function_width: usize) -> Vec<String> {
    let index_width = format!("[{}]", vtable.slots.len().saturating_sub(1)).len();
    let entry = |index: &str, offset: &str, text: &str| {
        format!("{index:>index_width$} {offset:>4}  {text}")
    };
    let mut lines: Vec<_> = vtable
        .header
        .iter()
        .map(|header| entry("", &format!("{:+}", header.at), &header.text))
        .collect();

    for (index, slot) in (0..).zip(&vtable.slots) {
        let function = slot.full_function();
        let text = format!(
            "{function}{}  {}",
            " ".repeat(function_width - width(&function)),
            slot.status.name()
        );
        lines.push(entry(
            &format!("[{index}]"),
            &format!("+{}", index * POINTER_SIZE),
            &text,
        ));
        if let Some(thunk) = &slot.thunk {
            let thunk = thunk
                .lines
                .join(", ")
                .replace(":,", ":")
                .replace("then, by", "then by");
            lines.push(entry("", "", &format!("  via {thunk}")));
        }
    }
    if vtable.lacks_slots() {
        lines.push(entry("", "+0", "(no virtual functions)"));
    }
    lines
}

fn boxed(title: &str, lines: &[String], inner: usize) -> Vec<String> {
    let top = format!("┌─ {title} {}┐", "─".repeat(inner - width(title) - 1));
    let body = lines
        .iter()
        .map(|line| format!("│ {line}{} │", " ".repeat(inner - width(line))));
    [top]
        .into_iter()
        .chain(body)
        .chain([format!("└{}┘", "─".repeat(inner + 2))])
        .collect()
}
