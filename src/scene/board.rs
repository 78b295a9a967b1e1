//! The board as one texture: its border, its grid, and its cells when they are too many for sprites.
//! The cost goes by its pixels, whatever the size of the world.

use bevy::prelude::*;

use super::{
    Easing, Layout, Theme, Viewport, image_of, placed, replace_image,
    shades::{Look, SHADES, Shade, Shades},
    sprites::Stamp,
};
use crate::life::Grid;

type Pixel = [u8; 4];

#[derive(Default)]
pub(super) struct Board {
    sprite: Option<Entity>,
    image: Option<Handle<Image>>,
    /// The border around an empty board.
    backdrop: Vec<Pixel>,
    stamp: Option<Stamp>,
}

pub(super) fn paint(
    mut commands: Commands,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
    theme: Res<Theme>,
    shades: Res<Shades>,
    easing: Res<Easing>,
    grid: Res<Grid>,
    mut images: ResMut<Assets<Image>>,
    mut board: Local<Board>,
) {
    let has_cells = !shades.are_sprites(&viewport);
    if layout.is_changed() || viewport.is_changed() || theme.is_changed() {
        board.backdrop = bordered(&layout, &viewport, &theme, &grid);
        board.stamp =
            (viewport.pitch >= 2.0).then(|| Stamp::new(theme.sprite, viewport.pitch as u32));
    } else if !has_cells || !shades.is_changed() && (!easing.is_changed() || shades.side > 1) {
        return;
    }

    let mut pixels = board.backdrop.clone();
    let (size, inner) =
        (layout.frame.size().as_uvec2(), (viewport.board.min - layout.frame.min).as_uvec2());
    let lines = pixels
        .chunks_exact_mut(size.x as usize)
        .skip(inner.y as usize)
        .take(viewport.board.height() as usize);
    let lines = lines.map(|line| &mut line[inner.x as usize..][..viewport.board.width() as usize]);
    let colour = |before, now| Look::of(&theme, before, now, &easing).colour;
    match &board.stamp {
        Some(stamp) => {
            stamp_cells(lines, &viewport, has_cells.then_some(&shades), |before, now| {
                tile(stamp, &viewport, &theme, colour(before, now))
            })
        }
        None => sample_cells(lines, &viewport, &shades, colour),
    }

    if let Some(stamp) = &board.stamp {
        // The first row and column have no neighbour to be parted from.
        let first = (viewport.origin.as_vec2() - layout.frame.min + stamp.line as f32)
            .max(Vec2::ZERO)
            .as_uvec2();
        let rows = pixels
            .chunks_exact_mut(size.x as usize)
            .zip(board.backdrop.chunks_exact(size.x as usize));
        for (y, (row, bare)) in (0..).zip(rows) {
            let end = if y < first.y { size.x } else { first.x.min(size.x) } as usize;
            row[..end].copy_from_slice(&bare[..end]);
        }
    }

    let image = replace_image(&mut images, &mut board.image, image_of(size, pixels));
    let sprite = *board.sprite.get_or_insert_with(|| commands.spawn(Name::new("Board")).id());
    commands.entity(sprite).insert((
        Sprite { image, custom_size: Some(layout.frame.size()), ..default() },
        placed(layout.frame, 0.0),
    ));
}

/// A rounded border, which is faint along a side where the world goes on.
fn bordered(layout: &Layout, viewport: &Viewport, theme: &Theme, grid: &Grid) -> Vec<Pixel> {
    let (frame, world) = (layout.frame, viewport.pixels_of(grid.size().rect()).inflate(-1.0));
    let rim = viewport.board.min.x - frame.min.x;
    let (thickness, radius) =
        ((rim / 3.0).round().max(1.0), (rim * 1.7).min(frame.size().min_element() / 2.0));
    let (width, height) = (frame.width() as usize, frame.height() as usize);
    let mut pixels = vec![theme.board.to_u8_array(); width * height];
    let band = radius.ceil() as usize;
    for y in 0..height {
        let is_cap = y < band || y + band >= height;
        for x in (0..width).filter(|&x| is_cap || x < band || x + band >= width) {
            let from_middle = frame.min + Vec2::new(x as f32, y as f32) + 0.5 - frame.center();
            let beyond = from_middle.abs() - (frame.half_size() - radius);
            let depth = radius - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0);
            let axis = usize::from(beyond.y > beyond.x);
            let goes_on = if from_middle[axis] < 0.0 {
                world.min[axis] < viewport.board.min[axis]
            } else {
                world.max[axis] > viewport.board.max[axis]
            };
            let border = if goes_on { theme.border.mix(&theme.board, 0.6) } else { theme.border };
            let inside = border.mix(&theme.board, (depth - thickness + 0.5).clamp(0.0, 1.0));
            pixels[y * width + x] =
                theme.ground.mix(&inside, (depth + 0.5).clamp(0.0, 1.0)).to_u8_array();
        }
    }
    pixels
}

