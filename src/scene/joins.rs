//! Arrows on the border, which show how edges meet: like goes with like, head to head.

use bevy::{math::DVec2, prelude::*};

use super::{
    board::{rim, walls},
    layout::{Layout, Row, SceneSystems},
    overlays::Overlays,
    theme::Theme,
    viewport::Viewport,
};
use crate::life::{self, Cell, Grid, Topology};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(SceneSystems::Draw));
}

#[derive(Component, Default)]
struct Part;

#[derive(Debug, PartialEq)]
struct Arrow {
    /// It stands on the edge that is a step `out` from this cell.
    cell: Cell,
    out: Cell,
    along: Cell,
    heads: u8,
}

/// One for the top and one for the right side, in the middle of `seen`, and those that they meet.
fn arrows(topology: Topology, seen: life::Rect) -> Vec<Arrow> {
    let (region, middle) = (topology.region(), seen.middle());
    let firsts = [
        (Cell::new(region.top, middle.col), Cell::new(-1, 0), Cell::new(0, 1), 1),
        (Cell::new(middle.row, region.right - 1), Cell::new(0, 1), Cell::new(1, 0), 2),
    ];
    let pairs = firsts.into_iter().filter_map(|(cell, out, along, heads)| {
        let beyond = Some(cell + out).filter(|&place| life::Rect::PLANE.contains(place))?;
        let (other, way) = topology.copy_at(beyond)?;
        let back = Cell::default() - way.apply(out);
        let met = Arrow { cell: other, out: back, along: way.apply(along), heads };
        Some([Arrow { cell, out, along, heads }, met])
    });
    pairs.flatten().collect()
}

fn draw(
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    theme: Res<Theme>,
    mut overlays: Overlays<Part>,
    mut drawn: Local<Option<Topology>>,
) {
    let is_new = drawn.replace(grid.topology()) != Some(grid.topology());
    if !is_new && !viewport.is_changed() && !layout.is_changed() && !theme.is_changed() {
        return;
    }
    overlays.clear();
    if walls(&grid, &viewport).is_none() {
        return;
    }
    let (rim, point) = (rim(&layout), |cell: Cell| DVec2::new(cell.col as f64, cell.row as f64));
    let seen = grid.bounds().unwrap_or(viewport.visible);
    for Arrow { cell, out, along, heads } in arrows(grid.topology(), seen) {
        let edge = point(cell) + 0.5 + point(out) / 2.0;
        let heading = |step| {
            (viewport.pixel_at(edge + point(step)) - viewport.pixel_at(edge)).normalize().as_vec2()
        };
        let middle = viewport.pixel_at(edge).as_vec2() + heading(out) * rim * 0.85;
        let (along, size) = (heading(along), 0.8 * rim);
        for head in (0..heads).filter(|_| layout[Row::Board].contains(middle)) {
            let tip =
                middle + along * size * (1.5 * f32::from(head) - 0.75 * f32::from(heads) + 1.3);
            for side in [along.perp(), -along.perp()] {
                overlays.line(
                    tip,
                    tip + (side - 1.1 * along) * size,
                    (rim / 2.6).max(1.0),
                    theme.accent,
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Size};

    #[test]
    fn arrows_are_those_of_the_textbook() {
        let ways = |edges| -> String {
            let (size, name) = (Size::new(9, 9), |step: Cell| {
                "^<?>v".chars().nth((2 + 2 * step.row + step.col) as usize)
            });
            let arrows = arrows(Topology { size, edges }, size.rect());
            arrows
                .iter()
                .flat_map(|it| [name(it.out), name(it.along), Some(' ')])
                .flatten()
                .collect()
        };
        // Each is the side that it stands on, and the way that it points.
        assert_eq!(ways(Edges::Dead), "");
        assert_eq!(ways(Edges::Wrap), "^> v> >v <v ");
        assert_eq!(ways(Edges::KLEIN), "^> v< >v <v ");
        assert_eq!(ways(Edges::Cross), "^> v< >v <^ ");
        assert_eq!(ways(Edges::Sphere), "^> <v >v v> ");
        assert_eq!(ways(Edges::TUBE), "^> v> ");
    }
}
