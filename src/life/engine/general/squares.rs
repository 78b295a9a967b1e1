//! A copy of a world's cells, a byte to each, in the squares that have any.

use bevy::platform::collections::HashMap;

use super::block::Block;
use crate::life::{
    engine::{
        painter::Painter,
        row::{packed, set_bits},
        states::layers_of,
        tiles::Tiles,
    },
    world::{Cell, Rect, Size, Topology},
};

/// A rectangle in each of some squares, by the square's top left.
#[derive(Default)]
pub struct Marked(pub HashMap<Cell, Rect>);

impl Marked {
    pub fn mark(&mut self, rect: Rect, side: i64) {
        for (corner, piece) in pieces(rect, side) {
            self.0.entry(corner).and_modify(|all| *all = all.union(piece)).or_insert(piece);
        }
    }
}

pub struct Squares {
    /// A power of two, and at least a word.
    pub side: i64,
    /// Row by row, by the square's top left.
    states: HashMap<Cell, Box<[u8]>>,
    /// Where they may differ from the tiles.
    changed: Marked,
}

impl Squares {
    /// Also marks where the cells are. Fails if they would take more than `most` bytes.
    pub fn of(layers: &[Tiles], side: i64, most: u64) -> Option<(Self, Marked)> {
        let mut squares = Self { side, states: HashMap::new(), changed: Marked::default() };
        let mut occupied = Marked::default();
        for (layer, tiles) in layers.iter().enumerate() {
            // What being in this layer adds to a state.
            let worth = 1 << if layer < 2 { layer } else { layer - 2 };
            for (place, tile) in tiles.iter() {
                let live = tile.live_box().moved(place.corner());
                for (corner, piece) in pieces(live, side) {
                    let words = piece.rows().flat_map(|row| {
                        let cells = tile.rows().row((row - place.corner().row) as usize);
                        piece.cols().step_by(64).map(move |col| {
                            let word = cells.word_at((col - place.corner().col) as usize);
                            let beyond = u64::MAX.unbounded_shl((piece.right - col) as u32);
                            (Cell::new(row, col) - corner, word & !beyond)
                        })
                    });
                    let mut words = words.filter(|&(_, word)| word != 0).peekable();
                    if words.peek().is_some() {
                        let states = squares.square_mut(corner);
                        for (Cell { row, col }, word) in words {
                            let states = &mut states[(row * side + col) as usize..];
                            set_bits(word).for_each(|bit| states[bit as usize] += worth);
                        }
                        occupied.mark(piece, side);
                    }
                }
                if squares.bytes() > most {
                    return None;
                }
            }
        }
        Some((squares, occupied))
    }

    pub fn bytes(&self) -> u64 {
        self.states.len() as u64 * self.side.pow(2) as u64
    }

    fn square_mut(&mut self, corner: Cell) -> &mut [u8] {
        self.states.entry(corner).or_insert_with(|| vec![0; self.side.pow(2) as usize].into())
    }

    /// Fills in a block of dead cells. Returns whether any square reaches into it.
    pub fn gather(&self, topology: Topology, block: &mut Block) -> bool {
        let mut is_any = false;
        for part in topology.parts(block.places) {
            let along = part.way.undone().apply(Cell::new(0, 1));
            let step = along.row as isize * block.width() as isize + along.col as isize;
            for (corner, piece) in pieces(part.cells(), self.side) {
                let Some(states) = self.states.get(&corner) else { continue };
                is_any = true;
                for (row, cells) in piece.rows().zip(rows(states, self.side, corner, piece)) {
                    let first = block.index(part.place_of(Cell::new(row, piece.left)));
                    if step == 1 {
                        block.states[first..][..cells.len()].copy_from_slice(cells);
                    } else {
                        for (steps, &state) in (0..).zip(cells) {
                            block.states[first.wrapping_add_signed(steps * step)] = state;
                        }
                    }
                }
            }
        }
        is_any
    }

    /// Gives new `states` to a rectangle that lies in one square.
    pub fn put(&mut self, rect: Rect, states: &[u8]) {
        let side = self.side;
        let corner = Cell::new(rect.top & -side, rect.left & -side);
        let first = rect.corner() - corner;
        let square = &mut self.square_mut(corner)[(first.row * side + first.col) as usize..];
        for (old, new) in
            square.chunks_mut(side as usize).zip(states.chunks(rect.size().cols as usize))
        {
            old[..new.len()].copy_from_slice(new);
        }
        self.changed.mark(rect, side);
    }

    /// Brings the tiles up to date, and lets go of the squares that have emptied.
    #[inline(always)]
    pub fn write_to(&mut self, layers: &mut [Tiles]) {
        let mut painters: Vec<_> = layers.iter_mut().map(Painter::new).collect();
        for (corner, changed) in self.changed.0.drain() {
            let states = &self.states[&corner];
            let words = changed.in_squares(64);
            let rect = Rect::new(changed.rows(), 64 * words.left..64 * words.right);
            for (row, cells) in rect.rows().zip(rows(states, self.side, corner, rect)) {
                for (col, cells) in rect.cols().step_by(64).zip(cells.as_chunks::<64>().0) {
                    for (layer, painter) in painters.iter_mut().enumerate() {
                        let mut held = [0; 64];
                        for (held, &state) in held.iter_mut().zip(cells) {
                            *held = (layers_of(state) >> layer) as u8 & 1;
                        }
                        painter.paint(Cell::new(row, col), !packed(&held), false);
                        painter.paint(Cell::new(row, col), packed(&held), true);
                    }
                }
            }
            if states.iter().fold(0, |any, state| any | state) == 0 {
                self.states.remove(&corner);
            }
        }
        painters.into_iter().for_each(Painter::finish);
    }
}

/// The top left of each square that a rectangle overlaps, and the overlap.
fn pieces(rect: Rect, side: i64) -> impl Iterator<Item = (Cell, Rect)> {
    let starts = move |first: i64, end: i64| (first & -side..end).step_by(side as usize);
    let corners = starts(rect.top, rect.bottom)
        .flat_map(move |row| starts(rect.left, rect.right).map(move |col| Cell::new(row, col)));
    corners.map(move |corner| (corner, rect.intersect(Size::new(side, side).at(corner))))
}

/// The rows of a `piece` of the square at `corner`.
#[inline(always)]
fn rows(states: &[u8], side: i64, corner: Cell, piece: Rect) -> impl Iterator<Item = &[u8]> {
    let (Cell { row, col }, cols) = (piece.corner() - corner, piece.size().cols as usize);
    states[(row * side + col) as usize..].chunks(side as usize).map(move |row| &row[..cols])
}
