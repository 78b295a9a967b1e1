//! Where the words and the cells of a directed film stand, so that neither covers the other.

use bevy::math::{Rect, UVec2, Vec2};

use super::keys::Version;

/// Shares of the frame's width and height.
#[derive(Clone, Copy)]
pub struct Zones {
    /// The frame, with its shorter side as 1.
    pub frame: Vec2,
    /// The title, over the subtitle and the counters.
    pub heading: Rect,
    pub cells: Rect,
    pub caption: Rect,
    /// Where a label's words may stand.
    pub labels: Rect,
    /// The end card, and the cells while it shows.
    pub card: Rect,
    pub cells_at_end: Rect,
}

impl Zones {
    pub fn of(resolution: UVec2, version: Version) -> Self {
        let frame = resolution.as_vec2() / resolution.min_element() as f32;
        let cells = Rect::new(0.05, 0.165, 0.95, 0.86);
        let square = Self {
            frame,
            heading: Rect::new(0.05, 0.03, 0.95, 0.132),
            cells,
            caption: Rect::new(0.05, 0.893, 0.95, 0.963),
            labels: cells,
            card: Rect::new(0.05, 0.6, 0.95, 0.96),
            cells_at_end: Rect::new(0.05, 0.165, 0.95, 0.585),
        };
        if frame.x >= 1.3 {
            let (card, cells_at_end) =
                (Rect::new(0.58, 0.15, 0.96, 0.96), Rect::new(0.04, 0.18, 0.56, 0.93));
            return Self { card, cells_at_end, ..square };
        }
        match version {
            _ if frame.y < 1.3 => square,
            Version::First => Self {
                frame,
                heading: Rect::new(0.07, 0.1, 0.93, 0.16),
                cells: Rect::new(0.08, 0.185, 0.92, 0.735),
                caption: Rect::new(0.07, 0.758, 0.93, 0.8),
                labels: Rect::new(0.08, 0.185, 0.92, 0.735),
                card: Rect::new(0.07, 0.56, 0.93, 0.8),
                cells_at_end: Rect::new(0.08, 0.185, 0.92, 0.545),
            },
            // A phone's apps lay their own words and buttons over the top 14% and the bottom 35%.
            Version::Second => Self {
                frame,
                heading: Rect::new(0.07, 0.142, 0.93, 0.245),
                cells: Rect::new(0.05, 0.33, 0.95, 0.9),
                caption: Rect::new(0.07, 0.252, 0.93, 0.312),
                labels: Rect::new(0.07, 0.325, 0.93, 0.645),
                card: Rect::new(0.07, 0.26, 0.93, 0.48),
                cells_at_end: Rect::new(0.06, 0.51, 0.94, 0.9),
            },
        }
    }

    /// With no words, the cells have nearly all of the frame.
    pub fn bare(self) -> Self {
        let cells = Rect::new(0.06, 0.06, 0.94, 0.94);
        Self { cells, cells_at_end: cells, ..self }
    }

    /// The frame and the cells' zones, as they lie on a board that is shown a quarter turn clockwise.
    pub fn turned(self) -> Self {
        let turned =
            |zone: Rect| Rect::new(zone.min.y, 1.0 - zone.max.x, zone.max.y, 1.0 - zone.min.x);
        let (cells, cells_at_end) = (turned(self.cells), turned(self.cells_at_end));
        Self { frame: Vec2::new(self.frame.y, self.frame.x), cells, cells_at_end, ..self }
    }

    /// A zone in the UI's `px`, of which the frame's shorter side has 720.
    pub fn in_px(&self, zone: Rect) -> Rect {
        Rect { min: zone.min * self.frame * 720.0, max: zone.max * self.frame * 720.0 }
    }
}
