//! A sprite entity for each visible cell that shows anything, while those are few enough.

use bevy::prelude::*;
use image::imageops::{self, FilterType};

use super::{
    Easing, Theme, Viewport, image_of, placed,
    shades::{Look, Shades},
    theme::Shape,
};
use crate::life::Size;

/// A cell's shape at its exact size in pixels, so that it is never drawn stretched.
pub(super) struct Stamp {
    /// The width of the grid line along a cell's top and left.
    pub line: u32,
    /// From the cell's corner to the shape's.
    pub inset: u32,
    pub size: u32,
    /// How much of each pixel the shape covers, row by row.
    pub coverage: Vec<u8>,
}

impl Stamp {
    pub fn new(shape: Shape, pitch: u32) -> Self {
        let (line, gap) = if pitch >= 10 { (1 + pitch / 64, (pitch / 16).max(1)) } else { (0, 0) };
        let size = if (3..10).contains(&pitch) { pitch - 1 } else { pitch - line - 2 * gap };
        // A shape needs a few pixels to be told from a square.
        let picture = (size > 3).then(|| image::load_from_memory(shape.png()).ok()).flatten();
        let coverage = picture.map_or_else(
            || vec![u8::MAX; (size * size) as usize],
            |picture| match picture.into_luma8() {
                picture if size <= picture.width() / 2 => {
                    imageops::thumbnail(&picture, size, size).into_raw()
                }
                picture => imageops::resize(&picture, size, size, FilterType::Triangle).into_raw(),
            },
        );
        // Five levels look as smooth as 256, and make a much smaller GIF.
        let coverage = coverage
            .into_iter()
            .map(|level| ((u32::from(level) + 32) / 64 * 255 / 4) as u8)
            .collect();
        Self { line, inset: line + gap, size, coverage }
    }
}

#[derive(Component)]
pub(super) struct CellSprite;

pub(super) fn place(
    mut commands: Commands,
    shades: Res<Shades>,
    easing: Res<Easing>,
    viewport: Res<Viewport>,
    theme: Res<Theme>,
    mut images: ResMut<Assets<Image>>,
    mut sprites: Query<(Entity, &mut Sprite, &mut Transform), With<CellSprite>>,
    mut stamped: Local<Option<((Shape, u32), Stamp, Handle<Image>)>>,
) {
    if !shades.is_changed() && !easing.is_changed() {
        return;
    }
    let mut spare = sprites.iter_mut();
    if shades.are_sprites(&viewport) {
        let key = (theme.sprite, viewport.pitch as u32);
        stamped.take_if(|(old, ..)| *old != key);
        let (_, stamp, image) = stamped.get_or_insert_with(|| {
            let stamp = Stamp::new(key.0, key.1);
            let image = images.add(image_of(
                UVec2::splat(stamp.size),
                stamp.coverage.iter().map(|&alpha| [255, 255, 255, alpha]).collect(),
            ));
            (key, stamp, image)
        });
        for (cell, before, now) in
            shades.cells().filter(|&(_, before, now)| now > 0 || before > 0 && !easing.is_over())
        {
            let look = Look::of(&theme, before, now, &easing);
            let (corner, size) = (
                viewport.pixels_of(Size::new(1, 1).at(cell)).min + stamp.inset as f32,
                stamp.size as f32,
            );
            let whole = Rect::from_center_size(corner + size / 2.0, Vec2::splat(size * look.scale));
            let shown = whole.intersect(viewport.board);
            if shown.is_empty() {
                continue;
            }
            let part = Rect {
                min: (shown.min - whole.min) / look.scale,
                max: (shown.max - whole.min) / look.scale,
            };
            let sprite = Sprite {
                image: image.clone(),
                color: look.colour.into(),
                custom_size: Some(shown.size()),
                rect: Some(part),
                ..default()
            };
            match spare.next() {
                Some((_, mut old, mut transform)) => {
                    (*old, *transform) = (sprite, placed(shown, 1.0))
                }
                None => drop(commands.spawn((CellSprite, sprite, placed(shown, 1.0)))),
            }
        }
    }
    for (entity, ..) in spare {
        commands.entity(entity).despawn();
    }
}
