//! A page: its paper, its words, and the rows and columns in which its pictures stand. Lengths are
//! in millimetres.

use quick_xml::escape::escape;
use unicode_width::UnicodeWidthStr;

use crate::formats::printable;

const MARGIN: f64 = 15.0;
const HEADING_HEIGHT: f64 = 22.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

pub struct Heading {
    pub title: String,
    pub subtitle: String,
}

/// A place or an extent.
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn moved(self, x: f64, y: f64) -> Self {
        Self::new(self.x + x, self.y + y)
    }
}

#[derive(Clone, Copy)]
pub enum Type {
    Plain,
    Bold,
    /// Plain, and ending at its place.
    FlushRight,
    Centred,
}

/// Things of one size to be set out on a page. Each takes `shape` times a scale, and `caption` above.
pub struct Items {
    pub count: usize,
    pub shape: Point,
    pub largest_scale: f64,
    pub caption: f64,
    pub gap: Point,
    /// The height to leave at the foot of the page.
    pub foot: f64,
}

pub struct Page {
    size: Point,
    content: String,
    /// The scale that makes the items largest, and the top left of each, below its caption.
    pub scale: f64,
    pub places: Vec<Point>,
}

impl Page {
    /// Upright, unless the items come out clearly larger on its side.
    pub fn new(paper: Paper, items: &Items) -> Self {
        let (short, long) = match paper {
            Paper::A4 => (210.0, 297.0),
            Paper::Letter => (215.9, 279.4),
        };
        let upright = Self::holding(Point::new(short, long), items);
        let sideways = Self::holding(Point::new(long, short), items);
        if sideways.scale > 1.1 * upright.scale { sideways } else { upright }
    }

    fn holding(size: Point, items: &Items) -> Self {
        let &Items { count, shape, largest_scale, caption, gap, foot } = items;
        let room = size.moved(-2.0 * MARGIN, -2.0 * MARGIN - HEADING_HEIGHT - foot);
        let scale_in = |columns: usize| {
            let width = (room.x + gap.x) / columns as f64 - gap.x;
            let height = (room.y + gap.y) / count.div_ceil(columns) as f64 - gap.y - caption;
            (width / shape.x).min(height / shape.y).min(largest_scale)
        };
        let best = (1..=count).max_by(|&a, &b| scale_in(a).total_cmp(&scale_in(b))).unwrap_or(1);
        // As many rows, with the last one as full as can be.
        let columns = count.div_ceil(count.div_ceil(best).max(1)).max(1);
        let scale = scale_in(columns);
        let pitch = Point::new(shape.x * scale + gap.x, shape.y * scale + gap.y + caption);
        let left = (size.x + gap.x - pitch.x * columns as f64) / 2.0;
        let first = Point::new(left, MARGIN + HEADING_HEIGHT + caption);
        let places = (0..count).map(|item| {
            first.moved(pitch.x * (item % columns) as f64, pitch.y * (item / columns) as f64)
        });
        Self { size, content: String::new(), scale, places: places.collect() }
    }

    /// The width between the margins.
    pub fn width(&self) -> f64 {
        self.size.x - 2.0 * MARGIN
    }

    /// The left margin, so far above the bottom one.
    pub fn foot(&self, height: f64) -> Point {
        Point::new(MARGIN, self.size.y - MARGIN - height)
    }

    pub fn add(&mut self, element: &str) {
        self.content.push_str(element);
        self.content.push('\n');
    }

    /// Writes on the line through `at`, smaller than `height` if it would be wider than `room`.
    pub fn text(&mut self, at: Point, text: &str, height: f64, kind: Type, room: f64) {
        // The font is the reader's, so its letters' width can only be guessed.
        let (letter, style) = match kind {
            Type::Plain => (0.52, ""),
            Type::Bold => (0.6, r#" font-weight="bold""#),
            Type::FlushRight => (0.52, r#" text-anchor="end""#),
            Type::Centred => (0.52, r#" text-anchor="middle""#),
        };
        let height = height.min(room / (letter * text.width() as f64));
        self.add(&format!(
            r#"<text x="{:.2}" y="{:.2}" font-size="{height:.2}"{style}>{}</text>"#,
            at.x,
            at.y,
            as_xml(text)
        ));
    }

    /// The finished SVG. A page to be filled in has a line for the student's name.
    pub fn finish(mut self, heading: &Heading, asks_name: bool) -> String {
        const NAME_WIDTH: f64 = 68.0;
        let body = std::mem::take(&mut self.content);
        let (corner, width) = (Point::new(MARGIN, MARGIN), self.width());
        let room = if asks_name { width - NAME_WIDTH - 4.0 } else { width };
        self.text(corner.moved(0.0, 6.0), &heading.title, 8.0, Type::Bold, room);
        self.text(corner.moved(0.0, 12.5), &heading.subtitle, 3.6, Type::Plain, width);
        let mut lines = format!("M{MARGIN} {}h{width:.2}", MARGIN + 15.5);
        if asks_name {
            let at = corner.moved(width - NAME_WIDTH, 6.0);
            self.text(at, "Name", 3.6, Type::Plain, NAME_WIDTH);
            lines += &format!("M{:.2} {:.2}h{}", at.x + 11.0, at.y + 0.6, NAME_WIDTH - 11.0);
        }
        let (Point { x, y }, title, head) = (self.size, as_xml(&heading.title), self.content);
        format!(
            r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{x}mm" height="{y}mm" viewBox="0 0 {x} {y}" font-family="Helvetica, Arial, sans-serif">
<title>{title}</title>
<style>@page {{ size: {x}mm {y}mm; margin: 0 }}</style>
<rect width="{x}" height="{y}" fill="#fff"/>
{head}<path d="{lines}" stroke="#000" stroke-width=".3"/>
{body}</svg>
"##
        )
    }
}

fn as_xml(text: &str) -> String {
    // XML has no way to write these two, or most control characters.
    escape(printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned()
}
