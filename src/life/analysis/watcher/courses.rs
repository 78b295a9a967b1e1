//! Whether islands that travel in straight lines ever disturb each other.

use std::ops::Range;

use crate::life::{
    Cell, Rect, Rule,
    analysis::{
        census::{Census, Object, PlacedIsland, next_on_plane},
        fate::{Cycle, Fate, FateKind},
        stop::{Stop, Stopped},
        velocity::{Velocity, lcm},
    },
};

/// All the islands of a world on the plane, if none will ever disturb another. Ticks count from
/// that world.
pub struct Courses {
    /// In order of velocity.
    pub(super) islands: Vec<PlacedIsland>,
    period: u64,
    rule: Rule,
}

impl Courses {
    /// Of cells in reading order, if no island's period is over `longest_period`. Otherwise the
    /// ticks that must pass before another try could succeed.
    pub fn of_cells(
        cells: &[Cell],
        longest_period: u64,
        census: &mut Census,
        stop: Stop,
    ) -> Result<Result<Self, u64>, Stopped> {
        let Some(mut islands) = census.islands(cells, longest_period, stop)? else {
            return Ok(Err(0));
        };
        islands.sort_by_key(PlacedIsland::velocity);
        let Some(period) = islands.iter().map(PlacedIsland::period).try_fold(1, lcm) else {
            return Ok(Err(u64::MAX));
        };
        let rule = census.rule();
        Ok(match first_meeting(&islands, 0..i64::MAX, rule, stop)? {
            Some(meeting) => Err(meeting as u64),
            None => Ok(Self { islands, period, rule }),
        })
    }

    /// With one velocity, the whole world comes round.
    pub fn fate(&self, since: u64) -> Fate {
        let [first, last] = [self.islands.first(), self.islands.last()]
            .map(|island| island.map_or(Velocity::ZERO, PlacedIsland::velocity));
        if first != last {
            Fate::new(FateKind::Dispersing, since, self.period)
        } else if first == Velocity::ZERO {
            Fate::of_cycle(Cycle { since, period: self.period }, self.islands.is_empty())
        } else {
            let shift = first.covers(self.period as i64);
            Fate { shift, ..Fate::new(FateKind::Moving, since, self.period) }
        }
    }

    /// `tick` is that of the world.
    pub fn objects(&self, tick: u64) -> Vec<Object> {
        self.islands.iter().flat_map(|island| island.objects(tick)).collect()
    }

    pub fn cells_after(&self, ticks: i64) -> Vec<Cell> {
        cells_after(&self.islands, ticks, self.rule)
    }

    /// The islands that differ from two ticks before.
    pub fn not_blinking(&self) -> Vec<&PlacedIsland> {
        self.islands
            .iter()
            .filter(|it| it.period() > 2 || it.velocity() != Velocity::ZERO)
            .collect()
    }
}

/// The first of `ticks` from which the islands, played together, do not do what each does alone.
/// Ticks count from where the islands were placed, and the islands are in order of velocity.
pub fn first_meeting(
    islands: &[PlacedIsland],
    ticks: Range<i64>,
    rule: Rule,
    stop: Stop,
) -> Result<Option<i64>, Stopped> {
    let mut coming = approaches(islands, &ticks, stop)?;
    coming.sort_unstable_by_key(|approach| std::cmp::Reverse(approach.ticks.start));
    let (mut present, mut tick) = (Vec::new(), ticks.start);
    loop {
        present.retain(|approach: &Approach| tick < approach.ticks.end);
        if present.is_empty() {
            let Some(next) = coming.last() else { return Ok(None) };
            tick = next.ticks.start;
        }
        present.extend(std::iter::from_fn(|| coming.pop_if(|next| next.ticks.start <= tick)));
        stop.check()?;
        let place = |island: &PlacedIsland| Rect::around(island.cells_after(tick));
        let pairs = present.iter().map(|approach| approach.pair).filter(|&[a, b]| {
            place(a).zip(place(b)).is_some_and(|(a, b)| !a.grown(2).intersect(b).is_empty())
        });
        let mut near: Vec<_> = pairs.flatten().collect();
        near.sort_unstable_by_key(|&island| std::ptr::from_ref(island));
        near.dedup_by(|a, b| std::ptr::eq(*a, *b));
        // A near miss is no meeting, so the cells decide.
        if !near.is_empty() {
            let together =
                next_on_plane(&cells_after(near.iter().copied(), tick, rule), rule, stop)?;
            if together != Some(cells_after(near, tick + 1, rule)) {
                return Ok(Some(tick));
            }
        }
        tick += 1;
    }
}

/// The cells of some islands, as one shape.
fn cells_after<'a>(
    islands: impl IntoIterator<Item = &'a PlacedIsland>,
    ticks: i64,
    rule: Rule,
) -> Vec<Cell> {
    let mut cells: Vec<_> =
        islands.into_iter().flat_map(|island| island.cells_after(ticks)).collect();
    cells.sort_unstable();
    // With more states, a cell that two islands share gets a state that neither gave it, and so
    // shows up as a meeting.
    if !rule.has_many_states() {
        cells.dedup();
    }
    cells
}

