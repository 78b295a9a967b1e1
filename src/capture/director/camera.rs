//! A camera that knows the future: it keeps the colony in frame without chasing it or breathing.

use bevy::math::{BVec2, DVec2, DVec4, Rect, Vec2, Vec4Swizzles};

use super::ships::{Sighting, point};
use crate::{
    capture::storyboard::Camera,
    life::{self, Fate, FateKind, Grid, Stop, Stopped, colony},
    scene::{corners, upright},
};

/// The seconds between looks at the colony, and how many looks are taken at most.
pub const INTERVAL: f64 = 0.05;
const MOST_LOOKS: f64 = 2000.0;
/// In looks, each way: how far the camera sees, how gently it moves, and the shortest lull that it
/// closes in for. Seeing further keeps more room around the colony, and makes it smaller.
const LEAD: usize = 7;
const GENTLENESS: usize = 11;
const LULL: usize = 22;
/// The closest that it goes: where a block fills half the frame.
pub const LEAST_SPAN: f64 = 3.6;
/// A period longer than this is not waited out.
const LONGEST_PERIOD: u64 = 2000;

/// Some cells, as (-left, -top, right, bottom), so that the larger of two is their union.
#[derive(Clone, Copy)]
pub struct Area(DVec4);

impl Area {
    pub fn of(cells: life::Rect) -> Self {
        let (first, last) = corners(cells);
        Self(DVec4::from((-first, last)))
    }

    pub fn size(self) -> DVec2 {
        self.0.xy() + self.0.zw()
    }

    pub fn grown(self, margin: f64) -> Self {
        Self(self.0 + margin)
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self(self.0 + DVec4::from((-by, by)))
    }

    fn union(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// With the ships that fly beside it, which a colony's box leaves out.
    fn with_escorts(self, world: &Grid) -> Self {
        let near = self.grown(8.0);
        world.live_box().map_or(self, |live| Self(near.0.min(Self::of(live).0)))
    }

    /// Its leading end, if it is a trail too long for the shape of `room`.
    fn front(self, course: DVec2, room: Vec2) -> Self {
        let (size, shape) = (self.size(), f64::from(room.max_element() / room.min_element()));
        let behind = (size - (shape * size.min_element()).max(60.0)).max(DVec2::ZERO);
        let cut = |is_heading: BVec2| DVec2::select(is_heading, behind, DVec2::ZERO);
        let ends = (cut(course.cmpgt(DVec2::ZERO)), cut(course.cmplt(DVec2::ZERO)));
        Self(self.0 - DVec4::from(ends)).grown(1.0)
    }

    fn middle(self) -> DVec2 {
        (self.0.zw() - self.0.xy()) / 2.0
    }

    /// The span at which it fills `zone` of a frame.
    pub fn span(self, zone: Rect, frame: Vec2) -> f64 {
        (self.size() / (zone.size() * frame).as_dvec2()).max_element()
    }

    /// The camera with this span that has it in the middle of `zone`.
    pub fn camera(self, span: f64, zone: Rect, frame: Vec2) -> Camera {
        Camera { centre: self.middle() + ((0.5 - zone.center()) * frame).as_dvec2() * span, span }
    }
}

/// What a camera keeps in frame.
#[derive(Clone, Copy)]
pub enum Interest {
    /// The colony, without the ships that have left it. Its fate, if known, steadies the frame.
    Colony(Option<Fate>),
    /// The same, and a ship that leaves it, for as long as that is watched.
    Escape(Option<Fate>, Sighting),
    /// The front of a puffer or a rake that goes this way.
    Front(DVec2),
    Everything,
}

/// The area to frame at each moment.
pub struct Track {
    interval: f64,
    /// As seen while travelling with the world, if it is a ship.
    areas: Vec<Area>,
    spans: Vec<f64>,
    /// Columns and rows a tick, from tick `first`.
    drift: DVec2,
    first: u64,
    zone: Rect,
    frame: Vec2,
}

impl Track {
    /// Watches `world` for `length` seconds, with `tick_at` for its clock.
    pub fn of(
        mut world: Grid,
        interest: Interest,
        length: f64,
        tick_at: impl Fn(f64) -> u64,
        (zone, frame): (Rect, Vec2),
        stop: Stop,
    ) -> Result<Self, Stopped> {
        let first = tick_at(0.0);
        // Between walls no glider escapes, and the camera had better not let it go.
        let (fate, holds_all) = match interest {
            Interest::Colony(fate) | Interest::Escape(fate, _) => (fate, world.bounds().is_some()),
            Interest::Front(_) => (None, false),
            Interest::Everything => (None, true),
        };
        let drift = fate.map_or(DVec2::ZERO, |fate| point(fate.shift) / fate.period as f64);
        let interval = INTERVAL.max(length / MOST_LOOKS);
        let mut subject = Subject { fate, holds_all, first, drift, last: None, whole_period: None };
        let mut areas: Vec<Area> = Vec::new();
        for look in 0..=(length / interval).ceil() as usize {
            let tick = tick_at(look as f64 * interval);
            let is_same = look > 0 && tick == world.tick();
            let seen = if is_same { None } else { subject.at(&mut world, tick, stop)? };
            let seen = seen.map(|seen| match interest {
                Interest::Escape(_, ship) if (ship.tick..=ship.last_tick()).contains(&tick) => {
                    let flown = ship.velocity * (tick - ship.tick) as f64;
                    seen.union(subject.travelling(ship.place.grown(2), tick).moved(flown))
                }
                Interest::Front(course) => {
                    seen.with_escorts(&world).front(course, zone.size() * frame)
                }
                _ => seen,
            });
            // An empty world keeps the frame that it had.
            areas.push(seen.or(areas.last().copied()).unwrap_or(Area::of(world.size().rect())));
        }
        Ok(Self { drift, first, ..Self::through(&areas, interval, (zone, frame)) })
    }

