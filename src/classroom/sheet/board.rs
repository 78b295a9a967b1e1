//! Draws a part of a world: its lines, its cells or their fortunes, and its edges.

use std::iter;

use super::page::{Page, Point};
use crate::life::{
    Edges, Grid, Rect, colony,
    explain::{Explainer, Fortune},
};

/// Smaller cells than this get no lines between them, and cannot hold a count.
pub const SMALLEST_RULED_CELL: f64 = 1.5;
/// Smaller cells than this are drawn together, as a dot if any of them lives.
const SMALLEST_DOT: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Cells,
    Fortunes,
    Blank,
}

/// The cells in `view`, each `cell` millimetres wide, with their top left at `corner`.
pub struct Board {
    pub view: Rect,
    pub corner: Point,
    pub cell: f64,
}

/// What there is to see of some worlds: their cells and those around, or all of a world that is
/// little larger.
pub fn view_of(worlds: &[Grid]) -> Rect {
    const SMALL_WORLD: i64 = 12 * 12;
    const FAR: i64 = 64;
    let (world, whole) = (&worlds[0], worlds[0].size().rect());
    let Some(busy) = worlds.iter().filter_map(Grid::live_box).reduce(Rect::union) else {
        return whole;
    };
    let view = busy.grown(1);
    let is_most = whole.size().area() <= SMALL_WORLD.max(view.size().area().saturating_mul(3) / 2);
    match world.edges() {
        // Ships that have flown off would leave the rest a speck.
        Edges::None if longer_side(view) > FAR => {
            let colonies = worlds.iter().filter_map(|world| colony(world, Rect::PLANE));
            colonies.reduce(Rect::union).map_or(view, |colony| colony.grown(1))
        }
        edges if edges.is_endless() => view.intersect(world.topology().region()),
        Edges::Dead if !is_most => view.intersect(whole),
        _ if !is_most && whole.encloses(view) => view,
        _ => whole,
    }
}

pub fn longer_side(view: Rect) -> i64 {
    view.size().longer_side()
}

/// A line for the foot of the page, if a view leaves out any of its world's cells.
pub fn note_on_ships<'a>(mut views: impl Iterator<Item = (Rect, &'a Grid)>) -> Option<String> {
    let is_cut = views.any(|(view, world)| world.live_box().is_some_and(|all| !view.encloses(all)));
    is_cut.then(|| "Ships that have flown off are counted, but not shown.".to_owned())
}

/// The sides of `view` that are the world's own: top, right, bottom and left.
pub fn edges_in(view: Rect, world: &Grid) -> [bool; 4] {
    let sides = |rect: Rect| [rect.top, rect.right, rect.bottom, rect.left];
    std::array::from_fn(|side| {
        world.bounds().is_some_and(|all| sides(all)[side] == sides(view)[side])
    })
}

impl Board {
    pub fn draw(&self, page: &mut Page, world: &Grid, content: Content) {
        let is_ruled = self.cell >= SMALLEST_RULED_CELL;
        self.lines(page, is_ruled);
        match content {
            Content::Cells if is_ruled => self.cells(page, world),
            Content::Cells => self.dots(page, world),
            Content::Fortunes => self.fortunes(page, world),
            Content::Blank => {}
        }
        self.edges(page, world);
    }

    fn extent(&self) -> Point {
        let size = self.view.size();
        Point::new(size.cols as f64 * self.cell, size.rows as f64 * self.cell)
    }

    fn lines(&self, page: &mut Page, is_ruled: bool) {
        let (Point { x, y }, Point { x: width, y: height }) = (self.corner, self.extent());
        let mut path = format!("M{x:.2} {y:.2}h{width:.2}v{height:.2}h-{width:.2}z");
        if is_ruled {
            let inner = |count| (1..count).map(|line| line as f64 * self.cell);
            let size = self.view.size();
            path.extend(inner(size.rows).map(|down| format!("M{x:.2} {:.2}h{width:.2}", y + down)));
            path.extend(inner(size.cols).map(|on| format!("M{:.2} {y:.2}v{height:.2}", x + on)));
        }
        let weight = (self.cell / 30.0).clamp(0.1, 0.2);
        page.add(&format!(
            r##"<path d="{path}" fill="none" stroke="#666" stroke-width="{weight:.2}"/>"##
        ));
    }

    fn cells(&self, page: &mut Page, world: &Grid) {
        let mut marks = String::new();
        for (first, word, state) in world.state_words(self.view) {
            let first = first - self.view.corner();
            let rule = world.rule();
            let fortune = if rule.is_alive(state) { Fortune::Survives } else { Fortune::Dying };
            let figure = (rule.table().is_some() && rule.has_many_states()).then_some(state);
            let bits = (0..64).filter(|bit| word >> bit & 1 == 1);
            marks.extend(bits.map(|bit| mark(fortune, first.col + bit, first.row, figure)));
        }
        add_scaled(page, self.corner, self.cell, &marks);
    }