/// Two islands, and the ticks at which they may have a neighbour in common.
struct Approach<'a> {
    pair: [&'a PlacedIsland; 2],
    ticks: Range<i64>,
}

fn approaches<'a>(
    islands: &'a [PlacedIsland],
    ticks: &Range<i64>,
    stop: Stop,
) -> Result<Vec<Approach<'a>>, Stopped> {
    let fleets: Vec<_> = islands.chunk_by(|a, b| a.velocity() == b.velocity()).collect();
    let mut approaches = Vec::new();
    for (index, &one) in fleets.iter().enumerate() {
        for &other in &fleets[..index] {
            let [few, many] = if one.len() < other.len() { [one, other] } else { [other, one] };
            let speed = relative(few[0].velocity(), many[0].velocity());
            let all = many.iter().map(PlacedIsland::extent).reduce(Rect::union).unwrap_or_default();
            // Most ships have left all the ash behind, and need not be tried against each piece.
            let coming = few.iter().filter(|a| !near(a.extent(), all, speed, ticks).is_empty());
            let mut lanes = None;
            for a in coming {
                stop.check()?;
                let lanes = lanes.get_or_insert_with(|| {
                    Lanes::new(many, gain(a.velocity(), many[0].velocity()))
                });
                let each = lanes.in_the_way_of(a.extent()).map(|b| Approach {
                    pair: [a, b],
                    ticks: near(a.extent(), b.extent(), speed, ticks),
                });
                approaches.extend(each.filter(|approach| !approach.ticks.is_empty()));
            }
        }
    }
    Ok(approaches)
}

/// Islands in order across a direction, so that a ship is tried only against those in its lane.
struct Lanes<'a> {
    direction: Cell,
    /// Each with the place where its own lane begins.
    islands: Vec<(i128, &'a PlacedIsland)>,
    widest: i128,
}

impl<'a> Lanes<'a> {
    fn new(fleet: &'a [PlacedIsland], direction: Cell) -> Self {
        let lane = |island: &PlacedIsland| across(island.extent(), direction);
        let mut islands: Vec<_> = fleet.iter().map(|island| (lane(island).start, island)).collect();
        islands.sort_by_key(|&(start, _)| start);
        let widest = fleet.iter().map(lane).map(|lane| lane.end - lane.start).max().unwrap_or(0);
        Self { direction, islands, widest }
    }

    fn in_the_way_of(&self, ship: Rect) -> impl Iterator<Item = &'a PlacedIsland> {
        let lane = across(ship.grown(2), self.direction);
        let first = self.islands.partition_point(|&(start, _)| start <= lane.start - self.widest);
        let rest = self.islands[first..].iter().take_while(move |&&(start, _)| start < lane.end);
        rest.map(|&(_, island)| island)
    }
}

/// What a box covers of a line at right angles to `direction`. Travelling does not change it.
fn across(rect: Rect, direction: Cell) -> Range<i128> {
    let [rows, cols] =
        [([rect.top, rect.bottom], direction.col), ([rect.left, rect.right], -direction.row)]
            .map(|(ends, by)| ends.map(|end| i128::from(end) * i128::from(by)))
            .map(|[one, other]| one.min(other)..one.max(other));
    rows.start + cols.start..rows.end + cols.end
}

/// The rows and columns by which `a` gains on `b`, in the product of their ticks.
fn gain(a: Velocity, b: Velocity) -> Cell {
    Cell::new(
        a.shift.row * b.ticks - b.shift.row * a.ticks,
        a.shift.col * b.ticks - b.shift.col * a.ticks,
    )
}

/// The same for one tick. Each is 0 only if it is exactly 0.
fn relative(a: Velocity, b: Velocity) -> [f64; 2] {
    [gain(a, b).row, gain(a, b).col].map(|cells| cells as f64 / (a.ticks * b.ticks) as f64)
}

/// Those of `ticks`, and perhaps a few more, at which two travelling boxes are within two cells.
fn near(a: Rect, b: Rect, speed: [f64; 2], ticks: &Range<i64>) -> Range<i64> {
    let a = a.grown(2);
    let gaps = [(b.top - a.bottom, b.bottom - a.top), (b.left - a.right, b.right - a.left)];
    gaps.into_iter().zip(speed).fold(ticks.clone(), |ticks, ((least, most), speed)| {
        if speed == 0.0 {
            return if least < 0 && 0 < most { ticks } else { 0..0 };
        }
        let (enter, leave) = (least as f64 / speed, most as f64 / speed);
        // Room for what the division rounded away.
        let slack = 1.0 + enter.abs() * 1e-14;
        let (start, end) = (enter.min(leave) - slack, enter.max(leave) + slack);
        ticks.start.max(start as i64)..ticks.end.min((end as i64).saturating_add(1))
    })
}