/// One cell's pixels, blended in linear light as its sprite would be.
fn tile(stamp: &Stamp, viewport: &Viewport, theme: &Theme, colour: Srgba) -> Vec<Pixel> {
    let pitch = viewport.pitch as u32;
    let (board, ink) = (LinearRgba::from(theme.board), LinearRgba::from(colour));
    let blends: Vec<_> = (0..=255)
        .map(|coverage| Srgba::from(board.mix(&ink, coverage as f32 / 255.0)).to_u8_array())
        .collect();
    let line = theme.grid.to_u8_array();
    let pixel = |x: u32, y: u32| match (x.wrapping_sub(stamp.inset), y.wrapping_sub(stamp.inset)) {
        _ if x.min(y) < stamp.line => line,
        (x, y) if x.max(y) < stamp.size => {
            blends[usize::from(stamp.coverage[(y * stamp.size + x) as usize])]
        }
        _ => blends[0],
    };
    (0..pitch).flat_map(|y| (0..pitch).map(move |x| pixel(x, y))).collect()
}

/// Cells of 2 pixels or more: copies each one's tile. Without `shades`, all are empty.
fn stamp_cells<'a>(
    lines: impl Iterator<Item = &'a mut [Pixel]>,
    viewport: &Viewport,
    shades: Option<&Shades>,
    tile: impl Fn(Shade, Shade) -> Vec<Pixel>,
) {
    let pitch = viewport.pitch as usize;
    let hidden = (viewport.board.min - viewport.pixels_of(viewport.visible).min).as_uvec2();
    let cols = viewport.visible.size().cols as usize;
    let mut tiles: Vec<Option<Vec<Pixel>>> = vec![None; SHADES * SHADES];
    let mut wide = Vec::with_capacity(cols * pitch);
    for (y, line) in (hidden.y as usize..).zip(lines) {
        wide.clear();
        for index in y / pitch * cols..(y / pitch + 1) * cols {
            let (before, now) =
                shades.map_or((0, 0), |shades| (shades.before[index], shades.now[index]));
            let tile = tiles[pair(before, now)].get_or_insert_with(|| tile(before, now));
            wide.extend_from_slice(&tile[y % pitch * pitch..][..pitch]);
        }
        line.copy_from_slice(&wide[hidden.x as usize..][..line.len()]);
    }
}

/// The place of two shades in a table of all pairs.
fn pair(before: Shade, now: Shade) -> usize {
    usize::from(before) * SHADES + usize::from(now)
}

/// Smaller cells: each pixel takes the colour of the square under it.
fn sample_cells<'a>(
    lines: impl Iterator<Item = &'a mut [Pixel]>,
    viewport: &Viewport,
    shades: &Shades,
    colour: impl Fn(Shade, Shade) -> Srgba,
) {
    let squares = shades.squares;
    let square_at = |offset: usize| viewport.cell_at(viewport.board.min + offset as f32 + 0.5);
    let column = |x| {
        ((square_at(x).col / shades.side).clamp(squares.left, squares.right - 1) - squares.left)
            as usize
    };
    let columns: Vec<_> = (0..viewport.board.width() as usize).map(column).collect();
    let mut colours: Vec<Option<Pixel>> = vec![None; SHADES * SHADES];
    for (y, line) in lines.enumerate() {
        let first = (((square_at(y).row / shades.side).clamp(squares.top, squares.bottom - 1)
            - squares.top)
            * squares.size().cols) as usize;
        for (pixel, column) in line.iter_mut().zip(&columns) {
            let (before, now) = (shades.before[first + column], shades.now[first + column]);
            *pixel = *colours[pair(before, now)]
                .get_or_insert_with(|| colour(before, now).to_u8_array());
        }
    }
}
