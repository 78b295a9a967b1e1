//! Chooses a world's size, and the place of a pattern in it.

use crate::{
    error::{Error, Result},
    formats::Pattern,
    life::{Cell, Edges, Grid, MAX_SIDE, Rect, Rule, Size},
    platform,
};

/// What the user asked of the world. Each of these wins over what a file says.
#[derive(Clone, Debug, Default)]
pub struct WorldOptions {
    pub rows: Option<i64>,
    pub cols: Option<i64>,
    pub at: Option<Cell>,
    pub edges: Option<Edges>,
    pub rule: Option<Rule>,
    pub density: Option<u8>,
}

impl WorldOptions {
    pub fn size_or(&self, usual: Size) -> Size {
        Size::new(self.rows.unwrap_or(usual.rows), self.cols.unwrap_or(usual.cols))
    }

    /// An empty world, if there is memory to fill it.
    pub(super) fn world_to_fill(&self) -> Result<Grid> {
        let size = self.size_or(Size::DEFAULT);
        check_memory(size)?;
        Ok(Grid::new(size, self.rule.unwrap_or_default(), self.edges.unwrap_or_default()))
    }

    pub(super) fn place(&self, source: &str, pattern: &mut Pattern) -> Result<Grid> {
        let live = pattern.cells.live_box();
        let outline = pattern.outline.or(live).unwrap_or_default();
        let size = self.size_or(pattern.world.unwrap_or_else(|| with_margin(outline.size())));
        let mut grid = Grid::new(
            size,
            self.rule.or(pattern.rule).unwrap_or_default(),
            self.edges.or(pattern.edges).unwrap_or_default(),
        );
        grid.set_tick(pattern.tick);
        let Some(live) = live else { return Ok(grid) };
        check_memory(live.size())?;

        // The ways to move the pattern into the world, best first.
        let moving =
            |rect: Rect| self.at.unwrap_or(size.middle() - rect.size().middle()) - rect.corner();
        let fits = |rect: Rect, by: Cell| size.rect().encloses(rect.moved(by));
        let positioned =
            pattern.position.filter(|_| self.at.is_none()).map(|position| size.middle() + position);
        let by = match positioned {
            Some(by) if fits(live, by) => by,
            None if fits(outline.union(live), moving(outline)) => moving(outline),
            _ if fits(live, moving(live)) => {
                pattern.notes.extend(positioned.map(|_| {
                    format!(
                        "its position lies outside a world of {size}, so it was put in the middle"
                    )
                }));
                moving(live)
            }
            _ => {
                let needed = live.size().at(self.at.unwrap_or_default());
                let place =
                    self.at.map(|at| format!(" at {},{}", at.row, at.col)).unwrap_or_default();
                return Err(Error::new(
                    format!(
                        "{source} does not fit{place} in a world of {size}: its live cells need {}x{} (rows x columns)",
                        needed.bottom, needed.right
                    ),
                    format!(
                        "give at least --rows {} --cols {}",
                        needed.bottom.max(size.rows),
                        needed.right.max(size.cols)
                    ),
                ));
            }
        };
        pattern.cells.paint(&mut grid, by);
        Ok(grid)
    }
}

/// The world for a pattern that brings none: the classroom's, or more if it needs room.
fn with_margin(pattern: Size) -> Size {
    let margin = (pattern.rows.max(pattern.cols) / 4).max(3);
    let side = |length: i64, least: i64| (length + 2 * margin).clamp(least, MAX_SIDE);
    Size::new(side(pattern.rows, Size::DEFAULT.rows), side(pattern.cols, Size::DEFAULT.cols))
}

/// Refuses an area that could not be played, which takes the world and its start to look back at.
fn check_memory(area: Size) -> Result<()> {
    let needed = 2 * Grid::bytes_to_hold(area);
    if platform::available_memory().is_none_or(|bytes| bytes >= needed) {
        return Ok(());
    }
    Err(Error::new(
        format!(
            "live cells over {area} need {} MiB of memory, which is more than can be had",
            needed >> 20
        ),
        "choose a smaller world, or close other programs",
    ))
}
