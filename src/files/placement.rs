//! Chooses a world's size, and the place of a pattern in it.

use super::rule_tables::RuleTables;
use crate::{
    error::{Error, Result},
    formats::{Cells, Hints, MadeFor, Pattern},
    life::{Cell, Edges, Engine, Grid, MAX_SIDE, Pair, Rect, Rule, Size, Topology},
    platform, words,
};

const OR_FREE_MEMORY: &str = if platform::IS_BROWSER {
    ", or play it in the desktop program"
} else {
    ", or close other programs"
};

/// What the user asked of the world. Each of these wins over what a file says.
#[derive(Clone, Debug, Default)]
pub struct WorldOptions {
    pub rows: Option<i64>,
    pub cols: Option<i64>,
    pub at: Option<Cell>,
    pub edges: Option<Edges>,
    pub rule: Option<Rule>,
    pub tables: RuleTables,
    pub density: Option<u8>,
    pub engine: Engine,
    /// The bytes that HashLife's table of nodes may take.
    pub memory: Option<u64>,
    pub hints: Hints,
    /// Whether a pattern that was made for the plane gets walls too, as in a student's program.
    pub prefers_walls: bool,
}

impl WorldOptions {
    /// Those that say nothing of any one seed, and so hold for the next.
    pub fn for_another_seed(&self) -> Self {
        Self {
            engine: self.engine,
            memory: self.memory,
            tables: RuleTables { beside: None, ..self.tables.clone() },
            ..Self::default()
        }
    }

    /// Whether they make another world of a file than the one that it describes.
    pub(super) fn changes_world(&self) -> bool {
        self.has_size() || self.at.is_some() || self.edges.is_some() || self.rule.is_some()
    }

    pub fn has_size(&self) -> bool {
        self.rows.or(self.cols).is_some()
    }

    pub fn size_or(&self, usual: Size) -> Size {
        Size::new(self.rows.unwrap_or(usual.rows), self.cols.unwrap_or(usual.cols))
    }

    /// A sphere is square, so one side that is given stands for both.
    pub fn size_within(&self, edges: Edges, usual: Size) -> Result<Size> {
        match (edges, self.rows, self.cols) {
            (Edges::Sphere, Some(rows), Some(cols)) if rows != cols => Err(Error::usage(
                format!("a sphere is square, so it cannot be {}", Size::new(rows, cols)),
                "give as many rows as columns, or only one of the two",
            )),
            (Edges::Sphere, Some(side), _) | (Edges::Sphere, _, Some(side)) => {
                Ok(Size::new(side, side))
            }
            _ => Ok(Topology::new(self.size_or(usual), edges).size),
        }
    }

    fn empty_world(&self, size: Size, rule: Option<Rule>, edges: Edges, memory: Memory) -> Grid {
        let mut grid = Grid::new(size, self.rule.or(rule).unwrap_or_default(), edges);
        grid.set_engine(self.engine);
        grid.set_node_memory(self.memory.unwrap_or(memory.0 / 4));
        grid
    }

    /// An empty world, if there is memory to fill it.
    pub(super) fn world_to_fill(&self) -> Result<Grid> {
        let edges = self.edges.unwrap_or_default();
        let size = self.size_within(edges, Size::DEFAULT)?;
        let (memory, bytes) = (Memory::now(), Grid::bytes_to_hold(size));
        let mut grid = self.empty_world(size, None, edges, memory);
        if !memory.can_play(bytes) {
            return Err(Error::new(
                format!(
                    "live cells over {size} need {} MiB of memory, which is more than can be had",
                    (2 * bytes) >> 20
                ),
                format!("choose a smaller world{OR_FREE_MEMORY}"),
            ));
        }
        grid.set_memory_limit(memory.limit_for(bytes));
        Ok(grid)
    }

