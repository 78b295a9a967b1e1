//! The selection, and the piece of pattern that floats over the world. Neither is part of the game
//! until the piece is put down.

use bevy::prelude::{Deref, Resource};

use crate::{
    game::Change,
    life::{Cell, Edges, Grid, Orientation, Rect},
};

/// On a torus it may cross the bottom and the right edge.
#[derive(Resource, Default, Deref, PartialEq)]
pub struct Selection(pub Option<Rect>);

#[derive(Resource, Default, Deref)]
pub struct Floating(pub Option<Piece>);

pub struct Piece {
    /// On a plane of their own.
    pub cells: Grid,
    /// The box among `cells` that is turned and flipped.
    frame: Rect,
    /// Where the frame's middle is in the world. Turning about it brings four turns back exactly.
    middle: Cell,
    /// From the pointer's cell to `middle`.
    reach: Cell,
    /// The cells that it was lifted from. They are erased only when it is put down.
    pub source: Option<Rect>,
}

impl Piece {
    /// `None` if there are no cells.
    pub fn new(cells: Grid, middle: Cell) -> Option<Self> {
        let frame = cells.live_box()?;
        Some(Self { cells, frame, middle, reach: Cell::default(), source: None })
    }

    /// A part of the world where it stands, held by the cell `grip`.
    pub fn lifted(world: &Grid, source: Rect, grip: Option<Cell>) -> Self {
        let middle = source.middle();
        let reach = middle - grip.unwrap_or(middle);
        Self { cells: world.part(source), frame: source, middle, reach, source: Some(source) }
    }

    /// From a place among its cells to that place in the world.
    pub fn shift(&self, world: &Grid) -> Cell {
        self.place(world).corner() - self.frame.corner()
    }

    /// Its box in the world.
    pub fn place(&self, world: &Grid) -> Rect {
        let place = self.frame.moved(self.middle - self.frame.middle());
        match world.edges() {
            Edges::Wrap => place.size().at(world.size().wrap(place.corner())),
            Edges::Dead | Edges::None => place,
        }
    }

    pub fn follow(&mut self, pointer: Cell) {
        self.middle = pointer + self.reach;
    }

    pub fn nudge(&mut self, by: Cell) {
        (self.middle, self.reach) = (self.middle + by, self.reach + by);
    }

    pub fn orient(&mut self, orientation: Orientation) {
        self.cells = self.cells.oriented(orientation, self.frame);
        self.frame = orientation.size(self.frame.size()).at(self.frame.corner());
    }

    pub fn advance(&mut self) {
        self.cells.advance(1);
        let frame = self.cells.live_box().unwrap_or(self.frame);
        self.nudge(frame.middle() - self.frame.middle());
        self.frame = frame;
    }

    /// The cells that would fall beyond the walls.
    pub fn overhang(&self, world: &Grid) -> u64 {
        let room = match world.edges() {
            Edges::Dead => world.size().rect(),
            Edges::Wrap => return 0,
            Edges::None => Rect::PLANE,
        };
        if room.encloses(self.place(world)) {
            return 0;
        }
        let inside = room.moved(Cell::default() - self.shift(world)).intersect(self.frame);
        self.cells.population() - self.cells.part(inside).population()
    }

    pub fn put_down(self, world: &Grid) -> Change {
        Change::Stamp { erase: self.source, by: self.shift(world), piece: Some(self.cells) }
    }
}

/// The shifts that bring each part of a box into view: on a torus, one that crosses an edge comes
/// back on the other side.
pub fn wrappings(world: &Grid) -> Vec<Cell> {
    let (rows, cols) = (world.size().rows, world.size().cols);
    match world.edges() {
        Edges::Wrap => {
            [(0, 0), (-rows, 0), (0, -cols), (-rows, -cols)].map(|(r, c)| Cell::new(r, c)).into()
        }
        Edges::Dead | Edges::None => vec![Cell::default()],
    }
}