    /// The calm way through areas that come `interval` seconds apart.
    pub fn through(areas: &[Area], interval: f64, (zone, frame): (Rect, Vec2)) -> Self {
        let areas: Vec<_> = areas.iter().map(|area| area.grown(0.1).0).collect();
        let areas: Vec<_> =
            blurred(&nearby(&areas, LEAD, DVec4::max), GENTLENESS).into_iter().map(Area).collect();
        let needed: Vec<_> =
            areas.iter().map(|area| area.span(zone, frame).max(LEAST_SPAN).ln()).collect();
        let without_lulls = nearby(&nearby(&needed, LULL, f64::max), LULL, f64::min);
        let spans =
            blurred(&nearby(&without_lulls, 3, f64::max), 3).into_iter().map(f64::exp).collect();
        Self { interval, areas, spans, drift: DVec2::ZERO, first: 0, zone, frame }
    }

    /// One that holds what both do. Neither travels with a ship.
    pub fn joined(&self, other: &Self) -> Self {
        let areas =
            self.areas.iter().zip(&other.areas).map(|(one, other)| one.union(*other).grown(0.8));
        Self::through(&areas.collect::<Vec<_>>(), self.interval, (self.zone, self.frame))
    }

    /// `part` is how far it is to the next tick.
    pub fn area(&self, second: f64, tick: u64, part: f64) -> Area {
        let (before, after, share) = self.looks_around(second);
        let area = Area(self.areas[before].0.lerp(self.areas[after].0, share));
        area.moved(self.drift * ((tick - self.first) as f64 + part))
    }

    pub fn camera(&self, second: f64, tick: u64, part: f64) -> Camera {
        let (before, after, share) = self.looks_around(second);
        let span = self.spans[before] + (self.spans[after] - self.spans[before]) * share;
        self.area(second, tick, part).camera(span, self.zone, self.frame)
    }

    fn looks_around(&self, second: f64) -> (usize, usize, f64) {
        let place = (second / self.interval).clamp(0.0, (self.areas.len() - 1) as f64);
        (place.floor() as usize, place.ceil() as usize, place.fract())
    }
}

/// Finds the cells that matter, tick by tick.
struct Subject {
    fate: Option<Fate>,
    holds_all: bool,
    first: u64,
    drift: DVec2,
    /// The colony when it was last looked at, and the tick.
    last: Option<(life::Rect, u64)>,
    /// Once the fate is reached, the area that holds every phase.
    whole_period: Option<Area>,
}

impl Subject {
    fn at(&mut self, world: &mut Grid, tick: u64, stop: Stop) -> Result<Option<Area>, Stopped> {
        world.advance_until(tick, stop)?;
        let Some(fate) = self.fate.filter(|fate| tick >= fate.since) else {
            return Ok(self.now(world));
        };
        match fate.kind {
            FateKind::Oscillating | FateKind::Moving if self.whole_period.is_none() => {
                let mut later = world.clone();
                for ticks in 0..fate.period.min(LONGEST_PERIOD) {
                    later.advance_until(tick + ticks, stop)?;
                    let live = later.live_box().map(|live| upright(live, &later));
                    self.include(live.map(|live| self.travelling(live, later.tick())));
                }
            }
            FateKind::Growing => {
                // A gun is nothing without some of its stream.
                self.now(world);
                let near =
                    self.last.map(|(gun, _)| gun.grown((gun.size().longer_side() / 2).min(30)));
                let stream = near.and_then(|near| Some(world.live_box()?.intersect(near)));
                self.include(stream.map(Area::of));
            }
            FateKind::Oscillating | FateKind::Moving => {}
            FateKind::Extinct | FateKind::Still | FateKind::Dispersing | FateKind::Running => {
                return Ok(self.now(world));
            }
        }
        Ok(self.whole_period)
    }

    fn include(&mut self, area: Option<Area>) {
        self.whole_period = self.whole_period.into_iter().chain(area).reduce(Area::union);
    }

    fn now(&mut self, world: &Grid) -> Option<Area> {
        let found = match self.last {
            _ if self.holds_all => world.live_box(),
            None => colony(world, life::Rect::PLANE),
            Some((last, tick)) => {
                let ticks = (world.tick() - tick).min(1 << 40) as i64;
                colony(world, last.grown(ticks * world.rule().range()))
            }
        };
        self.last = found.map(|found| (found, world.tick()));
        found.map(|found| self.travelling(upright(found, world), world.tick()))
    }

    fn travelling(&self, cells: life::Rect, tick: u64) -> Area {
        Area::of(cells).moved(-self.drift * (tick - self.first) as f64)
    }
}

/// The values within `reach` of each, with the ends repeated.
fn window<T: Copy>(values: &[T], index: usize, reach: usize) -> impl Iterator<Item = T> {
    (index..=index + 2 * reach)
        .map(move |near| values[near.saturating_sub(reach).min(values.len() - 1)])
}

fn nearby<T: Copy>(values: &[T], reach: usize, pick: fn(T, T) -> T) -> Vec<T> {
    (0..values.len()).map(|index| window(values, index, reach).fold(values[index], pick)).collect()
}

fn blurred<T>(values: &[T], reach: usize) -> Vec<T>
where
    T: Copy + std::iter::Sum + std::ops::Mul<f64, Output = T>,
{
    let weights = (0..=2 * reach)
        .map(|near| (reach + 1 - near.abs_diff(reach)) as f64 / ((reach + 1) * (reach + 1)) as f64);
    let blur = |index| {
        window(values, index, reach)
            .zip(weights.clone())
            .map(|(value, weight)| value * weight)
            .sum()
    };
    (0..values.len()).map(blur).collect()
}
