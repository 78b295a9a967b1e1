//! How a film sets its world before the camera.

use bevy::math::{Rect, Vec2};

use super::viewport::Stage;
use crate::life::Grid;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Staging {
    /// Whether the board lies a quarter turn clockwise. Its own pixels then run down and to the left
    /// from the picture's top left corner.
    pub is_turned: bool,
    /// Whether a torus is repeated to the picture's edges, with no border.
    pub is_tiled: bool,
    /// The cells between small crosses on the ground, which show that the camera moves.
    pub marks: Option<u32>,
}

impl Staging {
    pub fn stage(self, picture: Vec2, grid: &Grid) -> Stage {
        let far = if self.is_turned { Vec2::new(picture.y, -picture.x) } else { picture };
        let pixels = Rect::from_corners(Vec2::ZERO, far);
        if self.is_tiled && grid.topology().torus().is_some() {
            Stage::Tiled(pixels)
        } else {
            Stage::Open(pixels)
        }
    }

    /// Where one of the board's pixels is in the picture.
    pub fn in_picture(self, pixel: Vec2) -> Vec2 {
        if self.is_turned { pixel.perp() } else { pixel }
    }
}
