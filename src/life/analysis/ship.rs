//! Small ships, which can be told from their cells alone, at any tick and under any rule of range 1.

use super::census::apgcode_of;
use crate::life::{Cell, Edges, Grid, Rect, Size, library::ENTRIES};

/// Ships that soups make have at most this many cells.
const LARGEST: usize = 24;

pub struct Ship {
    pub cells: Vec<Cell>,
    pub place: Rect,
    /// How far it goes in [`Self::PERIOD`].
    pub shift: Cell,
}

impl Ship {
    /// The ticks in which all of them come round.
    pub const PERIOD: u64 = 4;

    /// The cells within reach of this one and of each other, if they are few and travel as they are.
    pub fn at(grid: &Grid, cell: Cell) -> Option<Self> {
        let mut cells = vec![Some(cell).filter(|_| grid.rule().range() == 1)?];
        for next in 0.. {
            let Some(&from) = cells.get(next) else { break };
            for (near, _) in grid.state_cells(Size::new(1, 1).at(from).grown(2)) {
                if !cells.contains(&near) {
                    cells.push(near);
                }
            }
            if cells.len() > LARGEST {
                return None;
            }
        }
        let mut alone = alone(grid, &cells);
        let place = alone.live_box()?;
        alone.advance(Self::PERIOD);
        let shift = alone.live_box()?.corner() - place.corner();
        let travels = shift != Cell::default()
            && alone.population() == cells.len() as u64
            && cells.iter().all(|&cell| alone.state(cell + shift) == grid.state(cell));
        travels.then_some(Self { cells, place, shift })
    }

    /// Each ship that has one of `cells`.
    pub fn among(grid: &Grid, cells: impl Iterator<Item = Cell>) -> Vec<Self> {
        let mut ships: Vec<Self> = Vec::new();
        for cell in cells {
            if !ships.iter().any(|ship| ship.place.contains(cell)) {
                ships.extend(Self::at(grid, cell));
            }
        }
        ships
    }

    /// The library's name for it, or else `ship`.
    pub fn name(&self, grid: &Grid) -> &'static str {
        let code = apgcode_of(&alone(grid, &self.cells));
        let entry = ENTRIES.iter().find(|entry| Some(entry.cells) == code.as_deref());
        entry.map_or("ship", |entry| entry.name)
    }

    /// How far it goes in this many ticks, which are a whole number of periods.
    fn way(&self, ticks: u64) -> Cell {
        let periods = (ticks / Self::PERIOD) as i64;
        Cell::new(self.shift.row * periods, self.shift.col * periods)
    }

    /// Whether it has flown unharmed from `grid` to `later`, a whole number of periods on.
    pub fn reaches(&self, grid: &Grid, later: &Grid) -> bool {
        let way = self.way(later.tick() - grid.tick());
        self.place.grown(1).cells().all(|place| {
            let there = later.topology().cell_at(place + way);
            there.is_some_and(|there| later.state(there) == grid.state(place))
        })
    }
}

/// These cells of `grid`, on an empty plane.
fn alone(grid: &Grid, cells: &[Cell]) -> Grid {
    let mut alone = Grid::new(Size::new(1, 1), grid.rule(), Edges::None);
    alone.set_tick(grid.tick() % 2);
    alone.paint_states(cells.iter().map(|&cell| (cell, 1, grid.state(cell))));
    alone
}
