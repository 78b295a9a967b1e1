//! Where the words and the cells of a directed film stand, so that neither covers the other.

use bevy::math::{Rect, UVec2, Vec2};

use super::board::Version;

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
    /// A take's prompt, and the legend of explain mode, if it has them.
    pub status: Rect,
    pub legend: Rect,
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
            status: Rect::default(),
            legend: Rect::default(),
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
                ..square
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
                ..square
            },
        }
    }

    /// With no words, the cells have nearly all of the frame.
    pub fn bare(self) -> Self {
        let cells = Rect::new(0.06, 0.06, 0.94, 0.94);
        Self { cells, cells_at_end: cells, ..self }
    }

    /// With bands on the caption's side of the cells, for a prompt and for a legend of so many lines.
    pub fn with_bands(mut self, has_captions: bool, has_status: bool, lines: usize) -> Self {
        let (is_below, height) = (self.caption.min.y > self.cells.min.y, 720.0 * self.frame.y);
        let gap = self.cells.center().y - self.caption.center().y;
        let gap = gap.abs() - (self.cells.height() + self.caption.height()) / 2.0;
        let mut room =
            if has_captions { self.cells.inflate(gap) } else { self.cells.union(self.caption) };
        let mut band = |px: f32| {
            let (mut band, share) = (
                Rect {
                    min: self.caption.min.with_y(room.min.y),
                    max: self.caption.max.with_y(room.max.y),
                },
                px / height,
            );
            if is_below {
                room.max.y -= share;
                band.min.y = room.max.y;
            } else {
                room.min.y += share;
                band.max.y = room.min.y;
            }
            band
        };
        self.status = band(if has_status { 54.0 } else { 0.0 });
        self.legend = band(32.0 * lines.div_ceil(Self::columns_of(self.frame).into()) as f32);
        if is_below {
            self.cells.max.y = room.max.y - gap;
        } else {
            self.cells.min.y = room.min.y + 1.5 * gap;
        }
        Self { labels: self.labels.intersect(self.cells), ..self }
    }

    /// The columns of a legend.
    pub fn columns_of(frame: Vec2) -> u16 {
        if frame.x >= 1.5 { 2 } else { 1 }
    }

    /// The halves of the cells' zone for two worlds: side by side, or in a tall frame one over the other.
    pub fn panes(&self) -> [Rect; 2] {
        let (Rect { min, max }, middle) = (self.cells, self.cells.center());
        if self.frame.y >= 1.3 {
            let gap = 0.015;
            [
                Rect { min, max: max.with_y(middle.y - gap) },
                Rect { min: min.with_y(middle.y + gap), max },
            ]
        } else {
            let gap = 0.02;
            [
                Rect { min, max: max.with_x(middle.x - gap) },
                Rect { min: min.with_x(middle.x + gap), max },
            ]
        }
    }

    /// A pane's words, and under them its cells.
    pub fn parts_of(&self, pane: Rect) -> [Rect; 2] {
        let divide = pane.min.y + 34.0 / 720.0 / self.frame.y;
        let gap = 0.03 / self.frame.y;
        [
            Rect { max: pane.max.with_y(divide), ..pane },
            Rect { min: pane.min.with_y(divide + gap), ..pane },
        ]
    }

    /// The frame and the cells' zones, as they lie on a board that is shown a quarter turn clockwise.
    pub fn turned(self) -> Self {
        let turned =
            |zone: Rect| Rect::new(zone.min.y, 1.0 - zone.max.x, zone.max.y, 1.0 - zone.min.x);
        let (cells, cells_at_end) = (turned(self.cells), turned(self.cells_at_end));
        Self { frame: Vec2::new(self.frame.y, self.frame.x), cells, cells_at_end, ..self }
    }

    /// For a tower. It is narrow at the foot, so it may stand lower than cells do.
    pub fn tower(&self, is_bare: bool) -> Rect {
        let is_tall = !is_bare && self.frame.y >= 1.3;
        Rect {
            max: self.cells.max.with_y(if is_tall { 0.96 } else { self.cells.max.y }),
            ..self.cells
        }
    }

    /// A zone in the UI's `px`, of which the frame's shorter side has 720.
    pub fn in_px(&self, zone: Rect) -> Rect {
        Rect { min: zone.min * self.frame * 720.0, max: zone.max * self.frame * 720.0 }
    }
}
