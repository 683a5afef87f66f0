//! Draws the object: a frame for it and for each base, around a cell for each member, with the offsets on the left.

use rustc_hash::FxHashMap;

use super::canvas::{Canvas, MARGIN, PADDING, Point, ROW, Rectangle, box_width, text_width};
use crate::explain::diagram::{Row, RowKind};
use crate::model::ClassId;

/// Between a frame and what it holds.
const INSET: usize = 7;
const ROW_GAP: usize = 3;
const FRAME_RADIUS: usize = 5;
const LEAST_WIDTH: usize = 130;
/// From the right of a vptr's cell to its dot.
const DOT_INSET: usize = 12;
/// `diagram.css` has this many colours for bases. The object itself has `tint0`.
const TINTS: usize = 5;

/// Where a vptr's arrow leaves the object.
pub struct VptrExit {
    pub offset: u64,
    pub point: Point,
}

/// Gives the object's right edge, and its vptrs.
pub fn draw(canvas: &mut Canvas, rows: &[Row], top: usize) -> (usize, Vec<VptrExit>) {
    let areas = place(rows, top);
    let (left, right) = (areas[0].left, areas[0].right());
    let (mut tints, mut vptrs) = (Tints::default(), Vec::new());
    for (row, &area) in rows.iter().zip(&areas) {
        match row.kind {
            RowKind::Close => continue,
            RowKind::Open(class) => {
                canvas.rectangle(&tints.style_of(class), area, FRAME_RADIUS);
                canvas.text("title", area.text_start(), &row.label);
                continue;
            }
            RowKind::Vptr => {
                let point = Point {
                    x: right - INSET,
                    ..area.exit()
                };
                draw_vptr(canvas, row, area, point);
                vptrs.push(VptrExit {
                    offset: row.offset,
                    point,
                });
            }
            RowKind::Field { .. } | RowKind::Vtordisp(_) => {
                draw_cell(canvas, ["cell", ""], area, row)
            }
            RowKind::Padding | RowKind::EmptyBase => {
                draw_cell(canvas, ["padding", "faint"], area, row)
            }
        }
        canvas.text(
            "faint end",
            Point {
                x: left - PADDING,
                y: area.top,
            },
            &row.offset.to_string(),
        );
    }
    (right, vptrs)
}

/// An area for each row. That of a row which opens a frame reaches down to the row that closes it.
fn place(rows: &[Row], mut top: usize) -> Vec<Rectangle> {
    let offset_width = rows
        .iter()
        .map(|row| text_width(&row.offset.to_string()))
        .max();
    let left = MARGIN + PADDING + offset_width.unwrap_or(0);
    let widths = rows
        .iter()
        .map(|row| 2 * INSET * row.depth + box_width(&row.label));
    let width = widths.fold(LEAST_WIDTH, usize::max);
    let (mut areas, mut open_frames) = (Vec::<Rectangle>::new(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        let inset = INSET * row.depth;
        areas.push(Rectangle {
            left: left + inset,
            top,
            width: width - 2 * inset,
            height: ROW,
        });
        top += if row.kind == RowKind::Close {
            INSET
        } else {
            ROW + ROW_GAP
        };
        if let RowKind::Open(_) = row.kind {
            open_frames.push(index);
        } else if let Some(frame) = open_frames.pop_if(|_| row.kind == RowKind::Close) {
            areas[frame].height = top - ROW_GAP - areas[frame].top;
        }
    }
    areas
}

fn draw_cell(canvas: &mut Canvas, [box_style, text_style]: [&str; 2], area: Rectangle, row: &Row) {
    canvas.rectangle(box_style, area, 0);
    canvas.text(text_style, area.text_start(), &row.label);
}

fn draw_vptr(canvas: &mut Canvas, row: &Row, area: Rectangle, exit: Point) {
    canvas.group("pointer", &[("vptr", row.offset.to_string())], |canvas| {
        draw_cell(canvas, ["vptr", ""], area, row);
        canvas.stub(
            Point {
                x: area.right() - DOT_INSET,
                ..exit
            },
            exit.x,
        );
    });
}

/// A class keeps its colour where it is a base more than once.
#[derive(Default)]
struct Tints(FxHashMap<ClassId, usize>);

impl Tints {
    fn style_of(&mut self, class: ClassId) -> String {
        let next = self
            .0
            .len()
            .checked_sub(1)
            .map_or(0, |bases| 1 + bases % TINTS);
        format!("tint{}", self.0.entry(class).or_insert(next))
    }
}