    pub(super) fn place(&self, source: &str, pattern: &mut Pattern) -> Result<Grid> {
        if let (Some(rule), true) = (self.rule, pattern.rule.is_some_and(Rule::is_coloured_life)) {
            let own = Self { rule: None, ..self.clone() }.place(source, pattern)?;
            if own.loses_colours_under(rule) {
                return Ok(own.reshaped(own.size(), rule, own.edges()));
            }
        }
        let edges = self.edges_for(pattern);
        let size = self.size_within(edges, usual_size(pattern, edges))?;
        let memory = Memory::now();
        let mut grid = self.empty_world(size, pattern.rule, edges, memory);
        grid.set_tick(pattern.tick);
        let largest_box = Size::new(MAX_SIDE, MAX_SIDE).rect();
        if let (Some(at), Some(_)) =
            (self.at.filter(|&at| !largest_box.contains(at)), grid.bounds())
        {
            return Err(Error::usage(
                format!("the place {},{} lies outside any world with edges", at.row, at.col),
                "give a row and a column from 0 to 65535, or add --edges none",
            ));
        }
        let by = match pattern.cells.live_box() {
            Some(live) => self.offset(source, pattern, live, &grid)?,
            None => Cell::default(),
        };
        paint(&mut grid, &pattern.cells, by, source, memory)?;
        let is_less = pattern.cells.piece().is_some_and(|all| grid.population() < all.population());
        if is_less || !grid.rule().has_state(pattern.cells.last_state()) {
            let rule = grid.rule();
            pattern.notes.push(format!("its cells in states that {rule} lacks were left out"));
        }
        if !pattern.rule.is_some_and(Rule::has_many_states) {
            grid.colour_by_region();
        }
        Ok(grid)
    }

    fn edges_for(&self, pattern: &mut Pattern) -> Edges {
        let too_large =
            pattern.cells.live_box().map(Rect::size).filter(|size| !size.is_within_limits());
        let is_free = pattern.made_for == MadeFor::Plane && !self.has_size() && !self.prefers_walls;
        match (self.edges.or(pattern.edges).or(is_free.then_some(Edges::None)), too_large) {
            (Some(edges), _) => edges,
            (None, None) => Edges::default(),
            (None, Some(size)) => {
                pattern.notes.push(format!(
                    "at {size} it is too large for a world with edges, so it plays on the endless plane"
                ));
                Edges::None
            }
        }
    }

    /// How far to move the pattern's cells, whose box is `live`.
    fn offset(&self, source: &str, pattern: &mut Pattern, live: Rect, grid: &Grid) -> Result<Cell> {
        let (size, outline) = (grid.size(), pattern.outline.unwrap_or(live));
        let moving =
            |rect: Rect| self.at.unwrap_or(size.middle() - rect.size().middle()) - rect.corner();
        let fits = |rect: Rect, by: Cell| size.rect().encloses(rect.moved(by));
        let exists = |by: Cell| grid.topology().region().encloses(live.moved(by));
        let positioned =
            pattern.position.filter(|_| self.at.is_none()).map(|position| size.middle() + position);
        // The ways to move it, best first.
        match positioned {
            Some(by) if exists(by) => Ok(by),
            None if fits(outline.union(live), moving(outline)) => Ok(moving(outline)),
            _ if exists(moving(live)) => {
                pattern.notes.extend(positioned.map(|_| {
                    format!(
                        "its position lies outside the world of {size}, so it was put in the middle"
                    )
                }));
                Ok(moving(live))
            }
            _ => Err(self.does_not_fit(source, live.size(), grid)),
        }
    }

    fn does_not_fit(&self, source: &str, live: Size, grid: &Grid) -> Error {
        let place = self.at.map(|at| format!(" at {},{}", at.row, at.col)).unwrap_or_default();
        if grid.is_plane() {
            return Error::new(
                format!(
                    "{source} does not fit{place} on the plane, which ends 10^15 cells from 0,0"
                ),
                "place it nearer, or cut the pattern down",
            );
        }
        let (size, needed) = (grid.size(), live.at(self.at.unwrap_or_default()));
        let needed = Size::new(needed.bottom, needed.right);
        let (rows, cols) = (needed.rows.max(size.rows), needed.cols.max(size.cols));
        let least = match grid.edges() {
            Edges::Sphere => format!("--rows {}", rows.max(cols)),
            Edges::Tube(Pair::TopAndBottom) | Edges::Strip(Pair::TopAndBottom) => {
                format!("--rows {rows}")
            }
            Edges::Tube(Pair::Sides) | Edges::Strip(Pair::Sides) => format!("--cols {cols}"),
            _ => format!("--rows {rows} --cols {cols}"),
        };
        let world = match grid.bounds() {
            Some(_) => format!("world of {size}"),
            None => format!("{} {}", words::extent(grid), grid.edges().noun()),
        };
        Error::new(
            format!(
                "{source} does not fit{place} in a {world}: its live cells need {needed} (rows x columns)"
            ),
            if needed.is_within_limits() {
                format!("give at least {least}")
            } else {
                "that is too large for a world with edges: give --edges none".to_owned()
            },
        )
    }
}

