//! The ticks and the frame with which a film comes round seamlessly.

use bevy::math::Vec2;

use crate::{
    life::{Cell, Fate, FateKind, Grid, Rect, Stop, colony},
    scene::Easing,
};

/// The ticks to wait, in turn, for ships to fly out of sight.
const WAITS: [u64; 4] = [1 << 8, 1 << 11, 1 << 14, 1 << 16];
/// A picture of another shape than the frame shows more than it: up to this many frames further.
const FRAMES_IN_SIGHT: i64 = 4;
/// The cells can take several of the population's periods to come round.
const MOST_PERIODS: u64 = 8;
const LONGEST_PERIOD: u64 = 10_000;

/// The cells that a film shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// At the film's first tick.
    pub rect: Rect,
    /// The columns and rows that it moves in each tick.
    pub drift: Vec2,
}

impl Frame {
    pub fn fixed(rect: Rect) -> Self {
        Self { rect, drift: Vec2::ZERO }
    }
}

pub struct Loop {
    pub first: u64,
    pub period: u64,
    /// A world with edges needs none.
    pub frame: Option<Frame>,
}

impl Loop {
    /// The loop at or after tick `from`, which is not before the fate's. `world` is at any tick up to
    /// `from`. There is none if the world grows or disperses and nothing stays behind to repeat.
    pub fn find(mut world: Grid, fate: Fate, from: u64, stop: Stop) -> Option<Self> {
        stop.begin("looking for a loop");
        let period = fate.period;
        // Some whole periods later, trails and ages have come round as well.
        let first = from + Easing::MEMORY.next_multiple_of(period);
        match fate.kind {
            FateKind::Extinct | FateKind::Still => Some(Self { first: from, period, frame: None }),
            FateKind::Oscillating if world.bounds().is_some() => {
                Some(Self { first, period, frame: None })
            }
            FateKind::Oscillating | FateKind::Moving => {
                world.advance_until(first, stop).ok()?;
                Some(Self { first, period, frame: Some(travelling_frame(world, fate, stop)?) })
            }
            FateKind::Dispersing | FateKind::Growing => {
                world.advance_until(from, stop).ok()?;
                Self::left_behind(world, period, stop)
            }
            FateKind::Running => None,
        }
    }

    /// The loop of what stays where the colony is now: its ash, or a gun and its stream.
    fn left_behind(mut world: Grid, period: u64, stop: Stop) -> Option<Self> {
        let start = world.tick();
        let boxes = (0..period.min(LONGEST_PERIOD)).filter_map(|ticks| {
            world.advance_until(start + ticks, stop).ok()?;
            colony(&world, Rect::PLANE)
        });
        let rect = boxes.reduce(Rect::union)?.grown(2);
        let in_sight = rect.grown(FRAMES_IN_SIGHT * rect.size().longer_side());
        let cells = |world: &Grid| {
            let mut cells: Vec<Cell> = world.live_cells(in_sight).collect();
            cells.sort_unstable();
            cells
        };
        let longest = period.saturating_mul(MOST_PERIODS).min(LONGEST_PERIOD);
        WAITS.into_iter().find_map(|wait| {
            world.advance_until(world.tick() + wait, stop).ok()?;
            let (since, before) = (world.tick(), cells(&world));
            let period = (1..=longest).take_while(|_| stop.check().is_ok()).find(|ticks| {
                world.advance_to(since + ticks);
                cells(&world) == before
            })?;
            let first = since + Easing::MEMORY.next_multiple_of(period);
            let has_cells = world.any_alive(rect) && world.limit_reached().is_none();
            has_cells.then_some(Self { first, period, frame: Some(Frame::fixed(rect)) })
        })
    }
}

/// A frame that holds the world through one period, and keeps pace with it.
fn travelling_frame(
    mut world: Grid,
    Fate { period, shift, .. }: Fate,
    stop: Stop,
) -> Option<Frame> {
    let first = world.tick();
    let boxes = (0..period).take_while(|_| stop.check().is_ok()).filter_map(|ticks| {
        world.advance_to(first + ticks);
        let gone = |whole: i64| whole * ticks as i64 / period as i64;
        Some(world.live_box()?.moved(Cell::new(-gone(shift.row), -gone(shift.col))))
    });
    let drift = Vec2::new(shift.col as f32, shift.row as f32) / period as f32;
    Some(Frame { rect: boxes.reduce(Rect::union)?.grown(2), drift })
}
