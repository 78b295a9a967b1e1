use crate::{
    formats::{self, Format, Hints, Pattern, error::FormatError},
    life::{Cell, Grid, Size},
};

/// The cells that most of the test files hold, in their world and alone.
pub const WORLD: &str = "0 0 0 0\n0 1 1 0\n0 0 0 1\n";
pub const PATTERN: &str = "1 1 0\n0 0 1\n";

pub fn read(bytes: Vec<u8>) -> Result<Pattern, FormatError> {
    formats::read(bytes, &Hints::default())
}

/// The file's own world, or the box of its live cells.
pub fn grid_of(pattern: &Pattern) -> Grid {
    let live = pattern.cells.live_box().unwrap_or(Size::new(1, 1).rect());
    let mut grid = Grid::new(
        pattern.world.unwrap_or(live.size()),
        pattern.rule.unwrap_or_default(),
        pattern.edges.unwrap_or_default(),
    );
    let corner = match pattern.world {
        Some(_) => pattern.outline.unwrap_or_default().corner(),
        None => live.corner(),
    };
    let by = pattern
        .position
        .map_or(Cell::default() - corner, |position| grid.size().middle() + position);
    grid.paint_states(pattern.cells.words(by));
    if let Some(piece) = pattern.cells.piece() {
        grid.stamp(piece, by);
    }
    grid.set_tick(pattern.tick);
    grid
}

pub fn written(format: Format, grid: &Grid) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write(grid, &mut bytes).unwrap();
    bytes
}

pub fn check(file: impl AsRef<[u8]>, expected: &str) {
    let shown = String::from_utf8_lossy(file.as_ref()).into_owned();
    let pattern =
        read(file.as_ref().to_vec()).unwrap_or_else(|error| panic!("{shown:?}: {error:?}"));
    assert_eq!(as_text(&pattern), expected, "{shown:?}");
}

pub fn as_text(pattern: &Pattern) -> String {
    String::from_utf8(written(Format::Seed, &grid_of(pattern))).unwrap()
}
