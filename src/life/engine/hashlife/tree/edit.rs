//! New trees from old. Each question about a node is answered once, wherever that node stands.

use bevy::platform::collections::HashMap;

use super::{
    node::{Node, Square, address, leaf_of, quarter_corner, quarters_of},
    states::States,
    whole::Tree,
};
use crate::life::{
    engine::hashlife::leaf::Leaf,
    world::{Cell, Orientation, Rect, Size},
};

/// Answers by their question. Its addresses are of nodes that outlive it.
type Memo<Question> = HashMap<Question, Square>;

const QUARTERS: [usize; 4] = [0, 1, 2, 3];

impl Tree {
    /// With the cells of `other` as they are there, or else dead.
    pub fn painted(&self, other: &Self, alive: bool) -> Self {
        let level = self.level().max(other.level());
        Self::new(painted(&self.root_at(level), &other.root_at(level), alive, &mut Memo::new()))
    }

    /// With each state but 0 changed for a `new` one.
    pub fn mapped(&self, new: impl Fn(u8) -> u8) -> Self {
        Self::new(mapped(self.root(), &new, &mut Memo::new()))
    }

    /// Only the cells of `rect`.
    pub fn within(&self, rect: Rect) -> Self {
        self.cut(rect, true)
    }

    /// All but the cells of `rect`.
    pub fn without(&self, rect: Rect) -> Self {
        self.cut(rect, false)
    }

    fn cut(&self, rect: Rect, keeps_inside: bool) -> Self {
        let rect =
            rect.intersect(Rect::PLANE).moved(Cell::default() - Self::corner_at(self.level()));
        Self::new(cut(self.root(), rect, keeps_inside, &mut Memo::new()))
    }

    /// Cells that would pass the end of the plane are dropped.
    pub fn moved(&self, by: Cell) -> Self {
        let kept = self.within(Rect::PLANE.moved(Cell::default() - by));
        let Some(live) = kept.live_box().filter(|_| by != Cell::default()) else { return kept };
        let Rect { top, left, bottom, right } = live.moved(by).union(live);
        let level = [top, left, bottom, right].map(i64::abs).into_iter().fold(1, i64::max).ilog2();
        let level = (level + 3).max(kept.level());
        let offset = Cell::default() - Self::corner_at(level) - by;
        let around = kept.root_at(level + 1);
        Self::new(window(quarters_of(&around).each_ref(), level, offset, &mut Memo::new()))
    }

    /// Turned or mirrored so that the box `within`, which holds every cell, keeps its top left.
    pub fn oriented(&self, orientation: Orientation, within: Rect) -> Self {
        let turned = Self::new(oriented(self.root(), orientation, &mut Memo::new()));
        // Any one cell shows how far the others must go. The root's middle is that of 2x2 cells.
        let (corner, one) = (within.corner(), Cell::new(1, 1));
        let is_at = orientation.within(corner + one, Size::new(2, 2)) - one;
        turned.moved(corner + orientation.within(Cell::default(), within.size()) - is_at)
    }
}

fn remembered<Question: Eq + std::hash::Hash>(
    memo: &mut Memo<Question>,
    question: Question,
    answer: impl FnOnce(&mut Memo<Question>) -> Square,
) -> Square {
    if let Some(known) = memo.get(&question) {
        return known.clone();
    }
    let square = answer(memo);
    memo.insert(question, square.clone());
    square
}

fn painted(old: &Square, new: &Square, alive: bool, memo: &mut Memo<[usize; 2]>) -> Square {
    let (Some(node), Some(_)) = (old, new) else {
        return old.clone().or_else(|| new.clone().filter(|_| alive));
    };
    remembered(memo, [old, new].map(address), |memo| {
        if node.level == Leaf::LEVEL {
            return Node::leaf(States::by_layer([old, new].map(leaf_of), |[kept, added]| {
                let kept = kept.zip(&leaf_of(new).occupied, |kept, covered| kept & !covered);
                if alive { kept.zip(added, |kept, added| kept | added) } else { kept }
            }));
        }
        let (old, new) = (quarters_of(old), quarters_of(new));
        Node::join(QUARTERS.map(|at| painted(&old[at], &new[at], alive, memo)))
    })
}

