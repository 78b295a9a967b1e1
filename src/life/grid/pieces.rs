//! Cutting, moving, turning and pasting. A piece of a pattern is a world on the plane.

use super::{cells::Cells, state::Grid};
use crate::life::{
    engine::{hashlife::Tree, row::set_bits},
    world::{Cell, Edges, Orientation, Rect, Rule, Size},
};

/// A tree whose cells would take less as tiles is stamped word by word.
const SMALL_BYTES: u64 = 1 << 20;

impl Grid {
    /// The cells of `rect`, in the same places on the plane. On a torus it may cross the edge.
    pub(crate) fn part(&self, rect: Rect) -> Self {
        if let Cells::Tree(tree) = &self.cells {
            return self.piece_of(tree.within(rect));
        }
        let mut part = self.empty_piece();
        for (inside, back) in self.topology().parts_of(rect) {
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
        if let Cells::Tree(tree) = &self.cells {
            return self.piece_of(tree.within(within).oriented(orientation, within));
        }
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
        if let Cells::Tree(tree) = self.cells_mut() {
            *tree = tree.without(rect);
            return;
        }
        let before = self.clone();
        for (inside, _) in before.topology().parts_of(rect) {
            self.paint_states(before.state_words(inside).map(|(first, word, _)| (first, word, 0)));
        }
    }

    /// This world, but for the cells that live in `other`.
    pub(crate) fn without(&self, other: &Self) -> Self {
        if self.is_tree() || other.is_too_large_to_list() {
            return self.piece_of(self.to_tree().painted(&other.to_tree(), false));
        }
        let mut rest = self.clone();
        rest.paint_states(other.live_words(Rect::PLANE).map(|(first, word)| (first, word, 0)));
        rest
    }

    /// Adds the cells of `piece`, moved `by` so much. They wrap on a torus and are cut off by walls.
    pub(crate) fn stamp(&mut self, piece: &Self, by: Cell) {
        let Some(live) = piece.live_box() else { return };
        if self.takes_as_tree(piece) {
            let (rule, mut added) = (self.rule(), piece.to_tree().moved(by));
            if piece.rule().states() > rule.states() {
                added = added.mapped(|state| if rule.has_state(state) { state } else { 0 });
            }
            *self.cells_mut() = Cells::Tree(self.to_tree().painted(&added, true));
            return;
        }
        for (inside, back) in self.topology().parts_of(live.moved(by)) {
            self.paint_states(piece.words_moved(inside.moved(back - by), by - back));
        }
    }

    /// The same cells about the middle of another world, at the same tick. Those beyond its edges
    /// are dropped, as are states that its rule does not have.
    pub(crate) fn reshaped(&self, size: Size, rule: Rule, edges: Edges) -> Self {
        let mut grid = self.emptied(size, rule, edges);
        let by = grid.size().middle() - self.size().middle();
        let colourless = self.loses_colours_under(rule).then(|| self.without_colours());
        let source = colourless.as_ref().unwrap_or(self);
        match grid.is_plane() {
            true => grid.stamp(source, by),
            false => {
                let room = grid.topology().region().moved(Cell::default() - by);
                grid.paint_states(source.words_moved(room, by));
            }
        }
        if colourless.is_some() || !self.rule().has_many_states() {
            grid.colour_by_region();
        }
        grid
    }

    /// Whether it is Life in colours that `rule` does not have. Its cells then live on without them.
    pub(crate) fn loses_colours_under(&self, rule: Rule) -> bool {
        self.rule().is_coloured_life() && rule.states() < self.rule().states()
    }

    fn without_colours(&self) -> Self {
        self.piece_of(self.to_tree().mapped(|_| 1))
    }

    /// The same cells and tick within other edges. Cells beyond new walls are dropped.
    pub(crate) fn with_edges(&self, edges: Edges) -> Self {
        let mut grid = self.emptied(self.size(), self.rule(), edges);
        let region = grid.topology().region();
        match self.cells.clone() {
            Cells::Tiles(mut layers)
                if self.live_box().is_none_or(|live| region.encloses(live)) =>
            {
                for tiles in layers.iter_mut() {
                    (tiles.size, tiles.edges) = (grid.size(), grid.edges());
                }
                grid.cells = Cells::Tiles(layers);
            }
            Cells::Tree(tree) if grid.is_plane() => grid.cells = Cells::Tree(tree),
            Cells::Tiles(_) | Cells::Tree(_) => grid.paint_states(self.state_words(region)),
        }
        grid
    }

    /// Whether to add a piece without expanding it.
    fn takes_as_tree(&self, piece: &Self) -> bool {
        let Cells::Tree(tree) = &piece.cells else { return false };
        let is_worth_it = self.is_tree() || tree.tile_bytes(0) > SMALL_BYTES;
        self.why_not_hashlife().is_none() && is_worth_it
            || self.is_plane() && piece.is_too_large_to_list()
    }

    fn piece_of(&self, tree: Tree) -> Self {
        let mut piece = self.empty_piece();
        piece.cells = Cells::Tree(tree);
        piece
    }

    fn empty_piece(&self) -> Self {
        self.emptied(self.size(), self.rule(), Edges::None)
    }

    fn words_moved(&self, rect: Rect, by: Cell) -> impl Iterator<Item = (Cell, u64, u8)> {
        self.state_words(rect).map(move |(first, word, state)| (first + by, word, state))
    }
}
