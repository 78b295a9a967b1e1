//! A sprite entity for each visible cell that shows anything, while those are few and at rest.

use bevy::prelude::*;
use image::imageops::{self, FilterType};

use super::{
    easing::Easing,
    images::image_of,
    layout::SceneSystems,
    shades::Shades,
    theme::{Shape, Theme},
    viewport::Viewport,
};
use crate::life::Size;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place.in_set(SceneSystems::Draw));
}

/// How a cell's pixels are shared among its grid line, its gaps and its shape.
pub struct Spacing {
    /// The width of the line along a cell's top and left, and how strongly it is drawn.
    pub line: f32,
    pub line_strength: f32,
    /// On each side of the shape.
    pub gap: f32,
    pub size: f32,
    /// From 0, where cells are solid squares, to 1, where they have their shape.
    pub detail: f32,
}

impl Spacing {
    /// Whole pixels at rest. In motion it changes smoothly, and fine lines fade before they can shimmer.
    pub fn of(viewport: &Viewport) -> Self {
        let pitch = viewport.view.pitch as f32;
        let ramp = |from: f32, to: f32| f32::inverse_lerp(from, to, pitch).clamp(0.0, 1.0);
        let (line, gap) = (1.0 + (pitch / 64.0 - 0.5).max(0.0), (pitch / 16.0).max(1.0));
        let (line, gap, line_strength, detail) = if viewport.is_crisp {
            let (has_gaps, has_grid) = (f32::from(pitch >= 3.0), f32::from(pitch >= 10.0));
            (line.round() * has_gaps, gap.floor() * has_grid, has_grid, has_gaps)
        } else {
            (line * ramp(4.0, 8.0), gap * ramp(7.0, 12.0), ramp(8.0, 16.0), ramp(4.0, 8.0))
        };
        Self { line, line_strength, gap, size: pitch - line - 2.0 * gap, detail }
    }
}

/// Where a sprite goes to be centred on a rectangle of pixels.
pub fn placed(rect: Rect, depth: f32) -> Transform {
    Transform::from_xyz(rect.center().x, -rect.center().y, depth)
}

/// A white cell at its exact size in pixels, so that it is never drawn stretched.
fn cell_image(shape: Shape, size: u32) -> Image {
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
    let pixel = |level: u8| [255, 255, 255, ((u32::from(level) + 32) / 64 * 255 / 4) as u8];
    image_of(UVec2::splat(size), coverage.into_iter().map(pixel).collect())
}

#[derive(Component)]
struct CellSprite;

fn place(
    mut commands: Commands,
    shades: Res<Shades>,
    easing: Res<Easing>,
    viewport: Res<Viewport>,
    theme: Res<Theme>,
    mut images: ResMut<Assets<Image>>,
    mut sprites: Query<(Entity, &mut Sprite, &mut Transform), With<CellSprite>>,
    mut cached: Local<Option<((Shape, u32), Handle<Image>)>>,
) {
    if !shades.is_changed() && !easing.is_changed() && !viewport.is_changed() && !theme.is_changed()
    {
        return;
    }
    let mut spare = sprites.iter_mut();
    if shades.are_sprites(&viewport) {
        let Spacing { line, gap, size, .. } = Spacing::of(&viewport);
        let key = (theme.sprite, size as u32);
        cached.take_if(|(old, _)| *old != key);
        let (_, image) = cached.get_or_insert_with(|| (key, images.add(cell_image(key.0, key.1))));
        for (index, look) in shades.looks(&theme, &easing) {
            let corner =
                viewport.pixels_of(Size::new(1, 1).at(shades.cell(index))).min + line + gap;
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
