//! The layers of a tower: the live cells of each tick, in one part of the world.

use std::{
    collections::VecDeque,
    sync::{Arc, OnceLock},
};

use bevy::prelude::*;

use super::{
    faces::{Face, faces},
    lens::Disc,
};
use crate::life::{self, Cell, Grid, RunLog, Size, Stop, Stopped};

/// A part is cut down until it has no more live cells than this, and no longer a side.
const MOST_CELLS: usize = 3500;
const LONGEST_SIDE: i64 = 16_000;
/// For a layer far denser than the one that the part was chosen by.
const MOST_IN_A_LAYER: usize = 50_000;
/// How many ticks a game's tower holds: as many as keep it within its cubes.
const DEPTHS: [usize; 2] = [60, 300];
const CUBES_IN_A_GAME: usize = 200_000;
/// The cells that it takes in beyond those in view, where ships have come from or gone.
const MARGIN: i64 = 100;
const MOST_LAYERS: u64 = 1500;

/// A row and a column, from the middle of the part.
pub type Spot = [i16; 2];

pub struct Layer {
    /// In order.
    pub cells: Vec<Spot>,
    /// The middle and the radius of a circle round them.
    circle: Option<(Vec2, f32)>,
    faces: OnceLock<Vec<Face>>,
}

/// Cloning is cheap.
#[derive(Clone, Default)]
pub struct Stack {
    pub part: life::Rect,
    /// The level of the first layer. In a game, a level is a tick.
    bottom: u64,
    layers: VecDeque<Arc<Layer>>,
    /// Whether the run starts at the first layer.
    is_grounded: bool,
    /// For a game: the layers that it shows at most, the lowest of them fading.
    pub depth: Option<u64>,
    /// What was in view when the part was chosen, and how many cells lived in it.
    chosen_for: (life::Rect, usize),
}

impl Stack {
    /// With no layers yet, for a game with these cells in view.
    pub fn of_view(grid: &Grid, visible: life::Rect) -> Self {
        let part = cut_down(visible.grown(MARGIN), grid);
        let cells = count(part, grid).max(CUBES_IN_A_GAME / DEPTHS[1]);
        let depth = (CUBES_IN_A_GAME / cells).clamp(DEPTHS[0], DEPTHS[1]) as u64;
        Self { part, depth: Some(depth), chosen_for: (visible, cells), ..default() }
    }

    /// Whether a game can go on adding to it.
    pub fn suits(&self, grid: &Grid, visible: life::Rect) -> bool {
        let (seen, cells) = self.chosen_for;
        let slack = (MARGIN / 2).min(self.part.size().longer_side() / 4);
        self.depth.is_some()
            && seen.grown(slack).encloses(visible)
            && count(self.part, grid) <= 2 * cells
    }

    /// How many layers [`Self::up_to`] would have to replay.
    pub fn lacks(&self, tick: u64, run: &RunLog) -> usize {
        (self.lowest(tick, run)..tick).filter(|&level| self.layer(level).is_none()).count()
    }

    /// A game's, with `grid` on top. It keeps the layers that it has.
    pub fn up_to(&self, grid: &Grid, run: &RunLog, stop: Stop) -> Result<Self, Stopped> {
        let (bottom, mut world) = (self.lowest(grid.tick(), run), None);
        let layer = |tick| match self.layer(tick) {
            Some(layer) => Ok(Arc::clone(layer)),
            None if tick == grid.tick() => Ok(self.slice(grid)),
            None => {
                let next = run.world_at(tick, world.as_ref(), stop)?;
                Ok(self.slice(world.insert(next)))
            }
        };
        let mut layers: VecDeque<_> =
            (bottom..=grid.tick()).map(layer).collect::<Result<_, _>>()?;
        // Earlier ticks may have been far more crowded than the one that its depth was chosen by.
        let mut cubes = 0;
        let fits = |layer: &&Arc<Layer>| {
            cubes += layer.cells.len();
            cubes <= 2 * CUBES_IN_A_GAME
        };
        let dropped = layers.len() - layers.iter().rev().take_while(fits).count();
        layers.drain(..dropped);
        let depth = if dropped > 0 { Some(layers.len() as u64 - 1) } else { self.depth };
        let bottom = bottom + dropped as u64;
        Ok(Self { bottom, layers, depth, is_grounded: bottom == run.first_tick(), ..*self })
    }

