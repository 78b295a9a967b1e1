//! The player's hand in a take: where the pointer is, what it carries, and which key is down.

use std::sync::Arc;

use bevy::math::{DVec2, Vec2};

use super::keys::faded_in;
use crate::{
    game::{Act, Deed, Move},
    life::{Cell, Grid},
};

/// In seconds: the longest that the pointer is on its way, and that it stays in sight at rest.
const GLIDE: f64 = 0.6;
const LINGER: f64 = 2.5;
/// How long a piece is carried, and how long a click and a key show.
const CARRY: f64 = 1.2;
pub const CLICK_SECONDS: f64 = 0.4;
pub const KEY_SECONDS: f64 = 0.9;

#[derive(Clone, Copy)]
pub enum Spot {
    /// A column and a row.
    World(DVec2),
    /// The prompt's Yes, or its No.
    Answer(bool),
}

/// The pointer, as it is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Cursor {
    pub pixel: Vec2,
    pub opacity: f32,
    /// How far the ring of a click has spread, from 0 to 1.
    pub click: Option<f32>,
}

/// Each list is in order of the seconds that its entries start with.
#[derive(Default)]
pub struct Hand {
    spots: Vec<(f64, Spot)>,
    clicks: Vec<(f64, ())>,
    keys: Vec<(f64, String)>,
    answers: Vec<(f64, bool)>,
    /// From when it is picked up, with when it is put down.
    pieces: Vec<(f64, (f64, Arc<Grid>))>,
}

impl Hand {
    pub fn of(moves: &[Move]) -> Self {
        let (mut hand, mut free_since) = (Self::default(), 0.0f64);
        for one @ &Move { at, .. } in moves {
            hand.keys.extend(one.key.clone().map(|key| (at, key)));
            let click = match &one.deed {
                Deed::Act(act @ (Act::Yes | Act::No)) => {
                    hand.answers.push((at, *act == Act::Yes));
                    one.key.is_none().then_some(Spot::Answer(*act == Act::Yes))
                }
                Deed::Stroke { cells, .. } => {
                    let share = |index: usize| index as f64 / (cells.len() - 1).max(1) as f64;
                    let spot = |index: usize| Spot::World(middle(cells[index]));
                    let path = pencil_path(cells)
                        .map(|index| (at + one.length() * share(index), spot(index)));
                    hand.spots.extend(path);
                    (!cells.is_empty()).then(|| spot(0))
                }
                Deed::Stamp { piece: Some(piece), by, .. } => piece.live_box().map(|live| {
                    hand.pieces.push((free_since.max(at - CARRY), (at, Arc::clone(piece))));
                    Spot::World(middle(live.middle() + *by))
                }),
                &Deed::Point(point) => {
                    hand.spots.push((at, Spot::World(point)));
                    None
                }
                &Deed::Click(point) => Some(Spot::World(point)),
                _ => None,
            };
            if let Some(spot) = click {
                // It has come to rest just before it clicks.
                hand.spots.extend([(free_since.max(at - 0.15).min(at), spot), (at, spot)]);
                hand.clicks.extend(one.key.is_none().then_some((at, ())));
            }
            if one.is_for_game() {
                free_since = at + one.length();
            }
        }
        hand.spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        hand
    }

    /// `None` while it is out of sight.
    pub fn cursor(&self, second: f64, pixel_of: impl Fn(Spot) -> Vec2) -> Option<Cursor> {
        let (last, next) = self.around(second);
        let since = last.map_or(f64::INFINITY, |(at, _)| second - at);
        let until = next.map_or(f64::INFINITY, |(at, _)| at - second);
        let opacity = faded_in((LINGER - since).max(GLIDE + 0.25 - until));
        let exact = |second: f64| {
            let (last, next) = self.around(second);
            let ((left, from), (arrival, to)) = (last.or(next)?, next.or(last)?);
            let way = (arrival - left).min(GLIDE);
            let share =
                if way > 0.0 { (1.0 - (arrival - second) / way).clamp(0.0, 1.0) } else { 1.0 };
            // Only a glide from rest starts and ends softly.
            let share = if way < GLIDE { share } else { share * share * (3.0 - 2.0 * share) };
            Some(pixel_of(from).lerp(pixel_of(to), share as f32))
        };
        // The mean of a few moments rounds the corners of a stroke.
        let pixels = (-3..=3).map(|step| exact(second + 0.02 * f64::from(step)));
        let pixel = pixels.sum::<Option<Vec2>>()? / 7.0;
        let click = latest(&self.clicks, second, CLICK_SECONDS)
            .map(|(age, ())| (age / CLICK_SECONDS) as f32);
        (opacity > 0.0).then_some(Cursor { pixel, opacity, click })
    }

    /// The place in the world that it is at or making for, unless it has been idle.
    pub fn busy_at(&self, second: f64) -> Option<DVec2> {
        let (last, next) = self.around(second);
        let near = [next, last].into_iter().flatten().find(|(at, _)| (at - second).abs() <= GLIDE);
        if let (_, Spot::World(point)) = near? { Some(point) } else { None }
    }

    pub fn key(&self, second: f64) -> Option<&str> {
        latest(&self.keys, second, KEY_SECONDS).map(|(_, key)| key.as_str())
    }

    /// The answer that has just been given.
    pub fn answer(&self, second: f64) -> Option<bool> {
        latest(&self.answers, second, 0.7).map(|(_, &is_yes)| is_yes)
    }

    pub fn carried(&self, second: f64) -> Option<&Grid> {
        let (_, (put_down, piece)) = latest(&self.pieces, second, CARRY)?;
        (second < *put_down).then_some(&**piece)
    }

    fn around(&self, second: f64) -> (Option<(f64, Spot)>, Option<(f64, Spot)>) {
        let (before, after) =
            self.spots.split_at(self.spots.partition_point(|&(at, _)| at <= second));
        (before.last().copied(), after.first().copied())
    }
}

/// The last entry so far and its age, if that is less than `lifetime`.
fn latest<T>(entries: &[(f64, T)], second: f64, lifetime: f64) -> Option<(f64, &T)> {
    let (at, entry) = entries[..entries.partition_point(|&(at, _)| at <= second)].last()?;
    Some((second - at, entry)).filter(|&(age, _)| age < lifetime)
}

fn middle(cell: Cell) -> DVec2 {
    DVec2::new(cell.col as f64, cell.row as f64) + 0.5
}

/// The indices of the cells that the pencil itself went over. Each may be followed by three in its mirrors.
fn pencil_path(cells: &[Cell]) -> impl Iterator<Item = usize> {
    std::iter::successors((!cells.is_empty()).then_some(0), |&last: &usize| {
        let touches = |&next: &usize| {
            let way = cells[next] - cells[last];
            way.row.abs().max(way.col.abs()) <= 1
        };
        let mut ahead = last + 1..cells.len().min(last + 5);
        ahead.clone().find(touches).or(ahead.next())
    })
}
