//! The words around the board: the seed, the population, the tick and the outcome.

use bevy::prelude::*;

use super::{Align, Extras, Layout, Theme, Widget, Widgets};
use crate::{
    game::{History, Outcome, Session},
    life::{Grid, symmetries},
    words,
};

/// Checking the symmetry of more cells than this at every tick would slow the game.
const MOST_CELLS_TO_MIRROR: u64 = 100_000;
const KINDS_IN_A_CAPTION: usize = 5;

pub(super) fn write(
    layout: Res<Layout>,
    theme: Res<Theme>,
    extras: Res<Extras>,
    session: Res<Session>,
    grid: Res<Grid>,
    history: Res<History>,
    outcome: Res<Outcome>,
    mut widgets: ResMut<Widgets>,
    mut is_symmetric: Local<bool>,
) {
    if layout.header.is_empty() {
        return;
    }
    let (large, small) = (22.0 * layout.unit, 16.0 * layout.unit);
    let population = grid.population();
    if grid.is_changed() {
        *is_symmetric = population <= MOST_CELLS_TO_MIRROR && symmetries(&grid).next().is_some();
    }

    // A number has room for its usual digits from the start, so its label stays put as it grows.
    let mut counter = |row: Rect, label: &str, number: String, usual: &str| {
        if !extras.counters {
            return row;
        }
        let number_left =
            row.max.x - Widget::width(&number, large).max(Widget::width(usual, large));
        let label_left = number_left - Widget::width(label, small) - 6.0 * layout.unit;
        widgets.add(
            Widget::new(Rect { min: row.min.with_x(number_left), ..row })
                .text(&number, large, theme.text)
                .bold()
                .align(Align::Right),
        );
        let label_box =
            Rect::new(label_left, row.min.y + 4.0 * layout.unit, number_left, row.max.y);
        widgets.add(Widget::new(label_box).text(label, small, theme.muted).align(Align::Left));
        Rect { max: row.max.with_x(label_left - small), ..row }
    };
    let name_box = counter(
        layout.header,
        "population",
        words::grouped(population),
        &words::grouped(grid.size().area() as u64),
    );
    let corner = Rect {
        max: layout
            .footer
            .max
            .with_x(layout.frame.max.x.max(layout.footer.center().x + 60.0 * layout.unit)),
        ..layout.footer
    };
    let world_box = counter(corner, "tick", grid.tick().to_string(), "000");

    widgets.add(
        Widget::new(name_box).text(&session.name, large, theme.text).bold().align(Align::Left),
    );
    let world = words::world(&grid).replacen('x', " × ", 1);
    let marks = [(history.is_edited_at(grid.tick()), "edited"), (*is_symmetric, "◆ symmetric")]
        .into_iter()
        .filter(|(is_shown, _)| *is_shown);
    let mut left = world_box.min.x;
    for (text, ink) in std::iter::once((world.as_str(), theme.muted))
        .chain(marks.map(|(_, mark)| (mark, theme.accent)))
    {
        let right = left + Widget::width(text, small);
        if right <= world_box.max.x {
            widgets.add(
                Widget::new(Rect::new(
                    left,
                    world_box.min.y + 4.0 * layout.unit,
                    right,
                    world_box.max.y,
                ))
                .text(text, small, ink)
                .align(Align::Left),
            );
        }
        left = right + small * 0.8;
    }

    let size = 18.0 * layout.unit;
    let mut sentences = outcome
        .at(grid.tick())
        .into_iter()
        .flat_map(|verdict| verdict.sentences(KINDS_IN_A_CAPTION));
    if let Some(sentence) =
        sentences.find(|sentence| Widget::width(sentence, size) <= layout.outcome.width())
    {
        widgets.add(Widget::new(layout.outcome).text(&sentence, size, theme.text));
    }
}