/// A pattern's cells alone, under `rule`: on the plane, with their top left at 0,0.
pub(super) fn piece(source: &str, pattern: Pattern, rule: Rule) -> Result<Grid> {
    let options = WorldOptions {
        at: Some(Cell::default()),
        edges: Some(Edges::None),
        rule: Some(rule),
        ..WorldOptions::default()
    };
    options.place(source, &mut Pattern { outline: None, tick: 0, ..pattern })
}

/// The file's own world, or else one with room around the pattern.
fn usual_size(pattern: &Pattern, edges: Edges) -> Size {
    let live = pattern.cells.live_box().unwrap_or_default();
    // A colony saved from the plane may have outgrown the rectangle that it started in.
    let gets_edges = pattern.edges == Some(Edges::None) && edges != Edges::None;
    let own =
        pattern.world.filter(|world| !gets_edges || world.rect().encloses(live.size().rect()));
    own.unwrap_or_else(|| with_margin(pattern.outline.unwrap_or(live).size()))
}

/// The classroom's world, or more if the pattern needs room.
fn with_margin(pattern: Size) -> Size {
    let margin = (pattern.longer_side() / 4).max(3);
    let side = |length: i64, least: i64| (length + 2 * margin).clamp(least, MAX_SIDE);
    Size::new(side(pattern.rows, Size::DEFAULT.rows), side(pattern.cols, Size::DEFAULT.cols))
}

/// Adds the cells a portion at a time, and stops as soon as they take too much memory.
fn paint(grid: &mut Grid, cells: &Cells, by: Cell, source: &str, memory: Memory) -> Result<()> {
    const WORDS_AT_ONCE: usize = 1 << 16;
    let check = |bytes: u64| {
        memory.can_play(bytes).then_some(()).ok_or_else(|| {
            Error::new(
                format!(
                    "the live cells of {source} need more than the {} MiB of memory that can be had",
                    memory.0 >> 20
                ),
                format!("cut the pattern down{OR_FREE_MEMORY}"),
            )
        })
    };
    if let Some(piece) = cells.piece() {
        // Only a world that HashLife can play takes a tree as it is.
        if grid.why_not_hashlife().is_some() {
            check(piece.bytes_as_tiles())?;
        }
        grid.stamp(piece, by);
    }
    check(Grid::least_bytes_for(cells.long_runs()))?;
    let mut words = cells.words(by).peekable();
    while words.peek().is_some() {
        grid.paint_states(words.by_ref().take(WORDS_AT_ONCE));
        check(grid.bytes() as u64)?;
    }
    grid.set_memory_limit(memory.limit_for(grid.bytes() as u64));
    Ok(())
}

/// The bytes to be had before a world is made.
#[derive(Clone, Copy)]
struct Memory(u64);

impl Memory {
    fn now() -> Self {
        // A small world is always tried, whatever the system reports.
        const ALWAYS_TRIED: u64 = 64 << 20;
        Self(platform::available_memory().unwrap_or(u64::MAX).max(ALWAYS_TRIED))
    }

    /// Playing takes the world, and its start to look back at.
    fn can_play(self, start_bytes: u64) -> bool {
        start_bytes <= self.0 / 2
    }

    /// What a world and its next tick may take: half of what the history and the threads leave, since
    /// finding a fate takes a copy. A world that starts large gets what it needs to step.
    fn limit_for(self, start_bytes: u64) -> u64 {
        const HISTORY_AND_THREADS: u64 = 640 << 20;
        let left = self.0.saturating_sub(HISTORY_AND_THREADS).max(self.0 / 5);
        (left / 2).max((3 * start_bytes).min(self.0 - start_bytes))
    }
}