    fn fortunes(&self, page: &mut Page, world: &Grid) {
        let outlooks = Explainer::new(world.next_rule()).within(world, self.view);
        let cols = self.view.size().cols;
        let marks = (0..).zip(outlooks).map(|(index, outlook)| {
            let is_counted = match outlook.fortune {
                Fortune::StaysDead => outlook.figure > Some(0),
                fortune => fortune != Fortune::Dying,
            };
            mark(outlook.fortune, index % cols, index / cols, outlook.figure.filter(|_| is_counted))
        });
        add_scaled(page, self.corner, self.cell, &marks.collect::<String>());
    }

    fn dots(&self, page: &mut Page, world: &Grid) {
        let side = ((SMALLEST_DOT / self.cell).ceil() as u64).next_power_of_two() as i64;
        let squares = self.view.in_squares(side);
        let densities = world.densities(squares, side);
        let mut path = String::new();
        for (row, line) in densities.chunks(squares.size().cols as usize).enumerate() {
            let mut col = 0;
            for run in line.chunk_by(|a, b| (*a > 0) == (*b > 0)) {
                if run[0] > 0 {
                    path += &format!("M{col} {row}h{0}v1h-{0}z", run.len());
                }
                col += run.len();
            }
        }
        let overhang = |first: i64| first.rem_euclid(side) as f64 * self.cell;
        let corner = self.corner.moved(-overhang(self.view.left), -overhang(self.view.top));
        add_scaled(page, corner, self.cell * side as f64, &format!(r#"<path d="{path}"/>"#));
    }

    fn edges(&self, page: &mut Page, world: &Grid) {
        let style = match world.edges() {
            Edges::Dead => r#"stroke-linecap="square""#,
            Edges::None => return,
            _ => r#"stroke-dasharray="1.5 1""#,
        };
        let (near, far) = (self.corner, self.corner.moved(self.extent().x, self.extent().y));
        let corners = [near, Point::new(far.x, near.y), far, Point::new(near.x, far.y), near];
        let sides = iter::zip(corners.windows(2), edges_in(self.view, world));
        let path: String = sides
            .filter(|&(_, is_edge)| is_edge)
            .map(|(ends, _)| {
                format!("M{:.2} {:.2}L{:.2} {:.2}", ends[0].x, ends[0].y, ends[1].x, ends[1].y)
            })
            .collect();
        let weight = (self.cell / 6.0).clamp(0.35, 0.8);
        page.add(&format!(
            r##"<path d="{path}" stroke="#000" stroke-width="{weight:.2}" {style}/>"##
        ));
    }
}

/// Adds elements whose lengths are in cells.
pub fn add_scaled(page: &mut Page, Point { x, y }: Point, cell: f64, elements: &str) {
    page.add(&format!(
        r#"<g transform="translate({x:.2} {y:.2}) scale({cell:.4})" text-anchor="middle">{elements}</g>"#
    ));
}

/// A fortune's shape in the cell at `x`, `y`, with a count in it. It is filled if the cell lives now.
pub fn mark(fortune: Fortune, x: i64, y: i64, count: Option<u8>) -> String {
    const HOLLOW: &str = r##" fill="#fff" stroke="#000" stroke-width=".08""##;
    // The outline, whether it is hollow, and the count's size and baseline.
    let (outline, is_hollow, size, baseline) = match fortune {
        Fortune::Survives => ("m.09 .09h.82v.82h-.82z", false, 0.64, 0.73),
        Fortune::TooFew => ("m.03 .08h.94l-.47 .88z", false, 0.52, 0.56),
        Fortune::TooMany => ("m.03 .92h.94l-.47-.88z", false, 0.52, 0.83),
        Fortune::Unsuited => ("m.5 .02l.48 .48-.48 .48-.48-.48z", false, 0.54, 0.69),
        Fortune::Born | Fortune::Changes => {
            ("m.11 .5a.39 .39 0 1 0 .78 0a.39 .39 0 1 0-.78 0z", true, 0.56, 0.7)
        }
        Fortune::Dying => ("m.28 .28h.44v.44h-.44z", true, 0.0, 0.0),
        Fortune::StaysDead => ("", true, 0.42, 0.65),
    };
    let mut elements = match outline {
        "" => String::new(),
        _ => format!(r#"<path d="M{x} {y}{outline}"{}/>"#, if is_hollow { HOLLOW } else { "" }),
    };
    if let Some(count) = count {
        let weight = if outline.is_empty() { "" } else { r#" font-weight="bold""# };
        let ink = if is_hollow { "" } else { r##" fill="#fff""## };
        elements += &format!(
            r#"<text x="{x}.5" y="{:.2}" font-size="{size}"{weight}{ink}>{count}</text>"#,
            y as f64 + baseline
        );
    }
    elements
}
