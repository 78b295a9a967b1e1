//! The best soups of a hunt, each at a few of its ticks.

use std::slice;

use super::{
    board::{Board, Content, longer_side, note_on_ships, view_of},
    page::{Heading, Items, Page, Paper, Point, Type},
};
use crate::life::Grid;

/// More than this cannot be told apart on one page.
pub const MOST_STRIPS: usize = 30;

/// One soup.
pub struct Strip {
    pub heading: String,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub grid: Grid,
    pub caption: String,
}

/// The SVG. Each panel is a square, which shows its own cells as large as it can.
pub fn soup_sheet(heading: &Heading, paper: Paper, strips: &[Strip]) -> String {
    /// From one panel to the next, in panels.
    const PITCH: f64 = 1.08;
    const FEWEST_CELLS_ACROSS: i64 = 9;
    let panels = strips.iter().map(|strip| strip.panels.len()).max().unwrap_or(1);
    let shape = Point::new(PITCH * panels as f64 - (PITCH - 1.0), 1.0);
    let items = Items {
        count: strips.len(),
        shape,
        largest_scale: 60.0,
        caption: 8.5,
        gap: Point::new(8.0, 4.0),
        foot: 6.0,
    };
    let mut page = Page::new(paper, &items);
    let (side, mut views) = (page.scale, Vec::new());
    for (strip, place) in strips.iter().zip(page.places.clone()) {
        page.text(place.moved(0.0, -5.2), &strip.heading, 3.4, Type::Bold, side * shape.x);
        for (index, Panel { grid, caption }) in strip.panels.iter().enumerate() {
            let corner = place.moved(side * PITCH * index as f64, 0.0);
            page.text(corner.moved(0.0, -1.4), caption, 2.7, Type::Plain, side);
            let view = view_of(slice::from_ref(grid));
            let across = longer_side(view).max(FEWEST_CELLS_ACROSS);
            Board { view, corner, cell: side / across as f64 }.draw(
                &mut page,
                grid,
                Content::Cells,
            );
            views.push((view, grid));
        }
    }
    if let Some(note) = note_on_ships(views.into_iter()) {
        page.text(page.foot(0.0), &note, 3.0, Type::Plain, page.width());
    }
    page.finish(heading, false)
}
