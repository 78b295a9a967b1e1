//! The tower: the ticks of a run stacked into a sculpture, with the tick on show at the top.
//!
//! Its points are a column and a row from the middle of its [`Stack`], and a height in layers from its
//! top, so that all heights are negative. A layer's level counts up from the bottom of the run.

mod draw;
mod faces;
mod lens;
mod mesh;
mod rig;
mod stack;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;

pub(super) use self::draw::plugin;
pub use self::{
    draw::in_both_views,
    lens::{Angles, Lens},
    rig::Rig,
    stack::Stack,
};
use crate::life::{self, Ancestry, Cell};

/// The tower that stands in for the flat board, if one does. The window or a film keeps it up to date.
#[derive(Resource, Default)]
pub struct Raised(pub Option<Tower>);

pub struct Tower {
    pub stack: Stack,
    /// The level on top, which the stack holds.
    pub top: u64,
    pub lens: Lens,
    /// The pixels that it is fitted to.
    pub room: Rect,
    /// From 0, where only the top is seen, and looks like the flat board, to 1.
    pub share: f32,
    /// The walls, if they are drawn.
    pub border: Option<life::Rect>,
    /// What is lit, while the rest is dim.
    pub lit: Option<Arc<Ancestry>>,
}

impl Tower {
    /// The pixels around these cells of the top layer.
    pub fn pixels_of(&self, cells: life::Rect) -> Rect {
        if !self.stack.part.contains(cells.middle()) {
            return Rect::EMPTY;
        }
        let Rect { min, max } = self.stack.area_of(cells);
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
        let pixels = corners.map(|corner| self.lens.pixel_at(corner.extend(0.0)));
        pixels.into_iter().fold(Rect::EMPTY, |all, pixel| all.union_point(pixel))
    }

    /// The level and the cell of the nearest cube under a pixel.
    pub fn cube_at(&self, pixel: Vec2) -> Option<(u64, Cell)> {
        let eye = self.lens.eye();
        let way = (self.lens.point_under(pixel) - eye).recip();
        let cubes = self
            .stack
            .in_sight(self.top)
            .flat_map(|(level, layer)| layer.cells.iter().map(move |&spot| (level, spot)));
        let hits = cubes.filter_map(|(level, [row, col])| {
            let corner = Vec3::new(col.into(), row.into(), -1.0 - (self.top - level) as f32);
            let [one, other] = [corner, corner + 1.0].map(|corner| (corner - eye) * way);
            let enters = one.min(other).max_element();
            (enters <= one.max(other).min_element()).then_some((enters, level, [row, col]))
        });
        let (_, level, spot) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((level, self.stack.cell(spot)))
    }
}
