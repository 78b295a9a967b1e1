//! Watches for the first live cell in a world's outermost ring, after which the edges matter.

use crate::life::{BATCH, Edges, Grid, Rect};

#[derive(Clone, Copy)]
pub struct Ring {
    is_for_torus_too: bool,
    /// The tick of the first such cell.
    pub touched: Option<u64>,
}

impl Ring {
    pub fn new(is_for_torus_too: bool) -> Self {
        Self { is_for_torus_too, touched: None }
    }

    /// The most of the `wanted` ticks that `grid` may make before it is watched again.
    pub fn longest_stride(&self, grid: &Grid, wanted: u64) -> u64 {
        if !self.is_waiting(grid) {
            return wanted;
        }
        // A colony spreads by at most its rule's range a tick, so one that is `stride` ranges from
        // the edge cannot reach the ring and leave it again within a stride.
        let mut stride = wanted.min(BATCH);
        while stride > 1 && is_near_edge(grid, stride as i64) {
            stride /= 2;
        }
        stride
    }

    pub fn watch(&mut self, grid: &Grid) {
        if self.is_waiting(grid) && is_near_edge(grid, 1) {
            self.touched = Some(grid.tick());
        }
    }

    fn is_waiting(&self, grid: &Grid) -> bool {
        // A world that has been seen to come round has shown all that it will.
        self.touched.is_none()
            && !grid.has_come_round()
            && match grid.edges() {
                Edges::Dead => true,
                _ => self.is_for_torus_too && grid.bounds().is_some(),
            }
    }
}

/// Whether a cell lives in the outermost `rings`, each as wide as the rule's range.
fn is_near_edge(grid: &Grid, rings: i64) -> bool {
    let world = grid.size().rect();
    let inner = world.grown(-rings * grid.rule().range());
    [
        Rect { bottom: inner.top, ..world },
        Rect { top: inner.bottom, ..world },
        Rect { right: inner.left, ..world },
        Rect { left: inner.right, ..world },
    ]
    .into_iter()
    .any(|side| grid.any_alive(side))
}
