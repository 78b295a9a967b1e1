//! The look of each visible cell: alive and how old, dead and how lately, or how dense from afar.

use std::time::Duration;

use bevy::prelude::*;

use super::{Theme, Viewport};
use crate::{
    game::{History, Speed},
    life::{self, Cell, Grid},
};

/// More visible cells than this are painted into the board's texture, not given sprites.
const MOST_SPRITES: i64 = 8_000;

/// 0 is empty; then come trails from faint to fresh, ages from newborn to old, and densities.
pub type Shade = u8;
const FRESH_TRAIL: Shade = 10;
const NEWBORN: Shade = FRESH_TRAIL + 1;
const OLD: Shade = NEWBORN + 12;
const SPARSEST: Shade = OLD + 1;
const DENSEST: Shade = SPARSEST + 16;
pub const SHADES: usize = DENSEST as usize + 1;

/// How far births and deaths have got, from 0 to 1. Whoever owns the clock sets it.
#[derive(Resource, PartialEq)]
pub struct Easing(pub f32);

impl Default for Easing {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Easing {
    /// Ticks after which a cell's look no longer depends on its past.
    pub const MEMORY: u64 = (OLD - NEWBORN) as u64 + 1;

    pub fn is_over(&self) -> bool {
        self.0 >= 1.0
    }

    /// About 100 ms, and less when ticks follow faster.
    pub fn length(speed: Speed) -> Duration {
        match speed {
            Speed::Hertz(hertz) if hertz <= 20.0 => Duration::from_secs_f64((0.6 / hertz).min(0.1)),
            _ => Duration::ZERO,
        }
    }
}

#[derive(Resource, Default)]
pub struct Shades {
    /// What is visible, in squares of `side` cells. A square is one cell unless cells are under a pixel.
    pub squares: life::Rect,
    pub side: i64,
    /// Row by row: now, and where the easing starts from.
    pub now: Vec<Shade>,
    pub before: Vec<Shade>,
    /// The tick and the revision of the history that they show.
    shown: (u64, u64),
}

impl Shades {
    pub fn are_sprites(&self, viewport: &Viewport) -> bool {
        viewport.pitch >= 3.0 && self.squares.size().area() <= MOST_SPRITES
    }

    /// The shades that are known, laid out for `squares`.
    fn carried_over(&self, squares: life::Rect) -> Vec<Shade> {
        let mut shades = vec![0; squares.size().area() as usize];
        let shared = self.squares.intersect(squares);
        let line = |rect: life::Rect, row: i64| {
            let start = ((row - rect.top) * rect.size().cols + shared.left - rect.left) as usize;
            start..start + shared.size().cols as usize
        };
        for row in shared.rows().filter(|_| self.side == 1 && !shared.is_empty()) {
            shades[line(squares, row)].copy_from_slice(&self.now[line(self.squares, row)]);
        }
        shades
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, Shade, Shade)> {
        let cells = self
            .squares
            .rows()
            .flat_map(|row| self.squares.cols().map(move |col| Cell::new(row, col)));
        cells
            .zip(self.before.iter().zip(&self.now))
            .map(|(cell, (&before, &now))| (cell, before, now))
    }
}

pub(super) fn read_world(
    grid: Res<Grid>,
    history: Res<History>,
    viewport: Res<Viewport>,
    theme: Res<Theme>,
    mut shades: ResMut<Shades>,
) {
    if !grid.is_changed() && !viewport.is_changed() && !theme.is_changed() {
        return;
    }
    // A square is never smaller than a pixel, so none falls between two and a lone glider shows.
    let side = ((1.0 / viewport.pitch).ceil() as u64).next_power_of_two() as i64;
    let visible = viewport.visible;
    let squares = life::Rect::new(
        visible.top / side..(visible.bottom - 1) / side + 1,
        visible.left / side..(visible.right - 1) / side + 1,
    );
    let counts = grid.densities(squares, side);
    let shown = (grid.tick(), history.revision());

    let (now, before) = if side > 1 {
        let step = f32::from(DENSEST - SPARSEST) * 2.0 / (side * side) as f32;
        let now: Vec<_> = counts
            .iter()
            .map(|&count| {
                if count == 0 {
                    0
                } else {
                    SPARSEST.saturating_add((count as f32 * step) as u8).min(DENSEST)
                }
            })
            .collect();
        (now.clone(), now)
    } else {
        // After a step back or a new seed, the past on show is no longer this world's.
        let has_past = grid.tick() > history.first_tick() && grid.tick() >= shades.shown.0;
        let elapsed =
            if has_past { (grid.tick() - shades.shown.0).min(Easing::MEMORY) as Shade } else { 0 };
        let before = shades.carried_over(squares);
        let remembers = has_past && theme.has_memory();
        let next = |(&before, &count): (&Shade, &u32)| match (
            if remembers { before } else { 0 },
            count > 0,
        ) {
            (NEWBORN.., true) => (before + elapsed).min(OLD),
            (_, true) => NEWBORN,
            _ if theme.trail.is_none() || before >= NEWBORN && elapsed == 0 => 0,
            (past, false) => past.min(NEWBORN).saturating_sub(elapsed),
        };
        let now: Vec<_> = before.iter().zip(&counts).map(next).collect();
        let is_next_tick = shown == (shades.shown.0 + 1, shades.shown.1)
            && (squares, side) == (shades.squares, shades.side);
        if is_next_tick { (now, before) } else { (now.clone(), now) }
    };
    *shades = Shades { squares, side, now, before, shown };
}

/// A cell part of the way from one shade to another.
pub struct Look {
    pub colour: Srgba,
    /// The share of its full size.
    pub scale: f32,
}

impl Look {
    pub fn of(theme: &Theme, before: Shade, now: Shade, easing: &Easing) -> Self {
        let progress = EaseFunction::QuadraticOut.sample_clamped(easing.0);
        let scale = |shade| if shade == 0 && theme.trail.is_none() { 0.4 } else { 1.0 };
        let (from, to) = (colour(theme, before), colour(theme, now));
        Self {
            colour: if progress < 1.0 { from.mix(&to, progress) } else { to },
            scale: f32::lerp(scale(before), scale(now), progress),
        }
    }
}

fn colour(theme: &Theme, shade: Shade) -> Srgba {
    let along = |first: Shade, last: Shade| f32::from(shade - first) / f32::from(last - first);
    match shade {
        0 => theme.board,
        1..NEWBORN => theme.board.mix(&theme.trail.unwrap_or(theme.board), along(0, FRESH_TRAIL)),
        NEWBORN..SPARSEST => {
            // Most cells die young, so the first ticks get most of the range.
            let place = along(NEWBORN, OLD).sqrt() * (theme.cells.len() - 1) as f32;
            theme.cells[place.floor() as usize]
                .mix(&theme.cells[place.ceil() as usize], place.fract())
        }
        _ => theme.board.mix(
            &theme.cells[theme.cells.len() / 2],
            f32::lerp(0.45, 1.0, along(SPARSEST, DENSEST)),
        ),
    }
}
