//! The selection, and the piece of pattern that floats over the world. Neither is part of the game
//! until the piece is put down.

use bevy::prelude::{Deref, Resource};

use crate::{
    life::{Cell, Change, Grid, Orientation, Rect, Size},
    words,
};

/// On a torus it may cross the bottom and the right edge.
#[derive(Resource, Default, Deref, PartialEq)]
pub struct Selection(pub Option<Rect>);

#[derive(Resource, Default, Deref)]
pub struct Floating(pub Option<Piece>);

#[derive(Clone)]
pub struct Piece {
    /// Its cells, as a world on the plane.
    pub cells: Grid,
    /// The box among `cells` that is turned and flipped.
    frame: Rect,
    /// Where the frame's middle is in the world. Turning about it brings four turns back exactly.
    middle: Cell,
    /// From the pointer's cell to `middle`, while it follows the pointer.
    reach: Option<Cell>,
    /// Where it goes back to when the pointer leaves the board, as it must to reach the buttons.
    rest: Cell,
    /// Whether it has been turned, flipped or advanced.
    is_altered: bool,
    /// The cells that it was lifted from. They are erased only when it is put down.
    pub source: Option<Rect>,
}

impl Piece {
    /// `None` if there are no cells.
    pub fn new(cells: Grid, middle: Cell) -> Option<Self> {
        let frame = cells.live_box()?;
        let reach = Some(Cell::default());
        Some(Self { cells, frame, middle, reach, rest: middle, is_altered: false, source: None })
    }

    /// A part of the world where it stands, perhaps held by the cell `grip`.
    pub fn lifted(world: &Grid, source: Rect, grip: Option<Cell>) -> Self {
        let middle = source.middle();
        let (cells, reach) = (world.part(source), grip.map(|grip| middle - grip));
        Self {
            cells,
            frame: source,
            middle,
            reach,
            rest: middle,
            is_altered: false,
            source: Some(source),
        }
    }

    /// From a place among its cells to that place in the world.
    pub fn shift(&self, world: &Grid) -> Cell {
        self.place(world).corner() - self.frame.corner()
    }

    /// Its box in the world.
    pub fn place(&self, world: &Grid) -> Rect {
        let place = self.frame.moved(self.middle - self.frame.middle());
        world.topology().brought_in(place, place.corner())
    }

    /// Whether putting it down would change nothing.
    pub fn is_as_lifted(&self, world: &Grid) -> bool {
        !self.is_altered && self.source == Some(self.place(world))
    }

    /// `has_lingered` is whether the pointer stayed a while on the cell before this one.
    pub fn follow(&mut self, pointer: Option<Cell>, has_lingered: bool) {
        let Some(reach) = self.reach else { return };
        if has_lingered || self.source.is_some() {
            self.rest = self.middle;
        }
        self.middle = pointer.map_or(self.rest, |pointer| pointer + reach);
    }

    pub fn let_go(&mut self) {
        self.reach = None;
    }

    /// It follows the pointer again, from this cell on.
    pub fn take_hold(&mut self, pointer: Option<Cell>) {
        self.reach = self.reach.or(Some(Cell::default()));
        self.follow(pointer, true);
    }

    pub fn nudge(&mut self, by: Cell) {
        (self.middle, self.reach) = (self.middle + by, self.reach.map(|reach| reach + by));
        self.rest = self.middle;
    }

    pub fn orient(&mut self, orientation: Orientation) {
        self.cells = self.cells.oriented(orientation, self.frame);
        self.frame = orientation.size(self.frame.size()).at(self.frame.corner());
        self.is_altered = true;
    }

    pub fn advance(&mut self) {
        self.cells.advance(1);
        let frame = self.cells.live_box().unwrap_or(self.frame);
        self.nudge(frame.middle() - self.frame.middle());
        (self.frame, self.is_altered) = (frame, true);
    }

    /// The part of its box that the world has room for.
    pub fn kept(&self, world: &Grid) -> Rect {
        world.topology().kept(self.place(world))
    }

    /// Cuts off what the world has no room for, and returns how many cells that was.
    pub fn trim(&mut self, world: &Grid) -> u64 {
        let (kept, before) = (self.kept(world), self.cells.population());
        if kept != self.place(world) {
            self.cells = self.cells.part(kept.moved(Cell::default() - self.shift(world)));
        }
        before - self.cells.population()
    }

    pub fn put_down(self, world: &Grid) -> Change {
        Change::Stamp { erase: self.source, by: self.shift(world), piece: Some(self.cells) }
    }
}

/// The shifts that bring each part of a box into view: on a torus, one that crosses an edge comes
/// back on the other side.
pub fn wrappings(world: &Grid) -> Vec<Cell> {
    let Some(Size { rows, cols }) = world.topology().torus() else { return vec![Cell::default()] };
    [(0, 0), (0, -cols), (-rows, 0), (-rows, -cols)].map(|(row, col)| Cell::new(row, col)).into()
}

/// `1,200 × 40`.
pub fn sides(size: Size) -> String {
    format!("{} × {}", words::grouped(size.rows as u64), words::grouped(size.cols as u64))
}
