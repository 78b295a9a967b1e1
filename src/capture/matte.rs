//! Takes the ground out of a picture, for a theme whose ground is transparent.

use bevy::prelude::*;

use super::{destination::Medium, picture::Picture};
use crate::{console, scene::Theme};

/// In a GIF a pixel is there or not. From this opacity, which keeps the grid, it is there.
const LEAST_IN_A_GIF: f32 = 0.2;

pub struct Matte {
    ground: Vec3,
    /// The strength of the theme's faintest ink, from which a pixel is opaque.
    solid: f32,
    has_shades: bool,
}

impl Matte {
    /// With a note if the theme asks for what the medium cannot hold.
    pub fn of(theme: &Theme, medium: Medium) -> Option<Self> {
        if theme.is_transparent && !medium.can_be_clear() {
            console::note(
                "this format cannot be transparent, so its ground has the board's colour",
            );
        }
        let ground = Vec3::from(theme.ground.to_u8_array_no_alpha().map(f32::from));
        let inks = [theme.text, theme.muted, theme.accent].into_iter().chain(theme.cells.clone());
        let inks = inks.map(|ink| strength(ink.to_vec3() * 255.0, ground));
        let solid = inks.fold(1.0, f32::min).max(0.01);
        (theme.is_transparent && medium.can_be_clear()).then_some(Self {
            ground,
            solid,
            has_shades: medium != Medium::Gif,
        })
    }

    /// Laid on the theme's own board again, the picture is as it was.
    pub fn clear(&self, picture: &mut Picture) {
        for run in picture.pixels.chunk_by_mut(|a, b| a == b) {
            let [r, g, b, _] = run[0];
            let colour = Vec3::from([r, g, b].map(f32::from));
            let alpha = (strength(colour, self.ground) / self.solid).min(1.0);
            // The driver may round the ground's colour the other way.
            let is_ground = (colour - self.ground).abs().max_element() <= 1.0;
            run.fill(if is_ground || !self.has_shades && alpha < LEAST_IN_A_GIF {
                [r, g, b, 0]
            } else if self.has_shades {
                let ink = self.ground + (colour - self.ground) / alpha;
                ink.extend(255.0 * alpha).round().to_array().map(|level| level as u8)
            } else {
                [r, g, b, u8::MAX]
            });
        }
    }
}

/// The least opacity with which some colour, laid on `ground`, gives this one.
fn strength(colour: Vec3, ground: Vec3) -> f32 {
    let room = Vec3::select(colour.cmpgt(ground), 255.0 - ground, ground).max(Vec3::ONE);
    ((colour - ground).abs() / room).max_element()
}
