//! The run so far: enough to rebuild any earlier tick exactly, edits included.

use crate::life::{Cell, Checkpoints, Grid};

/// Points kept for the population graph.
const MOST_SAMPLES: usize = 2048;

#[derive(Clone)]
pub enum Change {
    Paint { cells: Vec<Cell>, alive: bool },
    Clear,
}

/// A change made to the world of `tick`, after that tick was evaluated.
#[derive(Clone)]
struct Edit {
    tick: u64,
    change: Change,
}

impl Change {
    /// Applying a tick's changes twice does no harm, so a checkpoint may hold them or not.
    fn apply(&self, grid: &mut Grid) {
        match self {
            Self::Paint { cells, alive } => grid.set(cells.iter().copied(), *alive),
            Self::Clear => grid.clear(),
        }
    }
}

#[derive(Clone)]
pub struct History {
    checkpoints: Checkpoints,
    /// In order of tick.
    edits: Vec<Edit>,
    undone: Vec<Edit>,
    revision: u64,
    furthest: u64,
    stasis: Option<u64>,
    /// Ticks and their populations, at least `sample_spacing` apart.
    populations: Vec<(u64, u64)>,
    sample_spacing: u64,
}

impl History {
    pub(super) fn new(start: Grid) -> Self {
        Self {
            edits: Vec::new(),
            undone: Vec::new(),
            revision: 0,
            furthest: start.tick(),
            stasis: None,
            populations: vec![(start.tick(), start.population())],
            sample_spacing: 1,
            checkpoints: Checkpoints::new(start),
        }
    }

    pub fn first_tick(&self) -> u64 {
        self.checkpoints.start().tick()
    }

    /// The latest tick reached since the last edit.
    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    /// The tick that changed nothing, once it has been reached.
    pub fn stasis(&self) -> Option<u64> {
        self.stasis
    }

    /// The tick of the last edit, after which the world is left to itself.
    pub fn last_edit(&self) -> Option<u64> {
        self.edits.last().map(|edit| edit.tick)
    }

    /// Whether the world at `tick` owes anything to an edit.
    pub fn is_edited_at(&self, tick: u64) -> bool {
        self.edits.first().is_some_and(|edit| edit.tick <= tick)
    }

    /// Grows with each edit, undo and redo.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn populations(&self) -> &[(u64, u64)] {
        &self.populations
    }

    pub(super) fn sample_spacing(&self) -> u64 {
        self.sample_spacing
    }

    /// The latest world, not past `tick`, that can be had without stepping.
    pub(super) fn resume(&self, tick: u64) -> Grid {
        let mut grid = self.checkpoints.at_or_before(tick).clone();
        self.apply_edits(&mut grid);
        grid
    }

    pub fn world_at(&self, tick: u64) -> Grid {
        let mut grid = self.resume(tick);
        while grid.tick() < tick {
            grid.advance_to(self.next_edit(&grid).map_or(tick, |edit| edit.min(tick)));
            self.apply_edits(&mut grid);
        }
        grid
    }

    /// Moves a world of this run on by `ticks`, or to the next edit or to stasis if that comes sooner.
    pub(super) fn advance(&mut self, grid: &mut Grid, ticks: u64) {
        match self.next_edit(grid) {
            Some(edit) => grid.advance_to(edit.min(grid.tick() + ticks)),
            None if grid.advance(ticks) => self.stasis = Some(grid.tick()),
            None => {}
        }
        self.apply_edits(grid);
        self.furthest = self.furthest.max(grid.tick());
        self.checkpoints.offer(grid);
        self.sample(grid);
    }

    pub(super) fn edit(&mut self, grid: &mut Grid, change: Change, continues: bool) {
        let tick = grid.tick();
        change.apply(grid);
        self.edits.retain(|edit| edit.tick <= tick);
        self.undone.clear();
        match (self.edits.last_mut().filter(|last| continues && last.tick == tick), change) {
            (
                Some(Edit { change: Change::Paint { cells, alive }, .. }),
                Change::Paint { cells: more, alive: same },
            ) if *alive == same => cells.extend(more),
            (_, change) => self.edits.push(Edit { tick, change }),
        }
        self.forget_from(tick);
        self.sample(grid);
    }

    /// Returns the tick of the edit taken back.
    pub(super) fn undo(&mut self) -> Option<u64> {
        let tick = self.last_edit()?;
        self.undone.extend(self.edits.pop());
        self.forget_from(tick);
        Some(tick)
    }

    pub(super) fn redo(&mut self) -> Option<u64> {
        let tick = self.undone.last()?.tick;
        self.edits.extend(self.undone.pop());
        self.forget_from(tick);
        Some(tick)
    }

    fn forget_from(&mut self, tick: u64) {
        self.checkpoints.forget_from(tick);
        self.populations.retain(|&(sampled, _)| sampled < tick);
        if self.populations.len() < MOST_SAMPLES / 4 {
            self.sample_spacing = 1;
        }
        (self.furthest, self.stasis) = (tick, None);
        self.revision += 1;
    }

    fn next_edit(&self, grid: &Grid) -> Option<u64> {
        self.edits.iter().map(|edit| edit.tick).find(|&tick| tick > grid.tick())
    }

    fn apply_edits(&self, grid: &mut Grid) {
        let tick = grid.tick();
        for edit in self.edits.iter().filter(|edit| edit.tick == tick) {
            edit.change.apply(grid);
        }
    }

    pub(super) fn sample(&mut self, grid: &Grid) {
        if self
            .populations
            .last()
            .is_none_or(|&(last, _)| grid.tick() >= last + self.sample_spacing)
        {
            self.populations.push((grid.tick(), grid.population()));
        }
        if self.populations.len() > MOST_SAMPLES {
            self.populations = self.populations.iter().copied().step_by(2).collect();
            self.sample_spacing = (grid.tick() - self.first_tick()) / self.populations.len() as u64;
        }
    }
}
