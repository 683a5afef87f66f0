//! The shapes that diagrams are made of. The font is fixed-width, so every size follows from a count of characters.

use crate::explain::{escape, width};

/// The height of a row with one line of text, and what each further line adds.
pub const ROW: usize = 24;
pub const LINE: usize = 14;
/// Between a box and its text.
pub const PADDING: usize = 8;
pub const MARGIN: usize = 16;

const BASELINE: usize = 16;
const TIP_LENGTH: usize = 8;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Rectangle {
    pub fn right(self) -> usize {
        self.left + self.width
    }

    pub fn bottom(self) -> usize {
        self.top + self.height
    }

    /// Where the first line of its text starts.
    pub fn text_start(self) -> Point {
        Point {
            x: self.left + PADDING,
            y: self.top,
        }
    }

    /// Where an arrow comes in, level with its first line.
    pub fn entrance(self) -> Point {
        Point {
            x: self.left,
            y: self.top + ROW / 2,
        }
    }

    pub fn exit(self) -> Point {
        Point {
            x: self.right(),
            ..self.entrance()
        }
    }
}

/// A character of the 12-pixel font is 7.25 pixels wide.
pub fn pixels(columns: usize) -> usize {
    (columns * 29).div_ceil(4)
}

pub fn text_width(text: &str) -> usize {
    pixels(width(text))
}

/// Of a box that holds this text.
pub fn box_width(text: &str) -> usize {
    text_width(text) + 2 * PADDING
}

pub fn box_height(lines: usize) -> usize {
    ROW + LINE * lines.saturating_sub(1)
}

/// Each `style` is a list of classes of `diagram.css`.
#[derive(Default)]
pub struct Canvas {
    body: String,
    /// The page's script finds things by `data-` attributes. They hold ids, which would make a saved picture differ
    /// between versions.
    has_data: bool,
    right: usize,
    pub bottom: usize,
}

impl Canvas {
    pub fn for_page() -> Self {
        Self {
            has_data: true,
            ..Self::default()
        }
    }

    /// `head` goes before the shapes.
    pub fn finish(self, head: &str) -> String {
        let (width, height, body) = (self.right + MARGIN, self.bottom + MARGIN, self.body);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n\
             {head}<rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>\n{body}</svg>\n"
        )
    }

    pub fn widen_to(&mut self, right: usize) {
        self.right = self.right.max(right);
    }

    pub fn group(&mut self, style: &str, data: &[(&str, String)], draw: impl FnOnce(&mut Self)) {
        self.body += &format!("<g class=\"{style}\"");
        for (name, value) in data.iter().filter(|_| self.has_data) {
            self.body += &format!(" data-{name}=\"{value}\"");
        }
        self.body += ">\n";
        draw(self);
        self.body += "</g>\n";
    }

    pub fn rectangle(&mut self, style: &str, area: Rectangle, radius: usize) {
        let Rectangle {
            left,
            top,
            width,
            height,
        } = area;
        self.body += &format!(
            "<rect class=\"{style}\" x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\"/>\n"
        );
        self.widen_to(area.right());
        self.bottom = self.bottom.max(area.bottom());
    }

    /// The point is at the top of the text's row.
    pub fn text(&mut self, style: &str, Point { x, y }: Point, text: &str) {
        let (y, text) = (y + BASELINE, escape(text));
        self.body += &format!("<text class=\"{style}\" x=\"{x}\" y=\"{y}\">{text}</text>\n");
    }

    /// The dot that a pointer's arrow starts from, and a straight way on to `end`.
    pub fn stub(&mut self, Point { x, y }: Point, end: usize) {
        self.body += &format!("<circle class=\"tip\" cx=\"{x}\" cy=\"{y}\" r=\"3.5\"/>");
        self.body += &format!("<path class=\"arrow\" d=\"M{x} {y}H{end}\"/>\n");
    }

    /// From left to right, in a curve that starts and ends level.
    pub fn arrow(
        &mut self,
        Point {
            x: from_x,
            y: from_y,
        }: Point,
        Point { x, y }: Point,
    ) {
        let end = x - TIP_LENGTH + 1;
        let middle = (from_x + end) / 2;
        self.body += &format!(
            "<path class=\"arrow\" d=\"M{from_x} {from_y}C{middle} {from_y} {middle} {y} {end} {y}\"/>"
        );
        self.body += &format!("<path class=\"tip\" d=\"M{x} {y}l-{TIP_LENGTH} -4v8z\"/>\n");
    }
}
