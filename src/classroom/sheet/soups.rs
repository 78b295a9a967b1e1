//! The best soups of a hunt, each at a few of its ticks.

use std::slice;

use super::{
    board::{Board, Content, longer_side, note_on_ships, view_of},
    page::{Heading, Items, Page, Paper, Point, Type},
};
use crate::life::{Grid, Size};

/// More than this cannot be told apart on one page.
pub const MOST_STRIPS: usize = 30;

/// One soup. All strips have as many panels, and worlds of one size.
pub struct Strip {
    pub heading: String,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub grid: Grid,
    pub caption: String,
}

/// The SVG. A world with edges is shown whole, unless its cells are few and close enough to count.
pub fn soup_sheet(heading: &Heading, paper: Paper, strips: &[Strip]) -> String {
    /// The gap between panels, as a share of their height.
    const GAP: f64 = 0.1;
    /// A soup, and the cells around it.
    const CLOSE_UP: i64 = 7;
    const LARGEST_WHOLE_WORLD: i64 = 128;
    let panels = strips.first().map_or(&[][..], |strip| &strip.panels);
    let whole = panels.first().and_then(|panel| panel.grid.bounds());
    let whole = whole.filter(|&whole| longer_side(whole) <= LARGEST_WHOLE_WORLD);
    let aspect = whole.map_or(1.0, |whole| whole.size().cols as f64 / whole.size().rows as f64);
    let aspect = aspect.clamp(1.0, 3.0);
    let items = Items {
        count: strips.len(),
        shape: Point::new((aspect + GAP) * panels.len() as f64 - GAP, 1.0),
        largest_scale: 60.0,
        caption: 8.5,
        gap: Point::new(8.0, 3.5),
        foot: if whole.is_some() { 0.0 } else { 6.0 },
    };
    let mut page = Page::new(paper, &items);
    let (height, width, mut views) = (page.scale, page.scale * aspect, Vec::new());
    for (strip, place) in strips.iter().zip(page.places.clone()) {
        page.text(place.moved(0.0, -5.2), &strip.heading, 3.4, Type::Bold, height * items.shape.x);
        for (index, Panel { grid, caption }) in strip.panels.iter().enumerate() {
            let corner = place.moved((width + GAP * height) * index as f64, 0.0);
            page.text(corner.moved(0.0, -1.4), caption, 2.7, Type::Plain, width);
            let view = view_of(slice::from_ref(grid));
            let view = whole.filter(|_| longer_side(view) > CLOSE_UP).unwrap_or(view);
            let Size { rows, cols } = view.size();
            let cell = (width / cols as f64).min(height / rows.max(CLOSE_UP) as f64);
            Board { view, corner, cell }.draw(&mut page, grid, Content::Cells);
            views.push((view, grid));
        }
    }
    if let Some(note) = note_on_ships(views.into_iter()) {
        page.text(page.foot(0.0), &note, 3.0, Type::Plain, page.width());
    }
    page.finish(heading, false)
}
