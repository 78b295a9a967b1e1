//! Plays a world at full speed to learn what becomes of it.

use std::ops::ControlFlow;

use crate::life::{BATCH, Checkpoints, Cycle, Edges, FateKind, Grid, Rect, RepeatWatch, pin_down};

/// How a run went.
pub struct Story {
    pub start_tick: u64,
    pub start_population: u64,
    /// The world where the run stopped.
    pub end: Grid,
    pub cycle: Option<Cycle>,
    /// The first tick with a live cell in the outermost ring, if that was watched for.
    pub edge_tick: Option<u64>,
}

impl Story {
    /// Makes `ticks` ticks, fewer on stasis. `progress` hears the ticks made, and may stop the run.
    pub fn of_ticks(
        start: Grid,
        ticks: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Self {
        let mut story = Self::begin(start);
        while story.made() < ticks && story.cycle.is_none() && progress(story.made()).is_continue()
        {
            if story.end.advance(BATCH.min(ticks - story.made())) {
                story.cycle = Some(Cycle::of_stasis(&story.end));
            }
        }
        story
    }

    /// Runs to the first tick whose world equals an earlier one, or for `max_ticks`.
    pub fn to_first_repeat(
        start: Grid,
        max_ticks: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Self {
        let mut checkpoints = Checkpoints::new(start.clone());
        let mut story = Self::begin(start);
        let mut watch = RepeatWatch::default();
        let last_tick = story.start_tick.saturating_add(max_ticks);
        story.look_at_edge();

        // Hashing once a batch finds any cycle, late. One that closes by the last tick shows among
        // the batch of single ticks after it, since one of them is in phase with a hashed tick.
        while story.cycle.is_none() && story.made() < max_ticks.saturating_add(BATCH) {
            let suspect = watch.note(&story.end);
            story.cycle = suspect.and_then(|earlier| {
                pin_down(&story.end, earlier, story.start_tick, |tick| replay(&checkpoints, tick))
            });
            if story.cycle.is_some() {
                break;
            }
            if progress(story.made()).is_break() {
                return story;
            }
            checkpoints.offer(&story.end);
            story.advance_watching_edge(max_ticks.saturating_sub(story.made()).clamp(1, BATCH));
        }

        story.cycle = story.cycle.filter(|cycle| cycle.first_repeat() <= last_tick);
        let end_tick = story.cycle.map_or(last_tick, Cycle::first_repeat);
        story.edge_tick = story.edge_tick.filter(|&tick| tick <= end_tick);
        if story.end.tick() != end_tick {
            story.end = replay(&checkpoints, end_tick);
        }
        story
    }

    pub fn fate(&self) -> FateKind {
        FateKind::of(self.cycle, self.end.population() == 0)
    }

    fn begin(start: Grid) -> Self {
        Self {
            start_tick: start.tick(),
            start_population: start.population(),
            end: start,
            cycle: None,
            edge_tick: None,
        }
    }

    fn made(&self) -> u64 {
        self.end.tick() - self.start_tick
    }

    fn advance_watching_edge(&mut self, ticks: u64) {
        let goal = self.end.tick() + ticks;
        while self.end.tick() < goal && self.cycle.is_none() {
            // Cells spread by one a tick, so those `stride` from the edge cannot touch it and vanish unseen.
            let mut stride = goal - self.end.tick();
            while stride > 1 && self.awaits_edge() && is_near_edge(&self.end, stride as i64) {
                stride /= 2;
            }
            if self.end.advance(stride) {
                self.cycle = Some(Cycle::of_stasis(&self.end));
            }
            self.look_at_edge();
        }
    }

    fn awaits_edge(&self) -> bool {
        self.edge_tick.is_none() && self.end.edges() == Edges::Dead
    }

    fn look_at_edge(&mut self) {
        if self.awaits_edge() && is_near_edge(&self.end, 1) {
            self.edge_tick = Some(self.end.tick());
        }
    }
}

fn replay(checkpoints: &Checkpoints, tick: u64) -> Grid {
    let mut grid = checkpoints.at_or_before(tick).clone();
    grid.advance_to(tick);
    grid
}

/// Whether a cell lives in the outermost `rings`.
fn is_near_edge(grid: &Grid, rings: i64) -> bool {
    let world = grid.size().rect();
    let inner = world.grown(-rings);
    [
        Rect { bottom: inner.top, ..world },
        Rect { top: inner.bottom, ..world },
        Rect { right: inner.left, ..world },
        Rect { left: inner.right, ..world },
    ]
    .into_iter()
    .any(|side| grid.any_alive(side))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{
        Cell, Rule, Size,
        naive::{Naive, any_rule, drawn, scattered},
        soup::centred_soup,
    };

    fn tell(start: &Grid, max_ticks: u64) -> Story {
        Story::to_first_repeat(start.clone(), max_ticks, |_| ControlFlow::Continue(()))
    }

    #[test]
    fn cycles_are_exact_even_at_the_tick_limit() {
        let mut random = fastrand::Rng::with_seed(6);
        for round in 0..300 {
            let size = Size::new(random.i64(1..10), random.i64(1..10));
            let rule = if round % 2 == 0 { Rule::CONWAY } else { any_rule(&mut random) };
            let start = scattered(
                &mut random,
                size,
                rule,
                if round % 3 == 0 { Edges::Wrap } else { Edges::Dead },
            );
            let expected =
                Naive::of(&start).cycle(300).map(|(since, period)| Cycle { since, period });
            assert_eq!(tell(&start, 300).cycle, expected, "round {round}");
            if let Some(cycle) = expected {
                let (just, short) =
                    (tell(&start, cycle.first_repeat()), tell(&start, cycle.first_repeat() - 1));
                assert_eq!(
                    (just.cycle, just.end.tick()),
                    (expected, cycle.first_repeat()),
                    "round {round}"
                );
                assert_eq!(
                    (short.cycle, short.end.tick()),
                    (None, cycle.first_repeat() - 1),
                    "round {round}"
                );
            }
        }
    }

    #[test]
    fn a_resumed_world_reports_absolute_ticks() {
        let mut glider = drawn(Size::DEFAULT, Edges::Wrap, Cell::new(0, 0), ".O. ..O OOO");
        glider.set_tick(1003);
        assert_eq!(tell(&glider, 160).cycle, Some(Cycle { since: 1003, period: 160 }));
    }

    #[test]
    fn the_edge_tick_is_the_first_touch() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..150 {
            let size = Size::new(random.i64(5..45), random.i64(5..45));
            let mut start = Grid::new(size, Rule::CONWAY, Edges::Dead);
            start.set(centred_soup(random.u32(..1 << 25), size), true);
            let story = tell(&start, 200);
            let mut naive = Naive::of(&start);
            let expected = (0..=story.end.tick()).find(|_| {
                let rows = naive.rows.clone();
                naive.step();
                rows[0].contains(&true)
                    || rows[rows.len() - 1].contains(&true)
                    || rows.iter().any(|row| row[0] || row[row.len() - 1])
            });
            assert_eq!(story.edge_tick, expected);
        }
    }
}
