//! Draws objects as SVG, in columns: the object, its vtables, any thunks, and the functions and `type_info` reached.

mod canvas;
mod object;
mod table;

use super::diagram::Diagram;
use canvas::{Canvas, MARGIN, Point, ROW, text_width};
use object::VptrExit;
use table::Columns;

pub const STYLE: &str = include_str!("diagram.css");

/// From the top of a heading to its summary, and to the object.
const SUMMARY_TOP: usize = 20;
const OBJECT_TOP: usize = 52;
/// The room for the vptrs' arrows grows by this much for every two of them, up to a limit.
const ARROW_ROOM: usize = 40;
const MOST_ARROW_ROOM: usize = 200;

/// A document with the diagrams one below another.
pub fn render(diagrams: &[Diagram]) -> String {
    let (mut canvas, mut top) = (Canvas::default(), MARGIN / 2);
    for diagram in diagrams {
        draw(&mut canvas, diagram, top);
        top = canvas.bottom + 2 * MARGIN;
    }
    canvas.finish(&format!("<style>\n{STYLE}</style>\n"))
}

/// An element for a page that has [`STYLE`].
pub fn element(diagram: &Diagram) -> String {
    let mut canvas = Canvas::for_page();
    draw(&mut canvas, diagram, MARGIN / 2);
    canvas.finish("")
}

fn draw(canvas: &mut Canvas, diagram: &Diagram, top: usize) {
    canvas.text("heading", Point { x: MARGIN, y: top }, &diagram.heading);
    canvas.text(
        "faint",
        Point {
            x: MARGIN,
            y: top + SUMMARY_TOP,
        },
        &diagram.summary,
    );
    // The heading's font is a quarter larger.
    canvas.widen_to(
        MARGIN + (text_width(&diagram.heading) * 5 / 4).max(text_width(&diagram.summary)),
    );

    let (right, vptrs) = object::draw(canvas, &diagram.rows, top + OBJECT_TOP);
    let arrow_room = (ARROW_ROOM * (1 + vptrs.len() / 2)).min(MOST_ARROW_ROOM);
    let columns = Columns::new(&diagram.vtables, right + arrow_room);
    let mut free_from = top + OBJECT_TOP;
    for (VptrExit { offset, point }, table) in vptrs.into_iter().zip(&diagram.vtables) {
        // The entry that a vptr points to is level with it, if there is room above for the title and the header.
        let above = (1 + table.entries_before_address_point()) * ROW + ROW / 2;
        let table_top = free_from.max(point.y.saturating_sub(above));
        free_from = table::draw(canvas, table, columns, table_top) + MARGIN;
        let address_point = Point {
            x: columns.left,
            y: table_top + above,
        };
        canvas.group("pointer", &[("vptr", offset.to_string())], |canvas| {
            canvas.arrow(point, address_point)
        });
    }
}
