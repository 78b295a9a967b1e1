//! Each object's name, beside it.

use bevy::prelude::*;

use super::{Extras, Layout, Theme, Viewport, Widget, Widgets};
use crate::{
    game::Outcome,
    life::{Cell, Edges, Grid},
    words,
};

/// With more objects than this on show, the rarest are the ones named.
const MOST_LABELS: usize = 120;
/// Where a label may stand, from its object, best first.
const SIDES: [Vec2; 8] = [
    Vec2::NEG_Y,
    Vec2::Y,
    Vec2::X,
    Vec2::NEG_X,
    Vec2::new(0.7, -1.0),
    Vec2::new(-0.7, -1.0),
    Vec2::new(0.7, 1.0),
    Vec2::new(-0.7, 1.0),
];

pub(super) fn write(
    extras: Res<Extras>,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
    theme: Res<Theme>,
    grid: Res<Grid>,
    outcome: Res<Outcome>,
    mut widgets: ResMut<Widgets>,
    mut labels: Local<Vec<(Rect, String)>>,
) {
    let Some(verdict) = outcome.at(grid.tick()).filter(|_| extras.labels) else { return };
    let size = 14.0 * layout.unit.max(0.8);
    if extras.is_changed()
        || layout.is_changed()
        || viewport.is_changed()
        || grid.is_changed()
        || outcome.is_changed()
    {
        let mut objects: Vec<_> = verdict
            .objects
            .iter()
            .map(|object| {
                let laps = (grid.tick() as i64 - verdict.census_tick as i64)
                    .div_euclid(object.period as i64)
                    % grid.size().area();
                let mut place = object
                    .place
                    .moved(Cell::new(object.travel.row * laps, object.travel.col * laps));
                if grid.edges() == Edges::Wrap {
                    let middle = place.corner() + place.size().middle();
                    place = place.moved(grid.size().wrap(middle) - middle);
                }
                (viewport.pixels_of(place).intersect(viewport.board), &object.species)
            })
            .filter(|(place, _)| !place.is_empty())
            .collect();
        objects.sort_by_cached_key(|(_, species)| verdict.tally.count(species));
        objects.truncate(MOST_LABELS);

        labels.clear();
        for (place, species) in &objects {
            let name = words::species(species);
            let half = Vec2::new(Widget::width(&name, size) + size, size * 1.55) / 2.0;
            let reach = place.half_size() + half + 2.0 * layout.unit;
            let spots = SIDES.map(|side| {
                let middle = (place.center() + side * reach)
                    .min(viewport.board.max - half)
                    .max(viewport.board.min + half);
                Rect::from_center_half_size(middle, half)
            });
            let is_free =
                |spot: &Rect| labels.iter().all(|(label, _)| label.intersect(*spot).is_empty());
            let covered = |spot: &Rect| {
                objects
                    .iter()
                    .map(|(other, _)| other.intersect(*spot).size().element_product() as u32)
                    .sum::<u32>()
            };
            // Only the first label of a kind is worth hiding cells for.
            let is_first = labels.iter().all(|(_, other)| *other != name);
            let best = spots.into_iter().filter(is_free).min_by_key(covered);
            if let Some(spot) = best.filter(|spot| is_first || covered(spot) == 0) {
                labels.push((spot, name));
            }
        }
    }
    for (spot, name) in &*labels {
        widgets.add(Widget::new(*spot).fill(theme.raised(0.1), size).text(
            name,
            size,
            theme.accent,
        ));
    }
}
