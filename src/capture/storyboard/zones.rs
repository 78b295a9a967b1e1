//! Where the words and the cells of a directed film stand, so that neither covers the other.

use bevy::math::{Rect, UVec2, Vec2};

/// Shares of the frame's width and height.
#[derive(Clone, Copy)]
pub struct Zones {
    /// The frame, with its shorter side as 1.
    pub frame: Vec2,
    /// The title and the counter.
    pub heading: Rect,
    pub cells: Rect,
    pub caption: Rect,
    /// The end card, and the cells while it shows.
    pub card: Rect,
    pub cells_at_end: Rect,
}

impl Zones {
    pub fn of(resolution: UVec2) -> Self {
        let frame = resolution.as_vec2() / resolution.min_element() as f32;
        let square = Self {
            frame,
            heading: Rect::new(0.05, 0.03, 0.95, 0.132),
            cells: Rect::new(0.05, 0.165, 0.95, 0.86),
            caption: Rect::new(0.05, 0.893, 0.95, 0.963),
            card: Rect::new(0.05, 0.6, 0.95, 0.96),
            cells_at_end: Rect::new(0.05, 0.165, 0.95, 0.585),
        };
        if frame.x >= 1.3 {
            let (card, cells_at_end) =
                (Rect::new(0.58, 0.15, 0.96, 0.96), Rect::new(0.04, 0.18, 0.56, 0.93));
            Self { card, cells_at_end, ..square }
        } else if frame.y >= 1.3 {
            // A phone's apps lay their own buttons over the top tenth and the bottom fifth.
            Self {
                frame,
                heading: Rect::new(0.07, 0.1, 0.93, 0.16),
                cells: Rect::new(0.08, 0.185, 0.92, 0.735),
                caption: Rect::new(0.07, 0.758, 0.93, 0.8),
                card: Rect::new(0.07, 0.56, 0.93, 0.8),
                cells_at_end: Rect::new(0.08, 0.185, 0.92, 0.545),
            }
        } else {
            square
        }
    }

    /// With no words, the cells have nearly all of the frame.
    pub fn bare(size: UVec2) -> Self {
        let cells = Rect::new(0.06, 0.06, 0.94, 0.94);
        Self { cells, cells_at_end: cells, ..Self::of(size) }
    }
}
