//! A name or an arrow that points at a place in the world, or follows a ship.

use std::ops::Not;

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use super::{
    board::LONGEST_FILM,
    keys::{Moment, faded_in},
};
use crate::{
    life::{Cell, Census, FateKind, Grid, Rect, Search, Ship, Size, Stop},
    scene::corners,
};

/// The field names are the keys of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Label {
    pub text: String,
    /// The second at which it appears, and how long it stays.
    pub at: f64,
    pub seconds: f64,
    /// What it rings at `tick`: a place or a cell, as a row and a column. The radius is in cells.
    pub centre: Option<[f64; 2]>,
    pub cell: Option<[i64; 2]>,
    pub radius: f64,
    pub tick: u64,
    /// The rows and columns that it moves in a tick.
    pub velocity: [f64; 2],
    /// Whether it takes its place and its velocity from a ship.
    #[serde(skip_serializing_if = "Not::not")]
    pub follow: bool,
    /// Whether it has an arrow in place of the ring.
    #[serde(skip_serializing_if = "Not::not")]
    pub arrow: bool,
}

impl Default for Label {
    fn default() -> Self {
        Self {
            text: String::new(),
            at: 0.0,
            seconds: LONGEST_FILM,
            centre: None,
            cell: None,
            radius: 0.85,
            tick: 0,
            velocity: [0.0; 2],
            follow: false,
            arrow: false,
        }
    }
}

impl Label {
    pub fn opacity(&self, second: f64) -> f32 {
        faded_in((second - self.at).min(self.at + self.seconds - second))
    }

    /// The column and row that it is pinned to.
    pub fn pin(&self) -> Option<DVec2> {
        let of_cell = self.cell.map(|cell| cell.map(|part| part as f64 + 0.5));
        self.centre.or(of_cell).map(|[row, col]| DVec2::new(col, row))
    }

    /// The column and row that it rings. It glides from tick to tick, as a camera does.
    pub fn place(&self, moment: Moment) -> DVec2 {
        let ticks = moment.tick.wrapping_sub(self.tick) as i64 as f64 + moment.part - 0.5;
        self.pin().unwrap_or_default() + DVec2::new(self.velocity[1], self.velocity[0]) * ticks
    }

    /// The same, on the ship at its pin, or with no pin on the first ship of `world`.
    pub fn on_ship(&self, world: &Grid, stop: Stop) -> Option<Self> {
        const MOST_CELLS: usize = 5000;
        const LONGEST_PERIOD: u64 = 300;
        let near = |pin: DVec2| Size::new(1, 1).at(Cell::new(pin.y as i64, pin.x as i64)).grown(3);
        let cells = world.live_cells(self.pin().map_or(Rect::PLANE, near)).take(MOST_CELLS);
        let small = Ship::among(world, cells).into_iter().min_by_key(|ship| ship.place.corner());
        let (place, shift, period) = match small {
            Some(ship) => (ship.place, ship.shift, Ship::PERIOD),
            None => {
                let census = &mut Census::new(world.rule());
                let run = Search::new(LONGEST_PERIOD).run(world.clone(), census, stop);
                let fate = run.finding()?.fate;
                (fate.kind == FateKind::Moving).then_some(())?;
                (world.live_box()?, fate.shift, fate.period)
            }
        };
        let (first, last) = corners(place);
        let centre = first.midpoint(last);
        Some(Self {
            centre: Some([centre.y, centre.x]),
            radius: self.radius.max(0.5 * place.size().longer_side() as f64 + 1.5),
            tick: world.tick(),
            velocity: [shift.row, shift.col].map(|cells| cells as f64 / period as f64),
            follow: false,
            ..self.clone()
        })
    }
}