    fn lowest(&self, tick: u64, run: &RunLog) -> u64 {
        tick.saturating_sub(self.depth.unwrap_or_default()).max(run.first_tick())
    }

    /// All of a life as far as tick `last`, from level 0, and the ticks from one layer to the next.
    /// That is 1 unless it would take more than so many `cubes`.
    pub fn of_life(
        start: &Grid,
        last: u64,
        cubes: u64,
        stop: Stop,
    ) -> Result<(Self, u64), Stopped> {
        let mut end = start.clone();
        end.advance_until(last, stop)?;
        let colonies = [start, &end].map(|world| life::colony(world, life::Rect::PLANE));
        let both = colonies.into_iter().flatten().reduce(life::Rect::union).unwrap_or_default();
        let ticks = last - start.tick();
        // Ships are followed for some way. What dies out may have been anywhere within reach.
        let margin = if colonies[1].is_some() {
            both.size().longer_side() / 2
        } else {
            ticks.min(4000) as i64
        };
        let mut part = cut_down(cut_down(both.grown(margin.max(MARGIN / 2)), start), &end);
        let mut stride = ticks.div_ceil(MOST_LAYERS).max(1);
        // How crowded a life gets is known only by living it, so this may have to start again.
        'again: loop {
            let (mut stack, mut world) =
                (Self { part, is_grounded: true, ..default() }, start.clone());
            let mut so_far = 0;
            for level in 0..=ticks.div_ceil(stride) {
                world.advance_until(last.min(start.tick() + level * stride), stop)?;
                let layer = stack.slice(&world);
                so_far += layer.cells.len() as u64;
                if layer.cells.len() > 3 * MOST_CELLS {
                    part = cut_down(part, &world);
                    continue 'again;
                } else if so_far > cubes {
                    stride = (stride + 1).max(ticks / level.max(1));
                    continue 'again;
                }
                stack.layers.push_back(layer);
            }
            return Ok((stack, stride));
        }
    }

    fn slice(&self, world: &Grid) -> Arc<Layer> {
        let places = world.live_cells(self.part).map(|cell| cell - self.part.middle());
        let mut cells: Vec<_> = places
            .take(MOST_IN_A_LAYER)
            .map(|place| [place.row as i16, place.col as i16])
            .collect();
        cells.sort_unstable();
        let middles = || cells.iter().map(|&spot| middle_of(spot));
        let middle = middles().fold(Rect::EMPTY, |all, point| all.union_point(point)).center();
        let radius = middles().map(|point| point.distance(middle) + 0.75).reduce(f32::max);
        Arc::new(Layer { circle: radius.map(|radius| (middle, radius)), cells, faces: default() })
    }

    /// The level of its last layer, if it has any.
    pub fn top(&self) -> Option<u64> {
        Some(self.bottom + (self.layers.len() as u64).checked_sub(1)?)
    }

    pub fn layer(&self, level: u64) -> Option<&Arc<Layer>> {
        self.layers.get(usize::try_from(level.checked_sub(self.bottom)?).ok()?)
    }

    /// The layers that are drawn under this top, from the lowest. One whose past is not held has faded away.
    pub fn shown(&self, top: u64) -> impl Iterator<Item = (u64, &Arc<Layer>)> + Clone {
        let lowest = top.min(self.bottom + u64::from(!self.is_grounded));
        (lowest..=top).filter_map(|level| Some((level, self.layer(level)?)))
    }

    /// Those of them that have not all but faded.
    pub fn in_sight(&self, top: u64) -> impl Iterator<Item = (u64, &Arc<Layer>)> {
        let is_solid =
            move |level: u64| self.depth.is_none_or(|depth| top - level <= depth * 9 / 10);
        self.shown(top).filter(move |&(level, _)| is_solid(level))
    }

    /// Those of a layer under the top, which are found once.
    pub(super) fn faces(&self, level: u64) -> &[Face] {
        let find = || faces([self.under(level), self.cells(level), self.cells(level + 1)]);
        self.layer(level).map_or(&[], |layer| layer.faces.get_or_init(find))
    }

    pub(super) fn faces_on_top(&self, level: u64) -> Vec<Face> {
        faces([self.under(level), self.cells(level), &[]])
    }

    fn cells(&self, level: u64) -> &[Spot] {
        self.layer(level).map_or(&[], |layer| &layer.cells)
    }

    fn under(&self, level: u64) -> &[Spot] {
        level.checked_sub(1).map_or(&[], |under| self.cells(under))
    }

    pub fn cell(&self, [row, col]: Spot) -> Cell {
        self.part.middle() + Cell::new(row.into(), col.into())
    }

    /// The tower's own columns and rows of these cells.
    pub fn area_of(&self, cells: life::Rect) -> Rect {
        let cells = cells.moved(Cell::default() - self.part.middle());
        Rect::new(cells.left as f32, cells.top as f32, cells.right as f32, cells.bottom as f32)
    }

    /// A circle for each layer, which has the same width from every side. The top is `part` of the
    /// way up to the next layer.
    pub fn outline(&self, top: u64, part: f32) -> Vec<Disc> {
        let disc = |height: f32, (middle, radius): (Vec2, f32)| Disc {
            middle: middle.extend(height),
            radius,
        };
        let layers = self.in_sight(top);
        let discs =
            layers.filter_map(|(level, layer)| Some(disc(-((top - level) as f32), layer.circle?)));
        let [now, next] =
            [top, top + 1].map(|level| self.layer(level).and_then(|layer| layer.circle));
        let rising =
            now.zip(next).map(|(now, next)| (now.0.lerp(next.0, part), now.1.lerp(next.1, part)));
        discs.chain(rising.map(|circle| disc(part, circle))).collect()
    }

    /// A circle for each cube, which fits closely from one side.
    pub fn close_outline(&self, top: u64) -> Vec<Disc> {
        let discs = self.shown(top).flat_map(|(level, layer)| {
            let disc = move |&spot| Disc {
                middle: middle_of(spot).extend(-((top - level) as f32)),
                radius: 0.75,
            };
            layer.cells.iter().map(disc)
        });
        discs.collect()
    }
}

fn middle_of([row, col]: Spot) -> Vec2 {
    Vec2::new(col.into(), row.into()) + 0.5
}

fn count(part: life::Rect, grid: &Grid) -> usize {
    grid.live_cells(part).take(MOST_IN_A_LAYER).count()
}

/// As much of `wanted` as a tower can hold: around its middle, or if that is nearly empty, around live cells.
fn cut_down(wanted: life::Rect, grid: &Grid) -> life::Rect {
    let wanted = wanted.intersect(grid.topology().region());
    let around = |middle: Cell| {
        let part = |reach| Size::new(1, 1).at(middle).grown(reach).intersect(wanted);
        let mut reach = wanted.size().longer_side().min(LONGEST_SIDE / 2);
        while count(part(reach), grid) > MOST_CELLS {
            reach = reach * 3 / 4;
        }
        part(reach)
    };
    let (central, cells) = (around(wanted.middle()), count(wanted, grid).min(MOST_CELLS));
    let busy = grid.live_cells(wanted).nth(cells / 2).filter(|_| 4 * count(central, grid) < cells);
    busy.map_or(central, around)
}