fn mapped(square: &Square, new: &impl Fn(u8) -> u8, memo: &mut Memo<usize>) -> Square {
    let node = square.as_ref()?;
    remembered(memo, address(square), |memo| match node.level {
        Leaf::LEVEL => Node::leaf(leaf_of(square).mapped(new)),
        _ => Node::join(quarters_of(square).each_ref().map(|quarter| mapped(quarter, new, memo))),
    })
}

/// `rect` is measured from the square's top left.
fn cut(
    square: &Square,
    rect: Rect,
    keeps_inside: bool,
    memo: &mut Memo<(usize, [i64; 4])>,
) -> Square {
    let node = square.as_ref()?;
    let rect = rect.intersect(node.live_box);
    if rect.is_empty() || rect == node.live_box {
        return square.clone().filter(|_| rect.is_empty() != keeps_inside);
    }
    remembered(memo, (address(square), [rect.top, rect.left, rect.bottom, rect.right]), |memo| {
        if node.level == Leaf::LEVEL {
            let gate =
                |cells: u16, inside: u16| cells & if keeps_inside { inside } else { !inside };
            let cut = |[leaf]: [&Leaf; 1]| leaf.zip(&Leaf::filling(rect), gate);
            return Node::leaf(States::by_layer([leaf_of(square)], cut));
        }
        Node::join(QUARTERS.map(|at| {
            let rect = rect.moved(Cell::default() - quarter_corner(node.level, at));
            cut(&quarters_of(square)[at], rect, keeps_inside, memo)
        }))
    })
}

/// The square of `level` that starts at `offset` in the first of four such squares.
fn window(squares: [&Square; 4], level: u32, offset: Cell, memo: &mut Memo<[usize; 4]>) -> Square {
    if offset == Cell::default() || squares.iter().all(|square| square.is_none()) {
        return squares[0].clone();
    }
    // A level has only one offset, so it is no part of the question.
    remembered(memo, squares.map(address), |memo| {
        if level == Leaf::LEVEL {
            let (down, along) = (offset.row as usize, offset.col as usize);
            let window = |leaves: [&Leaf; 4]| Leaf::window(leaves, down, along);
            return Node::leaf(States::by_layer(squares.map(leaf_of), window));
        }
        let half = 1 << (level - 1);
        let part = |row: usize, col: usize| {
            &quarters_of(squares[row / 2 * 2 + col / 2])[row % 2 * 2 + col % 2]
        };
        let inner = Cell::new(offset.row % half, offset.col % half);
        Node::join(QUARTERS.map(|at| {
            let (row, col) =
                ((offset.row / half) as usize + at / 2, (offset.col / half) as usize + at % 2);
            window(QUARTERS.map(|at| part(row + at / 2, col + at % 2)), level - 1, inner, memo)
        }))
    })
}

fn oriented(square: &Square, orientation: Orientation, memo: &mut Memo<usize>) -> Square {
    let node = square.as_ref()?;
    remembered(memo, address(square), |memo| {
        if node.level == Leaf::LEVEL {
            let turned = |[leaf]: [&Leaf; 1]| leaf.oriented(orientation);
            return Node::leaf(States::by_layer([leaf_of(square)], turned));
        }
        let mut turned = <[Square; 4]>::default();
        for (at, quarter) in quarters_of(square).iter().enumerate() {
            let to = orientation.within(quarter_corner(1, at), Size::new(2, 2));
            turned[(2 * to.row + to.col) as usize] = oriented(quarter, orientation, memo);
        }
        Node::join(turned)
    })
}
