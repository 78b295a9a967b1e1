//! Cutting, moving, turning and pasting. A piece of a pattern is a world on the plane.

use super::state::Grid;
use crate::life::{
    engine::row::set_bits,
    world::{Cell, Edges, Orientation, Rect, Rule, Size},
};

impl Grid {
    /// The cells of `rect`, in the same places on the plane. On a torus it may cross the edge.
    pub(crate) fn part(&self, rect: Rect) -> Self {
        let mut part = self.empty_piece();
        for (inside, back) in self.parts_of(rect) {
            part.paint_states(self.words_moved(inside, back));
        }
        part
    }

    /// The same cells on the plane, moved `by` so much. Those that pass its end are dropped.
    pub(crate) fn moved(&self, by: Cell) -> Self {
        let mut moved = self.empty_piece();
        moved.stamp(self, by);
        moved
    }

    /// The cells of `within` on the plane, turned or mirrored so that this box keeps its top left.
    pub(crate) fn oriented(&self, orientation: Orientation, within: Rect) -> Self {
        let mut oriented = self.empty_piece();
        let corner = within.corner();
        let place = |cell: Cell| corner + orientation.within(cell - corner, within.size());
        let words = self.state_words(within);
        match orientation.apply(Cell::new(0, 1)).col {
            1 => {
                oriented.paint_states(words.map(|(first, word, state)| (place(first), word, state)))
            }
            -1 => oriented.paint_states(words.map(|(first, word, state)| {
                (place(first + Cell::new(0, 63)), word.reverse_bits(), state)
            })),
            _ => oriented.paint_states(words.flat_map(|(first, word, state)| {
                set_bits(word).map(move |bit| (place(first + Cell::new(0, bit.into())), 1, state))
            })),
        }
        oriented
    }

    /// Kills the cells of `rect`. On a torus it may cross the edge.
    pub(crate) fn erase(&mut self, rect: Rect) {
        let before = self.clone();
        for (inside, _) in before.parts_of(rect) {
            self.paint_states(before.state_words(inside).map(|(first, word, _)| (first, word, 0)));
        }
    }

    /// Adds the cells of `piece`, moved `by` so much. They wrap on a torus and are cut off by walls.
    pub(crate) fn stamp(&mut self, piece: &Self, by: Cell) {
        let Some(live) = piece.live_box() else { return };
        for (inside, back) in self.parts_of(live.moved(by)) {
            self.paint_states(piece.words_moved(inside.moved(back - by), by - back));
        }
    }

    /// The same cells about the middle of another world, at the same tick. Those beyond its edges
    /// are dropped, as are states that its rule does not have.
    pub(crate) fn reshaped(&self, size: Size, rule: Rule, edges: Edges) -> Self {
        let mut grid = self.emptied(size, rule, edges);
        let by = size.middle() - self.size().middle();
        let kept = grid.bounds().unwrap_or(Rect::PLANE).moved(Cell::default() - by);
        grid.paint_states(self.words_moved(kept, by));
        grid
    }

    fn empty_piece(&self) -> Self {
        self.emptied(self.size(), self.rule(), Edges::None)
    }

    fn words_moved(&self, rect: Rect, by: Cell) -> impl Iterator<Item = (Cell, u64, u8)> {
        self.state_words(rect).map(move |(first, word, state)| (first + by, word, state))
    }

    /// The parts of the world that `rect` stands for, each with the way back to its place in `rect`.
    /// On a torus, what goes round more than once is left out.
    fn parts_of(&self, rect: Rect) -> Vec<(Rect, Cell)> {
        let (size, unmoved) = (self.size(), Cell::default());
        match self.edges() {
            Edges::Dead => vec![(rect.intersect(size.rect()), unmoved)],
            Edges::None => vec![(rect.intersect(Rect::PLANE), unmoved)],
            Edges::Wrap => {
                let once = rect.intersect(size.at(rect.corner()));
                let first = rect.corner() - size.wrap(rect.corner());
                [(0, 0), (0, size.cols), (size.rows, 0), (size.rows, size.cols)]
                    .map(|(rows, cols)| first + Cell::new(rows, cols))
                    .map(|back| (once.moved(unmoved - back).intersect(size.rect()), back))
                    .to_vec()
            }
        }
    }
}
